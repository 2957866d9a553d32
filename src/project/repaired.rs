//! A project whose maps have been fixed in memory, and the files that hold the fixes.

use super::maps::Project;
use super::reopen::with_options;
use crate::base::error::Result;
use crate::base::sort::grouped_by_key;
use crate::fix::{FixedMap, Repair};
use crate::formats::Format;

/// The same project, with these of its maps as a fix has left them. Questions are asked of the
/// fixed maps, and a later fix goes on from them.
pub fn with_fixes(project: &Project, maps: impl IntoIterator<Item = FixedMap>) -> Project {
    let repairs = maps.into_iter().map(|map| (map.index, map.repair));
    with_options(project, |options| options.repairs.extend(repairs))
}

/// A file that holds some of the fixes that [`with_fixes`] was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FixedFile {
    /// The whole of the one file that the maps of these indices came from.
    Whole(Vec<usize>),
    /// The map of this index by itself.
    Map(usize),
}

impl FixedFile {
    /// Each file with fixed maps that can be written back, and then each map that is of use by
    /// itself: a scene to import, or a map whose file is not among the others.
    #[must_use]
    pub fn all_of(project: &Project) -> Vec<Self> {
        let Project { atlas, options, .. } = project;
        let goes_back = |index: usize| {
            !atlas.has_many_files() || options.repairs[&index].before.shares_its_file()
        };
        let is_one_of_many_scenes =
            |index: usize| atlas.count() > 1 && atlas.format(index) == Some(Format::Foundry);
        let fixed = || options.repairs.keys().copied();
        let by_path =
            fixed().filter(|&index| goes_back(index)).map(|index| (atlas.path(index), index));
        let whole =
            grouped_by_key(by_path.collect()).into_iter().map(|(_, maps)| Self::Whole(maps));
        let alone = fixed().filter(|&index| !goes_back(index) || is_one_of_many_scenes(index));
        whole.chain(alone.map(Self::Map)).collect()
    }

    /// The indices of its fixed maps.
    #[must_use]
    pub fn maps(&self) -> &[usize] {
        match self {
            Self::Whole(maps) => maps,
            Self::Map(map) => std::slice::from_ref(map),
        }
    }

    /// Its content. The `project` is the one that listed it.
    ///
    /// # Errors
    /// As [`Repair::file`].
    pub fn bytes(&self, Project { options, .. }: &Project) -> Result<Vec<u8>> {
        match self {
            Self::Whole(maps) => {
                Repair::file_of(maps.iter().map(|map| &options.repairs[map]), options.spelling)
            }
            Self::Map(map) => Ok(options.repairs[map].file_by_itself()),
        }
    }
}

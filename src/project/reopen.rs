//! Opens a map again in another state: with other options, or in another process.

use serde::{Deserialize, Serialize};

use super::maps::Project;
use super::opened_map::OpenedMap;
use super::options::Options;
use crate::base::error::Result;
use crate::formats::{Excerpts, Format};

/// The same maps with some options changed. They are not read again, so a change to how they are
/// read has no effect.
pub fn with_options(project: &Project, change: impl FnOnce(&mut Options)) -> Project {
    let mut options = Options::clone(&project.options);
    change(&mut options);
    Project { options: options.into(), ..project.clone() }
}

/// The text from which another process can open the same map. That of a scene has all the maps of
/// its input, since its links may lead to any of them.
#[derive(Deserialize, Serialize)]
pub struct Snapshot {
    maps: Excerpts,
    /// The index of the map among `maps`.
    index: usize,
}

impl Snapshot {
    /// Copies the map of this index.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) if the project has no such map.
    pub fn new(project: &Project, index: usize) -> Result<Self> {
        let atlas = &project.atlas;
        let is_scene = atlas.format(index) == Some(Format::Foundry);
        let indices = if is_scene { 0..atlas.count() } else { index..index + 1 };
        Ok(Self { index: index - indices.start, maps: atlas.excerpts(indices)? })
    }

    /// Opens the map, with the `options` that it was first opened with. Its notes were given then.
    /// The map comes with its project, and its index there.
    ///
    /// # Errors
    /// As [`Project::new`] and [`Project::open`].
    pub fn open(self, options: Options) -> Result<(Project, usize, OpenedMap)> {
        let atlas = options.reader().open_excerpts(self.maps)?.into();
        let project = Project { name: String::new(), path: None, atlas, options: options.into() };
        let map = project.open(self.index, &mut Vec::new())?;
        Ok((project, self.index, map))
    }
}

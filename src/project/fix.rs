//! Fixes all the maps of an input, and puts them back into their files.

use super::batch::{self, Event, Listener, Member};
#[cfg(feature = "fs")]
use super::in_place;
use super::maps::Project;
use super::question::Question;
use super::view::numbered;
use crate::base::error::{Error, Result};
use crate::base::note::{Note, NoteKind};
use crate::base::spelling::OptionName;
use crate::check::Severity;
use crate::fix::{Choice, Fixed, FixedMap, Obstacle, Repair};

/// Where [`Project::fix`] writes the fixed maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WriteMode {
    /// Nowhere. The result only says what would change.
    DryRun,
    /// Into [`Fixed::copy`]: the whole file, or one scene of a folder or a zip.
    Copy,
    /// Into the files that they came from. It needs the feature `fs`.
    #[cfg(feature = "fs")]
    InPlace,
}

impl Project {
    /// Fixes the map that [`Options::select`](crate::Options::select) names, or else every Foundry
    /// scene and Universal VTT map, as [`Atlas::mend`](crate::Atlas::mend) does. It fixes the
    /// findings whose numbers are in `only`, or, if that is empty, the errors that the map's author
    /// cannot have meant. A finding that the options leave out of a check is not fixed either.
    ///
    /// # Errors
    /// [`Error::Invalid`] without [`Options::whole_files`](crate::Options::whole_files), if no map
    /// is of those formats, if `only` or the copy is for one map and there are several, or if a
    /// file cannot be written back; [`Error::Io`]. A fault in one map goes to the `listener`
    /// instead.
    pub fn fix(
        &self,
        question: &Question,
        only: &[usize],
        mode: WriteMode,
        listener: &(dyn Fn(Event<'_>) + Sync),
    ) -> Result<Fixed> {
        if !self.options.keeps_whole_files() {
            return Err(Error::Invalid("a fix needs `Options::whole_files`".into()));
        }
        let members = self.fixable_members(listener)?;
        if members.len() > 1 {
            self.allow_several(only, mode)?;
        }
        #[cfg(feature = "fs")]
        if mode == WriteMode::InPlace {
            in_place::allow(self)?;
        }

        let repairs =
            batch::run(&members, listener, |_, member, notes| fix(member, question, only, notes));
        let faults = if self.takes_all() { self.atlas.faults() } else { &[] };
        for error in faults {
            listener(Event::Error { subject: &self.name, error });
        }
        let is_complete = faults.is_empty() && repairs.iter().all(Result::is_ok);
        let mut maps = Vec::new();
        for (Member { title, index, .. }, repair) in members.into_iter().zip(repairs) {
            if let Ok(repair) = repair {
                maps.push(FixedMap { title, index, repair });
            }
        }

        let mut copy = None;
        match mode {
            WriteMode::Copy if !maps.is_empty() => copy = Some(self.copy(&maps)?),
            #[cfg(feature = "fs")]
            WriteMode::InPlace => in_place::write(self, &maps, listener)?,
            _ => {}
        }
        Ok(Fixed { maps, is_complete, copy, is_dry_run: mode == WriteMode::DryRun })
    }

    /// The maps that are asked for, without those in formats that cannot be fixed.
    fn fixable_members(&self, listener: Listener<'_>) -> Result<Vec<Member<'_>>> {
        let mut indices: Vec<_> = (0..self.atlas.count()).collect();
        if !self.takes_all() {
            let mut notes = Vec::new();
            let selected = self.selected(&mut notes);
            batch::tell_notes(listener, &self.name, &notes);
            indices = vec![selected?];
        }
        indices.retain(|&index| self.atlas.is_fixable(index));
        if indices.is_empty() {
            return Err(Repair::refusal_of_format());
        }
        Ok(indices.into_iter().map(|index| Member::new(self, index)).collect())
    }

    /// Fails if what is asked can be done for only one map.
    fn allow_several(&self, only: &[usize], mode: WriteMode) -> Result<()> {
        let spelling = self.options.spelling;
        let mut message = if !only.is_empty() {
            format!("{} is for one map", spelling.of(OptionName::Only))
        } else if mode == WriteMode::Copy && self.atlas.has_many_files() {
            format!("{} writes one scene of a folder or a zip", spelling.of(OptionName::Output))
        } else {
            return Ok(());
        };
        put!(message, "; pick it with {}", spelling.of(OptionName::Select));
        if let Some(list) = spelling.offered(OptionName::List, &[]) {
            put!(message, ", from those that {list} shows");
        }
        Err(Error::Invalid(message))
    }

    fn copy(&self, maps: &[FixedMap]) -> Result<Vec<u8>> {
        match maps {
            [map] if self.atlas.has_many_files() => Ok(map.repair.file_by_itself()),
            _ => Repair::file_of(maps.iter().map(|map| &map.repair), self.options.spelling),
        }
    }
}

fn fix(
    &Member { project, index, .. }: &Member<'_>,
    question: &Question,
    only: &[usize],
    notes: &mut Vec<Note>,
) -> Result<Repair> {
    // The notes on the start and on the check would be about findings that are not listed here.
    let unshown = &mut Vec::new();
    let view = project.open(index, notes)?.view(question, unshown)?;
    let mut findings = view.check(unshown)?.findings;
    for &number in only {
        numbered(&findings, number)?;
    }
    let choice = if only.is_empty() {
        findings.retain(|finding| finding.severity == Severity::Error || finding.doubt.is_some());
        Choice::Unattended
    } else {
        findings.retain(|finding| only.contains(&finding.number));
        Choice::Picked
    };
    let earlier = project.options.repairs.get(&index);
    let repair = project.atlas.mend_as(choice, index, earlier, view.rooms(), &findings)?;
    let mut obstacles = repair.fixes.iter().filter_map(|fix| fix.obstacle);
    if obstacles.any(Obstacle::yields_to_a_pick) {
        notes.push(NoteKind::Assumed.note(format!(
            "findings that the author may have meant are left out; to mend one, pick it with {}",
            project.options.spelling.of(OptionName::Only)
        )));
    }
    Ok(repair)
}

//! Finds the pads that a target stands for, in any scene of the input.

use std::cell::Cell;
use std::collections::HashMap;

use super::pad::{Member, Pad, Pads};
use super::targets::{
    Matching, Scope, Target, has_multilevel_flag, multilevel_id, stairway_name, stairway_scene,
};
use crate::base::limits::MODULE_LINKS;
use crate::base::sort::CompactSort;
use crate::base::words::clipped;
use crate::plan::LinkFault;

/// How much of its module an input holds. The less it holds, the less can be called missing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::formats::foundry) enum Extent {
    /// One scene by itself.
    LoneScene,
    /// A module of which some parts are absent, or too damaged to read.
    Damaged,
    Whole,
}

/// A pad, and where it is listed.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub(super) scene: usize,
    /// Its index among the pads of its scene. A mere point has none.
    pub(super) index: Option<usize>,
    pub(super) pad: Pad<'a>,
}

impl Site<'_> {
    pub(super) fn key(self) -> (usize, Option<usize>) {
        (self.scene, self.index)
    }
}

/// Why a target has no destination.
pub(super) enum Miss {
    /// The destination may be in a scene that we cannot read.
    Elsewhere,
    Computed,
    /// It holds the fault, and the scene that was searched, if just one was.
    Broken(LinkFault, Option<usize>),
}

type Found<'a> = Result<Vec<Site<'a>>, Miss>;

/// What pads are filed under.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key<'a> {
    Id(&'a str),
    Tag(&'a str),
    Stairway(String),
    In(String),
    Out(String),
}

fn keys(pad: Pad<'_>) -> Vec<Key<'_>> {
    let mut keys: Vec<_> = pad.tags().into_iter().map(Key::Tag).collect();
    keys.extend(pad.id().map(Key::Id));
    match pad {
        Pad::Stairway(entry) => keys.extend(stairway_name(entry).map(Key::Stairway)),
        Pad::Drawing(drawing) => {
            if has_multilevel_flag(drawing, "in") {
                keys.extend(multilevel_id(drawing).map(Key::In));
            }
            if has_multilevel_flag(drawing, "out") {
                keys.extend(multilevel_id(drawing).map(Key::Out));
            }
        }
        _ => {}
    }
    keys
}

pub(super) struct Directory<'a> {
    members: &'a [Member<'a>],
    pub(super) extent: Extent,
    /// A module may have a scene twice, as in a pack and in an Adventure.
    scenes_by_id: HashMap<&'a str, Vec<usize>>,
    has_scene_with_no_id: bool,
    /// Each pad is filed with its scene, and again with `None` for a search of all scenes.
    pads: HashMap<(Option<usize>, Key<'a>), Vec<Site<'a>>>,
    /// How many candidates have been looked at and links made, which [`MODULE_LINKS`] limits.
    work: Cell<usize>,
}

impl<'a> Directory<'a> {
    pub(super) fn new(members: &'a [Member<'a>], extent: Extent) -> Self {
        let mut directory = Self {
            members,
            extent,
            scenes_by_id: HashMap::new(),
            has_scene_with_no_id: false,
            pads: HashMap::new(),
            work: Cell::new(0),
        };
        for (scene, member) in members.iter().enumerate() {
            match member.known_id() {
                Some(id) => directory.scenes_by_id.entry(id).or_default().push(scene),
                None => directory.has_scene_with_no_id |= member.pads.is_some(),
            }
            for site in directory.sites_of(scene) {
                for key in keys(site.pad) {
                    directory.pads.entry((None, key.clone())).or_default().push(site);
                    directory.pads.entry((Some(scene), key)).or_default().push(site);
                }
            }
        }
        directory
    }

    pub(super) fn sites_of(&self, scene: usize) -> Vec<Site<'a>> {
        let pads = self.members[scene].pads.map(Pads::all).unwrap_or_default();
        (0..).zip(pads).map(|(index, pad)| Site { scene, index: Some(index), pad }).collect()
    }

    /// Counts some work. Returns `false` once there has been too much.
    pub(super) fn spend(&self, work: usize) -> bool {
        self.work.set(self.work.get().saturating_add(work));
        MODULE_LINKS.allows(self.work.get())
    }

    /// The pads that are filed under a key, in one scene or in all.
    fn filed(&self, scene: Option<usize>, key: Key<'a>) -> Vec<Site<'a>> {
        let sites = self.pads.get(&(scene, key));
        sites.filter(|sites| self.spend(sites.len())).cloned().unwrap_or_default()
    }

    /// The destinations of a teleport that starts at `from`. There is at least one.
    pub(super) fn find(&self, from: Site<'a>, target: &Target<'a>) -> Found<'a> {
        match *target {
            Target::Blank => Err(Miss::Broken(LinkFault::NoDestination, None)),
            Target::Computed => Err(Miss::Computed),
            Target::Point { scene, at } => {
                let scene = self.scene(from.scene, scene)?;
                Ok(vec![Site { scene, index: None, pad: Pad::Point(at) }])
            }
            Target::Id { scene, noun, id } => self.by_id(from, scene, noun, id),
            Target::Tags { scope, ref tags, matching } => {
                self.by_tags(from.scene, scope, tags, matching)
            }
            Target::Stairway { scene, ref name } => self.partner(from, scene, name),
            Target::Out { scope, ref id } => {
                let scene = (scope != Scope::AllScenes).then_some(from.scene);
                let mut sites = self.filed(scene, Key::Out(id.clone()));
                sites.retain(|site| site.key() != from.key());
                let what = format!("other drawing marked `out` for \"{}\"", clipped(id, 40));
                self.unless_gone(from.scene, sites, scene, what)
            }
        }
    }

    /// Whether a pad is an `out` of Multilevel Tokens whose `in` may be in a scene that we lack.
    pub(super) fn awaits_arrivals(&self, site: Site<'a>) -> bool {
        let Pad::Drawing(drawing) = site.pad else { return false };
        let has_no_in =
            |id| self.filed(None, Key::In(id)).iter().all(|own| own.key() == site.key());
        self.extent != Extent::Whole
            && has_multilevel_flag(drawing, "out")
            && multilevel_id(drawing).is_some_and(has_no_in)
    }

    /// Like [`scene_with_id`](Self::scene_with_id), but it allows that an id which no scene has may
    /// be the one that an exported scene has lost.
    fn scene(&self, from: usize, id: Option<&str>) -> Result<usize, Miss> {
        match self.scene_with_id(from, id) {
            Err(Miss::Broken(..)) if self.has_scene_with_no_id => Err(Miss::Elsewhere),
            scene => scene,
        }
    }

    /// The scene that has this id, or else `from` itself. Of several copies, it takes the one in
    /// the same Adventure, or else the one whose path is most like that of `from`.
    fn scene_with_id(&self, from: usize, id: Option<&str>) -> Result<usize, Miss> {
        let Some(id) = id else { return Ok(from) };
        let Some(copies) = self.scenes_by_id.get(id) else {
            if self.extent == Extent::LoneScene {
                return Err(Miss::Elsewhere);
            }
            return Err(Miss::Broken(LinkFault::NoScene(clipped(id, 40)), None));
        };
        let own = &self.members[from];
        let nearness = |&scene: &usize| {
            let other = &self.members[scene];
            let folders = other.path.split('/').zip(own.path.split('/'));
            let shared = folders.take_while(|(theirs, ours)| theirs == ours).count();
            (shared, other.holder == own.holder, std::cmp::Reverse(scene.abs_diff(from)))
        };
        if !self.spend(copies.len() - 1) {
            return Err(Miss::Elsewhere);
        }
        let nearest = copies.iter().copied().max_by_key(nearness);
        nearest.filter(|&scene| self.members[scene].pads.is_some()).ok_or(Miss::Elsewhere)
    }

    /// The `sites` that a search of one scene or of all has found, or else why `what` is missing.
    fn unless_gone(
        &self,
        from: usize,
        mut sites: Vec<Site<'a>>,
        searched: Option<usize>,
        what: String,
    ) -> Found<'a> {
        if searched.is_none() {
            let is_nearest_copy = |scene: usize| {
                let id = self.members[scene].id;
                id.is_none() || self.scene(from, id).ok() == Some(scene)
            };
            sites.retain(|site| is_nearest_copy(site.scene));
        }
        match searched {
            _ if !sites.is_empty() => Ok(sites),
            Some(_) => Err(Miss::Broken(LinkFault::Gone(what), searched)),
            None if self.extent == Extent::Whole => {
                Err(Miss::Broken(LinkFault::GoneFromAll(what), None))
            }
            None => Err(Miss::Elsewhere),
        }
    }

    fn by_id(&self, start: Site<'a>, scene: Option<&str>, noun: &str, id: &'a str) -> Found<'a> {
        let from = start.scene;
        let miss = match self.scene_with_id(from, scene) {
            Ok(scene) => {
                let what = format!("{} {}", clipped(&noun.to_lowercase(), 20), clipped(id, 40));
                let sites = self.filed(Some(scene), Key::Id(id));
                let has_kind =
                    |site: &Site<'_>| matches!(site.pad, Pad::Region(_)) == (noun == "Region");
                let site = sites.into_iter().rfind(has_kind);
                return self.unless_gone(from, Vec::from_iter(site), Some(scene), what);
            }
            Err(miss) => miss,
        };
        // An exported scene has lost its id, but its regions and tiles have kept theirs. So have
        // those of a duplicate, and then the teleport more likely leads to the other scene.
        let mut sites = self.filed(None, Key::Id(id));
        sites.retain(|site| {
            self.members[site.scene].known_id().is_none() && site.key() != start.key()
        });
        let distance = |site: &Site<'_>| (site.scene == from, site.scene.abs_diff(from));
        let nearest = sites.into_iter().min_by_key(distance);
        nearest.map(|site| vec![site]).ok_or(miss)
    }

    fn by_tags(
        &self,
        from: usize,
        scope: Scope<'_>,
        tags: &[&'a str],
        matching: Matching,
    ) -> Found<'a> {
        let tagged = |scene: Option<usize>| {
            let mut sites: Vec<_> =
                tags.iter().flat_map(|&tag| self.filed(scene, Key::Tag(tag))).collect();
            sites.compact_sort_by_key(|site| site.key());
            sites.dedup_by_key(|site| site.key());
            sites.retain(|site| {
                let own = site.pad.tags();
                self.spend(own.len() * tags.len()) && matching.accepts(tags, &own)
            });
            sites
        };
        let scene = match scope {
            Scope::AllScenes => None,
            Scope::Scene(id) => match self.scene(from, id) {
                Ok(scene) => Some(scene),
                Err(Miss::Elsewhere) if self.members[from].known_id().is_some() => {
                    return Err(Miss::Elsewhere);
                }
                // Monk's looks in the tile's own scene if the one that it names is not there. And
                // the id may be the one that this scene lost when it was exported.
                Err(miss) => {
                    let here = tagged(Some(from));
                    return if here.is_empty() { Err(miss) } else { Ok(here) };
                }
            },
        };
        let which = match matching {
            Matching::Exact => "just the tags",
            _ if tags.len() == 1 => "the tag",
            Matching::Any => "any of the tags",
            Matching::All => "all of the tags",
        };
        let what = format!("destination with {which} \"{}\"", clipped(&tags.join(", "), 40));
        self.unless_gone(from, tagged(scene), scene, what)
    }

    fn partner(&self, from: Site<'a>, scene_id: Option<&str>, name: &str) -> Found<'a> {
        let namesakes = |scene: usize| {
            let mut sites = self.filed(Some(scene), Key::Stairway(name.to_owned()));
            sites.retain(|site| site.key() != from.key());
            sites
        };
        // In an exported scene, both stairways of a pair may give the id that the scene has lost.
        let names_it_too = |site: &Site<'_>| scene_named_by(*site) == scene_id;
        let is_exported = self.members[from.scene].id.is_none();
        let scene = match self.scene(from.scene, scene_id) {
            Err(_) if is_exported && namesakes(from.scene).iter().any(names_it_too) => from.scene,
            scene => scene?,
        };
        let mut sites = namesakes(scene);
        if scene == from.scene {
            let stays_here = |site: &Site<'_>| {
                names_it_too(site) || self.scene(scene, scene_named_by(*site)).ok() == Some(scene)
            };
            sites.retain(stays_here);
        }
        match sites.len() {
            1 => Ok(sites),
            count => Err(Miss::Broken(LinkFault::Partners(count), Some(scene))),
        }
    }
}

fn scene_named_by(site: Site<'_>) -> Option<&str> {
    if let Pad::Stairway(entry) = site.pad { stairway_scene(entry) } else { None }
}

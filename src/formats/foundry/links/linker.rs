//! Makes the links of all the scenes of an input.

use super::builder::{Builder, Spot};
use super::directory::{Directory, Extent, Miss, Site};
use super::pad::{Member, Pad};
use super::stairs;
use super::targets::{Target, targets};
use crate::base::limits::MODULE_LINKS;
use crate::formats::in_module::{SceneLinks, Unfollowed};
use crate::plan::{BrokenLink, Departure, FloorId, LinkFault, LinkKind, PlanLink};

/// The links of each member that has pads.
pub(in crate::formats::foundry) fn link(
    members: &[Member<'_>],
    extent: Extent,
) -> Vec<Option<SceneLinks>> {
    let directory = Directory::new(members, extent);
    let builders = members.iter().map(|member| member.pads.map(Builder::new)).collect();
    let mut linker = Linker { members, directory, builders };
    for scene in 0..members.len() {
        for site in linker.directory.sites_of(scene) {
            linker.add_links_of(site);
        }
    }
    linker.builders.into_iter().map(|builder| Some(builder?.built)).collect()
}

struct Linker<'a> {
    members: &'a [Member<'a>],
    directory: Directory<'a>,
    builders: Vec<Option<Builder<'a>>>,
}

/// A pad, with the ground and the floors that it covers.
struct End<'a> {
    site: Site<'a>,
    spots: Vec<Spot>,
    floors: Vec<FloorId>,
}

impl<'a> Linker<'a> {
    fn builder(&mut self, site: Site<'_>) -> &mut Builder<'a> {
        self.builders[site.scene].as_mut().expect("a scene that has pads has a builder")
    }

    fn end(&mut self, site: Site<'a>) -> End<'a> {
        let builder = self.builder(site);
        let floors = site.pad.floors(builder.pads.floors);
        let spots = builder.spots(site.index, site.pad);
        let shapes = if let Pad::Region(region) = site.pad { region.shapes.0.len() } else { 0 };
        self.directory.spend(shapes + floors.len());
        End { site, spots, floors }
    }

    fn add_links_of(&mut self, site: Site<'a>) {
        if self.builder(site).built.excess.is_some() {
            return;
        }
        stairs::add(self.builder(site), site);
        let targets = targets(site.pad);
        let mut is_loose = self.directory.awaits_arrivals(site);
        if targets.is_empty() && !is_loose {
            return;
        }
        let start = self.end(site);
        // A pad that covers no ground cannot be entered, so it leads nowhere and is not broken.
        if start.spots.is_empty() {
            return;
        }
        for target in &targets {
            if !self.has_room(site, 0) {
                return;
            }
            if let Err(miss) = self.follow(&start, target) {
                self.add_miss(&start, miss);
                is_loose = true;
            }
        }
        let count = if is_loose { start.spots.len() * start.floors.len() } else { 0 };
        if self.has_room(site, count) && is_loose {
            for floor in start.floors {
                let anchors = start.spots.iter().map(|spot| spot.on(floor));
                self.builder(site).built.links.loose_ends.extend(anchors);
            }
        }
    }

    /// Whether the scene of a site, and the input, have room for this many more links.
    fn has_room(&mut self, site: Site<'_>, links: usize) -> bool {
        let has_input_room = self.directory.spend(links);
        let builder = self.builder(site);
        if builder.has_room_for(links) && !has_input_room {
            builder.built.excess = Some(MODULE_LINKS);
        }
        builder.built.excess.is_none()
    }

    /// Adds the links to each destination of a target. It fails if no token could land on any.
    fn follow(&mut self, start: &End<'a>, target: &Target<'a>) -> Result<(), Miss> {
        let mut result = None;
        for site in self.directory.find(start.site, target)? {
            if !self.has_room(start.site, 0) {
                break;
            }
            let outcome = self.landing(site).map(|end| self.join(start, &end));
            if result.is_none() || outcome.is_ok() {
                result = Some(outcome);
            }
        }
        result.unwrap_or(Ok(()))
    }

    /// The part of a destination that a token can land on.
    fn landing(&mut self, site: Site<'a>) -> Result<End<'a>, Miss> {
        let mut end = self.end(site);
        let builder = self.builder(site);
        let broken = |fault: fn(String) -> LinkFault| {
            Miss::Broken(fault(site.pad.description()), Some(site.scene))
        };
        if builder.built.excess.is_some() {
            return Err(Miss::Elsewhere);
        }
        if end.spots.is_empty() {
            let is_odd = builder.has_odd_shape(site.pad);
            return Err(if is_odd { Miss::Computed } else { broken(LinkFault::Shapeless) });
        }
        end.spots.retain(|&spot| builder.is_on_the_map(spot));
        if end.spots.is_empty() { Err(broken(LinkFault::OffTheMap)) } else { Ok(end) }
    }

    /// The pairs of floors that a teleport joins. Foundry's own leads to every floor of its region.
    /// Those of add-ons keep the token's height.
    fn floor_pairs(&mut self, start: &End<'a>, end: &End<'a>) -> Vec<[FloorId; 2]> {
        let [here, there] = [start, end].map(|end| self.builder(end.site).pads.floors);
        let mut pairs = Vec::new();
        for &from in &start.floors {
            if matches!(start.site.pad, Pad::Region(_)) {
                pairs.extend(end.floors.iter().map(|&to| [from, to]));
            } else if start.site.scene == end.site.scene {
                pairs.push([from, from]);
            } else {
                pairs.push([from, there.level_with(here.z(from))]);
            }
        }
        pairs
    }

    /// Whether a pad is a stairway that leads back to `start`.
    fn leads_back(&self, end: Site<'a>, start: Site<'a>) -> bool {
        let is_start = |target: &Target<'a>| {
            self.directory.find(end, target).is_ok_and(|sites| sites[0].key() == start.key())
        };
        matches!((start.pad, end.pad), (Pad::Stairway(_), Pad::Stairway(_)))
            && targets(end.pad).iter().any(is_start)
    }

    /// Adds a link from every spot of one pad to every spot of another.
    fn join(&mut self, start: &End<'a>, end: &End<'a>) {
        let (site, other) = (start.site, end.site);
        let pairs = self.floor_pairs(start, end);
        if !self.has_room(site, pairs.len().saturating_mul(start.spots.len() * end.spots.len())) {
            return;
        }
        if pairs.is_empty() {
            self.builder(site).note(Unfollowed::ToNowhere);
        }
        let is_stairway = matches!(site.pad, Pad::Stairway(_));
        let kind = if is_stairway { LinkKind::Stairs } else { LinkKind::Teleport };
        let is_mutual = self.leads_back(other, site);
        for [from_floor, to_floor] in pairs {
            let is_one_way = !(is_mutual && end.floors.contains(&to_floor));
            // Within a scene, a pair of stairways is one link, which the first of them adds.
            if !is_one_way && other.scene == site.scene && other.index < site.index {
                continue;
            }
            for from in start.spots.iter().map(|spot| spot.on(from_floor)) {
                for to in end.spots.iter().map(|spot| spot.on(to_floor)) {
                    let link = PlanLink {
                        kind,
                        name: site.pad.name(),
                        ends: [from, to],
                        is_one_way,
                        length: None,
                    };
                    self.add(site, other, link);
                }
            }
        }
    }

    fn add(&mut self, start: Site<'a>, end: Site<'a>, link: PlanLink) {
        if start.scene == end.scene {
            return self.builder(start).add(link);
        }
        let PlanLink { kind, name, ends: [from, to], is_one_way, .. } = link;
        let arrivals = &mut self.builder(end).built.links.arrivals;
        let arrival = arrivals.len();
        arrivals.push(to);
        let departure = Departure { kind, name, from, map: end.scene, arrival, is_one_way };
        self.builder(start).built.links.departures.push(departure);
    }

    fn add_miss(&mut self, start: &End<'a>, miss: Miss) {
        let site = start.site;
        let cause = match miss {
            Miss::Elsewhere if self.directory.extent == Extent::LoneScene => {
                Unfollowed::OutOfLoneScene
            }
            Miss::Elsewhere | Miss::Broken(LinkFault::NoScene(_), _) => Unfollowed::ToAbsentScene,
            Miss::Computed => Unfollowed::Computed,
            Miss::Broken(..) => Unfollowed::ToNowhere,
        };
        self.builder(site).note(cause);
        if let Miss::Broken(fault, searched) = miss
            && let (Some(spot), Some(&floor)) = (start.spots.first(), start.floors.first())
            && self.has_room(site, 1)
        {
            let named = |scene: usize| (scene, self.members[scene].name.map(str::to_owned));
            let map = searched.filter(|&scene| scene != site.scene).map(named);
            let at = spot.bounds.centre();
            let link = BrokenLink { source: site.pad.description(), at, floor, fault, map };
            self.builder(site).built.links.broken.push(link);
        }
    }
}

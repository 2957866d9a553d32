//! The elements of a model that matter to its rooms, and the relations between them.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use glam::DAffine3;

use super::shape::{Bodies, Body, Units};
use super::step::{Decoded, Entity, EntityId, Fault, Faults, File, Value};
use crate::base::error::{Error, Result};
use crate::base::note::{Note, NoteKind};
use crate::base::words::{clipped, counted};

/// The attributes that every element has, by their index.
pub(super) const GLOBAL_ID: usize = 0;
pub(super) const NAME: usize = 2;
pub(super) const OBJECT_TYPE: usize = 4;

/// The kinds of entity that are looked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Class {
    Project,
    Storey,
    Space,
    Door,
    Window,
    Opening,
    Stair,
    Flight,
    Wall,
    CurtainWall,
    Railing,
    Relation,
}

impl Class {
    fn of(kind: &str) -> Option<Self> {
        Some(match kind {
            "IFCPROJECT" => Self::Project,
            "IFCBUILDINGSTOREY" => Self::Storey,
            "IFCSPACE" => Self::Space,
            "IFCDOOR" | "IFCDOORSTANDARDCASE" => Self::Door,
            "IFCWINDOW" | "IFCWINDOWSTANDARDCASE" => Self::Window,
            "IFCOPENINGELEMENT" | "IFCOPENINGSTANDARDCASE" => Self::Opening,
            "IFCSTAIR" => Self::Stair,
            "IFCSTAIRFLIGHT" => Self::Flight,
            "IFCWALL" | "IFCWALLSTANDARDCASE" | "IFCWALLELEMENTEDCASE" => Self::Wall,
            "IFCCURTAINWALL" => Self::CurtainWall,
            "IFCRAILING" => Self::Railing,
            "IFCRELAGGREGATES"
            | "IFCRELCONTAINEDINSPATIALSTRUCTURE"
            | "IFCRELFILLSELEMENT"
            | "IFCRELVOIDSELEMENT" => Self::Relation,
            _ => return None,
        })
    }
}

/// The entities of each class, in the order of the file.
#[derive(Default)]
pub(super) struct Catalogue {
    by_class: HashMap<Class, Vec<EntityId>>,
    classes: HashMap<EntityId, Class>,
}

impl Catalogue {
    pub(super) fn add(&mut self, id: EntityId, kind: &str) {
        if let Some(class) = Class::of(kind) {
            self.by_class.entry(class).or_default().push(id);
            self.classes.insert(id, class);
        }
    }
}

#[derive(Default)]
pub(super) struct Relations {
    /// The parts that each element aggregates.
    parts: HashMap<EntityId, Vec<EntityId>>,
    /// What each element is a part of, or else is contained in.
    pub(super) parents: HashMap<EntityId, EntityId>,
    /// The opening that each door or window fills.
    pub(super) openings: HashMap<EntityId, EntityId>,
    /// The element that each opening is cut out of.
    pub(super) hosts: HashMap<EntityId, EntityId>,
}

pub(super) struct Model<'a> {
    file: &'a File<'a>,
    faults: &'a Faults<'a>,
    catalogue: Catalogue,
    pub(super) bodies: Bodies,
    pub(super) relations: Relations,
    /// The first of the faults that were passed over, and their count.
    passed_over: RefCell<Option<(Fault, usize)>>,
}

impl<'a> Model<'a> {
    pub(super) fn new(
        file: &'a File<'a>,
        faults: &'a Faults<'a>,
        catalogue: Catalogue,
    ) -> Result<Self> {
        let schema = file.schema().map_err(|fault| faults.error(fault))?;
        if let Some(schema) =
            schema.filter(|name| !name.starts_with("IFC2X") && !name.starts_with("IFC4"))
        {
            return Err(Error::malformed(format!(
                "this is a STEP file of the schema `{}`; only IFC2X, IFC2X3, IFC4 and IFC4X3 are read",
                clipped(&schema, 40)
            )));
        }
        let project = catalogue.by_class.get(&Class::Project).and_then(|all| file.entity(all[0]));
        let units = |project: Decoded<Entity<'_>>| match project?.get(8).given() {
            Some(assignment) => Units::of(&assignment.entity()?),
            None => Ok(None),
        };
        let units = project.map_or(Ok(None), units).map_err(|fault| faults.error(fault))?;
        let units = units.ok_or_else(|| {
            Error::malformed("the model has no IfcProject with a unit of length; export it again")
        })?;
        let mut model = Self {
            file,
            faults,
            catalogue,
            bodies: Bodies::new(units),
            relations: Relations::default(),
            passed_over: RefCell::default(),
        };
        for relation in model.all(Class::Relation)? {
            model.relate(&relation).map_err(|fault| faults.error(fault))?;
        }
        Ok(model)
    }

    fn relate(&mut self, relation: &Entity<'_>) -> Decoded<()> {
        let [first, second] = [4, 5].map(|index| relation.get(index));
        let known = |reference: Value<'_>| self.or_pass_over(reference.given()?.known_id());
        match relation.kind() {
            "IFCRELAGGREGATES" => {
                let parts: Vec<_> = second.list()?.into_iter().filter_map(known).collect();
                let Some(whole) = known(first) else { return Ok(()) };
                self.relations.parents.extend(parts.iter().map(|&part| (part, whole)));
                self.relations.parts.entry(whole).or_default().extend(parts);
            }
            "IFCRELCONTAINEDINSPATIALSTRUCTURE" => {
                for element in first.list()?.into_iter().filter_map(Value::id) {
                    if let (Some(Class::Space), Some(storey)) = (self.class(element), second.id()) {
                        self.relations.parents.entry(element).or_insert(storey);
                    }
                }
            }
            kind => {
                let Some((first, second)) = known(first).zip(known(second)) else { return Ok(()) };
                let Relations { openings, hosts, .. } = &mut self.relations;
                let map = if kind == "IFCRELFILLSELEMENT" { openings } else { hosts };
                map.insert(second, first);
            }
        }
        Ok(())
    }

    pub(super) fn class(&self, id: EntityId) -> Option<Class> {
        self.catalogue.classes.get(&id).copied()
    }

    pub(super) fn has(&self, class: Class) -> bool {
        self.catalogue.by_class.contains_key(&class)
    }

    /// In the order of the file. An element whose own line is damaged is an error.
    pub(super) fn all(&self, class: Class) -> Result<Vec<Entity<'a>>> {
        let ids = self.catalogue.by_class.get(&class).into_iter().flatten();
        let all = ids.filter_map(|&id| self.file.entity(id)).collect::<Decoded<_>>();
        self.check_work()?;
        all.map_err(|fault| self.error(fault))
    }

    /// `None` if it is missing or damaged.
    pub(super) fn entity(&self, id: EntityId) -> Option<Entity<'a>> {
        self.or_pass_over(self.file.entity(id)?)
    }

    /// An element's own body, or else that of those parts of it that are wanted.
    pub(super) fn body_with_parts(
        &self,
        element: &Entity<'a>,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Decoded<Body> {
        let mut whole = self.bodies.body(element)?;
        let parts_of = |id| self.relations.parts.get(&id).into_iter().flatten();
        let mut pending = Vec::new();
        if whole.corners().is_empty() {
            pending.extend(parts_of(element.id()));
        }
        let mut seen = HashSet::new();
        while let Some(&id) = pending.pop() {
            element.spend(40)?;
            let Some(part) = self.file.entity(id).filter(|_| seen.insert(id)) else { continue };
            let part = part?;
            if !is_wanted(part.kind()) {
                continue;
            }
            match self.bodies.body(&part) {
                Ok(body) if body.corners().is_empty() => pending.extend(parts_of(id)),
                Ok(body) => whole.add(&body, DAffine3::IDENTITY, &part)?,
                Err(fault @ Fault { unread_kind: Some(_), .. }) => whole.unread = Some(fault),
                Err(fault) => return Err(fault),
            }
        }
        match whole.unread.take() {
            Some(fault) if whole.corners().is_empty() => Err(fault),
            _ => Ok(whole),
        }
    }

    /// As [`File::spend`].
    pub(super) fn spend(&self, steps: usize) -> Result<()> {
        self.file.spend(steps)
    }

    /// Fails if the work has run out. Until this is called, that looks like a fault in each
    /// element.
    pub(super) fn check_work(&self) -> Result<()> {
        self.spend(0)
    }

    pub(super) fn error(&self, fault: Fault) -> Error {
        self.faults.error(fault)
    }

    /// For a part that the model can do without, such as a wall. One note tells of all such faults.
    pub(super) fn or_pass_over<T>(&self, decoded: Decoded<T>) -> Option<T> {
        decoded.map_err(|fault| self.passed_over.borrow_mut().get_or_insert((fault, 0)).1 += 1).ok()
    }

    pub(super) fn note_on_faults(&self) -> Option<Note> {
        let (first, count) = self.passed_over.take()?;
        Some(NoteKind::Damaged.note(format!(
            "passed over what cannot be read in walls, openings and relations, in {}; the first is at {}",
            counted(count, "place"),
            self.error(first)
        )))
    }
}

//! The spaces, doors and stairs that are left out, and why.

use glam::DVec3;

use super::model::Model;
use super::step::{Entity, Fault};
use crate::plan::Subject;

pub(super) struct Omission<'a> {
    pub(super) element: Entity<'a>,
    pub(super) subject: Subject,
    /// It follows the element's name in a sentence, as `has no body` does.
    pub(super) cause: String,
    pub(super) at: DVec3,
}

impl<'a> Omission<'a> {
    /// For an element that has no body, or has a `fault` in it. The omission is put at its origin.
    pub(super) fn of_body(
        model: &Model<'a>,
        element: Entity<'a>,
        fault: Option<Fault>,
        subject: impl FnOnce(String) -> Subject,
    ) -> Self {
        let body = match fault.as_ref().map(|fault| &fault.unread_kind) {
            None => "no body".to_owned(),
            Some(None) => "a damaged body".to_owned(),
            Some(Some(kind)) => format!("a body of the unread kind {kind}"),
        };
        let cause = match fault {
            Some(fault) => format!("has {body} ({})", model.error(fault)),
            None => format!("has {body}"),
        };
        let at = model.bodies.placement(&element).map(|placement| placement.translation);
        let at = at.ok().filter(|at| at.abs().max_element() < 1e9).unwrap_or_default();
        Self { element, subject: subject(format!("with {body}")), cause, at }
    }
}

//! The columns of numbers that a room may have, for every layout and for pictures.

use super::entry::Entry;
use crate::report::table::Value;
use crate::route::WayOut;
use crate::space_syntax::Measures;

pub(super) struct Column {
    pub(super) name: &'static str,
    pub(super) is_whole: bool,
    read: Read,
}

/// Where a column's number comes from.
enum Read {
    Room(fn(&Entry<'_>) -> Option<f64>),
    Measure(fn(Measures) -> Option<f64>),
    Exit(fn(WayOut) -> Option<f64>),
}

const fn measure(name: &'static str, is_whole: bool, read: fn(Measures) -> Option<f64>) -> Column {
    Column { name, is_whole, read: Read::Measure(read) }
}

const fn exit(name: &'static str, is_whole: bool, read: fn(WayOut) -> Option<f64>) -> Column {
    Column { name, is_whole, read: Read::Exit(read) }
}

/// In the order of output: the columns that every listing has, then the measures, then the exits.
pub(super) const COLUMNS: [Column; 14] = [
    Column { name: "area", is_whole: false, read: Read::Room(|entry| entry.room.area()) },
    Column {
        name: "doors",
        is_whole: true,
        read: Read::Room(|entry| Some(entry.room.doors() as f64)),
    },
    Column { name: "depth", is_whole: true, read: Read::Room(|entry| entry.depth.map(f64::from)) },
    measure("total_depth", true, |of| Some(of.total_depth as f64)),
    measure("mean_depth", false, |of| of.mean_depth),
    measure("relative_asymmetry", false, |of| of.relative_asymmetry),
    measure("integration", false, |of| of.integration),
    measure("control", false, |of| Some(of.control)),
    measure("connectivity", true, |of| Some(of.connectivity.into())),
    measure("node_count", true, |of| Some(of.node_count.into())),
    measure("choice", false, |of| of.choice),
    exit("exit_distance", false, |of| of.distance),
    exit("exit_door", true, |of| Some(of.door?.0.into())),
    exit("ways_out", true, |of| of.count.map(f64::from)),
];

impl Column {
    pub(super) fn is_measure(&self) -> bool {
        matches!(self.read, Read::Measure(_))
    }

    pub(super) fn is_of_exits(&self) -> bool {
        matches!(self.read, Read::Exit(_))
    }

    pub(super) fn number(&self, entry: &Entry<'_>) -> Option<f64> {
        match self.read {
            Read::Room(read) => read(entry),
            Read::Measure(read) => read(entry.measures?),
            Read::Exit(read) => read(entry.way_out?),
        }
    }

    pub(super) fn value(&self, entry: &Entry<'_>) -> Value {
        let wrap = |number| {
            if self.is_whole { Value::Count(number as u64) } else { Value::Number(number) }
        };
        Value::optional(self.number(entry), wrap)
    }
}

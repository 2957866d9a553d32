//! A whole plan in a few numbers, to compare with another.

use std::io::{self, Write};

use serde::Serialize;

use super::listing::Listing;
use crate::base::words::{counted, short};

#[derive(Serialize)]
pub(super) struct Summary {
    rooms: usize,
    doors: usize,
    /// The number of independent cycles in the graph of rooms.
    rings: usize,
    mean_integration: Option<f64>,
    /// The correlation between the rooms' connectivity and their integration.
    intelligibility: Option<f64>,
}

impl Summary {
    /// `None` unless the measures were taken.
    pub(super) fn of(listing: &Listing<'_>) -> Option<Self> {
        let graph = listing.rooms.graph_of_spaces(listing.analysis?.no_outside);
        let entries = listing.entries().filter(|entry| !entry.room.is_bare());
        let measures: Vec<_> = entries.filter_map(|entry| entry.measures).collect();
        let pairs: Vec<_> = measures
            .iter()
            .filter_map(|of| Some([of.connectivity.into(), of.integration?]))
            .collect();
        Some(Self {
            rooms: measures.len(),
            doors: listing.rooms.door_count(),
            rings: graph.rings(),
            mean_integration: (!pairs.is_empty()).then(|| means(&pairs)[1]),
            intelligibility: correlation(&pairs),
        })
    }

    pub(super) fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        let [mean, intelligibility] = [self.mean_integration, self.intelligibility]
            .map(|value| value.map_or("-".into(), short));
        writeln!(
            output,
            "{} in the graph of {}",
            counted(self.rings, "ring"),
            counted(self.rooms, "room")
        )?;
        writeln!(output, "mean integration {mean}, intelligibility {intelligibility}")
    }
}

fn means(pairs: &[[f64; 2]]) -> [f64; 2] {
    [0, 1].map(|which| pairs.iter().map(|pair| pair[which]).sum::<f64>() / pairs.len() as f64)
}

/// Pearson's r. It is undefined unless both quantities vary.
fn correlation(pairs: &[[f64; 2]]) -> Option<f64> {
    let varies =
        |which: usize| pairs.windows(2).any(|two| two[0][which].total_cmp(&two[1][which]).is_ne());
    let mean = means(pairs);
    let moment = |a: usize, b: usize| {
        pairs.iter().map(|pair| (pair[a] - mean[a]) * (pair[b] - mean[b])).sum::<f64>()
    };
    (varies(0) && varies(1))
        .then(|| (moment(0, 1) / (moment(0, 0) * moment(1, 1)).sqrt()).clamp(-1.0, 1.0))
}

//! Space-syntax measures, as Hillier and Hanson define them.

use super::Multigraph;
use crate::bits::ones;
use crate::error::Result;
use crate::limits::MEASURED_ROOMS;
use crate::parallel::both;

/// How a room lies among the `k` rooms that it can reach, itself included. A value that is
/// undefined is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Measures {
    /// The sum of the door counts to the other rooms.
    pub total_depth: u64,
    /// `total_depth / (k - 1)`.
    pub mean_depth: Option<f64>,
    /// `2 (mean_depth - 1) / (k - 2)`.
    pub relative_asymmetry: Option<f64>,
    /// The relative asymmetry of a diamond of `k` rooms, over this room's.
    pub integration: Option<f64>,
    /// The sum, over its neighbours, of one over that neighbour's number of neighbours.
    pub control: f64,
}

/// The measures of every room.
pub(crate) fn measures(graph: &Multigraph) -> Result<Vec<Measures>> {
    let neighbours: Vec<Vec<u32>> = (0..graph.rooms() as u32)
        .map(|room| {
            let mut others: Vec<_> =
                graph.edges(room).map(|(_, other)| other).filter(|&other| other != room).collect();
            others.sort_unstable();
            others.dedup();
            others
        })
        .collect();
    MEASURED_ROOMS.check(neighbours.iter().filter(|others| !others.is_empty()).count())?;

    let batches = batches(&neighbours);
    let sum_up = |batches: &[Vec<u32>]| -> Vec<_> {
        let mut waves = Waves::new(neighbours.len());
        batches.iter().flat_map(|batch| waves.spread(&neighbours, batch)).collect()
    };
    let (first, second) = batches.split_at(batches.len() / 2);
    let (first, second) = both(batches.len() > 16, || sum_up(first), || sum_up(second));

    let mut all = vec![Measures::default(); neighbours.len()];
    for (&room, (total_depth, reached)) in
        batches.iter().flatten().zip(first.into_iter().chain(second))
    {
        let k = f64::from(reached);
        let mean_depth = total_depth as f64 / (k - 1.0);
        let relative_asymmetry = (reached > 2).then(|| 2.0 * (mean_depth - 1.0) / (k - 2.0));
        let diamond = 2.0 * (k * (((k + 2.0) / 3.0).log2() - 1.0) + 1.0) / ((k - 1.0) * (k - 2.0));
        all[room as usize] = Measures {
            total_depth,
            mean_depth: Some(mean_depth),
            relative_asymmetry,
            integration: relative_asymmetry
                .filter(|&asymmetry| asymmetry > 0.0)
                .map(|asymmetry| diamond / asymmetry),
            control: neighbours[room as usize]
                .iter()
                .map(|&other| 1.0 / neighbours[other as usize].len() as f64)
                .sum(),
        };
    }
    Ok(all)
}

/// The rooms that have neighbours, in connected groups of up to 64.
fn batches(neighbours: &[Vec<u32>]) -> Vec<Vec<u32>> {
    let mut taken: Vec<bool> = neighbours.iter().map(Vec::is_empty).collect();
    let mut batches = Vec::new();
    for seed in 0..neighbours.len() {
        if std::mem::replace(&mut taken[seed], true) {
            continue;
        }
        let (mut batch, mut done) = (vec![seed as u32], 0);
        while let Some(&room) = batch.get(done) {
            let fresh = neighbours[room as usize]
                .iter()
                .filter(|&&next| !std::mem::replace(&mut taken[next as usize], true));
            batch.extend(fresh.take(64 - batch.len()));
            done += 1;
        }
        batches.push(batch);
    }
    batches
}

/// Breadth-first searches from 64 rooms at once, with a bit for each. Searches from neighbouring
/// rooms reach most others at nearly the same depth, and so share most of their work.
struct Waves {
    seen: Vec<u64>,
    arriving: Vec<u64>,
}

impl Waves {
    fn new(rooms: usize) -> Self {
        Self { seen: vec![0; rooms], arriving: vec![0; rooms] }
    }

    /// The total depth and the number of rooms reached, for each source. All can reach each other.
    fn spread(&mut self, neighbours: &[Vec<u32>], sources: &[u32]) -> Vec<(u64, u32)> {
        let mut front: Vec<(u32, u64)> =
            sources.iter().zip(0..).map(|(&room, bit)| (room, 1 << bit)).collect();
        for &(room, bit) in &front {
            self.seen[room as usize] = bit;
        }
        let (mut totals, mut reached, mut next) = ([0; 64], sources.to_vec(), Vec::new());
        for depth in 1.. {
            for (room, waves) in front.drain(..) {
                for &other in &neighbours[room as usize] {
                    let fresh = waves & !self.seen[other as usize];
                    if fresh != 0 && self.arriving[other as usize] == 0 {
                        next.push(other);
                    }
                    self.arriving[other as usize] |= fresh;
                }
            }
            if next.is_empty() {
                break;
            }
            for room in next.drain(..) {
                let waves = std::mem::take(&mut self.arriving[room as usize]);
                reached.extend((self.seen[room as usize] == 0).then_some(room));
                self.seen[room as usize] |= waves;
                front.push((room, waves));
                ones(waves).for_each(|source| totals[source as usize] += depth);
            }
        }
        for &room in &reached {
            self.seen[room as usize] = 0;
        }
        totals[..sources.len()].iter().map(|&total| (total, reached.len() as u32)).collect()
    }
}

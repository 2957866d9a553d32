//! Bridges and measures, against searches run again and again.

use proptest::collection::vec;
use proptest::prelude::*;

use super::{Bfs, Multigraph, bridges, measures};
use crate::testing::seeded;

fn graph(rooms: u32, links: &[[u32; 2]]) -> Multigraph {
    let mut graph = Multigraph::default();
    graph.rebuild(rooms as usize, links.iter().copied());
    graph
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn agree_with_plain_searches((rooms, links) in (1..150_u32).prop_flat_map(|n| (Just(n), vec([0..n, 0..n], 0..2 * n as usize)))) {
        let (whole, mut bfs) = (graph(rooms, &links), Bfs::default());
        let found = bridges(&whole);
        for (index, &[a, b]) in links.iter().enumerate() {
            let without = graph(rooms, &[&links[..index], &links[index + 1..]].concat());
            prop_assert_eq!(found.contains(&(index as u32)), bfs.run(&without, a, Some(b)).is_none());
        }
        for (room, measures) in (0..).zip(measures(&whole).unwrap()) {
            bfs.run(&whole, room, None);
            let total: u32 = bfs.order.iter().map(|&other| bfs.depth[other as usize]).sum();
            let others = bfs.order.len() as f64 - 1.0;
            prop_assert_eq!(measures.total_depth, u64::from(total));
            prop_assert_eq!(measures.mean_depth, (others > 0.0).then(|| f64::from(total) / others));
        }
    }
}

#[test]
fn measures_of_a_chain_with_a_doubled_door() {
    let all = measures(&graph(6, &[[0, 1], [1, 2], [1, 2], [2, 3], [4, 5]])).unwrap();
    // For four rooms, the diamond's value is a third.
    assert_eq!(
        (all[0].total_depth, all[0].mean_depth, all[0].relative_asymmetry),
        (6, Some(2.0), Some(1.0))
    );
    assert!((all[0].integration.unwrap() - 1.0 / 3.0).abs() < 1e-12);
    assert!((all[1].integration.unwrap() - 1.0).abs() < 1e-12);
    assert!((all[1].control - 1.5).abs() < 1e-12);
    assert_eq!(
        (all[4].mean_depth, all[4].relative_asymmetry, all[4].integration),
        (Some(1.0), None, None)
    );
    let hub = measures(&graph(3, &[[0, 1], [0, 2]])).unwrap()[0];
    assert_eq!((hub.relative_asymmetry, hub.integration), (Some(0.0), None));
}

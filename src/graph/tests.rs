//! Tests bridges and dominators by removing each edge or node in turn, and searching the rest.

use pathfinding::prelude::bfs_reach;
use proptest::collection::vec;
use proptest::prelude::*;

use super::{Bfs, Multigraph, bridges, dominators};
use crate::testing::seeded;

fn graph(nodes: u32, edges: &[[u32; 2]]) -> Multigraph {
    let mut graph = Multigraph::default();
    graph.rebuild(nodes as usize, edges.iter().copied());
    graph
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_bridge_cuts_off_what_is_beyond_it(
        (nodes, edges) in (1..150_u32)
            .prop_flat_map(|n| (Just(n), vec([0..n, 0..n], 0..2 * n as usize))),
    ) {
        let whole = graph(nodes, &edges);
        let mut bfs = Bfs::default();
        let start = nodes / 2;
        bfs.run(&whole, start, None);
        let reached = bfs.order.clone();
        let found = bridges(&whole, start, |node| reached.contains(&node));
        for (index, &[a, b]) in edges.iter().enumerate() {
            let without = graph(nodes, &[&edges[..index], &edges[index + 1..]].concat());
            let is_bridge = bfs.run(&without, a, Some(b)).is_none();
            bfs.run(&without, start, None);
            let beyond = found
                .iter()
                .find(|bridge| bridge.edge == index as u32)
                .map(|bridge| bridge.beyond as usize);
            prop_assert_eq!(beyond, is_bridge.then(|| reached.len() - bfs.order.len()));
        }
    }

    #[test]
    fn a_node_is_reached_only_through_its_dominators(
        (nodes, arcs) in (1..40_u32)
            .prop_flat_map(|n| (Just(n), vec([0..n, 0..n], 0..3 * n as usize))),
    ) {
        let reached_without = |removed: u32| -> Vec<u32> {
            let next = |&node: &u32| arcs.iter().filter(move |arc| arc[0] == node && node != removed).map(|arc| arc[1]);
            bfs_reach(0, next).collect()
        };
        let mut found = vec![Vec::new(); nodes as usize];
        for [node, nearest] in dominators(nodes as usize, &arcs, 0) {
            found[node as usize] = [&found[nearest as usize][..], &[nearest]].concat();
        }
        let all = reached_without(nodes);
        for removed in 0..nodes {
            let rest = reached_without(removed);
            for node in 0..nodes {
                let is_dominated = all.contains(&node) && !rest.contains(&node);
                prop_assert_eq!(found[node as usize].contains(&removed), is_dominated);
            }
        }
    }
}

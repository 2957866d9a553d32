//! The parts of the mesh, each tested against a slow and obvious method.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;

use super::TriangleId;
use super::lattice::LatticePoint;
use super::obb_tree::ObbTree;
use super::planar_graph::{EdgeId, PlanarGraph};
use super::triangles::Mesh;
use crate::geometry::Vector;
use crate::plan::{RecordId, Role, Segment};
use crate::testing::seeded;

type Line = [LatticePoint; 2];

fn walls(lines: &[Line]) -> PlanarGraph {
    PlanarGraph::of(
        (0..)
            .zip(lines)
            .map(|(record, &ends)| Segment { ends, role: Role::Wall(RecordId(record)) }),
    )
}

fn snapped(graph: PlanarGraph) -> PlanarGraph {
    let tree = graph.tree();
    graph.snapped(tree).unwrap()
}

/// Segments that end on a coarse grid or a few steps off it, so that many points are collinear or
/// cocircular, or nearly so.
fn lines() -> impl Strategy<Value = Vec<Line>> {
    (prop::sample::select(&[0, 1, 3, 12][..]), 2..40).prop_flat_map(|(miss, size)| {
        let value =
            move || (0..size, -miss..=miss).prop_map(|(cell, miss)| f64::from(1000 * cell + miss));
        let point = move || (value(), value()).prop_map(|(x, y)| LatticePoint::of(x, y));
        // Dots and short walls leave many corners for the long ones to pass.
        let line = (point(), point(), 0..4)
            .prop_map(|(a, b, sort)| [a, if sort == 0 { b } else { a.towards(b, 0.02).round() }]);
        vec(line, 0..60)
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_edge_is_in_the_mesh_and_every_other_half_edge_is_delaunay(lines in lines()) {
        let mesh = Mesh::new(snapped(walls(&lines))).unwrap();
        prop_assert_eq!(mesh.triangles().len(), 2 * mesh.graph.vertices.len() - 6);
        for edge in EdgeId::all(mesh.graph.edges.len()) {
            let half_edge = mesh.half_edge_on(edge);
            let mut ends = [half_edge, half_edge.next()].map(|half_edge| mesh.origin(half_edge));
            ends.sort_unstable();
            prop_assert_eq!(
                (mesh.edge(half_edge), ends),
                (Some(edge), mesh.graph.edges[edge].ends)
            );
        }
        let at =
            |half_edge| robust::Coord { x: mesh.corner(half_edge).x, y: mesh.corner(half_edge).y };
        for half_edge in mesh.half_edges() {
            prop_assert!(
                robust::orient2d(at(half_edge), at(half_edge.next()), at(half_edge.previous()))
                    > 0.0
            );
            if let Some(twin) = mesh.twin(half_edge).filter(|_| mesh.edge(half_edge).is_none()) {
                prop_assert!(
                    robust::incircle(
                        at(half_edge),
                        at(half_edge.next()),
                        at(half_edge.previous()),
                        at(twin.previous())
                    ) <= 0.0
                );
            }
        }
    }

    #[test]
    fn the_tree_finds_what_brute_force_finds(
        lines in lines(),
        reach in 0.0..3000.0,
        (x, y) in (0.0..4e4, 0.0..4e4),
    ) {
        let tree = ObbTree::new(lines.iter().copied());
        let point = LatticePoint::of(x, y);
        let mut pairs = BTreeSet::new();
        tree.pairs(reach, |i, j| {
            assert!(pairs.insert([i.min(j), i.max(j)]) && i != j);
            Ok(())
        })
        .unwrap();
        for (i, j) in (0..lines.len()).flat_map(|j| (0..j).map(move |i| (i, j))) {
            let reaches = |from: usize, to: usize| {
                lines[from].iter().any(|end| end.distance_to(lines[to]) <= reach)
            };
            prop_assert!(pairs.contains(&[i, j]) || !(reaches(i, j) || reaches(j, i)));
        }
        let line = [point, LatticePoint::of(y, x)];
        let along: BTreeSet<_> = tree.along(line, reach).collect();
        for (index, &other) in lines.iter().enumerate() {
            let reaches = |from: [LatticePoint; 2], to| from.iter().any(|end| end.distance_to(to) <= reach);
            prop_assert!(along.contains(&index) || !(reaches(line, other) || reaches(other, line)));
        }
        let distance = |line: usize| point.distance_to(lines[line]);
        let near: BTreeSet<_> = (0..lines.len()).filter(|&line| distance(line) <= reach).collect();
        prop_assert_eq!(tree.near(point, reach).collect::<BTreeSet<_>>(), near);
        prop_assert_eq!(
            tree.nearest(point).map(distance),
            (0..lines.len()).map(distance).reduce(f64::min)
        );
    }

    #[test]
    fn many_points_are_located_as_each_is_alone(
        lines in lines(),
        points in vec((0..40_000_i32, 0..40_000_i32), 0..600),
    ) {
        let mesh = Mesh::new(snapped(walls(&lines))).unwrap();
        let points: Vec<_> =
            points.into_iter().map(|(x, y)| LatticePoint::of(x.into(), y.into())).collect();
        let alone: Vec<_> = points.iter().map(|&point| mesh.locate(point, TriangleId(0))).collect();
        prop_assert_eq!(mesh.locate_all(&points), alone);
    }

    #[test]
    fn merging_along_a_line_keeps_each_piece_and_its_sources(
        spans in vec((0..50, 0..50), 1..40),
        angle in 0.0..6.3_f64,
    ) {
        let at = |step: i32| {
            (LatticePoint::of(angle.cos(), angle.sin()) * f64::from(1000 * step)).round()
        };
        let lines: Vec<_> = spans.into_iter().map(|(from, to)| [at(from), at(to)]).collect();
        let pieces = |graph: PlanarGraph| {
            let graph = snapped(graph);
            let piece = |edge: EdgeId| {
                let sources: BTreeSet<_> = graph.sources(edge, |_| true).collect();
                (graph.line(graph.edges[edge]), graph.role(edge), graph.is_reversed(edge), sources)
            };
            EdgeId::all(graph.edges.len()).map(piece).collect::<Vec<_>>()
        };
        let mut merged = walls(&lines);
        merged.merge_collinear(&merged.tree());
        prop_assert_eq!(pieces(merged), pieces(walls(&lines)));
    }
}

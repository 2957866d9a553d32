//! The footprints of bodies.

use std::f64::consts::PI;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::writer::{KINDS, PLAIN, Style, Writer};
use super::{block, read};
use crate::testing::seeded;

fn area(model: Writer) -> f64 {
    let rooms = read(&model.finish()).unwrap().0;
    rooms.plan().building.spaces.iter().map(|space| space.outline.area).sum()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_footprint_is_the_cells_under_the_boxes(
        boxes in vec([0..8_u8, 0..8, 1..5, 1..5], 1..8),
        kind in select(&KINDS[..]),
        angle in 0.0..PI,
    ) {
        let mut model = Writer::new(Style { kind, angle, ..PLAIN });
        let range = |from: u8, size: u8| [from, from + size].map(f64::from);
        let blocks = boxes.iter().map(|&[x, y, wide, deep]| block(range(x, wide), range(y, deep), [0.0, 3.0]));
        model.space(["1", "Hall"], &blocks.collect::<Vec<_>>());
        let is_under = |&cell: &u8| {
            boxes.iter().any(|&[x, y, wide, deep]| (x..x + wide).contains(&(cell % 12)) && (y..y + deep).contains(&(cell / 12)))
        };
        prop_assert!((area(model) - (0..144).filter(is_under).count() as f64).abs() < 0.03);
    }
}

/// The area of a space whose profile is the last of some entities. `@1` refers to the first of
/// them, and `@0` to the axes at the origin.
fn area_of_profile(entities: &[&str]) -> f64 {
    let mut model = Writer::new(PLAIN);
    let origin = model.point(&[0.0, 0.0]);
    let mut references = vec![model.add(format!("IFCAXIS2PLACEMENT2D({origin},$)"))];
    for entity in entities {
        let numbered = references.iter().enumerate();
        let entity = numbered
            .fold((*entity).to_owned(), |text, (index, id)| text.replace(&format!("@{index}"), id));
        references.push(model.add(entity));
    }
    let solid = model.extruded(references.last().unwrap(), [0.0, 3.0]);
    model.space_of(["1", "Hall"], &[solid]);
    area(model)
}

#[test]
fn curves_have_their_areas() {
    let closed = |curve: usize| format!("IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,@{curve})");
    let sector = |trims: &str| {
        let arc = format!("IFCTRIMMEDCURVE(@1,{trims},.UNSPECIFIED.)");
        area_of_profile(&[
            "IFCCIRCLE(@0,4.)",
            "IFCCARTESIANPOINT((4.,0.))",
            "IFCCARTESIANPOINT((0.,4.))",
            &arc,
            &closed(4),
        ])
    };
    let segment = 4.0 * PI - 8.0;
    let indexed = |arc: &str| {
        let curve = format!("IFCINDEXEDPOLYCURVE(@1,(IFCARCINDEX({arc}),IFCLINEINDEX((3,1))),$)");
        area_of_profile(&[
            "IFCCARTESIANPOINTLIST2D(((4.,0.),(0.,4.),(-4.,0.),(0.,-4.)))",
            &curve,
            &closed(2),
        ])
    };
    let square = "IFCRECTANGLEPROFILEDEF(.AREA.,$,@0,2.,3.)";
    let scaled = "IFCCARTESIANTRANSFORMATIONOPERATOR2D($,$,@2,2.)";
    let areas = [
        (sector("(@2),(@3),.T."), segment),
        (sector("(@2),(@3),.F."), 16.0 * PI - segment),
        (sector("(IFCPARAMETERVALUE(0.)),(IFCPARAMETERVALUE(1.5707963)),.T."), segment),
        (sector("(IFCPARAMETERVALUE(270.)),(IFCPARAMETERVALUE(0.)),.T."), segment),
        (sector("(IFCPARAMETERVALUE(3.),@2),(IFCPARAMETERVALUE(1.),@3),.T."), segment),
        (indexed("(1,2,3)"), 8.0 * PI),
        (indexed("(1,4,3)"), 8.0 * PI),
        (area_of_profile(&["IFCELLIPSEPROFILEDEF(.AREA.,$,@0,4.,2.)"]), 8.0 * PI),
        (
            area_of_profile(&[
                "IFCCIRCLE(@0,4.)",
                "IFCCIRCLE(@0,2.)",
                "IFCARBITRARYPROFILEDEFWITHVOIDS(.AREA.,$,@1,(@2))",
            ]),
            12.0 * PI,
        ),
        (
            area_of_profile(&[
                square,
                "IFCCARTESIANPOINT((1.,1.))",
                scaled,
                "IFCDERIVEDPROFILEDEF(.AREA.,$,@1,@3,$)",
            ]),
            24.0,
        ),
    ];
    for (index, (found, expected)) in areas.into_iter().enumerate() {
        assert!((found - expected).abs() < 0.15, "{index}: {found} and {expected}");
    }
}

#[test]
fn a_ring_that_crosses_itself_has_both_its_loops() {
    let corners = "IFCCARTESIANPOINTLIST2D(((0.,0.),(6.,3.),(6.,-3.),(-2.,1.),(-2.,-1.)))";
    let entities =
        [corners, "IFCINDEXEDPOLYCURVE(@1,$,$)", "IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,@2)"];
    assert!((area_of_profile(&entities) - 20.0).abs() < 0.01);
}

#[test]
fn a_space_with_no_body_may_have_a_footprint() {
    let mut model = Writer::new(PLAIN);
    let ring = [[0.0, 0.0], [3.0, 0.0], [0.0, 4.0], [0.0, 0.0]].map(|corner| model.point(&corner));
    let curve = model.add(format!("IFCPOLYLINE(({}))", ring.join(",")));
    model.space_of(["1", "Hall"], &[curve]);
    let rooms = read(&model.finish().replace("'Body'", "'FootPrint'")).unwrap().0;
    assert_eq!(rooms.iter().find_map(crate::Room::area), Some(6.0));
}

#[test]
fn a_reversed_x_axis_alone_is_a_mirror() {
    let mut model = Writer::new(PLAIN);
    let room = model.items(&[block([1.0, 3.0], [1.0, 3.0], [0.0, 3.0])]);
    let map = model.map(&room[0]);
    let origin = model.point(&[0.0; 3]);
    let reversed = model.add("IFCDIRECTION((-1.,0.,0.))");
    let target =
        model.add(format!("IFCCARTESIANTRANSFORMATIONOPERATOR3D({reversed},$,{origin},$,$)"));
    let item = model.add(format!("IFCMAPPEDITEM({map},{target})"));
    model.space_of(["1", "Hall"], &[item]);
    let rooms = read(&model.finish()).unwrap().0;
    assert_eq!(rooms.plan().building.spaces[0].outline.bounds.centre(), [-2.0, 2.0].into());
}

//! The example model, in every style, against the same building as GeoJSON.

use std::f64::consts::{FRAC_PI_2, TAU};

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::writer::{KINDS, PLAIN, SCHEMAS, Style, UNITS, Writer};
use super::{block, flight, graph, read};
use crate::testing::seeded;
use crate::{FloorId, LinkKind, MapReader, Place, Rooms};

/// A room's floor, number and name, and its ranges of x and y.
type Room = (u8, &'static str, &'static str, [f64; 2], [f64; 2]);

const ROOMS: [Room; 6] = [
    (0, "0.1", "Foyer", [0.0, 5.0], [0.0, 8.0]),
    (0, "0.2", "Café", [5.2, 10.0], [0.0, 5.8]),
    (0, "0.3", "Kitchen", [10.0, 14.0], [0.0, 5.8]),
    (0, "0.4", "Store", [8.2, 14.0], [6.0, 8.0]),
    (1, "1.2", "Studio", [5.2, 14.0], [0.0, 5.8]),
    (1, "1.3", "Darkroom", [8.2, 14.0], [6.0, 8.0]),
];

/// They rise through both floors.
const SHAFTS: [Room; 2] =
    [(0, "0.5", "Lift", [5.2, 7.0], [6.0, 8.0]), (0, "0.6", "Duct", [7.2, 8.0], [6.0, 8.0])];

/// The ranges of x and y of the walls of each floor.
const WALLS: [[[f64; 2]; 2]; 8] = [
    [[-0.2, 14.2], [-0.2, 0.0]],
    [[14.0, 14.2], [0.0, 8.0]],
    [[5.0, 5.2], [0.0, 8.0]],
    [[5.2, 14.0], [5.8, 6.0]],
    [[-0.2, 14.2], [8.0, 8.2]],
    [[-0.2, 0.0], [0.0, 8.0]],
    [[7.0, 7.2], [6.0, 8.0]],
    [[8.0, 8.2], [6.0, 8.0]],
];

/// The floor, the wall, the middle and the width of each door, and at last of an opening with no
/// door.
const DOORS: [(u8, usize, [f64; 2], f64); 8] = [
    (0, 0, [3.0, -0.1], 1.6),
    (0, 2, [5.1, 7.0], 0.9),
    (0, 3, [12.0, 5.9], 0.8),
    (0, 1, [14.1, 7.0], 1.0),
    (1, 2, [5.1, 7.0], 0.9),
    (1, 2, [5.1, 3.0], 1.2),
    (1, 3, [11.0, 5.9], 0.8),
    (0, 2, [5.1, 2.0], 2.0),
];

fn runs_along_y(wall: usize) -> bool {
    WALLS[wall][1][1] - WALLS[wall][1][0] > 1.0
}

fn model(style: Style) -> String {
    let mut model = Writer::new(style);
    for (floor, name) in (0..).zip(["Ground floor", "First floor"]) {
        let z = 3.0 * f64::from(floor);
        model.storey(name, z);
        if floor == 0 {
            for (_, number, name, x, y) in SHAFTS {
                model.space([number, name], &[block(x, y, [0.0, 5.8])]);
            }
            model.solid("IFCSTAIR", &flight([0.1, 2.25, 0.0], 15, 0.25));
        } else {
            let round_the_stairs =
                [([0.0, 5.0], [0.0, 2.0]), ([1.2, 5.0], [1.0, 7.0]), ([0.0, 5.0], [6.0, 8.0])];
            model
                .space(["1.1", "Landing"], &round_the_stairs.map(|(x, y)| block(x, y, [3.0, 5.8])));
        }
        for (_, number, name, x, y) in ROOMS.into_iter().filter(|room| room.0 == floor) {
            model
                .space([number, &name.replace('é', r"\X2\00E9\X0\")], &[block(x, y, [z, z + 2.8])]);
        }
        for (index, [x, y]) in WALLS.into_iter().enumerate() {
            let wall = model.solid("IFCWALL", &[block(x, y, [z, z + 2.8])]);
            for door @ (_, _, [x, y], width) in
                DOORS.into_iter().filter(|door| (door.0, door.1) == (floor, index))
            {
                let frame = ([x, y, z], if runs_along_y(index) { FRAC_PI_2 } else { 0.0 });
                if Some(&door) == DOORS.last() {
                    model.opening(&wall, frame, [width, 2.1]);
                } else {
                    model.door(Some(&wall), frame, width);
                }
            }
        }
    }
    model.finish()
}

fn twin() -> Rooms {
    let feature = |kind: &str, name: &str, level: &str, geometry: Value| json!({"type": "Feature", "properties": {"kind": kind, "name": name, "level": level}, "geometry": geometry});
    let polygon = |ring: &[[f64; 2]]| json!({"type": "Polygon", "coordinates": [([ring, &ring[..1]].concat())]});
    let room = |kind, level: &str, (_, _, name, [x0, x1], [y0, y1]): Room| {
        feature(kind, name, level, polygon(&[[x0, y0], [x1, y0], [x1, y1], [x0, y1]]))
    };
    let mut features = ROOMS.map(|own| room("room", &own.0.to_string(), own)).to_vec();
    let landing =
        [[0., 0.], [5., 0.], [5., 8.], [0., 8.], [0., 6.], [1.2, 6.], [1.2, 2.], [0., 2.]];
    features.extend([room("lift", "0;1", SHAFTS[0]), room("room", "0", SHAFTS[1])]);
    features.push(feature("room", "Landing", "1", polygon(&landing)));
    for door @ (floor, wall, [x, y], width) in DOORS {
        let end = |off: f64| if runs_along_y(wall) { [x, y + off] } else { [x + off, y] };
        let line =
            json!({"type": "LineString", "coordinates": [end(-width / 2.0), end(width / 2.0)]});
        let kind = if Some(&door) == DOORS.last() { "open" } else { "door" };
        features.push(feature(kind, "", &floor.to_string(), line));
    }
    let text = json!({"type": "FeatureCollection", "features": features}).to_string();
    let mut plan = MapReader::new().open_where_touching().read(text.as_bytes()).unwrap().plan;
    let [foot, top] =
        [(0, 1.9), (1, 6.3)].map(|(floor, y)| Place::at([0.6, y]).unwrap().on(FloorId(floor)));
    plan.add_link(LinkKind::Stairs, foot, top).unwrap();
    Rooms::new(&plan).unwrap()
}

/// The graph, each room's area to a tenth, and the widths of the doors.
fn described(rooms: &Rooms) -> [Vec<String>; 3] {
    let named = rooms.iter().filter_map(|room| Some((room.name()?, room.area()?, room.floor())));
    let areas = named.map(|(name, area, floor)| format!("{name} {:.1} {floor:?}", area + 0.003));
    let widths = rooms.doors().iter().map(|door| format!("{:.3}", door.width.unwrap()));
    [graph(rooms), areas.collect(), widths.collect()].map(|mut lines: Vec<_>| {
        lines.sort();
        lines
    })
}

#[test]
fn each_schema_unit_and_kind_of_body_gives_the_twin() {
    let twin = described(&twin());
    assert_eq!(twin[0].len(), 11);
    for kind in KINDS {
        for unit in UNITS {
            for schema in SCHEMAS {
                let style = Style { schema, unit, kind, ..PLAIN };
                assert_eq!(described(&read(&model(style)).unwrap().0), twin, "{style:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn it_may_be_turned_and_stand_anywhere(
        (unit, kind) in (select(&UNITS[..]), select(&KINDS[..])),
        angle in 0.0..TAU,
        origin in [-6e6..6e6, -6e6..6e6, -50.0..900.0],
    ) {
        let rooms = read(&model(Style { unit, kind, angle, origin, ..PLAIN })).unwrap().0;
        prop_assert_eq!(described(&rooms), described(&twin()));
    }
}

/// After a change to the model, run this with `WRITE_EXAMPLE=1`.
#[test]
fn the_example_is_this_model() {
    let path = "examples/arts-centre.ifc";
    let text = model(Style { unit: UNITS[2], ..PLAIN });
    if std::env::var_os("WRITE_EXAMPLE").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap().lines().eq(text.lines()));
}

#[test]
fn the_stairs_have_their_own_length_whatever_is_given() {
    let mut rooms = read(&model(PLAIN)).unwrap().0;
    rooms
        .set_walking(crate::Walking { stair_length: Some(50.0), ..crate::Walking::default() })
        .unwrap();
    let stairs = rooms.links().iter().find(|link| link.kind == LinkKind::Stairs).unwrap().clone();
    let [foot, top] = [0, 1].map(|end| Place::at(stairs.ends[end]).unwrap().on(stairs.floors[end]));
    // From a stride before the first tread, over 14 more, to a stride past the last.
    let expected = 0.45_f64.hypot(0.2) + 14.0 * 0.25_f64.hypot(0.2) + 0.45;
    assert!((rooms.route(foot, top).unwrap().distance - expected).abs() < 0.01);
    assert_eq!(rooms.unit().as_deref(), Some("metres"));
    assert_eq!(rooms.place("1.3").unwrap(), rooms.place("Darkroom").unwrap());
}

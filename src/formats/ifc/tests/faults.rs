//! Models that are damaged, or that are made to take for ever.

use super::writer::{PLAIN, Writer};
use super::{block, read, two_rooms};
use crate::FindingKind;

fn refusal(text: &str) -> String {
    read(text).err().unwrap().to_string()
}

/// The reference that the next entity will have.
fn next(model: &mut Writer) -> String {
    let last = model.add("IFCLABEL('next')");
    format!("#{}", last[1..].parse::<u32>().unwrap() + 1)
}

/// The notes on two rooms and a third space with the item that `build` makes, and the finding on
/// that space.
fn left_out(build: impl FnOnce(&mut Writer) -> String) -> (String, String) {
    let mut model = two_rooms();
    let item = build(&mut model);
    let space = model.space_of(["3", "Odd"], &Vec::from_iter((!item.is_empty()).then_some(item)));
    let (rooms, notes) = read(&model.finish()).unwrap();
    let findings = rooms.check(rooms.start()).unwrap().findings;
    let finding = findings.into_iter().find(|own| own.kind == FindingKind::LeftOut).unwrap();
    assert_eq!(finding.walls, [format!("0fewdoors{:0>13}", &space[1..])]);
    assert_eq!(
        rooms.iter().filter(|room| room.name().is_some_and(|name| name != "outside")).count(),
        2
    );
    (notes, finding.message)
}

/// A mapped item that has `copies` of `item`, and so on for so many `levels`.
fn multiplied(model: &mut Writer, mut item: String, copies: usize, levels: usize) -> String {
    for _ in 0..levels {
        let map = model.map(&vec![item; copies].join(","));
        item = model.add(format!("IFCMAPPEDITEM({map},$)"));
    }
    item
}

fn cube(model: &mut Writer) -> String {
    model.items(&[block([20.0, 21.0], [0.0, 1.0], [0.0, 3.0])]).remove(0)
}

#[test]
fn a_space_that_cannot_be_read_is_counted_and_listed() {
    let (notes, finding) = left_out(|_| String::new());
    assert!(notes.contains("left out 1 space with no body, which `check` lists"), "{notes}");
    assert_eq!(finding, "The space \"Odd\" has no body, so it is left out.");
    let (notes, _) = left_out(|model| model.add("IFCSPHERE($,2.)"));
    assert!(notes.contains("1 space with a body of the unread kind IFCSPHERE"), "{notes}");
    let (notes, finding) = left_out(|model| model.add("IFCFACETEDBREP(#999)"));
    assert!(notes.contains("1 space with a damaged body"), "{notes}");
    assert!(
        finding.contains(
            "(line 36, column 20: #29 IFCFACETEDBREP: it refers to #999, which is missing)"
        ),
        "{finding}"
    );
}

#[test]
fn circles_and_deep_nesting_are_named() {
    let circle = |entity: &'static str, is_a_profile: bool| {
        move |model: &mut Writer| {
            let own = next(model);
            let last = model.add(entity.replace('@', &own));
            if is_a_profile { model.extruded(&last, [0.0, 3.0]) } else { last }
        }
    };
    let solids = left_out(circle("IFCBOOLEANRESULT(.UNION.,@,@)", false)).1;
    assert!(solids.contains("solids run in a circle"), "{solids}");
    let profiles = left_out(circle("IFCCOMPOSITEPROFILEDEF(.AREA.,$,(@,@),$)", true)).1;
    assert!(profiles.contains("profiles run in a circle"), "{profiles}");
    let (_, mapped) = left_out(|model| {
        let cube = cube(model);
        multiplied(model, cube, 1, 40)
    });
    assert!(mapped.contains("mapped items run in a circle, or over 32 deep"), "{mapped}");
    let brackets = format!("IFCFACETEDBREP({}{})", "(".repeat(100_000), ")".repeat(100_000));
    assert!(left_out(|model| model.add(brackets)).1.contains("expected a reference"));

    let text = two_rooms().finish().replace("#9=IFCLOCALPLACEMENT($", "#9=IFCLOCALPLACEMENT(#9");
    assert!(refusal(&text).contains("#9 IFCLOCALPLACEMENT: placements run in a circle"), "{text}");
}

#[test]
fn a_mapped_item_that_multiplies_is_cut_short() {
    let (_, finding) = left_out(|model| {
        let cube = cube(model);
        multiplied(model, cube, 10, 20)
    });
    assert!(finding.contains("past the limit of 3,000,000 corners in one body"), "{finding}");
}

#[test]
fn a_body_that_is_read_over_and_over_uses_up_the_work() {
    let mut model = two_rooms();
    let mut item = model.add(format!("IFCSPHERE($,2.{})", " ".repeat(1_000_000)));
    for _ in 0..60 {
        item = model.add(format!("IFCBOOLEANRESULT(.UNION.,{item},{item})"));
    }
    model.space_of(["3", "Odd"], &[item]);
    assert!(refusal(&model.finish()).contains("steps in reading an IFC model"));
}

#[test]
fn a_model_with_no_space_to_read_is_refused_with_advice() {
    let mut model = Writer::new(PLAIN);
    model.solid("IFCWALL", &[block([0.0, 4.0], [0.0, 0.2], [0.0, 3.0])]);
    assert!(
        refusal(&model.finish())
            .ends_with("no IfcSpace, so it has no rooms; export it again with its rooms as spaces")
    );
    let mut model = Writer::new(PLAIN);
    model.space(["1", "Hall"], &[]);
    assert!(
        refusal(&model.finish())
            .contains("1 IfcSpace, and none can be read: the first has no body")
    );
}

#[test]
fn a_damaged_file_is_refused_with_its_line_and_its_entity() {
    let text = two_rooms().finish();
    let cases = [
        ("'IFC4'", "'AUTOMOTIVE_DESIGN'", "the schema `AUTOMOTIVE_DESIGN`"),
        (".LENGTHUNIT.", ".AREAUNIT.", "no IfcProject with a unit of length"),
        (".METRE.);", ".METRE.)", "line 8, column 1: #1 IFCSIUNIT: it runs on into another entity"),
        ("'West'", "'West's'", "line 27, column 1: #20 IFCSPACE: "),
        ("'West',", "'West',(", "IFCSPACE: its attributes are not in matching brackets"),
        ("#2=", "#1=", "it refers to #2, which is missing"),
        (
            "#3=",
            "#2=",
            "line 10, column 1: #2 IFCCARTESIANPOINT: an earlier entity has the same number",
        ),
        ("#3=", "3=", "line 10, column 1: expected an entity or `ENDSEC`"),
        ("#3=", "#99999999999=", "up to 4,294,967,295"),
    ];
    for (old, new, cause) in cases {
        let refusal = refusal(&text.replacen(old, new, 1));
        assert!(refusal.contains(cause), "{new}: {refusal}");
    }
    let end = text.rfind("ENDSEC").unwrap();
    for length in 13..=end {
        let refusal = refusal(&text[..length]);
        assert!(refusal.starts_with("line "), "{length}: {refusal}");
    }
}

#[test]
fn faults_in_what_the_rooms_can_do_without_get_one_note() {
    let mut model = two_rooms();
    let broken = model.add("IFCFACETEDBREP(#998)");
    model.element(("IFCWALL", ""), None, &[broken], "$");
    let unread = model.add("IFCSPHERE($,2.)");
    model.element(("IFCWALL", ""), None, &[unread], "$");
    model.relate("AGGREGATES", "#999", "()");
    let notes = read(&model.finish()).unwrap().1;
    assert!(
        notes.contains("relations, in 3 places") && notes.contains("#999, which is missing"),
        "{notes}"
    );
}

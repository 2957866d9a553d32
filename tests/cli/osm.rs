//! OpenStreetMap indoor plans, as XML and as Overpass JSON.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::buildings::depths;
use crate::support::run;

/// Corridors `A`, `B` and `C` in a row, and a room `D`. Only `B` and `C` have a door between them.
fn osm_elements() -> Vec<Value> {
    let node = |id: u32, x: u32, y: u32, tags| json!({"type": "node", "id": id, "lon": 10.0 + f64::from(x) / 55_800.0, "lat": 60.0 + f64::from(y) / 111_412.0, "tags": tags});
    let way = |id: u32, nodes: &[u32], tags| json!({"type": "way", "id": id, "nodes": nodes, "tags": tags});
    let mut elements: Vec<_> =
        (0..10).map(|id| node(id, id / 2 * 4, id % 2 * 4, json!({}))).collect();
    let member = |id: u32| json!({"type": "way", "ref": id, "role": "outer"});
    elements.extend([
        node(20, 0, 2, json!({"entrance": "main"})),
        node(21, 8, 2, json!({"door": "hinged"})),
        node(22, 12, 2, json!({"door": "no"})),
        way(1, &[0, 2, 3, 1, 0], json!({"indoor": "corridor", "ref": "A"})),
        way(2, &[2, 4, 5, 3, 2], json!({"indoor": "area", "name": "B"})),
        way(3, &[4, 6, 7, 5, 4], json!({"indoor": "corridor", "name": "C", "repeat_on": "1"})),
        way(4, &[6, 8, 9], json!({})),
        way(5, &[6, 7, 9], json!({})),
        way(6, &[0, 9], json!({"highway": "footway"})),
        json!({"type": "relation", "id": 1, "members": [member(4), member(5)], "tags": {"type": "multipolygon", "indoor": "room", "name": "D", "level": "0"}}),
    ]);
    elements
}

fn osm_xml() -> String {
    let mut xml = String::from("<?xml version='1.0' encoding='UTF-8'?>\n<osm version='0.6'>\n");
    for element in osm_elements() {
        let kind = element["type"].as_str().unwrap();
        let place = if kind == "node" {
            format!(" lat='{}' lon='{}'", element["lat"], element["lon"])
        } else {
            String::new()
        };
        writeln!(xml, "<{kind} id='{}'{place}>", element["id"]).unwrap();
        let list = |key: &str| element[key].as_array().cloned().unwrap_or_default();
        xml.extend(list("nodes").iter().map(|node| format!("<nd ref='{node}'/>")));
        xml.extend(
            list("members")
                .iter()
                .map(|way| format!("<member type='way' ref='{}' role='outer'/>", way["ref"])),
        );
        xml.extend(
            element["tags"]
                .as_object()
                .unwrap()
                .iter()
                .map(|(key, value)| format!("<tag k='{key}' v={value}/>")),
        );
        writeln!(xml, "</{kind}>").unwrap();
    }
    xml + "<way id='7' action='delete'><nd ref='2'/><nd ref='3'/><tag k='indoor' v='wall'/></way>\n</osm>\n"
}

#[test]
fn openstreetmap_reads_the_same_as_xml_and_as_overpass_json() {
    for map in [osm_xml(), json!({"elements": osm_elements()}).to_string()] {
        assert_eq!(depths("-", &[], &map), "A1 B1 C- C2 D2");
        assert!(run(&["rooms", "-", "--format", "csv"], &map).stdout.contains(",relation/1\n"));
    }
    assert_eq!(depths("-", &[], &osm_xml().replace(" action='delete'", "")), "A1 B- C- C- D-");
}

#[test]
fn bad_xml_is_refused_with_its_place_and_no_entity_is_expanded() {
    let refused = |xml: &str, words| run(&["rooms", "-"], xml).assert_refused(words);
    refused(&osm_xml().replace("</osm>", ""), "cut short");
    refused(&osm_xml().replacen("lat='60", "lat='x60", 1), "3:1: expected a number as `lat`");
    let entity = "<!DOCTYPE osm [<!ENTITY e SYSTEM 'examples/cellar.txt'>]>\n<osm ";
    refused(&osm_xml().replace("<osm ", entity).replace("\"B\"", "'&e;'"), "entity");
    refused("<?xml version='1.0'?><svg/>", "no other XML");
    refused("<osm><node id='1' lat='1' lon='1'/></osm>", "no indoor plan");
}

use serde_json::json;

use crate::support::{json, run};

#[test]
fn explain_marks_plain_bfs_where_it_is_wrong() {
    let ran = run(&["explain", "examples/bfs-trap.in"], "");
    assert!(
        ran.stdout.lines().nth(1).unwrap().ends_with("wrong")
            && ran.stdout.contains("has 1 door, but 0 would do")
    );
    let methods =
        &json(&["explain", "examples/finding-nemo.in", "--select", "2", "--json"], "")["methods"];
    let expected = ["bfs", "dfs", "queue", "deque", "rooms"].map(|method| json!({"method": method, "doors": null, "visits": 1, "revisits": 0, "wrong": false}));
    assert_eq!(*methods, json!(expected));
}

#[test]
fn dfs_visits_as_often_as_a_recursive_search_would() {
    // Every edge within 1..=SIZE is a door. The box of cells runs from -1 to SIZE.
    const SIZE: i32 = 6;
    fn enter(
        labels: &mut std::collections::HashMap<(i32, i32), u32>,
        (x, y): (i32, i32),
        doors: u32,
    ) -> u64 {
        labels.insert((x, y), doors);
        let inside = |(x, y): (i32, i32)| (1..SIZE).contains(&x) && (1..SIZE).contains(&y);
        let mut visits = 1;
        for next in [(x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)] {
            let doors = doors + u32::from(inside((x, y)) || inside(next));
            if next.0.min(next.1) >= -1
                && next.0.max(next.1) <= SIZE
                && labels.get(&next).is_none_or(|&known| doors < known)
            {
                visits += enter(labels, next, doors);
            }
        }
        visits
    }
    let doors: Vec<_> = (1..=SIZE)
        .flat_map(|line| (1..SIZE).map(move |at| format!("{line} {at} 1 {at} {line} 0")))
        .collect();
    let case = format!("0 {} {} 3.5 3.5", 2 * doors.len(), doors.join(" "));
    let visits = enter(&mut std::collections::HashMap::new(), (3, 3), 0);
    let dfs = &json(&["explain", "-", "--json"], case)["methods"][1];
    assert_eq!(
        (&dfs["doors"], &dfs["visits"], &dfs["revisits"]),
        (&json!(3), &json!(visits), &json!(visits - 64))
    );
}

#[test]
fn a_map_is_told_from_judge_input() {
    for map in ["examples/cellar.txt", "examples/keep.json", "examples/clinic.geojson"] {
        run(&["explain", map], "").assert_refused("a map, not judge input");
        run(&[], std::fs::read(map).unwrap()).assert_refused("`fewdoors route`");
    }
    run(&["explain", "-"], "").assert_refused("it is empty");
}

use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::json;

use crate::support::{Ran, json, run};

static SOLVER: LazyLock<String> = LazyLock::new(|| {
    let path = format!("{}/solver{}", env!("CARGO_TARGET_TMPDIR"), std::env::consts::EXE_SUFFIX);
    let draft = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let built = draft.path().join("solver");
    let rustc = std::env::var("RUSTC").unwrap_or("rustc".into());
    assert!(
        Command::new(rustc)
            .args(["--edition=2024", "-O", "tests/solver/main.rs", "-o"])
            .arg(&built)
            .status()
            .unwrap()
            .success()
    );
    fs::rename(built, &path).unwrap();
    path
});

/// What `stress` printed, and the input that it saved.
fn stress(options: &[&str], command: &[&str]) -> (Ran, String) {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("failing.in");
    let ran =
        run(&[&["stress", "-o", saved.to_str().unwrap()], options, &["--"], command].concat(), "");
    (ran, fs::read_to_string(saved).unwrap_or_default())
}

#[track_caller]
fn assert_says(ran: &Ran, words: &[&str]) {
    assert!(
        ran.status == 1 && words.iter().all(|words| ran.stdout.contains(words)),
        "{}{}",
        ran.stdout,
        ran.stderr
    );
}

#[test]
fn a_right_solver_passes() {
    let (ran, saved) = stress(&["--time-limit", "60"], &[&SOLVER]);
    assert!(
        ran.status == 0 && ran.stdout.starts_with("No fault found: 5,0") && saved.is_empty(),
        "{}",
        ran.stdout
    );
}

#[test]
fn each_small_fault_is_caught_by_its_own_trap_and_shrunk() {
    let faults = [
        ("marks-early", "Wrong answer", "marked as done"),
        ("bfs", "Wrong answer", "plain BFS"),
        ("swapped", "Wrong answer", "swapped"),
        ("leftovers", "more than one case", "left over from"),
        ("float", "Wrong answer", "32-bit float"),
        ("far-target", "Crash", "beyond the"),
    ];
    for (fault, verdict, trap) in faults {
        let (ran, saved) = stress(&["--time-limit", "60"], &[&SOLVER, fault]);
        let right = run(&[], &saved).stdout.split_whitespace().collect::<Vec<_>>().join(" ");
        assert_says(
            &ran,
            &[verdict, trap, &saved, &format!("Right answer: {right}\nYour answer:"), "@"],
        );
        assert!(saved.lines().count() <= 20, "{saved}");
    }
}

#[test]
fn an_array_too_small_is_caught() {
    let (ran, saved) = stress(&[], &[&SOLVER, "small-array"]);
    assert_says(&ran, &["Crash", "a door on every edge", "too many doors"]);
    assert!(saved.lines().count() > 50_000);
}

#[test]
fn revisits_that_blow_up_are_caught() {
    assert_says(
        &stress(&["--time-limit", "1"], &[&SOLVER, "revisits"]).0,
        &["Time-out", "revisits blow up"],
    );
}

#[test]
fn a_hang_on_no_trap_is_found_and_shrunk() {
    let (ran, saved) = stress(&["--time-limit", "1"], &[&SOLVER, "hangs"]);
    assert_says(&ran, &["Time-out", "Right answer: 3\n"]);
    assert!(saved.lines().count() <= 20 && !ran.stdout.contains("known trap"), "{saved}");
}

#[cfg(target_os = "linux")]
#[test]
fn endless_output_is_cut_off_and_no_process_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let ids = folder.path().join("ids").display().to_string();
    let script = r#"sleep 600 & echo $! >> "$0"; setsid sleep 600 & echo $! >> "$0"; yes"#;
    assert_says(
        &stress(&["--time-limit", "60"], &["sh", "-c", script, &ids]).0,
        &["Too much output"],
    );
    let ids = fs::read_to_string(ids).unwrap();
    assert!(
        ids.lines().count() >= 2
            && ids.lines().all(|id| !fs::exists(format!("/proc/{id}")).unwrap())
    );
}

#[cfg(unix)]
#[test]
fn both_ends_of_a_long_complaint_are_shown() {
    let script = "{ echo first; seq 50000; echo last; } >&2; exit 3";
    assert_says(
        &stress(&["--time-limit", "60"], &["sh", "-c", script]).0,
        &["Crash", "standard error:\n  first\n  1\n  2\n  …\n  49999\n  50000\n  last\n"],
    );
}

#[test]
fn a_command_that_cannot_start_is_bad_usage() {
    stress(&[], &["./no-such-solver"]).0.assert_refused("no-such-solver");
    run(&["stress", "-o", "Cargo.toml", "--", "cat", "Cargo.toml"], "")
        .assert_refused("never written over");
}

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

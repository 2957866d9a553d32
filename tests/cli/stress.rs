use std::fs;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::support::{Ran, command, run};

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
fn a_right_solver_passes_in_both_dialects() {
    for dialect in ["terminated", "counted"] {
        let (ran, saved) =
            stress(&["--time-limit", "60", "--dialect", dialect], &[&SOLVER, dialect]);
        assert!(
            ran.status == 0 && ran.stdout.starts_with("No fault found: 6,0") && saved.is_empty(),
            "{}",
            ran.stdout
        );
    }
}

/// Each fault of the test solver, with its verdict and some words of its hint, if it gets one.
const FAULTS: &[(&str, &str, Option<&str>)] = &[
    ("marks-early", "Wrong answer", Some("marked as done")),
    ("bfs", "Wrong answer", Some("plain BFS")),
    ("swapped", "Wrong answer", Some("swapped")),
    ("direction", "Wrong answer", Some("direction of a wall")),
    ("leftovers", "Wrong answer", Some("left over")),
    ("float", "Wrong answer", Some("32-bit float")),
    ("rounds", "Wrong answer", Some("nearest whole number")),
    ("far-target", "Crash", Some("beyond the walls")),
    ("no-walls", "Wrong answer", Some("no walls")),
    ("stops-after=1", "Wrong answer", Some("only the first case")),
    ("infinity=500", "Wrong answer", Some("infinity")),
    ("infinity=9999", "Wrong answer", Some("infinity")),
    ("short", "Wrong answer", Some("infinity")),
    ("walls=50000", "Crash", Some("this many walls")),
    ("doors=60000", "Crash", Some("this many doors")),
    ("cases=999", "Crash", None),
    ("coordinates=198", "Crash", None),
    ("queue=25000", "Crash", None),
    ("steps=39000", "Crash", None),
    ("chatty", "Wrong answer", Some("debugging prints")),
    ("numbered", "Wrong answer", Some("--dialect counted")),
    ("counted", "", Some("--dialect counted")),
    ("revisits", "Time-out", Some("revisits blow up")),
    ("hangs", "Time-out", None),
];

/// The hint, on one line.
fn hint(ran: &Ran) -> Option<String> {
    let (hint, _) = ran.stdout.split_once("\nHint: ")?.1.split_once("Saved to")?;
    Some(hint.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn assert_caught(faults: &[(&str, &str, Option<&str>)]) {
    for &(fault, verdict, own) in faults {
        // A busy machine must not turn a wrong answer into a time-out.
        let options: &[&str] = if verdict == "Time-out" { &[] } else { &["--time-limit", "20"] };
        let (ran, saved) = stress(options, &[&SOLVER, fault]);
        let (lines, hint): (Vec<_>, _) = (ran.stdout.lines().collect(), hint(&ran));
        assert!(
            ran.status == 1 && lines[lines.len() - 1].starts_with(verdict),
            "{fault}: {}{}",
            ran.stdout,
            ran.stderr
        );
        assert!(
            lines.len() < 24
                && lines.iter().all(|line| line.chars().count() <= 80 || line.starts_with("Saved")),
            "{}",
            ran.stdout
        );
        assert_eq!(hint.is_some(), own.is_some(), "{fault}: {}", ran.stdout);
        for words in FAULTS.iter().filter_map(|other| other.2) {
            assert_eq!(
                hint.as_ref().is_some_and(|hint| hint.contains(words)),
                own == Some(words),
                "{fault}: {hint:?}"
            );
        }
        let is_of_size = fault.contains('=') || ["short", "revisits"].contains(&fault);
        assert!(is_of_size || saved.lines().count() <= 20, "{fault}: {saved}");
        assert_eq!(run(&["solve", "--strict"], &saved).status, 0);
    }
}

#[test]
fn each_fault_of_logic_is_caught_and_gets_its_own_hint() {
    assert_caught(&FAULTS[..10]);
}

#[test]
fn each_fault_of_size_is_caught_and_gets_its_own_hint_or_none() {
    assert_caught(&FAULTS[10..19]);
}

#[test]
fn each_fault_of_form_or_time_is_caught_and_gets_its_own_hint_or_none() {
    assert_caught(&FAULTS[19..]);
}

#[test]
fn the_report_has_the_input_its_picture_and_both_answers() {
    let (ran, saved) = stress(&["--time-limit", "60"], &[&SOLVER, "bfs"]);
    assert!(
        ran.stdout.lines().zip(saved.lines()).all(|(shown, line)| shown.starts_with(line)),
        "{}",
        ran.stdout
    );
    assert_says(&ran, &["@", "□", "Right answer: 0\nYour answer:  1\n"]);
    let manual = include_str!("../../docs/test-a-solution.md").replace("\r\n", "\n");
    let (report, _) = ran.stdout.split_once("Saved to").unwrap();
    assert!(manual.contains(report), "{report}");
    let (ran, _) = stress(&["--dialect", "counted", "--time-limit", "60"], &[&SOLVER]);
    assert!(hint(&ran).unwrap().contains("leave out --dialect"), "{}", ran.stdout);
}

#[test]
fn keep_going_lists_each_distinct_fault_once() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("bad.in");
    let args = [
        "stress",
        "--keep-going",
        "--time-limit",
        "60",
        "-o",
        saved.to_str().unwrap(),
        "--",
        &SOLVER,
        "bfs",
        "float",
        "infinity=200",
    ];
    let ran = run(&args, "");
    assert_says(
        &ran,
        &[
            "1. Wrong answer",
            "plain BFS",
            "32-bit",
            "infinity",
            "bad-3.in\n3 distinct faults found.\n",
        ],
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn a_command_of_a_first_day_gets_advice() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["nemo.cpp", "nemo.py", "a.out"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let known = [
        ("nemo.cpp", "g++"),
        ("./nemo.py", "-- python3 ./nemo.py"),
        ("a.out", "-- ./a.out"),
        ("python3 nemo.py", "quotes"),
    ];
    for (program, advice) in known {
        let ran = command(&["stress", "--", program]).current_dir(folder.path()).output().unwrap();
        let said = String::from_utf8(ran.stderr).unwrap();
        assert!(
            ran.status.code() == Some(2) && said.contains(advice) && said.lines().count() == 1,
            "{said}"
        );
    }
}

/// Whether the solver gives a test's answers in good time.
fn passes(fault: &str, input: &str, limit: Duration) -> bool {
    let mut solver = Command::new(&*SOLVER);
    solver
        .arg(fault)
        .stdin(fs::File::open(input).unwrap())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let (mut child, start) = (solver.spawn().unwrap(), Instant::now());
    while child.try_wait().unwrap().is_none() && start.elapsed() < limit {
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait_with_output().unwrap().stdout == fs::read(input.replace(".in", ".ans")).unwrap()
}

#[test]
fn the_tests_to_hand_out_are_valid_and_catch_every_fault() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("tests").display().to_string();
    let list = run(&["gen", "tests", "-o", &folder], "").stdout;
    let inputs: Vec<_> = list
        .lines()
        .skip(1)
        .map(|line| format!("{folder}/{}.in", line.split(' ').next().unwrap()))
        .collect();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2 * inputs.len());
    for input in &inputs {
        let answers = fs::read_to_string(input.replace(".in", ".ans")).unwrap();
        assert_eq!(run(&["solve", "--strict", input], "").stdout, answers, "{input}");
        assert!(passes("", input, Duration::from_secs(60)), "{input}");
    }
    for &(fault, verdict, _) in FAULTS {
        let limit = Duration::from_secs(if verdict == "Time-out" { 1 } else { 60 });
        assert!(!inputs.iter().all(|input| passes(fault, input, limit)), "{fault}");
    }

    fs::remove_file(&inputs[0]).unwrap();
    fs::write(&inputs[1], "mine").unwrap();
    run(&["gen", "tests", "-o", &folder], "").assert_refused("never written over");
    assert!(!fs::exists(&inputs[0]).unwrap() && fs::read(&inputs[1]).unwrap() == b"mine");
    run(&["gen", "tests"], "").assert_refused("--output");
    run(&["gen", "maze", "-o", &folder], "").assert_refused("gen tests");
}

#[test]
fn gen_writes_the_counted_dialect() {
    let input =
        run(&["gen", "snake", "--size", "3", "--cases", "2", "--dialect", "counted"], "").stdout;
    assert_eq!(run(&[], input).stdout, "Case #1: 4\nCase #2: 4\n");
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

use std::fs;
use std::io::{BufRead, BufReader, Write};

use fewdoors::judge::{Generator, Method};

use crate::support::{command, run};

fn inputs(folder: &str) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths
        .filter(|path| path.extension().unwrap() == "in")
        .map(|path| path.display().to_string())
        .collect();
    assert!(!paths.is_empty());
    paths
}

#[test]
fn known_answers_by_every_method() {
    for path in inputs("tests/fixtures/cases") {
        let answers = fs::read_to_string(path.replace(".in", ".out")).unwrap();
        assert_eq!(run(&[], fs::read(&path).unwrap()).stdout, answers, "{path}");
        for method in ["dfs", "queue", "deque"] {
            let ran = run(&["solve", "--method", method, &path], "");
            if path.contains("billion") {
                ran.assert_refused("case 1: past the limit of 4,000,000 cells");
                ran.assert_refused("`rooms`");
            } else {
                assert_eq!((ran.status, &ran.stdout), (0, &answers), "{path} by {method}");
            }
        }
    }
}

#[test]
fn refusals_name_the_line() {
    for path in inputs("tests/fixtures/refused") {
        let line = path.split(".line").nth(1).unwrap().trim_end_matches(".in");
        run(&["solve", &path], "").assert_refused(&format!("{path}:{line}:"));
    }
}

#[test]
fn an_error_shows_its_line_as_text_after_the_earlier_answers() {
    let ran = run(&[], "0 0 1.5 1.5\n1 0\n1 \x1b[2J 0 1\n");
    assert_eq!(ran.stdout, "0\n");
    ran.assert_refused("<stdin>:3:3: case 2: expected the y of wall 1 of 1");
    ran.assert_refused("  3 | 1 \\u{1b}[2J 0 1\n    |   ^\n");
}

#[test]
fn the_dialect_can_be_given() {
    assert_eq!(run(&["solve", "--dialect", "terminated"], "0\n0\n1.5\n1.5\n").stdout, "0\n");
    assert_eq!(run(&["solve", "--dialect", "counted"], "1 0 0 1.5 1.5").stdout, "Case #1: 0\n");
}

#[test]
fn many_cases_are_answered_in_order_up_to_a_fault() {
    let cases: Vec<_> = Generator::Random.cases(7, None).unwrap().take(4000).collect();
    let answer = |case| Method::Deque.solve(case).unwrap().map_or(-1, i64::from).to_string() + "\n";
    let ran = run(&[], cases.iter().map(ToString::to_string).collect::<String>() + "oops");
    assert_eq!(ran.stdout, cases.iter().map(answer).collect::<String>());
    ran.assert_refused("case 4001");
}

#[test]
fn each_answer_comes_before_more_input_and_a_closed_pipe_ends_quietly() {
    let mut child = command(&[]).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(output).lines();
    // Enough to start the second thread. Each case comes with the first half of the next.
    let case = Generator::Rings.cases(1, None).unwrap().next().unwrap().to_string();
    let (head, tail) = case.split_at(100);
    input.write_all(head.as_bytes()).unwrap();
    for _ in 0..20 {
        input.write_all(format!("{tail}{head}").as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "99");
    }
    drop(answers);
    while input.write_all(format!("{tail}{head}").as_bytes()).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

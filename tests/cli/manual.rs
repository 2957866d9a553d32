//! Keeps the manual true.

use std::fs;
use std::path::Path;

use crate::support::{command, run};

/// Runs each `$ fewdoors` line of a page, beside a copy of the examples. Its output must be the
/// lines under it, where `...` stands for the rest. Its exit status must be 0, or 1 for a `check`
/// that lists findings. Gives the number of commands.
fn run_examples(page: &str, folder: &Path) -> usize {
    let page = fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let blocks = page.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ fewdoors ").skip(1)).collect();
    for example in &examples {
        let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
        let output =
            command(&line.split(' ').collect::<Vec<_>>()).current_dir(folder).output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        let notes = String::from_utf8(output.stderr).unwrap();
        let is_usual = |note: &str| note.contains(": read ") || note.contains("taken for lifts");
        assert!(notes.lines().all(is_usual), "{line}\n{notes}");
        let has_findings = line.starts_with("check ") && shown.starts_with("1. ");
        assert_eq!(output.status.code(), Some(has_findings.into()), "{line}");
        match shown.trim_end().strip_suffix("...") {
            Some(start) => assert!(printed.starts_with(start), "{line}\n{printed}"),
            None => assert_eq!(printed.trim_end(), shown.trim_end(), "{line}"),
        }
    }
    examples.len()
}

#[test]
fn the_examples_print_what_they_show() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("examples")).unwrap();
    for example in fs::read_dir("examples").unwrap().map(|entry| entry.unwrap().path()) {
        fs::copy(&example, folder.path().join(&example)).unwrap();
    }
    for page in [
        "README.md",
        "docs/test-a-solution.md",
        "docs/mend-a-map.md",
        "docs/study-a-building.md",
        "docs/commands.md",
        "docs/modules.md",
        "docs/buildings.md",
        "docs/ifc.md",
        "docs/distances.md",
        "docs/analysis.md",
    ] {
        assert!(run_examples(page, folder.path()) > 0, "{page}");
    }
}

#[test]
fn the_first_command_prints_the_samples_answers() {
    let readme = fs::read_to_string("README.md").unwrap();
    let (input, promise) =
        readme.split_once("cargo run < ").unwrap().1.split_once("# prints ").unwrap();
    let printed = run(&[], fs::read(input.trim()).unwrap()).stdout;
    assert_eq!(printed.lines().collect::<Vec<_>>().join(" and "), promise.lines().next().unwrap());
}

/// After a change to the drawing, draw these again with the same arguments.
#[test]
fn the_pictures_are_what_draw_makes() {
    let folder = tempfile::tempdir().unwrap();
    let pictures = [
        ("keep.svg", &["examples/keep.json", "--to", "Treasury"][..]),
        ("leaky-inn.svg", &["examples/leaky-inn.dd2vtt", "--findings"]),
        ("coach-house.svg", &["examples/coach-house.json", "--to", "Strongroom"]),
        ("library.svg", &["examples/library.geojson", "--to", "Rare books"]),
        ("arts-centre.svg", &["examples/arts-centre.ifc", "--to", "Darkroom"]),
        ("clinic-integration.svg", &["examples/clinic.geojson", "--shade", "integration"]),
        (
            "library-exits.svg",
            &[
                "examples/library.geojson",
                "--add=examples/library-exit.geojson",
                "--stair-length=7",
                "--shade=exit_distance",
            ],
        ),
        ("clinic-graph.svg", &["examples/clinic.geojson", "--graph"]),
        ("smugglers.svg", &["examples/smugglers.json", "--to", "Hoard", "--to-map", "Cove"]),
        ("smugglers-graph.svg", &["examples/smugglers.json", "--select", "all", "--graph"]),
        ("bfs-trap.svg", &["examples/bfs-trap.in"]),
        ("library-integration.svg", &["examples/library.geojson", "--shade", "integration"]),
        ("gaps.svg", &["docs/diagrams/gaps.geojson", "--gap", "0.3", "--findings"]),
        ("doors-over-walls.svg", &["docs/diagrams/doors-over-walls.json", "--findings"]),
        ("door-shapes.svg", &["docs/diagrams/door-shapes.geojson"]),
        ("floors.svg", &["docs/diagrams/floors.geojson", "--to", "Loft"]),
    ];
    for (name, args) in pictures {
        let path = folder.path().join(name);
        run(&[&["draw", "-o", path.to_str().unwrap()], args].concat(), "");
        let [drawn, kept] = [path, Path::new("docs/images").join(name)]
            .map(|path| fs::read_to_string(path).unwrap());
        assert!(drawn.lines().eq(kept.lines()), "{name}");
    }
}

#[test]
fn every_command_has_an_example_a_completion_and_a_section_in_the_man_page() {
    let (help, man, script) =
        (run(&["--help"], ""), run(&["man"], ""), run(&["completions", "fish"], ""));
    let listing =
        help.stdout.split("Commands:\n").nth(1).unwrap().split("\n  help").next().unwrap();
    let names: Vec<_> = listing
        .lines()
        .filter_map(|line| line[2..].split(' ').next())
        .filter(|name| !name.is_empty())
        .collect();
    assert!(names.contains(&"stress"));
    for name in names {
        assert!(
            run(&[name, "--help"], "").stdout.contains(&format!("Example:\n  fewdoors {name} ")),
            "{name}"
        );
        assert!(
            man.stdout.contains(&format!("FEWDOORS {}", name.to_uppercase()))
                && script.stdout.contains(name),
            "{name}"
        );
    }
}

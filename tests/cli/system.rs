//! Faults of the machine around the command.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::support::{command, run};

#[test]
fn a_full_disk_is_blamed_on_the_output() {
    for args in [
        &["solve", "examples/finding-nemo.in"][..],
        &["rooms", "examples/keep.json"],
        &["--help"],
        &["--version"],
        &["gen", "maze"],
    ] {
        let ended = command(args).stdout(File::create("/dev/full").unwrap()).output().unwrap();
        let message = String::from_utf8(ended.stderr).unwrap();
        assert!(
            ended.status.code() == Some(2) && message.starts_with("error: <stdout>: No space"),
            "{args:?}: {message}"
        );
    }
}

#[test]
fn a_missing_folder_for_temporary_files_is_blamed() {
    let ended =
        command(&["stress", "--", "/bin/cat"]).env("TMPDIR", "/no/such/folder").output().unwrap();
    let message = String::from_utf8(ended.stderr).unwrap();
    assert!(
        message.starts_with("error: the folder for temporary files, /no/such/folder: "),
        "{message}"
    );
}

#[test]
fn no_signal_from_a_terminal_leaves_a_solution_running() {
    for signal in ["-INT", "-QUIT", "-TERM", "-HUP"] {
        let folder = tempfile::tempdir().unwrap();
        let args =
            ["stress", "--time-limit", "100", "--", "sh", "-c", "echo $$ > pid; exec sleep 100"];
        let mut stress = command(&args).current_dir(&folder).spawn().unwrap();
        let solution = loop {
            match fs::read_to_string(folder.path().join("pid")) {
                Ok(line) if line.ends_with('\n') => break line,
                _ => assert!(stress.try_wait().unwrap().is_none()),
            }
            std::thread::sleep(Duration::from_millis(5));
        };
        Command::new("sh")
            .args(["-c", &format!("kill {signal} {}", stress.id())])
            .status()
            .unwrap();
        assert_eq!(stress.wait().unwrap().code(), Some(130), "{signal}");
        assert!(!Path::new("/proc").join(solution.trim()).exists(), "{signal}");
    }
}

#[test]
fn output_goes_through_a_link_whose_target_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let [link, target, circle] =
        ["link.svg", "target.svg", "circle.svg"].map(|name| folder.path().join(name));
    symlink("target.svg", &link).unwrap();
    symlink("circle.svg", &circle).unwrap();
    let draw = |path: &Path| run(&["draw", "examples/keep.json", "-o", path.to_str().unwrap()], "");
    assert_eq!(draw(&link).status, 0);
    assert!(link.is_symlink() && fs::read_to_string(target).unwrap().starts_with("<svg"));
    draw(&circle).assert_refused("circle");
}

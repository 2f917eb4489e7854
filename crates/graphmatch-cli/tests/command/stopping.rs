use std::fs::File;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use graphmatch::generate::erdos_renyi;
use graphmatch::{Direction, seeded};

use crate::folder::{Folder, Outcome};

/// Unrelated graphs like this keep the matcher busy for a good while.
fn network(seed: u64) -> String {
    let graph = erdos_renyi(2500, 0.004, Direction::Undirected, &mut seeded(seed)).unwrap();
    graph.edges().map(|(from, to, _)| format!("{from} {to}\n")).collect()
}

/// Starts the command, and returns once it has opened the pipe that is its file of known pairs.
fn start_reading(folder: &Folder) -> (Child, File) {
    assert!(Command::new("mkfifo").arg(folder.path("known")).status().unwrap().success());
    let mut command = folder.command("match a b --known known -o pairs");
    let child = command.stderr(Stdio::piped()).spawn().unwrap();
    (child, File::options().write(true).open(folder.path("known")).unwrap())
}

fn press_ctrl_c(child: Child) -> Outcome {
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    child.wait_with_output().unwrap().into()
}

#[test]
fn ctrl_c_while_reading_ends_the_command_and_leaves_the_output_alone() {
    let folder = Folder::with_graphs("p q\n", "1 2\n").with("pairs", "old");
    let (child, _pipe) = start_reading(&folder);
    assert_eq!(press_ctrl_c(child).status, Some(1));
    assert_eq!(folder.read("pairs"), "old");
}

#[test]
fn ctrl_c_while_matching_writes_the_best_answer_so_far() {
    // No sign shows when the search begins, so a press that comes too early is tried later.
    let mut tries = (0..8).map(|doublings| {
        let folder = Folder::with_graphs(&network(1), &network(2));
        let (child, mut pipe) = start_reading(&folder);
        pipe.write_all(b"0 0\n").unwrap();
        drop(pipe);
        std::thread::sleep(Duration::from_millis(10 << doublings));
        (press_ctrl_c(child), folder)
    });
    let (outcome, folder) = tries.find(|(outcome, _)| outcome.status == Some(0)).unwrap();
    assert!(outcome.err.contains("Stopped by Ctrl-C"), "{}", outcome.err);
    assert!(folder.read("pairs").contains("\n0\t0\t"));
}

#[test]
fn a_time_limit_gives_an_answer_and_says_so() {
    let document = Folder::with_graphs(&network(1), &network(2)).json("match a b --time-limit 0");
    assert_eq!(document["stop"], "time_limit");
    assert!(document["pairs"].as_array().unwrap().len() >= 2490);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::with_graphs("p q\n", "1 2\n");
    let outcome =
        Outcome::from(folder.command("match a b --quiet").stdout(writer).output().unwrap());
    assert_eq!((outcome.status, outcome.err.as_str()), (Some(0), ""));
}

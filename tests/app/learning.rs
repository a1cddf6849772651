//! The commands by which Gomoku's engine learns, and the files that they write.

use std::fs;

use crate::cli::{output, run};

const FIRST_MOVE: &str = "START 15\nBEGIN\n";
const NETWORK: &str = include_str!("../data/network-v1.network");

fn written(arguments: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.network");
    output(&format!("network {arguments} --nodes 100 {}", path.display()));
    fs::read_to_string(path).unwrap()
}

/// The exit status, the answers and the errors of an engine that is given this file.
fn played_with(content: &str) -> (i32, String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, content).unwrap();
    run(&format!("gomocup --weights {}", file.path().display()), FIRST_MOVE)
}

#[test]
fn fitted_weights_can_be_played_with() {
    let weights = output("weights --games 2 --nodes 1000");
    assert_eq!(weights, output("weights --games 2 --nodes 1000"));
    assert_eq!(played_with(&weights).1, "OK\n7,7\n");
    assert_eq!(run("weights --weights -", "1 2 3").0, 1);
}

#[test]
fn training_depends_on_the_seed_and_not_on_the_threads() {
    let [one, two, other] =
        ["--threads 1", "--threads 2", "--seed 2"].map(|flag| written(&format!("train --games 4 --rounds 2 {flag}")));
    assert!(one == two && one != other);
    assert_eq!(played_with(&one).1, "OK\n7,7\n");
}

#[test]
fn tuning_changes_the_pruning_and_leaves_the_network() {
    let [one, other] = [1, 2].map(|seed| written(&format!("tune --games 24 --seed {seed}")));
    let differing: Vec<&str> =
        one.lines().zip(other.lines()).filter(|(one, other)| one != other).map(|(line, _)| line).collect();
    assert!(
        !differing.is_empty() && differing.iter().all(|line| line.starts_with(char::is_alphabetic)),
        "{differing:?}"
    );
    assert_eq!(played_with(&one).1, "OK\n7,7\n");
}

#[test]
fn a_network_of_the_first_format_opens_however_its_lines_end() {
    assert_eq!(played_with(NETWORK).1, "OK\n7,7\n");
    assert_eq!(played_with(&format!("\u{feff}\r\n{}", NETWORK.replace('\n', " \r\n\r\n"))).1, "OK\n7,7\n");
}

#[test]
fn a_damaged_network_is_refused_with_its_place() {
    let lines: Vec<&str> = NETWORK.lines().collect();
    let with = |number: usize, line: &str| [&lines[..number - 1], &[line], &lines[number..]].concat().join("\n");
    for (content, cause) in [
        (with(1, "plytree network 9"), "line 1: a network begins with \"plytree network 1\""),
        (with(2, "cost_of_three 0"), "line 2: expected cost_of_three and a whole number from 1 to 8"),
        (with(30, "1 2 x"), "line 30: \"x\" is not a whole number"),
        (with(30, "1 2"), "a network has 25,024 numbers, not 24,994"),
        (lines[..2].join("\n"), "the file ends before cost_of_four"),
    ] {
        let (status, _, error) = played_with(&content);
        assert!(status == 1 && error.contains(cause), "{error}");
    }
}

#[test]
fn a_network_of_extreme_numbers_still_plays_by_the_rules() {
    for number in ["32767", "-32768"] {
        let extreme =
            |line: &str| if line.starts_with(char::is_alphabetic) { line.to_owned() } else { [number; 32].join(" ") };
        let network = NETWORK.lines().map(extreme).collect::<Vec<_>>().join("\n");
        let (status, games, error) = run("match --weights - --peer level1 --games 2 --seconds 0.02", &network);
        assert!(status == 0 && games.contains(" as O "), "{error}");
    }
}

#[test]
fn a_file_that_is_there_is_only_replaced_by_going_on_with_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (path, content) = (file.path().display(), || fs::read_to_string(&file).unwrap());
    fs::write(&file, NETWORK).unwrap();
    for command in ["train", "tune"] {
        let (status, _, error) = run(&format!("network {command} {path} --games 2 --nodes 100"), "");
        assert!(status == 2 && error.contains("exists already") && content() == NETWORK, "{error}");
    }
    assert!(run(&format!("weights --weights {path}"), "").2.contains("plytree network"));
    output(&format!("network train {path} --weights {path} --games 2 --nodes 100 --rounds 1"));
    assert!(content() != NETWORK && played_with(&content()).0 == 0);
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_games() {
    let (status, _, error) = run("network train no/such/folder/new.network --games 100000", "");
    assert!(status == 1 && error.contains("cannot write no/such/folder/new.network"), "{error}");
}

//! Runs the commands that were recorded from the release. The README beside the recordings has their format.

use std::fs;
use std::io::{Seek, Write};
use std::process::{Command, Output};

use plytree::games::connect4::Book;

use crate::json::Json;
use crate::{data, files};

/// Sentences for people, which any release may reword.
const PROSE: [&str; 4] = ["why", "text", "estimate", "error"];

#[derive(Default)]
struct Case<'a> {
    command: &'a str,
    stdin: String,
    /// The status, the kind of comparison, and the fields that it leaves free.
    terms: Vec<&'a str>,
    stdout: String,
}

fn cases(recording: &str) -> Vec<Case<'_>> {
    let mut cases: Vec<Case> = Vec::new();
    for line in recording.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match (line.split_once(' ').unwrap_or((line, "")), cases.last_mut()) {
            (("$", command), _) => cases.push(Case { command, ..Case::default() }),
            (("<", text), Some(case)) => case.stdin += &format!("{text}\n"),
            (("=", terms), Some(case)) => case.terms = terms.split(' ').collect(),
            ((">", text), Some(case)) => case.stdout += &format!("{text}\n"),
            _ => panic!("a recording has no such line: {line}"),
        }
    }
    cases
}

fn arguments(command: &str) -> Vec<&str> {
    let parts = command.split('\'').enumerate();
    parts
        .flat_map(|(place, part)| if place % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

fn run(arguments: &[&str], stdin: &str) -> Output {
    // A file, unlike a pipe, can be left unread.
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(stdin.as_bytes()).and_then(|()| input.rewind()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_plytree"));
    command.args(arguments).current_dir(data()).env_remove("DISPLAY").env("NO_COLOR", "1");
    command.stdin(input).output().unwrap()
}

fn keeps(new: &str, old: &str, free: &[&str]) -> Result<(), String> {
    Json::parse(new)?.keeps(&Json::parse(old)?, &[&PROSE, free].concat())
}

fn check(case: &Case) -> Result<(), String> {
    let output = run(&arguments(case.command), &case.stdin);
    let (new, old) = (String::from_utf8(output.stdout).unwrap(), case.stdout.as_str());
    let require = |holds: bool| if holds { Ok(()) } else { Err(format!("recorded:\n{old}now:\n{new}")) };
    let [status, comparison, free @ ..] = &case.terms[..] else { panic!("{} has no terms", case.command) };
    if output.status.code() != status.parse().ok() {
        return Err(format!("{}, not {status}: {}", output.status, String::from_utf8_lossy(&output.stderr)));
    }
    match *comparison {
        "refused" if output.stderr.is_empty() => Err("it gives no reason".to_owned()),
        "refused" => Ok(()),
        "exact" => require(new == old),
        "save" => keeps(&new, old, &["version"]),
        "lines" => {
            require(new.lines().count() == old.lines().count())?;
            new.lines().zip(old.lines()).try_for_each(|(new, old)| match old.starts_with('{') {
                true => keeps(new, old, free),
                false => require(new == old),
            })
        }
        "holds" => {
            let rest = old.lines().try_fold(new.as_str(), |rest, part| Some(rest.split_once(part)?.1));
            require(rest.is_some() && !new.is_empty())
        }
        other => panic!("there is no comparison called {other}"),
    }
}

#[track_caller]
fn replay(name: &str) {
    let recording = fs::read_to_string(data().join(name)).unwrap();
    let cases = cases(&recording);
    let failure = |case: &Case| check(case).err().map(|cause| format!("$ {}\n{}{cause}", case.command, case.stdin));
    let failures: Vec<String> = cases.iter().filter_map(failure).collect();
    assert!(!cases.is_empty() && failures.is_empty(), "{} broken:\n\n{}", failures.len(), failures.join("\n\n"));
}

#[test]
fn commands_answer_as_they_did() {
    replay("commands.txt");
}

#[test]
fn traces_run_as_they_did() {
    replay("traces.txt");
}

#[test]
fn positions_are_read_as_they_were() {
    replay("positions.txt");
}

#[test]
fn links_and_files_open_as_they_did() {
    replay("stored.txt");
}

#[test]
fn refusals_keep_their_status() {
    replay("refusals.txt");
}

#[test]
fn every_save_of_a_game_converts_whole() {
    for path in
        files("saves", "json").iter().filter(|path| !path.file_name().unwrap().to_string_lossy().starts_with("tree"))
    {
        let output = run(&["convert", "--format", "save", "--file", path.to_str().unwrap()], "");
        let kept = keeps(&String::from_utf8_lossy(&output.stdout), &fs::read_to_string(path).unwrap(), &["version"]);
        assert_eq!(kept, Ok(()), "{}", path.display());
    }
}

#[test]
fn generating_goes_on_from_the_releases_book() {
    let (folder, old) = (tempfile::tempdir().unwrap(), fs::read(data().join("files/small.book")).unwrap());
    let path = folder.path().join("small.book");
    fs::write(&path, &old).unwrap();
    let flags = ["--rounds", "0", "--threads", "1", "--memory", "16"];
    assert!(run(&[&["book", "generate", path.to_str().unwrap()], &flags[..]].concat(), "").status.success());
    let positions = |bytes| Book::from_bytes(bytes).unwrap().positions().collect::<Vec<_>>();
    assert_eq!(positions(fs::read(&path).unwrap()), positions(old));
}

#[cfg(unix)]
#[test]
fn a_program_named_pbrain_is_an_engine() {
    let folder = tempfile::tempdir().unwrap();
    let (link, input) = (folder.path().join("pbrain-plytree"), folder.path().join("input"));
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_plytree"), &link).unwrap();
    fs::write(&input, "START 15\nEND\n").unwrap();
    let output = Command::new(link).env_remove("DISPLAY").stdin(fs::File::open(input).unwrap()).output().unwrap();
    assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stdout).trim()), (Some(0), "OK"));
}

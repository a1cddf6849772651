//! What release 258bc29 promised: programs written against it keep working, and what it stored opens whole.
//!
//! These tests stand for other people's code and files. When one fails, change the library and not the test.

mod basics;
mod connect4;
mod foreign;
mod gomoku;
mod impls;
mod json;
mod links;
mod mnk;
mod nim;
mod outsider;
mod overrider;
mod reading;
mod record;
#[cfg(feature = "program")]
mod replay;
mod search;
mod stored;
mod tree;

use std::path::{Path, PathBuf};

use plytree::{Line, Notation, Options, Setup};

/// The folder of what the release wrote and read.
fn data() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/release-258bc29")
}

/// The files of one kind in a part of that folder.
fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = data().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<PathBuf> = entries.filter(|path| path.extension().is_some_and(|end| end == extension)).collect();
    assert!(!paths.is_empty(), "no {extension} file in {folder}");
    paths.sort();
    paths
}

#[track_caller]
fn line<G: Setup>(text: &str) -> Line<G> {
    Line::read(&Options::new(), text).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn written<G: Notation>(game: &G, moves: impl IntoIterator<Item = G::Move>) -> String {
    moves.into_iter().map(|mv| game.write_move(mv)).collect::<Vec<String>>().join(" ")
}

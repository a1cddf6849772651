//! What the docs promise: documented commands answer as they did, a game of one's own works, and stored files open whole.
//!
//! These tests stand for other people's code and files. When one fails, change the library and not the test.

mod json;
mod links;
mod outsider;
#[cfg(feature = "program")]
mod replay;
mod stored;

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

fn written<G: Notation>(game: &G, moves: impl IntoIterator<Item = G::Move>) -> String {
    moves.into_iter().map(|mv| game.write_move(mv)).collect::<Vec<String>>().join(" ")
}

#[track_caller]
fn line<G: Setup>(text: &str) -> Line<G> {
    Line::read(&Options::new(), text).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

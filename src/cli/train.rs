//! `plytree train`: runs a game's recipe, and keeps its journal.
//!
//! A journal is a line that names the game and the share, and then each step's piece with its length before it.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use plytree_core::Error;
use plytree_core::words::{grouped, without_codes};
use plytree_train::RECIPES;

use super::args::TrainArgs;
use super::output::{unwritable, write_file};
use super::{Failure, note};

pub(super) fn run(args: &TrainArgs) -> Result<(), Failure> {
    let recipe =
        RECIPES.iter().find(|recipe| recipe.game.eq_ignore_ascii_case(&args.game)).expect("clap has checked it");
    let path = args.path.with_added_extension("journal");
    if args.path.exists() && !path.exists() {
        return Err(Failure::Usage(format!("{} exists already: choose a new name", args.path.display())));
    }
    let heading = format!("plytree train {} --share {}\n", recipe.game, args.share);
    let (mut journal, written) = open_journal(&path, &heading)?;
    let mut training =
        (recipe.begin)(&pieces(&written[heading.len()..]).0, args.share).map_err(|error| error.at(path.as_path()))?;
    while let Some(step) = training.step(args.threads.count()) {
        let length = (step.journal.len() as u32).to_le_bytes();
        journal.write_all(&[&length, &step.journal[..]].concat()).map_err(|error| unwritable(&path, &error))?;
        note(&step.report);
    }
    let product = training.product();
    write_file(&args.path, &product)?;
    Ok(writeln!(io::stdout(), "{} has {} bytes.", without_codes(&args.path.to_string_lossy()), grouped(product.len()))?)
}

/// The whole pieces, and how many bytes follow them.
fn pieces(mut bytes: &[u8]) -> (Vec<&[u8]>, usize) {
    let mut pieces = Vec::new();
    while let Some((length, rest)) = bytes.split_first_chunk()
        && let Some((piece, rest)) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)
    {
        pieces.push(piece);
        bytes = rest;
    }
    (pieces, bytes.len())
}

/// The file, ready for its next piece, and what it has. A piece that a crash cut short is dropped.
fn open_journal(path: &Path, heading: &str) -> Result<(File, Vec<u8>), Error> {
    if !path.exists() {
        write_file(path, heading.as_bytes())?;
    }
    let failed = |error: io::Error| unwritable(path, &error);
    let mut file = File::options().read(true).write(true).open(path).map_err(failed)?;
    let mut written = Vec::new();
    file.read_to_end(&mut written).map_err(failed)?;
    let other_work =
        || Error::file("it is the journal of other work; give the same game and share, or another name").at(path);
    let (_, cut_short) = pieces(written.strip_prefix(heading.as_bytes()).ok_or_else(other_work)?);
    let end = (written.len() - cut_short) as u64;
    file.set_len(end).and_then(|()| io::Seek::seek(&mut file, io::SeekFrom::Start(end))).map_err(failed)?;
    Ok((file, written))
}

//! A folder of other people's programs: how each is run apart from the rest, and how they are all marked.
//!
//! `docs/course.md` describes it for users.

mod entries;
mod gradebook_file;
pub(crate) mod journal;
#[cfg(unix)]
mod keeper;
mod launcher;
mod marking;
mod misfits;
pub(crate) mod parallel;
#[cfg(target_os = "linux")]
mod sandbox;
mod scratch;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

pub(crate) use entries::Entry;
pub use gradebook_file::GradebookFile;
pub(crate) use launcher::Launcher;
pub use marking::{Exam, Marking, MarkingResult, ProgramMark};
use plytree_core::Error;
use plytree_core::words::cause;

/// In MiB.
pub const USUAL_MEMORY: u32 = 1024;

/// The programs, how to start one, and where the results go.
#[derive(Clone, Debug)]
pub struct Course {
    /// Each file or folder in it is one student's.
    pub folder: PathBuf,
    pub out: PathBuf,
    /// `{}` in it stands for a student's file or folder.
    pub command: Vec<OsString>,
    /// The programs run with no sandbox.
    pub is_trusted: bool,
    /// What they may read, besides the system and the files that the command names.
    pub shared: Vec<PathBuf>,
    /// In MiB, for a program with all that it starts.
    pub memory: u32,
    /// How many programs run at once.
    pub threads: usize,
}

/// What a front end shows while it waits.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// A whole sentence.
    Note(String),
    Done {
        count: usize,
        of: usize,
    },
}

pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::file(cause(&error)).at(path)
}

pub(crate) fn write(path: &Path, content: &[u8]) -> Result<(), Error> {
    std::fs::write(path, content).map_err(at(path))
}

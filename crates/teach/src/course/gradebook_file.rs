//! A gradebook on the disk, which is written again with the marks in it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use plytree_core::Error;
use plytree_formats::roster::gradebook::{Column, Earned, Gradebook};
use tempfile::NamedTempFile;

use super::at;

#[derive(Clone, Debug)]
pub struct GradebookFile {
    pub path: PathBuf,
    pub column: String,
    pub points: Option<f64>,
}

/// A crash leaves the old file or the new. A link to it stays one, and it keeps its permissions.
fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let real = path.canonicalize()?;
    let mut draft = NamedTempFile::new_in(real.parent().unwrap_or(&real))?;
    draft.write_all(content)?;
    draft.as_file().set_permissions(real.metadata()?.permissions())?;
    draft.as_file().sync_all()?;
    draft.persist(real).map(drop).map_err(|failure| failure.error)
}

impl GradebookFile {
    fn open(&self) -> Result<(Gradebook, Column), Error> {
        let path = self.path.as_path();
        let bytes = std::fs::read(path).map_err(at(path))?;
        let book = Gradebook::read(&bytes).map_err(|error| error.in_file(path))?;
        let column = book.column(&self.column, self.points).map_err(|error| error.at(path))?;
        Ok((book, column))
    }

    /// Refuses a bad one before any long work.
    pub fn check(&self) -> Result<(), Error> {
        self.open().map(drop)
    }

    /// Returns what the teacher should be told, in whole sentences.
    pub fn fill(&self, earned: &[Earned]) -> Result<Vec<String>, Error> {
        let (book, column) = self.open()?;
        let mut filled = book.fill(&column, earned).map_err(|error| error.in_file(self.path.as_path()))?;
        replace(&self.path, &filled.content).map_err(at(&self.path))?;
        filled.problems.push(format!("{}: {}", self.path.display(), filled.summary));
        Ok(filled.problems)
    }
}

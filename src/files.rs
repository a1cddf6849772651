//! Writes a file so that a crash or a full disk leaves the old one or the new.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::SystemTime;

/// How the names of files that are still being written begin.
pub const DRAFT: &str = ".plytree-draft-";

/// Unless `may_replace`, a name in use is [`io::ErrorKind::AlreadyExists`].
pub fn write_whole(path: &Path, content: &[u8], may_replace: bool) -> io::Result<()> {
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    // The error would name the draft, which means nothing to the user.
    let draft = tempfile::Builder::new().prefix(DRAFT).make_in(folder, |path| File::create_new(path));
    let mut draft = draft.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::new(error.kind(), "there is no such folder"),
        kind => kind.into(),
    })?;
    let file = draft.as_file_mut();
    file.write_all(content)?;
    // The system's own stamp is too coarse to order files written in quick succession.
    _ = file.set_modified(SystemTime::now());
    file.sync_all()?;
    if may_replace { draft.persist(path) } else { draft.persist_noclobber(path) }
        .map(drop)
        .map_err(|failure| failure.error)
}

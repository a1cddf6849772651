//! What the app needs from the machine that it runs on.

use std::io;

use plytree_core::Error;

use crate::jobs::Request;
use crate::scenes::dialogs::Folder;

/// A place for named texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoreFolder {
    /// What the user saved.
    Saves,
    /// The latest games, kept without being asked.
    Recent,
    Settings,
    /// The class sets that were made or opened here.
    Sets,
}

pub struct ListedFile {
    pub name: String,
    /// Since it was written.
    pub age_seconds: f64,
}

pub trait Store {
    fn list(&self, store_folder: StoreFolder) -> io::Result<Vec<ListedFile>>;

    fn read(&self, store_folder: StoreFolder, name: &str) -> io::Result<Vec<u8>>;

    /// What it has read, as text. An editor may have saved a file again in any encoding.
    fn decode(&self, content: &[u8]) -> Result<String, Error>;

    /// Writes all of it or nothing. Unless `may_replace`, a name in use is [`io::ErrorKind::AlreadyExists`].
    fn write(&mut self, store_folder: StoreFolder, name: &str, content: &[u8], may_replace: bool) -> io::Result<()>;

    fn remove(&mut self, store_folder: StoreFolder, name: &str) -> io::Result<()>;

    /// Keeps other windows from writing their games until the result is dropped, where that can be done.
    fn lock(&self) -> Option<Box<dyn std::any::Any>> {
        None
    }
    /// Where the saves are, for a message.
    fn location(&self) -> String;
}

pub enum Visited {
    Folder(Folder),
    File {
        name: String,
        content: Vec<u8>,
    },
    /// The host has a picker of its own, and the file will come as an event.
    Later,
}

pub trait Host {
    fn store(&mut self) -> &mut dyn Store;

    /// Answers come back through [`App::answer`](super::App::answer).
    fn send(&mut self, request: Request);

    fn copy(&mut self, text: &str) -> Result<(), String>;

    /// `None` if the text will come as an event.
    fn paste(&mut self) -> Result<Option<String>, String>;

    /// Reads the file or lists the folder at `path`, which may count from `folder`.
    fn visit(&mut self, folder: &str, path: &str) -> Result<Visited, String>;

    /// The address that shared links begin with, unless the user must say.
    fn site(&self) -> Option<String>;

    /// In seconds since 1970.
    fn time(&self) -> u64;

    /// Hands the user a file without replacing any, and says where it went.
    fn download(&mut self, name: &str, content: &[u8]) -> io::Result<String>;
}

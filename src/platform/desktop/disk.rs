//! The store as files in the user's data folder, and reading files from anywhere else.

use std::any::Any;
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use plytree_core::Error;
use plytree_formats::{LARGEST_FILE, decode};

use crate::app::{ListedFile, Store, StoreFolder, Visited};
use crate::files;
use crate::scenes::dialogs::{Folder, FolderEntry};

const PATIENCE: Duration = Duration::from_secs(3);
/// An older draft was left by a crash.
const DRAFT_LIFE: Duration = Duration::from_secs(3600);

pub struct Disk {
    /// `None` for a user who has no home.
    root: Option<PathBuf>,
}

impl Disk {
    pub fn at(root: &Path) -> Disk {
        Disk { root: Some(root.to_owned()) }
    }

    pub fn in_data_folder() -> Disk {
        Disk { root: dirs::data_dir().map(|folder| folder.join("plytree")) }
    }

    fn folder(&self, store_folder: StoreFolder) -> io::Result<PathBuf> {
        let root = self.root.as_ref().ok_or_else(|| io::Error::other("this user has no data folder"))?;
        Ok(match store_folder {
            StoreFolder::Saves => root.clone(),
            StoreFolder::Recent => root.join("recent"),
            StoreFolder::Settings => root.join("settings"),
            StoreFolder::Sets => root.join("sets"),
        })
    }

    fn file(&self, store_folder: StoreFolder, name: &str) -> io::Result<PathBuf> {
        Ok(self.folder(store_folder)?.join(format!("{name}.json")))
    }
}

/// Reads a plain file, and no more of it than is needed to see that it is too big.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would freeze the window.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut content = Vec::new();
    fs::File::open(path)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut content)?;
    Ok(content)
}

impl Store for Disk {
    fn list(&self, store_folder: StoreFolder) -> io::Result<Vec<ListedFile>> {
        let entries = match fs::read_dir(self.folder(store_folder)?) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let now = SystemTime::now();
        let listed = |entry: fs::DirEntry| {
            let written = entry.metadata().and_then(|metadata| metadata.modified()).ok()?;
            let name = entry.file_name().into_string().ok()?;
            let age = now.duration_since(written).unwrap_or_default();
            if name.starts_with(files::DRAFT) && age > DRAFT_LIFE {
                _ = fs::remove_file(entry.path());
            }
            Some(ListedFile { name: name.strip_suffix(".json")?.to_owned(), age_seconds: age.as_secs_f64() })
        };
        Ok(entries.flatten().filter_map(listed).collect())
    }

    fn read(&self, store_folder: StoreFolder, name: &str) -> io::Result<Vec<u8>> {
        read(&self.file(store_folder, name)?)
    }

    fn decode(&self, content: &[u8]) -> Result<String, Error> {
        decode(content)
    }

    fn write(&mut self, store_folder: StoreFolder, name: &str, content: &[u8], may_replace: bool) -> io::Result<()> {
        let folder = self.folder(store_folder)?;
        let path = self.file(store_folder, name)?;
        fs::create_dir_all(&folder).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => io::Error::other(format!("{} is not a folder", folder.display())),
            _ => error,
        })?;
        files::write_whole(&path, content, may_replace)
    }

    /// A window that hangs with the lock must not keep the others from saving.
    fn lock(&self) -> Option<Box<dyn Any>> {
        let folder = self.folder(StoreFolder::Recent).ok()?;
        fs::create_dir_all(&folder).ok()?;
        // Windows does not lock a file that is open only to append.
        let file = fs::File::options().write(true).create(true).truncate(false).open(folder.join(".lock")).ok()?;
        let began = Instant::now();
        while matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) && began.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(1));
        }
        Some(Box::new(file))
    }

    fn remove(&mut self, store_folder: StoreFolder, name: &str) -> io::Result<()> {
        fs::remove_file(self.file(store_folder, name)?)
    }

    fn location(&self) -> String {
        self.root.as_ref().map_or_else(|| "the data folder".to_owned(), |root| root.display().to_string())
    }
}

/// Writes a file under `name`, or with a number in it if that is taken.
pub fn write_new(folder: &Path, name: &str, content: &[u8]) -> io::Result<PathBuf> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let mut path = folder.join(name);
    for number in 2.. {
        match fs::File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                path = folder.join(format!("{stem}-{number}.{extension}"))
            }
            file => return file?.write_all(content).inspect_err(|_| _ = fs::remove_file(&path)).map(|()| path),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

/// Reads the file or lists the folder at a typed `path`. With neither, it lists the working folder.
pub fn visit(folder: &str, path: &str) -> Result<Visited, String> {
    let typed = path.trim().trim_matches(['"', '\'']);
    let in_home = Path::new(typed).strip_prefix("~").ok().zip(dirs::home_dir()).map(|(rest, home)| home.join(rest));
    let base = if folder.is_empty() {
        std::env::current_dir().ok().or_else(dirs::home_dir).unwrap_or_default()
    } else {
        folder.into()
    };
    let path: PathBuf = in_home.unwrap_or_else(|| base.join(typed)).components().collect();
    let visited = if path.is_dir() {
        list_folder(&path).map(Visited::Folder)
    } else {
        read(&path).map(|content| Visited::File { name: file_name(&path), content })
    };
    visited.map_err(|error| refusal(&path, &error))
}

/// What the app is told of a file or a folder that was dropped on the window.
#[cfg(not(target_os = "macos"))]
pub(super) fn dropped(path: &Path) -> crate::ui::Event {
    use crate::ui::Event;
    match read(path) {
        Ok(content) => Event::Dropped(file_name(path), content),
        Err(_) if path.is_dir() => Event::Failed(format!("{} is a folder. Drop one file.", path.display())),
        Err(error) => Event::Failed(refusal(path, &error)),
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn refusal(path: &Path, error: &io::Error) -> String {
    format!("Cannot open {}: {}.", path.display(), plytree_core::words::cause(error))
}

fn list_folder(path: &Path) -> io::Result<Folder> {
    let entry =
        |name: String, path: &Path| FolderEntry { name, path: path.display().to_string(), is_folder: path.is_dir() };
    let found = fs::read_dir(path)?
        .flatten()
        .map(|found| entry(found.file_name().to_string_lossy().into_owned(), &found.path()));
    let mut entries: Vec<FolderEntry> = found.filter(|entry| !entry.name.starts_with('.')).collect();
    entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
    if let Some(parent) = path.parent() {
        entries.insert(0, entry("↑ Up".to_owned(), parent));
    }
    Ok(Folder { path: path.display().to_string(), entries })
}

//! Starts one student's program: in a copy of their work, and unless it is trusted in a sandbox.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use plytree_core::words::{cause, join_with};
use plytree_core::{Error, ErrorKind};
use tempfile::TempDir;

use super::entries::{self, Entry};
use super::journal::Key;
#[cfg(unix)]
use super::keeper::Keeper;
#[cfg(target_os = "linux")]
use super::sandbox::{Cell, Sandbox};
use super::scratch::{self, Scratch};
use super::{Course, at};
use crate::check::process::{Enclosure, ErrorOutput, Process, StartError, locked};
use crate::check::{Fault, FaultKind, Program, ProgramError};

pub(super) const ENTRY: &str = "{}";
/// Of the students whose main files have one name.
const MOST_NAMED: usize = 3;

pub(crate) struct Launcher {
    pub entries: Vec<Entry>,
    /// With the teacher's files by their whole paths.
    pub(super) command: Vec<String>,
    /// It changes with the command, with the files that that names, and with the limits.
    pub key: Key,
    /// A program that is being copied cannot be run while another, which is being started, still holds its file open.
    one_at_a_time: Mutex<()>,
    #[cfg(target_os = "linux")]
    sandbox: Option<Sandbox>,
    #[cfg(unix)]
    keeper: Mutex<Keeper>,
    scratch: TempDir,
}

/// What a program has round it for as long as it runs.
struct Surroundings {
    #[cfg(target_os = "linux")]
    cell: Option<Cell>,
    #[cfg(unix)]
    group: u32,
    scratch: Scratch,
    _launcher: Arc<Launcher>,
}

impl Enclosure for Surroundings {
    fn folder(&self) -> PathBuf {
        self.scratch.work()
    }

    #[cfg(target_os = "linux")]
    fn overstep(&self) -> Option<String> {
        self.cell.as_ref()?.overstep()
    }

    #[cfg(target_os = "linux")]
    fn resident_bytes(&self) -> u64 {
        self.cell.as_ref().map_or(0, Cell::resident_bytes)
    }
}

#[cfg(unix)]
impl Drop for Surroundings {
    fn drop(&mut self) {
        locked(&self._launcher.keeper).set_running(self.group, false);
    }
}

fn has_folder(word: &str) -> bool {
    word.contains(std::path::is_separator)
}

/// The teacher's file that a word names. With no `{}` in the command, a relative path is in the student's folder.
fn teachers_file(command: &[String], place: usize) -> Option<PathBuf> {
    let word = &command[place];
    let names_entry = command.iter().any(|word| word.contains(ENTRY));
    let is_on_path = place == 0 && !has_folder(word);
    let is_teachers = !word.contains(ENTRY) && !is_on_path && (names_entry || Path::new(word).is_absolute());
    // A virtual environment's Python must keep its own path, so no link is followed.
    std::path::absolute(word).ok().filter(|path| is_teachers && path.is_file())
}

/// A command, made to be run from any folder.
struct Words {
    command: Vec<String>,
    /// The teacher's files in it.
    named: Vec<PathBuf>,
    /// Of the command as it was typed.
    key: Key,
}

impl Words {
    fn of(typed: &[OsString]) -> Result<Words, Error> {
        let typed: Vec<String> = typed.iter().map(|word| word.to_string_lossy().into_owned()).collect();
        if typed.is_empty() {
            return Err(Error::rules("give the command that starts a student's program, such as python3 {}"));
        }
        let mut words =
            Words { command: typed.clone(), named: Vec::new(), key: typed.iter().fold(Key::default(), Key::and) };
        for (place, word) in words.command.iter_mut().enumerate() {
            if let Some(file) = teachers_file(&typed, place) {
                *word = file.to_string_lossy().into_owned();
                words.named.push(file.canonicalize().map_err(at(&file))?);
            }
        }
        Ok(words)
    }
}

fn no_sandbox(why: &str) -> Error {
    let before = format!("{why}, so these programs could read and change all that you can. If you trust them, give ");
    Error::about_option(ErrorKind::Rules, before, "trust", "")
}

impl Launcher {
    /// `secret` is one more file that no program may read, wherever it lies.
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    pub fn new(course: &Course, secret: Option<&Path>) -> Result<Arc<Launcher>, Error> {
        let Words { command, named, mut key } = Words::of(&course.command)?;
        key = key.and(if course.is_trusted { String::new() } else { course.memory.to_string() });
        let folder = course.folder.canonicalize().map_err(at(&course.folder))?;
        let out = course.out.canonicalize().or_else(|_| std::path::absolute(&course.out)).map_err(at(&course.out))?;
        if out == folder {
            return Err(Error::about_option(
                ErrorKind::Rules,
                "",
                "out",
                " must be another folder than that of the programs",
            ));
        }
        let shared = course.shared.iter().map(|path| path.canonicalize().map_err(at(path)));
        let shared: Vec<PathBuf> = shared.collect::<Result<_, _>>()?;
        let holds_course = |path: &&PathBuf| out.starts_with(path) || folder.starts_with(path);
        for path in named.iter().chain(&shared).filter(|path| !holds_course(path)) {
            // One that is too big to read through is taken not to change.
            key = key.and_key(scratch::fingerprint(path).unwrap_or_default());
        }
        let entries = entries::list(&course.folder, &[&named[..], &shared, std::slice::from_ref(&out)].concat())?;
        let parts = || entries.iter().flat_map(|entry| &entry.parts);
        let has_own_names = parts().any(|part| part.path.is_dir() || part.own_name != part.listed_name);
        if !has_own_names && !command.iter().any(|word| word.contains(ENTRY)) {
            return Err(Error::rules(
                "put {} in the command, where it stands for each student's file, as in: python3 {}",
            ));
        }

        let mut temporary = tempfile::Builder::new();
        // Other users of this machine have no business with the students' work.
        #[cfg(unix)]
        temporary.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let scratch = temporary.prefix("plytree-").tempdir().map_err(at(&std::env::temp_dir()))?;
        #[cfg(target_os = "linux")]
        let sandbox = if course.is_trusted {
            None
        } else {
            let linked = parts().map(|part| part.path.clone()).filter(|path| !path.starts_with(&folder));
            let mut private: Vec<PathBuf> = linked.collect();
            private.extend(secret.and_then(|path| path.canonicalize().ok()));
            private.extend([folder, out, scratch.path().canonicalize().map_err(at(scratch.path()))?]);
            Some(Sandbox::new(&command[0], &named, &shared, private, course.memory).map_err(|why| no_sandbox(&why))?)
        };
        #[cfg(not(target_os = "linux"))]
        if !course.is_trusted {
            return Err(no_sandbox("plytree has a sandbox only on Linux"));
        }
        Ok(Arc::new(Launcher {
            entries,
            command,
            key,
            one_at_a_time: Mutex::new(()),
            #[cfg(target_os = "linux")]
            sandbox,
            #[cfg(unix)]
            keeper: Mutex::new(Keeper::start(scratch.path()).map_err(at(Path::new("/bin/sh")))?),
            scratch,
        }))
    }

    /// A sentence by which a teacher sees whether files were wrongly taken for one student's.
    pub fn gathered_files(&self) -> Option<String> {
        let mut by_main_file: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for entry in self.entries.iter().filter(|entry| entry.parts.len() > 1) {
            by_main_file.entry(&entry.parts[0].own_name).or_default().push(format!("\"{}\"", entry.label));
        }
        let choice = |(file, students): (&&str, &Vec<String>)| match students.len() {
            ..=MOST_NAMED => format!("{file} for {}", join_with(students, "and")),
            count => format!("{file} for {count} students"),
        };
        let choices: Vec<String> = by_main_file.iter().map(choice).collect();
        (!choices.is_empty())
            .then(|| format!("A student's several files are one program, and {{}} is {}.", choices.join("; ")))
    }

    /// It changes with the student's name and work.
    pub fn key_of(&self, entry: usize) -> Key {
        let Entry { name, parts, .. } = &self.entries[entry];
        let prints = parts.iter().map(|part| scratch::fingerprint(&part.path).unwrap_or_default());
        prints.fold(Key::default().and(name), Key::and_key)
    }

    /// The outer error is the teacher's or the system's, and the inner one the student's.
    pub fn start(self: &Arc<Self>, entry: usize, time_limit: Duration) -> Result<Result<Program, Fault>, Error> {
        let launcher = Arc::clone(self);
        match Program::launch(Arc::new(move || launcher.launch(entry)), time_limit) {
            Ok(program) => Ok(Ok(program)),
            Err(ProgramError { cause: StartError::Refused(error), .. }) if is_of_the_system(&error) => {
                Err(Error::file(format!("no program can be started: {}", cause(&error))))
            }
            Err(ProgramError { cause: StartError::NotCopied(error), .. }) if is_of_the_system(&error) => {
                Err(at(self.scratch.path())(error))
            }
            Err(error @ ProgramError { cause: StartError::Refused(_), .. }) if !self.is_students_program() => {
                Err(Error::file(error.to_string()))
            }
            Err(ProgramError { cause, .. }) => Ok(Err(FaultKind::NotStarted.because(format!("The program {cause}.")))),
        }
    }

    fn is_students_program(&self) -> bool {
        let first = &self.command[0];
        first.contains(ENTRY) || (has_folder(first) && Path::new(first).is_relative())
    }

    fn launch(self: &Arc<Self>, entry: usize) -> Result<Process, ProgramError> {
        let failure = |cause: StartError| ProgramError { name: self.command[0].clone(), cause };
        let _turn = locked(&self.one_at_a_time);
        let scratch = Scratch::of(&self.entries[entry], self.scratch.path())
            .map_err(|error| failure(StartError::NotCopied(error)))?;
        let mut words = self.command.iter().map(|word| word.replace(ENTRY, &scratch.entry.to_string_lossy()));
        let first = words.next().unwrap_or_default();
        let mut command = Command::new(if has_folder(&first) { scratch.work().join(first) } else { first.into() });
        command.args(words).current_dir(scratch.work());
        #[cfg(target_os = "linux")]
        let confined = self.sandbox.as_ref().map(|sandbox| sandbox.confine(&mut command, &scratch)).transpose();
        #[cfg(target_os = "linux")]
        let watch = confined.map_err(|error| failure(StartError::Refused(error)))?;

        let mut process = Process::spawn(command, ErrorOutput::Kept).map_err(failure)?;
        #[cfg(unix)]
        locked(&self.keeper).set_running(process.id(), true);
        process.enclose(Surroundings {
            #[cfg(target_os = "linux")]
            cell: watch.map(|watch| watch(process.id())),
            #[cfg(unix)]
            group: process.id(),
            scratch,
            _launcher: Arc::clone(self),
        });
        Ok(process)
    }
}

/// A full disk or a lack of memory must not become a student's mark.
fn is_of_the_system(error: &io::Error) -> bool {
    use io::ErrorKind::{OutOfMemory, QuotaExceeded, StorageFull, WouldBlock};
    /// On Unix, where they have no kind of their own.
    const TOO_MANY_OPEN_FILES: [i32; 2] = [23, 24];
    let lacks_files = cfg!(unix) && error.raw_os_error().is_some_and(|code| TOO_MANY_OPEN_FILES.contains(&code));
    lacks_files || matches!(error.kind(), OutOfMemory | QuotaExceeded | StorageFull | WouldBlock)
}

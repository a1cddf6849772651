//! Another program, spoken to in lines. It cannot make plytree wait or fill its memory, and it ends with all its children.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::OsStr;
use std::fmt;
use std::io::{self, BufReader, Read, Write};
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::process::{ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use plytree_core::{Error, words};
use process_wrap::std::{ChildWrapper, CommandWrap};

const MOST_UNSENT: usize = 64;
/// Each may have 16 MiB.
const MOST_UNREAD_LINES: usize = 2;
const KEPT_ERROR_BYTES: usize = 8 << 10;
/// For the last of its error output, which a process outside its group could hold open.
const ERROR_OUTPUT_WAIT: Duration = Duration::from_millis(300);
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// By their ids. They are kept here so that [`end_all`] can reach them.
static RUNNING: Mutex<BTreeMap<u32, Box<dyn ChildWrapper>>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Copy, PartialEq)]
pub enum ErrorOutput {
    Shown,
    /// Its end is kept for [`Process::last_errors`].
    Kept,
}

/// Its text follows the program's name.
#[derive(Debug)]
pub enum StartError {
    NoCommand,
    Refused(io::Error),
    /// A student's work, to where it is run.
    NotCopied(io::Error),
}

impl fmt::Display for StartError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            StartError::NoCommand => formatter.write_str("is not a command"),
            StartError::Refused(error) => write!(formatter, "cannot be started: {}", words::cause(error)),
            StartError::NotCopied(error) => write!(formatter, "cannot be copied: {}", words::cause(error)),
        }
    }
}

impl std::error::Error for StartError {}

/// Why there is no line.
pub enum Silence {
    Timeout,
    Ended,
    Unreadable(Error),
}

/// The program has left much of its input unread.
pub struct Backlog;

/// What holds a process to limits. It is dropped after the process has ended.
pub trait Enclosure: Send {
    /// Where the process runs. That means nothing to whoever reads its errors.
    fn folder(&self) -> PathBuf;

    /// Which limit it broke, in whole sentences, if it was ended for that.
    fn overstep(&self) -> Option<String> {
        None
    }

    /// As far as it is known.
    fn resident_bytes(&self) -> u64 {
        0
    }
}

pub struct Process {
    id: u32,
    input: Option<SyncSender<String>>,
    lines: Receiver<Result<String, Error>>,
    errors: Arc<Mutex<VecDeque<u8>>>,
    error_reader: Option<JoinHandle<()>>,
    enclosure: Option<Box<dyn Enclosure>>,
    has_ended: bool,
}

impl Process {
    /// It gets a process group of its own, which hears none of plytree's signals. So a signal's handler must call
    /// [`end_all`].
    pub fn start(words: &[impl AsRef<OsStr>], error_output: ErrorOutput) -> Result<Process, StartError> {
        let (program, arguments) = words.split_first().ok_or(StartError::NoCommand)?;
        let mut command = Command::new(program);
        command.args(arguments);
        Process::spawn(command, error_output)
    }

    /// The same, for a command with settings of its own.
    pub fn spawn(mut command: Command, error_output: ErrorOutput) -> Result<Process, StartError> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        if error_output == ErrorOutput::Kept {
            command.stderr(Stdio::piped());
        }
        // The lock comes first, so that `end_all` cannot miss a child that has only just begun.
        let mut running = locked(&RUNNING);
        let mut child = with_its_children(command).spawn().map_err(StartError::Refused)?;

        let input = write_in_background(child.stdin().take().expect("it was piped"));
        let lines = read_in_background(child.stdout().take().expect("it was piped"));
        let errors = Arc::default();
        let error_reader = child.stderr().take().map(|pipe| {
            let errors = Arc::clone(&errors);
            thread::spawn(move || keep_end(pipe, &errors))
        });

        let id = child.id();
        running.insert(id, child);
        Ok(Process { id, input: Some(input), lines, errors, error_reader, enclosure: None, has_ended: false })
    }

    /// On Unix, that of its group too.
    pub fn id(&self) -> u32 {
        self.id
    }

    pub fn enclose(&mut self, enclosure: impl Enclosure + 'static) {
        self.enclosure = Some(Box::new(enclosure));
    }

    pub fn enclosure(&self) -> Option<&dyn Enclosure> {
        self.enclosure.as_deref()
    }

    /// With all that it has started. Only Unix can do that.
    pub fn set_paused(&self, _is_paused: bool) {
        #[cfg(unix)]
        if let Some(group) = rustix::process::Pid::from_raw(self.id as i32).filter(|_| !self.has_ended) {
            use rustix::process::Signal;
            _ = rustix::process::kill_process_group(group, if _is_paused { Signal::STOP } else { Signal::CONT });
        }
    }

    /// Never waits. A program that has gone is noticed by its silence.
    pub fn send(&self, text: String) -> Result<(), Backlog> {
        let Some(input) = &self.input else { return Ok(()) };
        match input.try_send(text) {
            Err(TrySendError::Full(_)) => Err(Backlog),
            Ok(()) | Err(TrySendError::Disconnected(_)) => Ok(()),
        }
    }

    /// What has been sent still arrives.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The next line that is not blank, trimmed.
    pub fn line(&self, deadline: Instant) -> Result<String, Silence> {
        loop {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(Silence::Timeout)?;
            match self.lines.recv_timeout(left) {
                Ok(Ok(line)) if line.trim().is_empty() => {}
                Ok(Ok(line)) => return Ok(line.trim().to_owned()),
                Ok(Err(error)) => return Err(Silence::Unreadable(error)),
                Err(RecvTimeoutError::Timeout) => return Err(Silence::Timeout),
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Ended),
            }
        }
    }

    /// How it ended, if it does so within that time.
    pub fn status(&self, time_limit: Duration) -> Option<ExitStatus> {
        poll(time_limit, || {
            let mut running = locked(&RUNNING);
            let group = running.get_mut(&self.id)?;
            // The group's own wait would want its children to have ended too.
            group.inner_mut().try_wait().ok().flatten()
        })
    }

    /// Ends it, and gives the end of its error output.
    pub fn last_errors(&mut self) -> String {
        self.end();
        if let Some(reader) = &self.error_reader {
            poll(ERROR_OUTPUT_WAIT, || reader.is_finished().then_some(()));
        }
        let errors = String::from_utf8_lossy(locked(&self.errors).make_contiguous()).into_owned();
        match &self.enclosure {
            Some(enclosure) => {
                let folder = enclosure.folder().display().to_string();
                errors.replace(&format!("{folder}{MAIN_SEPARATOR}"), "").replace(&folder, ".")
            }
            None => errors,
        }
    }

    pub fn end(&mut self) {
        if std::mem::replace(&mut self.has_ended, true) {
            return;
        }
        let mut running = locked(&RUNNING);
        let Some(mut child) = running.remove(&self.id) else { return };
        kill(&mut *child);
        drop(running);
        // A tournament starts thousands, and each would keep its id until plytree ended.
        _ = child.inner_mut().wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// Ends every process that was started here, and then calls `exit`. No other thread can report these deaths as crashes
/// until `exit` returns.
pub fn end_all(exit: impl FnOnce()) {
    let mut running = locked(&RUNNING);
    for child in running.values_mut() {
        kill(&mut **child);
    }
    exit();
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn poll<T>(time_limit: Duration, mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + time_limit;
    loop {
        match look() {
            None if Instant::now() < deadline => thread::sleep(POLL_INTERVAL),
            found => return found,
        }
    }
}

fn write_in_background(mut pipe: ChildStdin) -> SyncSender<String> {
    let (sender, unsent) = mpsc::sync_channel::<String>(MOST_UNSENT);
    thread::spawn(move || {
        for text in unsent {
            if pipe.write_all(text.as_bytes()).is_err() {
                break;
            }
        }
    });
    sender
}

fn read_in_background(pipe: ChildStdout) -> Receiver<Result<String, Error>> {
    let (sender, lines) = mpsc::sync_channel(MOST_UNREAD_LINES);
    thread::spawn(move || {
        for line in plytree_formats::lines(BufReader::new(pipe)) {
            if sender.send(line).is_err() {
                break;
            }
        }
    });
    lines
}

fn keep_end(mut pipe: impl Read, kept: &Mutex<VecDeque<u8>>) {
    let mut chunk = [0; KEPT_ERROR_BYTES];
    while let Ok(length @ 1..) = pipe.read(&mut chunk) {
        let mut kept = locked(kept);
        kept.extend(&chunk[..length]);
        let excess = kept.len().saturating_sub(KEPT_ERROR_BYTES);
        kept.drain(..excess);
    }
}

fn with_its_children(command: Command) -> CommandWrap {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::KillOnDrop).wrap(process_wrap::std::JobObject);
    command
}

fn kill(child: &mut dyn ChildWrapper) {
    // Either may be gone already, and the program itself may have left its group.
    _ = child.start_kill();
    _ = child.inner_mut().start_kill();
}

//! Another program, spoken to in lines. It cannot make plytree wait or fill its memory, and it ends with all its children.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::OsStr;
use std::io::{BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use plytree_core::Error;
use plytree_formats as import;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::output::INTERRUPTED_STATUS;
use super::timer::BARS;

const MOST_UNSENT: usize = 64;
/// Each may have 16 MiB.
const MOST_UNREAD_LINES: usize = 2;
const KEPT_ERROR_BYTES: usize = 8 << 10;
/// For the last of its error output, which a process outside its group could hold open.
const LAST_WORDS: Duration = Duration::from_millis(300);
const BETWEEN_LOOKS: Duration = Duration::from_millis(2);

type Running = BTreeMap<u32, Box<dyn ChildWrapper>>;

/// By their ids. They are kept here so that a signal can end them.
static RUNNING: Mutex<Running> = Mutex::new(BTreeMap::new());

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ErrorOutput {
    Shown,
    /// Its end is kept for [`Process::last_errors`].
    Kept,
}

/// Why there is no line.
pub(super) enum Silence {
    Timeout,
    Ended,
    Unreadable(Error),
}

/// The program has left much of its input unread.
pub(super) struct Backlog;

pub(super) struct Process {
    id: u32,
    input: Option<SyncSender<String>>,
    lines: Receiver<Result<String, Error>>,
    errors: Arc<Mutex<VecDeque<u8>>>,
    error_reader: Option<JoinHandle<()>>,
}

impl Process {
    /// Its errors follow the program's name.
    pub fn start(words: &[impl AsRef<OsStr>], error_output: ErrorOutput) -> Result<Process, String> {
        static WATCH: Once = Once::new();
        WATCH.call_once(end_all_on_signal);
        let (program, arguments) = words.split_first().ok_or("is not a command")?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        if error_output == ErrorOutput::Kept {
            command.stderr(Stdio::piped());
        }
        let mut running = locked(&RUNNING);
        let child = with_its_children(command).spawn();
        let mut child = child.map_err(|error| format!("cannot be started: {}", plytree_core::words::cause(&error)))?;

        let ((input, unsent), mut pipe) =
            (mpsc::sync_channel(MOST_UNSENT), child.stdin().take().expect("it was piped"));
        thread::spawn(move || unsent.iter().try_for_each(|text: String| pipe.write_all(text.as_bytes())));
        let ((sender, lines), pipe) =
            (mpsc::sync_channel(MOST_UNREAD_LINES), child.stdout().take().expect("it was piped"));
        thread::spawn(move || import::lines(BufReader::new(pipe)).try_for_each(|line| sender.send(line)));
        let errors = Arc::default();
        let error_reader = child.stderr().take().map(|pipe| {
            let errors = Arc::clone(&errors);
            thread::spawn(move || keep_end(pipe, &errors))
        });

        let id = child.id();
        running.insert(id, child);
        Ok(Process { id, input: Some(input), lines, errors, error_reader })
    }

    /// Never waits. A program that has gone is noticed by its silence.
    pub fn send(&self, text: String) -> Result<(), Backlog> {
        match self.input.as_ref().map(|input| input.try_send(text)) {
            Some(Err(TrySendError::Full(_))) => Err(Backlog),
            _ => Ok(()),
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

    /// How it ended, if it does so within `patience`.
    pub fn status(&self, patience: Duration) -> Option<ExitStatus> {
        // The group's own wait would want its children to have ended too.
        poll(patience, || locked(&RUNNING).get_mut(&self.id)?.inner_mut().try_wait().ok()?)
    }

    /// Ends it, and gives the end of its error output.
    pub fn last_errors(&mut self) -> String {
        self.end();
        poll(LAST_WORDS, || self.error_reader.as_ref().is_none_or(JoinHandle::is_finished).then_some(()));
        String::from_utf8_lossy(locked(&self.errors).make_contiguous()).into_owned()
    }

    pub fn end(&mut self) {
        if let Some(mut child) = locked(&RUNNING).remove(&self.id) {
            kill(&mut *child);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn poll<T>(patience: Duration, mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + patience;
    loop {
        match look() {
            None if Instant::now() < deadline => thread::sleep(BETWEEN_LOOKS),
            found => return found,
        }
    }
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
    _ = child.inner_mut().kill();
}

/// The lock is handed back so that no other thread reports these deaths as crashes before plytree ends.
fn end_all() -> MutexGuard<'static, Running> {
    let mut running = locked(&RUNNING);
    running.values_mut().for_each(|child| kill(&mut **child));
    _ = BARS.clear();
    running
}

/// A group of its own hears nothing of the signals that plytree gets.
fn end_all_on_signal() {
    _ = ctrlc::set_handler(|| {
        let _running = end_all();
        std::process::exit(INTERRUPTED_STATUS.into());
    });
    #[cfg(unix)]
    {
        use std::io::{self, IsTerminal};

        use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};

        // `nohup` takes the terminal away, and a match under it must go on.
        let hang_up = (io::stdout().is_terminal() || io::stderr().is_terminal()).then_some(SIGHUP);
        let watched = [SIGQUIT, SIGTERM].into_iter().chain(hang_up);
        let Ok(mut signals) = signal_hook::iterator::Signals::new(watched) else { return };
        thread::spawn(move || {
            for signal in &mut signals {
                let _running = end_all();
                _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }
}

//! A child process as the examinee, and what its silence means.

use std::ffi::OsString;
use std::path::Path;
use std::time::{Duration, Instant};

use plytree_core::Error;

use super::answer::Answer;
use super::examinee::{Examinee, Fault, FaultKind};
use crate::cli::Failure;
use crate::cli::process::{Backlog, ErrorOutput, Process, Silence};

/// How much longer a first answer is waited for, so that a slow start is not taken for a forgotten flush.
const OVERTIME: Duration = Duration::from_secs(1);
/// For a program to end by itself.
const GRACE: Duration = Duration::from_millis(500);

pub(in crate::cli) struct Program {
    process: Process,
    patience: Duration,
    has_answered: bool,
}

impl Program {
    pub fn start(command: &[OsString], patience: Duration) -> Result<Program, Failure> {
        let name = command.first().map(|name| name.to_string_lossy()).unwrap_or_default();
        let advice = match Path::new(&*name).is_file() {
            true => "; put its interpreter first, such as python3, or give its path from ./",
            false if name.contains(' ') => "; give its words with no quotes round them",
            false => "",
        };
        let process = Process::start(command, ErrorOutput::Kept);
        let process = process.map_err(|cause| Error::file(format!("the program \"{name}\" {cause}{advice}")))?;
        Ok(Program { process, patience, has_answered: false })
    }

    fn crash(&self, patience: Duration) -> Option<Fault> {
        let status = self.process.status(patience).filter(|status| !status.success())?;
        Some(FaultKind::Crashed.because(format!("The program crashed ({status}).")))
    }

    fn why_ended(&self) -> Fault {
        self.crash(GRACE).unwrap_or_else(|| {
            let advice = "It is started once, and must answer each line until its input ends.";
            FaultKind::Ended.because(format!("The program ended without an answer. {advice}"))
        })
    }

    fn why_silent(&mut self) -> Fault {
        let seconds = self.patience.as_secs_f64();
        let silent = format!("The program gave no answer in {seconds} s.");
        let hung = FaultKind::Hung.because(format!("{silent} It hangs, or is too slow; --seconds gives it longer."));
        // One of its children may be holding its output open.
        if let Some(crash) = self.crash(Duration::ZERO) {
            return crash;
        } else if self.has_answered || self.process.line(Instant::now() + OVERTIME).is_ok() {
            return hung;
        }
        // A program that waits for the next question ends now, and that empties its buffer.
        self.process.close_input();
        let cause = match self.process.line(Instant::now() + GRACE) {
            Ok(_) => "It wrote only when its input was closed.",
            Err(Silence::Ended) => "It was waiting for more input, and ended when that was closed.",
            Err(_) => return hung,
        };
        let advice = "Read one line at a time, end each answer with a newline, and flush the output.";
        FaultKind::Unflushed.because(format!("{silent} {cause} {advice}"))
    }
}

fn extra_answers() -> Fault {
    let advice = "Write one line for each question, and debugging lines to standard error.";
    FaultKind::ExtraAnswers.because(format!("The program wrote more answers than it had read questions. {advice}"))
}

impl Examinee for Program {
    fn ask(&mut self, question: &str) -> Result<String, Fault> {
        self.process.send(format!("{question}\n")).map_err(|Backlog| extra_answers())?;
        let line = self.process.line(Instant::now() + self.patience).map_err(|silence| match silence {
            Silence::Timeout => self.why_silent(),
            Silence::Ended => self.why_ended(),
            Silence::Unreadable(error) => {
                FaultKind::StrayOutput.because(format!("The program's output cannot be read: {error}."))
            }
        })?;
        self.has_answered = true;
        Ok(line)
    }

    fn finish(&mut self) -> Result<(), Fault> {
        self.process.close_input();
        let deadline = Instant::now() + GRACE;
        // A farewell or a count of nodes does no harm by now.
        let mut rest = std::iter::from_fn(|| self.process.line(deadline).ok());
        if rest.any(|line| Answer::read(&line).is_ok()) { Err(extra_answers()) } else { Ok(()) }
    }

    fn error_output(&mut self) -> String {
        self.process.last_errors()
    }
}

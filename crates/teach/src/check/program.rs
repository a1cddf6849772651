//! A child process as the submission, and what its silence means.

use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::time::{Duration, Instant};

use super::answer::Answer;
use super::process::{Backlog, ErrorOutput, Process, Silence, StartError};
use super::submission::{Fault, FaultKind, Submission};

/// How much longer a first answer is waited for, so that a slow start is not taken for a forgotten flush.
const OVERTIME: Duration = Duration::from_secs(1);
/// For a program to end by itself.
const GRACE: Duration = Duration::from_millis(500);

pub struct Program {
    process: Process,
    command: Vec<OsString>,
    time_limit: Duration,
    has_answered: bool,
}

/// A program that cannot be started.
#[derive(Debug)]
pub struct ProgramError {
    /// The first word of its command.
    pub name: String,
    pub cause: StartError,
}

impl fmt::Display for ProgramError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the program \"{}\" {}", self.name, self.cause)?;
        if Path::new(&self.name).is_file() {
            formatter.write_str("; put its interpreter first, such as python3, or give its path from ./")
        } else if self.name.contains(' ') {
            formatter.write_str("; give its words with no quotes round them")
        } else {
            Ok(())
        }
    }
}

impl std::error::Error for ProgramError {}

impl Program {
    /// `time_limit` is for each answer.
    pub fn start(command: &[OsString], time_limit: Duration) -> Result<Program, ProgramError> {
        match Process::start(command, ErrorOutput::Kept) {
            Ok(process) => Ok(Program { process, command: command.to_vec(), time_limit, has_answered: false }),
            Err(cause) => {
                let name = command.first().map(|name| name.to_string_lossy()).unwrap_or_default();
                Err(ProgramError { name: name.into_owned(), cause })
            }
        }
    }

    /// The fault, if it ends with an error within that time.
    fn crash(&self, time_limit: Duration) -> Option<Fault> {
        let status = self.process.status(time_limit).filter(|status| !status.success())?;
        Some(FaultKind::Crashed.because(format!("The program crashed ({status}).")))
    }

    fn why_ended(&self) -> Fault {
        self.crash(GRACE).unwrap_or_else(|| {
            let advice = "It is started once, and must answer each line until its input ends.";
            FaultKind::Ended.because(format!("The program ended without an answer. {advice}"))
        })
    }

    fn why_silent(&mut self) -> Fault {
        // One of its children may be holding its output open.
        if let Some(crash) = self.crash(Duration::ZERO) {
            return crash;
        }
        let silent = format!("The program gave no answer in {} s.", self.time_limit.as_secs_f64());
        let hung = FaultKind::Hung.because(format!("{silent} It hangs, or is too slow; --seconds gives it longer."));
        if self.has_answered || self.process.line(Instant::now() + OVERTIME).is_ok() {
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

impl Submission for Program {
    fn ask(&mut self, question: &str) -> Result<String, Fault> {
        self.process.send(format!("{question}\n")).map_err(|Backlog| extra_answers())?;
        match self.process.line(Instant::now() + self.time_limit) {
            Ok(line) => {
                self.has_answered = true;
                Ok(line)
            }
            Err(Silence::Timeout) => Err(self.why_silent()),
            Err(Silence::Ended) => Err(self.why_ended()),
            Err(Silence::Unreadable(error)) => {
                Err(FaultKind::StrayOutput.because(format!("The program's output cannot be read: {error}.")))
            }
        }
    }

    /// A program that this ends or hangs is started again.
    fn try_asking(&mut self, question: &str) -> Option<String> {
        let answer = self.ask(question).ok();
        if answer.is_none() {
            self.process.end();
            *self = Program::start(&self.command, self.time_limit).ok()?;
        }
        answer
    }

    fn finish(&mut self) -> Result<(), Fault> {
        self.process.close_input();
        let deadline = Instant::now() + GRACE;
        while let Ok(line) = self.process.line(deadline) {
            // A farewell or a count of nodes does no harm by now.
            if Answer::read(&line).is_ok() {
                return Err(extra_answers());
            }
        }
        Ok(())
    }

    fn error_output(&mut self) -> String {
        self.process.last_errors()
    }
}

//! A child process as the submission, and what its silence means.

use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::answer::{Answer, LONGEST_EXCERPT};
use super::process::{Backlog, ErrorOutput, Process, Silence, StartError};
use super::shown::excerpt;
use super::submission::{Fault, FaultKind, Submission};

/// How much longer a first answer is waited for, so that a slow start is not taken for a forgotten flush.
const OVERTIME: Duration = Duration::from_secs(1);
/// For a program to end by itself.
const GRACE: Duration = Duration::from_millis(500);
/// Of the lines that may come before the first answer.
const LONGEST_GREETING: usize = 1000;

/// Starts a program, as often as need be.
pub(crate) type Launch = Arc<dyn Fn() -> Result<Process, ProgramError> + Send + Sync>;

pub struct Program {
    process: Process,
    launch: Launch,
    time_limit: Duration,
    has_answered: bool,
    /// It takes a second or two to tell a first answer that is not flushed from one that never comes.
    pub(crate) looks_into_silence: bool,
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
        let command = command.to_vec();
        let launch = move || {
            Process::start(&command, ErrorOutput::Kept).map_err(|cause| {
                let name = command.first().map(|name| name.to_string_lossy()).unwrap_or_default();
                ProgramError { name: name.into_owned(), cause }
            })
        };
        Program::launch(Arc::new(launch), time_limit)
    }

    pub(crate) fn launch(launch: Launch, time_limit: Duration) -> Result<Program, ProgramError> {
        Ok(Program { process: launch()?, launch, time_limit, has_answered: false, looks_into_silence: true })
    }

    pub(crate) fn has_answered(&self) -> bool {
        self.has_answered
    }

    pub(crate) fn set_time_limit(&mut self, time_limit: Duration) {
        self.time_limit = time_limit;
    }

    pub(crate) fn set_paused(&self, is_paused: bool) {
        self.process.set_paused(is_paused);
    }

    pub(crate) fn resident_bytes(&self) -> u64 {
        self.process.enclosure().map_or(0, |enclosure| enclosure.resident_bytes())
    }

    /// The first answer, past any greeting. The last line of that is left in `greeting`.
    fn first_answer(&self, deadline: Instant, greeting: &mut Option<String>) -> Result<String, Silence> {
        for _ in 0..LONGEST_GREETING {
            let line = self.process.line(deadline)?;
            // A greeting or a prompt may lack its line's end.
            match line.find('{').map(|start| &line[start..]) {
                Some(answer) if is_meant_as_answer(&line) || Answer::read(answer).is_ok() => {
                    return Ok(answer.to_owned());
                }
                _ => *greeting = Some(line),
            }
        }
        Ok(greeting.take().unwrap_or_default())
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

    /// `greeting` is dropped if an answer comes after it.
    fn why_silent(&mut self, greeting: &mut Option<String>) -> Fault {
        // One of its children may be holding its output open.
        if let Some(crash) = self.crash(Duration::ZERO) {
            return crash;
        }
        let silent = format!("The program gave no answer in {} s.", self.time_limit.as_secs_f64());
        let hung = FaultKind::Hung.because(format!("{silent} It hangs, or is too slow; --seconds gives it longer."));
        if self.has_answered || !self.looks_into_silence || self.process.line(Instant::now() + OVERTIME).is_ok() {
            return hung;
        }
        // A program that waits for the next question ends now, and that empties its buffer.
        self.process.close_input();
        let cause = match self.process.line(Instant::now() + GRACE) {
            Ok(line) => {
                greeting.take_if(|_| Answer::read(&line).is_ok());
                "It wrote only when its input was closed."
            }
            Err(Silence::Ended) => "It was waiting for more input, and ended when that was closed.",
            Err(_) => return hung,
        };
        let advice = "Read one line at a time, end each answer with a newline, and flush the output.";
        FaultKind::Unflushed.because(format!("{silent} {cause} {advice}"))
    }
}

/// So that a faulty answer is reported at once, though a greeting may be in braces too.
fn is_meant_as_answer(line: &str) -> bool {
    line.starts_with('{') && ["move", "value"].iter().any(|field| line.to_lowercase().contains(field))
}

fn extra_answers() -> Fault {
    let advice = "Write one line for each question, and debugging lines to standard error.";
    FaultKind::ExtraAnswers.because(format!("The program wrote more answers than it had read questions. {advice}"))
}

impl Submission for Program {
    fn ask(&mut self, question: &str) -> Result<String, Fault> {
        self.process.send(format!("{question}\n")).map_err(|Backlog| extra_answers())?;
        let deadline = Instant::now() + self.time_limit;
        let mut greeting = None;
        let line =
            if self.has_answered { self.process.line(deadline) } else { self.first_answer(deadline, &mut greeting) };
        let fault = match line {
            Ok(line) => {
                self.has_answered = true;
                return Ok(line);
            }
            Err(Silence::Timeout) => self.why_silent(&mut greeting),
            Err(Silence::Ended) => self.why_ended(),
            Err(Silence::Unreadable(error)) => {
                FaultKind::StrayOutput.because(format!("The program's output cannot be read: {error}."))
            }
        };
        if let Some(overstep) = self.process.enclosure().and_then(|enclosure| enclosure.overstep()) {
            return Err(FaultKind::OverLimit.because(overstep));
        }
        // One that then waits for the next question meant its line as the answer.
        let is_waiting = matches!(fault.kind, FaultKind::Ended | FaultKind::Unflushed);
        match greeting {
            Some(line) if is_waiting => Ok(line),
            Some(line) if fault.kind == FaultKind::Hung => {
                let written = excerpt(&line, LONGEST_EXCERPT);
                Err(fault.kind.because(format!("{} It had written `{written}`, which is no answer.", fault.message)))
            }
            _ => Err(fault),
        }
    }

    /// A program that this ends or hangs is started again.
    fn try_asking(&mut self, question: &str) -> Option<String> {
        let answer = self.ask(question).ok();
        if answer.is_none() {
            self.process.end();
            *self = Program::launch(Arc::clone(&self.launch), self.time_limit).ok()?;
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

//! What is checked, and the ways in which it can fail to answer.

/// A solver that answers in lines of JSON, such as a program or a Python function. After a fault it is asked no more.
pub trait Submission {
    /// Neither line has its line end.
    fn ask(&mut self, question: &str) -> Result<String, Fault>;

    /// For a question that is only an experiment, so that a failure is not the submission's fault.
    fn try_asking(&mut self, question: &str) -> Option<String> {
        self.ask(question).ok()
    }

    /// The last question has been answered.
    fn finish(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// After a fault: its error output, or a traceback. Only the end is shown.
    fn error_output(&mut self) -> String {
        String::new()
    }
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    /// In whole sentences.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FaultKind {
    Crashed,
    /// With no error, and no answer.
    Ended,
    Hung,
    Unflushed,
    /// A line that is no answer.
    StrayOutput,
    /// More answers than questions, so that none can be trusted.
    ExtraAnswers,
    BadAnswer,
    /// In a sandbox: too much memory, too many processes or too many files.
    OverLimit,
    /// In a folder of programs, where that is the student's fault.
    NotStarted,
}

impl FaultKind {
    pub fn name(self) -> &'static str {
        match self {
            FaultKind::Crashed => "crashed",
            FaultKind::Ended => "ended",
            FaultKind::Hung => "hung",
            FaultKind::Unflushed => "unflushed",
            FaultKind::StrayOutput => "stray_output",
            FaultKind::ExtraAnswers => "extra_answers",
            FaultKind::BadAnswer => "bad_answer",
            FaultKind::OverLimit => "over_limit",
            FaultKind::NotStarted => "not_started",
        }
    }

    pub fn because(self, message: impl Into<String>) -> Fault {
        Fault { kind: self, message: message.into() }
    }
}

//! What is checked, and the ways in which it can fail to answer.

/// A solver that answers in lines of JSON. After a fault it is asked nothing more.
pub(in crate::cli) trait Examinee {
    /// Neither line has its line end.
    fn ask(&mut self, question: &str) -> Result<String, Fault>;

    /// For a question that is only an experiment, so that a failure is not the examinee's fault.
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
pub(in crate::cli) struct Fault {
    pub kind: FaultKind,
    /// In whole sentences.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::cli) enum FaultKind {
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
}

impl FaultKind {
    pub fn name(self) -> &'static str {
        ["crashed", "ended", "hung", "unflushed", "stray_output", "extra_answers", "bad_answer"][self as usize]
    }

    pub fn because(self, message: impl Into<String>) -> Fault {
        Fault { kind: self, message: message.into() }
    }
}

//! The report for programs. These types are the schema that `docs/check.md` describes, for JSON and for Python.

use nanoserde::{SerJson, SerJsonState};
use plytree_core::words::{float, without_codes};

use crate::check::answer::{Answer, WrittenMove};
use crate::check::fault_report::FaultReport;
use crate::check::logs::WrongLog;
use crate::check::mistake::{Mistake, Wanted};
use crate::check::shown::ShownPosition;
use crate::log::FirstWrongStep;

#[derive(SerJson)]
#[nserde(serialize_none_as_null)]
pub struct Report {
    pub checked: usize,
    pub wrong: usize,
    pub first: Option<First>,
    pub fault: Option<Fault>,
    pub log: Option<Log>,
    pub sampled: bool,
    pub slow_wins: usize,
    pub text: String,
}

/// The smallest wrong position. If only a log or a fault went wrong, it has no `got` and no `want`.
#[derive(SerJson)]
#[nserde(serialize_none_as_null)]
pub struct First {
    pub position: String,
    pub got: Option<Got>,
    pub want: Option<Want>,
    pub hint: String,
    pub guess: bool,
    pub why: String,
    pub link: Option<String>,
}

#[derive(SerJson)]
pub struct Got {
    #[nserde(rename = "move")]
    pub mv: Option<WrittenMove>,
    pub value: Option<Number>,
}

#[derive(Default, SerJson)]
pub struct Want {
    #[nserde(rename = "move")]
    pub mv: Option<String>,
    pub value: Option<Number>,
    pub above: Option<Number>,
    pub below: Option<Number>,
    pub moves: Vec<String>,
}

#[derive(SerJson)]
#[nserde(serialize_none_as_null)]
pub struct Fault {
    pub kind: String,
    pub message: String,
    pub stderr: String,
    pub position: Option<String>,
    pub link: Option<String>,
}

/// The smallest log that has a wrong step.
#[derive(SerJson)]
#[nserde(serialize_none_as_null)]
pub struct Log {
    pub position: String,
    /// To the log.
    pub link: Option<String>,
    pub first: Option<FirstWrongStep>,
}

/// What JSON has no number for is a string: `inf`, `-inf` or `NaN`.
#[derive(Clone, Copy, Debug)]
pub struct Number(pub f64);

impl SerJson for Number {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        let text = float(self.0);
        if self.0.is_finite() { state.out.push_str(&text) } else { text.ser_json(depth, state) }
    }
}

impl SerJson for WrittenMove {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        match self {
            WrittenMove::Name(name) => name.ser_json(depth, state),
            WrittenMove::Cell { row, column } => [*row, *column].ser_json(depth, state),
        }
    }
}

impl Report {
    /// A fault counts as a wrong answer, so that a script which reads only `wrong` or `first` passes no crash.
    pub fn of(report: &super::Report) -> Report {
        let faults = usize::from(report.fault.is_some());
        let first = (report.mistake.as_ref().map(First::of_mistake))
            .or_else(|| report.wrong_log.as_ref().and_then(First::of_log))
            .or_else(|| report.fault.as_ref().map(|fault| First::of_fault(fault, &report.start)));
        let log = |log: &WrongLog| Log {
            position: log.position.notation.clone(),
            link: log.link.clone(),
            first: log.report.first.clone(),
        };
        Report {
            checked: report.answered + faults,
            wrong: report.wrong + faults,
            first,
            fault: report.fault.as_ref().map(Fault::of),
            log: report.wrong_log.as_ref().map(log),
            sampled: report.is_sampled,
            slow_wins: report.slow_wins,
            text: report.to_string(),
        }
    }
}

impl First {
    fn of_mistake(mistake: &Mistake) -> First {
        First {
            position: mistake.position.notation.clone(),
            got: Some(Got::of(&mistake.got)),
            want: Some(Want::of(&mistake.wanted)),
            hint: mistake.hint.text.clone(),
            guess: mistake.hint.is_guess,
            why: mistake.why.clone(),
            link: mistake.position.link.clone(),
        }
    }

    fn of_log(log: &WrongLog) -> Option<First> {
        let step = log.report.first.as_ref()?;
        Some(First {
            position: log.position.notation.clone(),
            got: None,
            want: None,
            hint: step.hint.clone(),
            guess: true,
            why: step.text.clone(),
            link: log.link.clone().or_else(|| log.position.link.clone()),
        })
    }

    fn of_fault(fault: &FaultReport, start: &ShownPosition) -> First {
        let position = fault.position.as_deref().unwrap_or(start);
        First {
            position: position.notation.clone(),
            got: None,
            want: None,
            hint: fault.message.clone(),
            guess: false,
            why: fault.message.clone(),
            link: position.link.clone(),
        }
    }
}

impl Got {
    fn of(answer: &Answer) -> Got {
        let mv = match &answer.mv {
            Some(WrittenMove::Name(name)) => Some(WrittenMove::Name(without_codes(name))),
            other => other.clone(),
        };
        Got { mv, value: answer.value.map(Number) }
    }
}

impl Want {
    fn of(wanted: &Wanted) -> Want {
        match wanted {
            Wanted::Answer { moves, value } => Want {
                mv: moves.first().cloned(),
                value: Some(Number(*value)),
                moves: moves.clone(),
                ..Want::default()
            },
            Wanted::Above(limit) => Want { above: Some(Number(*limit)), ..Want::default() },
            Wanted::Below(limit) => Want { below: Some(Number(*limit)), ..Want::default() },
            Wanted::Evaluation => Want::default(),
        }
    }
}

impl Fault {
    pub fn of(fault: &FaultReport) -> Fault {
        Fault {
            kind: fault.kind.name().to_owned(),
            message: fault.message.clone(),
            stderr: fault.error_lines.join("\n"),
            position: fault.position.as_ref().map(|position| position.notation.clone()),
            link: fault.position.as_ref().and_then(|position| position.link.clone()),
        }
    }
}

//! The report for people.

use std::fmt;

use plytree_core::words::{counted, grouped, join_with};

use super::Report;
use crate::check::answer::WrittenMove;
use crate::check::mistake::{Mistake, Wanted};
use plytree_core::words::float;

const MOST_NAMED: usize = 9;

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{}: {}.", self.title, summary(self))?;
        if let Some(mistake) = &self.mistake {
            write_mistake(mistake, formatter)?;
            if self.has_own_moves && mistake.got.mv.is_some() {
                writeln!(formatter, "\nThese moves are written as plytree has them, and not as the program does.")?;
            }
        }
        if let Some(log) = &self.wrong_log {
            write!(formatter, "\n{log}")?;
        }
        if let Some(fault) = &self.fault {
            write!(formatter, "\n{fault}")?;
        }
        if self.is_all_right() && !self.has_moves {
            writeln!(formatter, "It gave no \"move\", so only its values were checked.")?;
        }
        if self.is_all_right() && self.only_plays {
            writeln!(formatter, "It gave no \"value\", so it was held only to the wins and losses within that depth.")?;
        }
        if self.is_all_right() && self.logs > 0 {
            writeln!(formatter, "Its {} had no wrong step.", counted(&self.logs.to_string(), "log"))?;
        } else if self.is_all_right() && self.goal.depth().is_some_and(|depth| depth > 1) {
            writeln!(formatter, "It gave no \"log\", so its pruning was not checked.")?;
        }
        if self.is_all_right() && self.slow_wins > 0 {
            let positions = counted(&self.slow_wins.to_string(), "position");
            let lapse = if self.has_margins {
                "gives up some of the margin. --best"
            } else {
                "puts off a win that it could have sooner. --fastest"
            };
            writeln!(formatter, "In {positions} it {lapse} counts that as wrong.")?;
        }
        Ok(())
    }
}

/// Such as `200 sampled positions at depth 4`.
fn planned(report: &Report) -> String {
    let depth = report.goal.depth();
    let noun = if !report.is_sampled {
        "position"
    } else if depth.is_some() {
        "sampled position"
    } else {
        "sampled ending"
    };
    let positions = counted(&report.planned.to_string(), noun);
    match depth {
        Some(depth) => format!("{positions} at depth {depth}"),
        None => positions,
    }
}

fn summary(report: &Report) -> String {
    let planned = planned(report);
    let unfitness = match report.mistake.as_ref().map(|mistake| &mistake.wanted) {
        Some(Wanted::Above(_) | Wanted::Below(_)) => Some("it values finished games wrongly"),
        Some(Wanted::Evaluation) => Some("it searches at depth 0"),
        Some(Wanted::Answer { .. }) | None => None,
    };
    if let Some(unfitness) = unfitness {
        return format!("{unfitness}, so none of {planned} counts as right");
    }
    let answered = grouped(report.answered);
    let wrong = grouped(report.wrong);
    match (&report.fault, report.wrong) {
        (None, 0) => format!("no wrong answer in {planned}"),
        (None, _) => format!("wrong in {wrong} of {planned}"),
        (Some(_), 0) => format!("the check stopped after {answered} of {planned}"),
        (Some(_), _) => format!("the check stopped after {answered} of {planned}, with {wrong} wrong"),
    }
}

fn write_mistake(mistake: &Mistake, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    let heading = match mistake.wanted {
        Wanted::Answer { .. } => "The smallest that goes wrong",
        Wanted::Above(_) | Wanted::Below(_) => "One of them",
        Wanted::Evaluation => "One position that shows it",
    };
    writeln!(formatter, "\n{heading}:\n\n{}", mistake.position)?;
    writeln!(formatter, "Its answer:    {}", given(mistake))?;
    writeln!(formatter, "Right answer:  {}", wanted(&mistake.wanted))?;
    writeln!(formatter, "Why:           {}", mistake.why)?;
    writeln!(formatter, "\nHint: {}", mistake.hint.text)
}

fn given(mistake: &Mistake) -> String {
    let mut parts = Vec::new();
    if let Some(written) = &mistake.got.mv {
        parts.push(match (written, &mistake.played) {
            (WrittenMove::Name(_), Some(name)) => format!("move {name}"),
            (WrittenMove::Cell { .. }, Some(name)) => format!("move {written} ({name})"),
            (_, None) => format!("move {written}"),
        });
    }
    if let Some(value) = mistake.got.value {
        parts.push(format!("value {}", float(value)));
    }
    if parts.is_empty() { "nothing".to_owned() } else { parts.join(", ") }
}

fn wanted(wanted: &Wanted) -> String {
    match wanted {
        Wanted::Answer { moves, value } => {
            let mut names = moves.clone();
            if names.len() > MOST_NAMED {
                let others = names.split_off(MOST_NAMED - 1);
                names.push(format!("{} others", others.len()));
            }
            format!("move {}, value {}", join_with(&names, "or"), float(*value))
        }
        Wanted::Above(limit) => format!("a value above {}", float(*limit)),
        Wanted::Below(limit) => format!("a value below {}", float(*limit)),
        Wanted::Evaluation => "its evaluation, and no move".to_owned(),
    }
}

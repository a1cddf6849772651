//! `plytree check`: the user's solver against ours. `docs/check.md` describes it.

mod answer;
mod breakdown;
mod candidate;
mod endings;
mod exam;
mod examinee;
mod flawed_search;
mod hint;
mod layout;
mod lookahead;
mod minimax;
mod move_order;
mod positions;
mod program;
mod protocol;
mod report;
mod sample;
mod standard;
#[cfg(test)]
mod tests;
mod unfolded;
mod variant;
mod why;
mod witnesses;

use std::io::{self, Write};

pub(super) use examinee::Examinee;
use plytree_core::Error;
use plytree_formats::{Line, Source};
use plytree_games::catalog::{Kind, Listed, Visitor};

use super::args::CheckArgs;
use super::{Failure, input};
#[cfg(feature = "python")]
pub(super) use examinee::{Fault, FaultKind};
pub(super) use program::Program;
pub(super) use protocol::ask_for_move;

pub(super) const WRONG_STATUS: u8 = 3;

pub(super) fn run(args: &CheckArgs) -> Result<(), Failure> {
    if args.command.is_empty() {
        let example = "plytree check tictactoe -- python3 solver.py";
        return Err(Failure::Usage(format!("give your program's command after --, as in: {example}")));
    }
    let mut report = Vec::new();
    let is_right = examine(args, &mut Program::start(&args.command, args.seconds)?, &mut report)?;
    let written = io::stdout().write_all(&report);
    // A closed pipe must not turn a wrong program into a right one.
    if is_right { Ok(written?) } else { Err(Failure::Program) }
}

/// Writes the report to `out`, and says whether every answer was right. `args.command` is not used.
pub(super) fn examine(args: &CheckArgs, examinee: &mut dyn Examinee, out: &mut dyn Write) -> Result<bool, Failure> {
    let source = match args.subject.game.as_deref().map(Kind::named) {
        // A game with no one start begins where its puzzles do.
        Some(Ok(kind)) if !args.subject.has_position() => {
            Source::typed(kind, (kind.info().for_puzzles)(args.subject.options()), "")
        }
        _ => input::source(&args.subject)?,
    };
    source.kind.visit(Examine { args, source: &source, examinee, out })
}

struct Examine<'a> {
    args: &'a CheckArgs,
    source: &'a Source,
    examinee: &'a mut dyn Examinee,
    out: &'a mut dyn Write,
}

impl Visitor for Examine<'_> {
    type Output = Result<bool, Failure>;

    fn visit<G: Listed>(self) -> Self::Output {
        let Examine { args, source, examinee, out } = self;
        let record = source.record::<G>().map_err(|error| input::blame(error, &args.subject))?;
        let start = Line::new(record.game().clone(), record.state().clone(), Vec::new());
        if start.game.outcome(&start.start).is_some() {
            return Err(Error::position("the game is over, so there is nothing to ask").into());
        }
        let report = exam::Exam::new(args, start.game.clone(), examinee).hold(start)?;
        if args.json {
            report.write_json(out)?
        } else {
            report.write_text(out)?
        }
        Ok(report.is_all_right())
    }
}

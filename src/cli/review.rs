//! `plytree review`.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish};
use plytree_core::search::{Solver, Value};
use plytree_core::words::plural;
use plytree_core::{Error, Player};
use plytree_formats::record::Record;
use plytree_formats::{ImportedGame, InputReport};
use plytree_games::catalog::{Listed, Visitor};
use plytree_games::describe::Described;
use plytree_tasks::reason::Kind;
use plytree_tasks::review::{Cause, Highlights, Remark, Review, ReviewRequest, spoken, tally};

use super::args::ReviewArgs;
use super::json::Origin;
use super::output::is_interrupted;
use super::timer::{BARS, clock, until_interrupted};
use super::{Failure, input, note};

const MOST_NAMED: usize = 9;
const NAME_WIDTH: usize = 10;
const WIDEST_NAME: usize = 24;

pub(super) fn run(args: &ReviewArgs, out: &mut dyn Write) -> Result<(), Failure> {
    if !args.subject.has_position() {
        return Err(Failure::Usage("give the moves of the game, or --file".to_owned()));
    }
    let source = input::source(&args.subject)?;
    source.kind.visit(ReviewCommand { args, source: &source, out })
}

struct ReviewCommand<'a> {
    args: &'a ReviewArgs,
    source: &'a ImportedGame,
    out: &'a mut dyn Write,
}

impl Visitor for ReviewCommand<'_> {
    type Output = Result<(), Failure>;

    fn visit<G: Listed>(self) -> Self::Output {
        let ReviewCommand { args, source, out } = self;
        let mut record: Record<G> = source.record().map_err(|error| input::blame(error, &args.subject))?;
        while record.redo() {}
        let line = record.line();
        let game = record.game();
        if line.moves.is_empty() && !args.json {
            return Err(Error::position("this is a position, with no moves to review").into());
        }

        let input = InputReport::of_line(&line, &source.notes);
        let mut review = Review::new(ReviewRequest { line, seconds: args.search.limits.seconds });
        run_with_progress(&mut review, &mut *game.solver(&args.search.resources()));
        if review.moves_left() > 0 {
            note(&format!("it was interrupted before it came back to move {}", review.moves_left()));
        }
        if args.json {
            Origin::of(input).write_answer(&review.result(), out)?;
        } else {
            write_remarks(game, review.remarks(), out)?;
            write_summary(game, &review, out)?;
        }
        Ok(())
    }
}

/// To its end, or until Ctrl+C.
fn run_with_progress<G: Described>(review: &mut Review<G>, solver: &mut dyn Solver<G>) {
    let bar = BARS.add(ProgressBar::new(review.moves_left() as u64).with_finish(ProgressFinish::AndClear));
    while review.moves_left() > 0 && !is_interrupted() {
        if review.judge_next(solver, &mut until_interrupted(), &clock).is_ok() {
            bar.inc(1);
        }
    }
}

fn write_remarks<G: Described>(game: &G, remarks: &[Remark<G>], out: &mut dyn Write) -> io::Result<()> {
    let names: Vec<String> = (1..).zip(remarks).map(|(number, remark)| name(game, number, remark)).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0).clamp(NAME_WIDTH, WIDEST_NAME);
    for (name, remark) in names.iter().zip(remarks) {
        write_remark(game, &format!("{name:<width$}"), remark, out)?;
    }
    let judgements = || remarks.iter().map(|remark| remark.judgement);
    let turning_points = judgements().filter(|judgement| judgement.is_turning_point()).count();
    let suspects = judgements().filter(|judgement| judgement.is_marked() && !judgement.is_turning_point()).count();
    writeln!(out, "\n{} proven, marked with !", plural(turning_points, "turning point"))?;
    if suspects > 0 {
        writeln!(out, "{} may have changed the result, marked with ?", plural(suspects, "move"))?;
    }
    let costly = judgements().filter(|judgement| judgement.is_costly()).count();
    if costly > 0 {
        writeln!(out, "{} gave up some of the margin, marked with -", plural(costly, "other move"))?;
    }
    Ok(())
}

fn write_summary<G: Described>(game: &G, review: &Review<G>, out: &mut dyn Write) -> io::Result<()> {
    let findings = review.findings();
    for side in Player::BOTH {
        writeln!(out, "{}", tally(game.players()[side.index()], side, &findings))?;
    }
    let Highlights { key_move, first_explained, .. } = Highlights::of(&findings);
    let Some(key_move) = key_move.filter(|&index| findings[index].judgement.is_mistake()) else { return Ok(()) };
    let explained = |index: usize| {
        let remark = &review.remarks()[index];
        let explanation = remark.reason.as_ref().map_or(&remark.why.sentence, |reason| &reason.text);
        format!("{}. {explanation}", name(game, index + 1, remark))
    };
    writeln!(out, "The key move is {}", explained(key_move))?;
    first_explained.map_or(Ok(()), |index| writeln!(out, "A short reason first shows after {}", explained(index)))
}

fn name<G: Described>(game: &G, number: usize, remark: &Remark<G>) -> String {
    format!("{number}. {} {}", game.players()[game.to_move(&remark.state).index()], game.write_move(remark.mv))
}

fn write_remark<G: Described>(game: &G, name: &str, remark: &Remark<G>, out: &mut dyn Write) -> io::Result<()> {
    let judgement = remark.judgement;
    let mover = game.players()[game.to_move(&remark.state).index()];
    let mark = if judgement.is_turning_point() {
        '!'
    } else if judgement.is_marked() {
        '?'
    } else if judgement.is_costly() {
        '-'
    } else {
        ' '
    };
    write!(out, "{mark} {name} {}.", judgement.words())?;

    // The judgement has said so already.
    let is_unproven = remark.why.cause == Cause::Value && judgement.after == Value::Unknown;
    if !is_unproven {
        write!(out, " {}", remark.why.sentence)?;
    }
    if let Some(estimate) = judgement.estimate(mover) {
        write!(out, " {estimate}")?;
    }
    if !remark.better.is_empty() {
        let named = &remark.better[..remark.better.len().min(MOST_NAMED)];
        write!(out, " {} for {mover}: {}.", judgement.advice(), spoken(game, &remark.state, named, "or"))?;
    }
    writeln!(out)?;

    if let Some(reason) = &remark.reason
        && judgement.is_marked()
        && !matches!(reason.kind, Kind::Line | Kind::Theory | Kind::Prize)
    {
        writeln!(out, "{:indent$}{}", "", reason.text, indent = name.chars().count() + 3)?;
    }
    Ok(())
}

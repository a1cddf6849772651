//! `plytree check --each` and `plytree tournament`: runs them, and prints what came of them.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish};
use nanoserde::SerJson;
use plytree_core::search::Unlimited;
use plytree_core::words::{grouped, plural};
use plytree_core::{Error, Spelling};
use plytree_formats::link::site_address;
use plytree_teach::check::{CheckRequest, Terms};
use plytree_teach::course::{Course, Exam, Marking, ProgramMark, Progress};
use plytree_teach::tournament::{Standing, Tournament};

use super::args::{CheckArgs, TournamentArgs};
use super::timer::BARS;
use super::{Failure, check, input, note, process};

/// A signal's handler ends the whole of plytree, so the work needs no budget.
fn with_progress<T>(work: impl FnOnce(&mut dyn FnMut(Progress)) -> Result<T, Error>) -> Result<T, Error> {
    process::end_children_on_signal();
    let bar = BARS.add(ProgressBar::new(0).with_finish(ProgressFinish::AndClear));
    work(&mut |progress| match progress {
        Progress::Note(sentence) => bar.suspend(|| note(&sentence)),
        Progress::Done { count, of } => {
            bar.set_length(of as u64);
            bar.set_position(count as u64);
        }
    })
}

pub(super) fn mark(args: &CheckArgs, course: Course, exam: Exam) -> Result<(), Failure> {
    let gradebook = args.gradebook.file();
    let marking = Marking { course, exam, time_limit: args.seconds, gradebook, spelling: Spelling::Flag };
    let result = with_progress(|show| marking.run(&mut Unlimited, show))?;
    let mut out = io::stdout().lock();
    if args.json {
        return Ok(writeln!(out, "{}", result.serialize_json())?);
    }
    // The name comes last, since letters differ in width.
    for ProgramMark { name, passed, checked, wrong, fault, .. } in &result.marks {
        let verdict = match fault {
            _ if *passed => "passed".to_owned(),
            Some(fault) => fault.replace('_', " "),
            None => format!("{} of {} wrong", grouped(wrong), grouped(checked)),
        };
        writeln!(out, "{verdict:<22} {name}")?;
    }
    let passed = result.marks.iter().filter(|mark| mark.passed).count();
    let all = plural(result.marks.len(), "program");
    Ok(writeln!(out, "\n{passed} of {all} passed. Wrote marks.csv and reports/ in {}.", marking.course.out.display())?)
}

pub(super) fn hold_tournament(args: &TournamentArgs) -> Result<(), Failure> {
    let source = check::source(&args.subject)?;
    let CheckRequest { game, start, terms } =
        CheckRequest::new(&source, Terms { encoding: args.board.encoding(), ..Terms::USUAL })
            .map_err(|error| input::blame(error, &args.subject))?;
    let tournament = Tournament {
        course: args.course.course(&args.command).expect("clap requires its flags"),
        game,
        start,
        encoding: terms.encoding,
        depth: args.depth,
        move_time: args.seconds,
        levels: args.with.clone(),
        rounds: args.rounds,
        games: args.games,
        seed: args.seed,
        site: args.site.as_deref().map(site_address).transpose()?.unwrap_or_default(),
        title: args.title.clone(),
    };
    let result = with_progress(|show| tournament.run(&mut Unlimited, show))?;
    let mut out = io::stdout().lock();
    if args.json {
        return Ok(writeln!(out, "{}", result.serialize_json())?);
    }
    writeln!(out, "rank  score   Elo        forfeits  plays like  name")?;
    for Standing { rank, name, forfeits, score, elo, error, plays_like, .. } in &result.standings {
        let level = plays_like.as_deref().unwrap_or_default();
        writeln!(out, "{rank:>4}  {:>4.0}%  {elo:>4} ± {error:<3}  {forfeits:>8}  {level:<10}  {name}", 100.0 * score)?;
    }
    let games = plural(grouped(result.games), "game");
    Ok(writeln!(
        out,
        "\n{games}. Wrote index.html, standings.csv and games.csv in {}.",
        tournament.course.out.display()
    )?)
}

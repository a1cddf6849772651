//! Answers a stream of positions, a line for a line.

use std::io::{self, Write};
use std::sync::Arc;

use nanoserde::SerJson;
use plytree_core::search::Resources;
use plytree_core::{Error, Options};
use plytree_formats::read_game;
use plytree_games::catalog::Kind;
use plytree_tasks::solvers::SolverCache;

use super::Failure;
use super::args::{SolveArgs, Subject};
use super::input::{self, BatchLine};
use super::output::Stream;
use super::reply::{Question, Reply};
use super::score::Scorer;
use super::workers::in_order;

/// The answer to a line that is no position.
#[derive(SerJson)]
struct BadLine {
    error: String,
}

/// Writes the error of a bad line in its place. Returns whether the line was good.
fn conclude(asked: Result<io::Result<()>, Error>, reply: &mut Reply) -> io::Result<bool> {
    match asked {
        Ok(written) => written.map(|()| true),
        Err(error) => reply.send(&BadLine { error: error.to_string() }).map(|()| false),
    }
}

/// One line after the other, each written as it is worked out.
pub(super) fn answer(question: &impl Question, subject: &Subject, resources: Resources) -> Result<(), Failure> {
    let (kind, options) = (input::kind(subject)?, subject.options());
    let mut solvers = SolverCache::new(resources);
    let mut out = Stream::new();
    let mut all_good = true;
    for item in input::batch(subject, false)? {
        let (line, text) = item?;
        let mut reply = Reply { out: &mut out, line, solvers: &mut solvers };
        let asked =
            text.and_then(|text| read_game(&text, &options, kind)).and_then(|source| reply.ask(question, &source));
        all_good &= conclude(asked, &mut reply)?;
        out.flush()?;
    }
    if all_good { Ok(()) } else { Err(Failure::SomeLines) }
}

/// What every thread of a batch needs.
struct Shared {
    args: SolveArgs,
    options: Options,
    scorer: Option<Scorer>,
}

/// Connect Four's lines are shared out among the threads, each with its part of the memory.
pub(super) fn solve(args: SolveArgs) -> Result<(), Failure> {
    let (kind, resources) = (input::kind(&args.subject)?, args.search.resources());
    if args.format.is_some() && kind.is_some_and(|kind| kind != Kind::ConnectFour) {
        return Err(Failure::Usage("--format score is for connect4 only".to_owned()));
    }
    if args.format.is_none() && kind != Some(Kind::ConnectFour) {
        return answer(&args, &args.subject, resources);
    }
    let options = args.subject.options();
    let scorer = args.format.map(|_| Scorer::new(options.clone())).transpose()?;
    let (lines, threads) = (input::batch(&args.subject, scorer.is_some())?, resources.threads());
    let part = resources.clone().with_memory(resources.memory() / threads).with_threads(1);
    let shared = Arc::new(Shared { args, options, scorer });
    let worker = move || {
        let (shared, mut solvers) = (Arc::clone(&shared), SolverCache::new(part.clone()));
        move |item: Result<BatchLine, Error>| -> Result<(Vec<u8>, bool), Failure> {
            let (line, text) = item?;
            let mut out = Vec::with_capacity(64);
            let mut reply = Reply { out: &mut out, line, solvers: &mut solvers };
            let asked = text.and_then(|text| match &shared.scorer {
                Some(scorer) => scorer.answer(&shared.args, &text, &mut reply),
                None => read_game(&text, &shared.options, kind).and_then(|source| reply.ask(&shared.args, &source)),
            });
            let is_good = conclude(asked, &mut reply)?;
            Ok((out, is_good))
        }
    };
    let (mut out, mut all_good) = (Stream::new(), true);
    in_order(lines, threads, worker, |done| -> Result<(), Failure> {
        let (answer, is_good) = done?;
        all_good &= is_good;
        Ok(out.write_all(&answer).and_then(|()| out.flush())?)
    })?;
    if all_good { Ok(()) } else { Err(Failure::SomeLines) }
}

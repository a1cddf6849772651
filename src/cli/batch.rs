//! Answers a stream of positions, a line for a line.

use std::io::{self, Write};
use std::sync::Arc;

use nanoserde::SerJson;
use plytree_core::search::Resources;
use plytree_core::{Error, Options};
use plytree_games::catalog::Kind;
use plytree_tasks::solvers::SolverCache;

use super::Failure;
use super::args::{SolveArgs, Subject};
use super::backlog::Backlog;
use super::input::{self, BatchRow};
use super::json::Origin;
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
    let kind = input::kind(subject)?;
    let options = subject.options();
    let mut solvers = SolverCache::new(resources);
    let mut out = Stream::over(Backlog);
    let mut all_good = true;
    for row in input::batch_rows(subject, false)? {
        let row = row?;
        let mut reply = Reply { out: &mut out, origin: Origin { line: row.line, input: None }, solvers: &mut solvers };
        let asked = row.into_source(&options, kind).and_then(|source| reply.ask(question, &source));
        all_good &= conclude(asked, &mut reply)?;
    }
    out.flush()?;
    if all_good { Ok(()) } else { Err(Failure::SomeLines) }
}

/// Connect Four's lines are shared out among the threads, each with its part of the memory.
pub(super) fn solve(args: SolveArgs) -> Result<(), Failure> {
    let kind = input::kind(&args.subject)?;
    let resources = args.search.resources();
    let has_scores = args.format.is_some();
    if has_scores && kind.is_some_and(|kind| kind != Kind::ConnectFour) {
        return Err(Failure::Usage("--format score is for connect4 only".to_owned()));
    }
    if !has_scores && kind != Some(Kind::ConnectFour) {
        return answer(&args, &args.subject, resources);
    }

    let options = args.subject.options();
    let scorer = if has_scores { Some(Scorer::new(options.clone())?) } else { None };
    let rows = input::batch_rows(&args.subject, has_scores)?;
    let threads = resources.threads();
    let per_thread = resources.clone().with_memory(resources.memory() / threads).with_threads(1);
    let shared = Arc::new(Shared { args, options, scorer });
    let new_worker = move || {
        let shared = Arc::clone(&shared);
        let mut solvers = SolverCache::new(per_thread.clone());
        move |row: Result<BatchRow, Error>| shared.answer(row?, &mut solvers)
    };

    let mut out = Stream::over(Backlog);
    let mut all_good = true;
    in_order(rows, threads, new_worker, |answered| -> Result<(), Failure> {
        let answered = answered?;
        all_good &= answered.is_good;
        Ok(out.write_all(&answered.text)?)
    })?;
    out.flush()?;
    if all_good { Ok(()) } else { Err(Failure::SomeLines) }
}

/// What every thread of a batch needs.
struct Shared {
    args: SolveArgs,
    options: Options,
    scorer: Option<Scorer>,
}

/// The answer to a line, while it waits for its turn to be written.
struct Answered {
    text: Vec<u8>,
    is_good: bool,
}

impl Shared {
    fn answer(&self, row: BatchRow, solvers: &mut SolverCache) -> Result<Answered, Failure> {
        let mut text = Vec::with_capacity(if self.scorer.is_some() { 64 } else { 1000 });
        let mut reply = Reply { out: &mut text, origin: Origin { line: row.line, input: None }, solvers };
        let asked = match &self.scorer {
            Some(scorer) => row.text.and_then(|moves| scorer.answer(&self.args, &moves, &mut reply)),
            None => {
                let source = row.into_source(&self.options, Some(Kind::ConnectFour));
                source.and_then(|source| reply.ask(&self.args, &source))
            }
        };
        let is_good = conclude(asked, &mut reply)?;
        Ok(Answered { text, is_good })
    }
}

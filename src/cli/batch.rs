//! Answers a stream of positions, a line for a line.

use std::io::{self, Write};
use std::sync::Arc;

use super::args::{SolveArgs, Subject};
use super::input::{self, BatchLine};
use super::output::Stream;
use super::score::Scorer;
use super::workers::in_order;
use super::{Bench, Failure, Question, Reply};
use crate::Error;
use crate::catalog::{Kind, Source};
use crate::games::solvers::Means;

/// Writes the error of a bad line in its place. Returns whether the line was good.
fn conclude(asked: Result<io::Result<()>, Error>, reply: &mut Reply) -> io::Result<bool> {
    match asked {
        Ok(written) => written.map(|()| true),
        Err(error) => reply.send(&reply.object().with("error", &error.to_string())).map(|()| false),
    }
}

/// One line after the other, each written as it is worked out.
pub(super) fn answer(question: &impl Question, subject: &Subject, means: Means) -> Result<(), Failure> {
    let (kind, options) = (input::kind(subject)?, subject.options());
    let (mut out, mut bench, mut all_good) = (Stream::new(), Bench::new(means), true);
    for item in input::batch(subject)? {
        let (line, text) = item?;
        let mut reply = Reply { out: &mut out, line, bench: &mut bench };
        let asked = Source::read(&text, kind, &options).and_then(|source| reply.ask(question, &source));
        all_good &= conclude(asked, &mut reply)?;
        out.flush()?;
    }
    if all_good { Ok(()) } else { Err(Failure::SomeLines) }
}

/// Connect Four's lines are shared out among the threads, each with its part of the memory.
pub(super) fn solve(args: SolveArgs) -> Result<(), Failure> {
    let (kind, options, means) = (input::kind(&args.subject)?, args.subject.options(), args.search.means());
    if args.format.is_some() && kind.is_some_and(|kind| kind != Kind::ConnectFour) {
        return Err(Failure::Usage("--format score is for connect4 only".to_owned()));
    }
    if args.format.is_none() && kind != Some(Kind::ConnectFour) {
        return answer(&args, &args.subject, means);
    }
    let scorer = args.format.map(|_| Scorer::new(options.clone())).transpose()?;
    let (lines, threads) = (input::batch(&args.subject)?, means.threads);
    let shared = Arc::new((args, scorer, options, Means { bytes: means.bytes / threads, threads: 1, ..means }));
    let worker = move || {
        let (shared, mut bench) = (Arc::clone(&shared), Bench::new(shared.3.clone()));
        move |item: Result<BatchLine, Error>| -> Result<(Vec<u8>, bool), Failure> {
            let ((args, scorer, options, _), (line, text), mut out) = (&*shared, item?, Vec::with_capacity(64));
            let mut reply = Reply { out: &mut out, line, bench: &mut bench };
            let asked = match scorer {
                Some(scorer) => scorer.answer(args, &text, &mut reply),
                None => Source::read(&text, kind, options).and_then(|source| reply.ask(args, &source)),
            };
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

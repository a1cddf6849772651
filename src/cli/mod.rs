//! The command line. `docs/cli.md` is its contract.

mod args;
mod book;
mod count;
mod input;
mod solve;
mod timer;
mod tree;
mod workers;

use std::any::Any;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;
use nanoserde::SerJson;

use crate::catalog::{Opening, Source, Visitor};
use crate::json::Object;
use crate::search::{Negamax, Solver, Value, Verdict};
use crate::{Error, ErrorKind, Notation};
use args::{Cli, Command, Limits, PlayArgs, Subject};

enum Failure {
    Input(Error),
    Usage(String),
    Output(io::Error),
    /// Each cause has been printed in its place.
    SomeLines,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        if error.kind() == ErrorKind::Rules { Failure::Usage(error.to_string()) } else { Failure::Input(error) }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

pub fn run() -> ExitCode {
    let result = match Cli::parse_from(args::arguments()).command {
        None => open_window(None, None),
        Some(Command::Play(args)) => play(&args),
Some(Command::Book(command)) => book::run(&command),
        Some(Command::Solve(args)) => answer(&args, &args.subject, args.output.batch),
        Some(Command::Count(args)) => answer(&args, &args.subject, args.output.batch),
        Some(Command::Tree(args)) => answer(&args, &args.subject, args.output.batch),
    };
    let (message, status) = match result {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::SomeLines) => return ExitCode::FAILURE,
        Err(Failure::Output(error)) => (format!("cannot write the answer: {}", crate::words::cause(&error)), 1),
        Err(Failure::Input(error)) => (error.to_string(), 1),
        Err(Failure::Usage(message)) => (message, 2),
    };
    note(&message);
    ExitCode::from(status)
}

/// Says something on standard error, which may itself be closed.
fn note(message: &str) {
    _ = writeln!(io::stderr(), "plytree: {message}");
}

fn play(args: &PlayArgs) -> Result<(), Failure> {
    let mut opening = input::opening(&args.subject)?;
    opening.seats = [args.first, args.second];
    open_window(Some(&opening), args.seed)
}

#[cfg(feature = "window")]
fn open_window(opening: Option<&Opening>, seed: Option<u64>) -> Result<(), Failure> {
    Ok(crate::platform::desktop::run(opening, seed)?)
}

#[cfg(not(feature = "window"))]
fn open_window(_opening: Option<&Opening>, _seed: Option<u64>) -> Result<(), Failure> {
    Err(Failure::Usage("this plytree was built without its window".to_owned()))
}

/// Where one answer goes.
struct Reply<'a> {
    out: &'a mut dyn Write,
    /// The line of a batch's file that it answers.
    line: Option<usize>,
    /// The last position's solver, whose table serves the next one if the rules are the same.
    solver: &'a mut Option<Box<dyn Any>>,
}

impl Reply<'_> {
    /// The start of a JSON answer.
    fn object(&self) -> Object {
        Object::default().with_some("line", self.line)
    }

    fn send(&mut self, object: &Object) -> io::Result<()> {
        writeln!(self.out, "{}", object.serialize_json())
    }

    /// Runs `work` with a solver for `game`.
    fn with_solver<G: Notation + 'static, T>(
        &mut self,
        game: &G,
        limits: &Limits,
        work: impl FnOnce(&mut Self, &mut Negamax<G>) -> T,
    ) -> T {
        let kept = self
            .solver
            .take()
            .and_then(|solver| solver.downcast::<Negamax<G>>().ok())
            .filter(|solver| solver.game() == game);
        let mut solver = kept.unwrap_or_else(|| Box::new(Negamax::new(game.clone()).with_memory(limits.bytes())));
        let result = work(self, &mut solver);
        *self.solver = Some(solver);
        result
    }
}

/// A command that has an answer for any position.
trait Question {
    fn answer<G: Notation + 'static>(&self, game: &G, state: &G::State, reply: &mut Reply) -> io::Result<()>;
}

struct Ask<'a, Q>(&'a Q, &'a Source, Reply<'a>);

impl<Q: Question> Visitor for Ask<'_, Q> {
    type Output = Result<io::Result<()>, Error>;

    fn visit<G: crate::boards::Board>(self) -> Self::Output {
        let Ask(question, source, mut reply) = self;
        let record = source.record::<G>()?;
        Ok(question.answer(record.game(), record.state(), &mut reply))
    }
}

fn answer(question: &impl Question, subject: &Subject, is_batch: bool) -> Result<(), Failure> {
    let (mut out, mut solver) = (BufWriter::new(io::stdout().lock()), None);
    if !is_batch {
        let source = input::source(subject)?;
        let asked = source.kind.visit(Ask(question, &source, Reply { out: &mut out, line: None, solver: &mut solver }));
        asked.map_err(|error| match subject.has_position() {
            true => input::blame(error, subject).into(),
            false => Failure::Usage(error.to_string()),
        })??;
        return Ok(out.flush()?);
    }
    let mut result = Ok(());
    for item in input::batch(subject)? {
        let (line, source) = item?;
        match source.and_then(|source| {
            source.kind.visit(Ask(question, &source, Reply { out: &mut out, line, solver: &mut solver }))
        }) {
            Ok(written) => written?,
            Err(error) => {
                let mut reply = Reply { out: &mut out, line, solver: &mut solver };
                reply.send(&reply.object().with("error", &error.to_string()))?;
                result = Err(Failure::SomeLines);
            }
        }
        out.flush()?;
    }
    result
}

/// Adds `result`, `plies` and, where only a limit is proven, `within`.
fn with_value(object: Object, value: Value, has_distance: bool) -> Object {
    let result = match value.verdict() {
        Some(Verdict::Win) => "win",
        Some(Verdict::Draw) => "draw",
        Some(Verdict::Loss) => "loss",
        None => "unknown",
    };
    object
        .with("result", result)
        .with("plies", &value.plies().filter(|_| has_distance))
        .with_some("within", value.within().filter(|_| has_distance))
}

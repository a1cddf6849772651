//! The command line. `docs/cli.md` is its contract.

mod args;
mod batch;
mod book;
mod check;
mod class;
mod convert;
mod count;
mod duel;
mod gomoku;
mod graph;
mod input;
mod manual;
mod outline;
mod output;
mod picture;
mod process;
mod puzzles;
#[cfg(feature = "python")]
pub mod python;
mod review;
mod score;
mod solve;
mod timer;
mod trace;
mod trace_json;
mod tree;
mod workers;

use std::any::Any;
use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use args::{Cli, Command, PlayArgs, Subject};
use clap::Parser;
pub use gomoku::Brain;
use nanoserde::SerJson;
use plytree_core::search::{Resources, Solvable, Solver, Value, Verdict};
use plytree_core::words::is_code;
use plytree_core::{Error, ErrorKind, Setup};
use plytree_formats::Source;
use plytree_formats::json::Object;
use plytree_games::catalog::{Listed, Visitor};

use crate::scenes::Opening;

enum Failure {
    Input(Error),
    Usage(String),
    Output(io::Error),
    /// Each cause has been printed in its place.
    SomeLines,
    /// The user's program was wrong or broke down, and the report has been printed.
    Program,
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
    ExitCode::from(run_with(std::env::args_os().collect()))
}

/// Takes the program's name and arguments, and gives the exit status.
fn run_with(arguments: Vec<OsString>) -> u8 {
    let command = match Cli::try_parse_from(args::prepared(arguments.clone())) {
        Ok(cli) => cli.command,
        Err(error) if arguments.iter().any(|argument| argument.to_string_lossy().contains(is_code)) => {
            error.to_string().lines().for_each(|line| _ = writeln!(io::stderr(), "{}", without_codes(line)));
            return error.exit_code() as u8;
        }
        Err(error) => error.exit(),
    };
    if let Some(
        Command::Solve(_)
        | Command::Count(_)
        | Command::Tree(_)
        | Command::Review(_)
        | Command::Puzzles(_)
        | Command::Trace(_),
    ) = command
    {
        output::catch_interrupt();
    }
    let result = match command {
        Some(Command::Completions { shell }) => manual::completions(shell).map_err(Failure::from),
        Some(Command::Man) => manual::man().map_err(Failure::from),
        None => open_window(None, None),
        Some(Command::Play(args)) => play(&args),
        Some(Command::Puzzles(args)) => puzzles::run(&args),
        Some(Command::Class(command)) => class::run(&command),
        Some(Command::Gomocup(args)) => gomoku::gomocup::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Match(args)) => duel::run(&args),
        Some(Command::Network(command)) => gomoku::network::run(&command),
        Some(Command::Weights(args)) => gomoku::weights::run(&args),
        Some(Command::Book(command)) => book::run(&command),
        Some(Command::Solve(args)) if args.output.batch || args.format.is_some() => batch::solve(args),
        Some(Command::Count(args)) if args.output.batch => batch::answer(&args, &args.subject, Resources::default()),
        Some(Command::Tree(args)) if args.output.batch && args.picture().is_none() => {
            batch::answer(&args, &args.subject, args.resources())
        }
        Some(long @ (Command::Tree(_) | Command::Trace(_))) => print(&long, &mut output::Stream::new()),
        // An interrupted search still writes all that it has.
        Some(short) => print(&short, &mut BufWriter::new(io::stdout().lock())),
    };
    let (message, status) = match result {
        _ if output::is_interrupted() => return output::INTERRUPTED_STATUS,
        Ok(()) => return 0,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return 0,
        Err(Failure::SomeLines) => return 1,
        Err(Failure::Program) => return check::WRONG_STATUS,
        Err(Failure::Output(error)) => (format!("cannot write the answer: {}", plytree_core::words::cause(&error)), 1),
        Err(Failure::Input(error)) => (error.to_string(), 1),
        Err(Failure::Usage(message)) => (message, 2),
    };
    note(&message);
    status
}

/// The commands that answer one question, and so may be functions too.
fn print(command: &Command, out: &mut dyn Write) -> Result<(), Failure> {
    match command {
        Command::Solve(args) => answer(args, &args.subject, args.search.resources(), out),
        Command::Count(args) => answer(args, &args.subject, Resources::default(), out),
        Command::Tree(args) if args.picture().is_some() => picture::of_tree(args, out),
        Command::Tree(args) => answer(args, &args.subject, args.resources(), out),
        Command::Review(args) => review::run(args, out),
        Command::Trace(args) => trace::run(args, out),
        Command::Convert(args) => convert::run(args, out),
        _ => Err(Failure::Usage("this command has no one answer to print".to_owned())),
    }?;
    Ok(out.flush()?)
}

/// Says something on standard error, which may itself be closed.
fn note(message: &str) {
    #[cfg(feature = "python")]
    if python::call::is_under_way() {
        return python::call::keep_note(message);
    }
    _ = writeln!(io::stderr(), "plytree: {}", without_codes(message));
}

/// An argument, such as a file's name, may have codes that a terminal obeys.
fn without_codes(text: &str) -> String {
    text.replace(is_code, "?")
}

fn play(args: &PlayArgs) -> Result<(), Failure> {
    let mut opening = input::opening(&args.subject)?;
    opening.seats = [args.first, args.second];
    open_window(Some(opening), args.seed)
}

fn open_window(opening: Option<Opening>, seed: Option<u64>) -> Result<(), Failure> {
    Ok(crate::platform::desktop::run(opening, seed)?)
}

/// Where one answer goes.
struct Reply<'a> {
    out: &'a mut dyn Write,
    /// The line of a batch's file that it answers.
    line: Option<usize>,
    solvers: &'a mut SolverCache,
}

/// What one thread searches with.
struct SolverCache {
    resources: Resources,
    /// The last position's solver, whose table serves the next one if the rules are the same.
    last: Option<Box<dyn Any>>,
}

impl SolverCache {
    fn new(resources: Resources) -> SolverCache {
        SolverCache { resources, last: None }
    }

    fn solver_for<G: Solvable + PartialEq>(&mut self, game: &G) -> &mut dyn Solver<G> {
        // The old table goes before the new one is made.
        self.last.take_if(|last| last.downcast_ref::<Box<dyn Solver<G>>>().is_none_or(|solver| solver.game() != game));
        let last = self.last.get_or_insert_with(|| Box::new(game.solver(&self.resources)));
        &mut **last.downcast_mut::<Box<dyn Solver<G>>>().expect("any other has been dropped")
    }
}

impl Reply<'_> {
    /// The start of a JSON answer.
    fn object(&self) -> Object {
        Object::default().with_some("line", self.line)
    }

    fn send(&mut self, object: &Object) -> io::Result<()> {
        writeln!(self.out, "{}", object.serialize_json())
    }

    /// The outer error is the position's, and the inner one is the output's.
    fn ask(&mut self, question: &impl Question, source: &Source) -> Result<io::Result<()>, Error> {
        source.kind.visit(Ask { question, source, reply: self })
    }
}

/// A command that has an answer for any position.
trait Question {
    fn answer<G: Solvable + Setup>(&self, game: &G, state: &G::State, reply: &mut Reply) -> io::Result<()>;
}

struct Ask<'a, 'b, Q> {
    question: &'a Q,
    source: &'a Source,
    reply: &'a mut Reply<'b>,
}

impl<Q: Question> Visitor for Ask<'_, '_, Q> {
    type Output = Result<io::Result<()>, Error>;

    fn visit<G: Listed>(self) -> Self::Output {
        let Ask { question, source, reply } = self;
        let record = source.record::<G>()?;
        Ok(question.answer(record.game(), record.state(), reply))
    }
}

fn answer(
    question: &impl Question,
    subject: &Subject,
    resources: Resources,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let source = input::source(subject)?;
    let asked = Reply { out, line: None, solvers: &mut SolverCache::new(resources) }.ask(question, &source);
    asked.map_err(|error| match subject.has_position() {
        true => input::blame(error, subject).into(),
        false => Failure::Usage(error.to_string()),
    })??;
    Ok(())
}

fn result_name(value: Value) -> &'static str {
    match value.verdict() {
        Some(Verdict::Win) => "win",
        Some(Verdict::Draw) => "draw",
        Some(Verdict::Loss) => "loss",
        None => "unknown",
    }
}

/// Adds `result`, `plies` and, where only a limit is proven, `within`.
fn with_value(object: Object, value: Value, has_distance: bool) -> Object {
    object
        .with("result", result_name(value))
        .with("plies", &value.plies().filter(|_| has_distance))
        .with_some("within", value.within().filter(|_| has_distance))
}

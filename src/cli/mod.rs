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
mod output;
mod picture;
mod process;
mod puzzles;
#[cfg(feature = "python")]
pub mod python;
mod reply;
mod review;
mod score;
mod solve;
mod timer;
mod trace;
mod tree;
mod workers;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use args::{Cli, Command, PlayArgs};
use clap::Parser;
pub use gomoku::Brain;
use plytree_core::search::{Resources, Value};
use plytree_core::words::is_code;
use plytree_core::{Error, ErrorKind};
#[cfg(feature = "python")]
use plytree_tasks::solvers::SolverCache;
use plytree_tasks::value::GameResult;
use reply::answer;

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

fn result_name(value: Value) -> &'static str {
    GameResult::of(value).name()
}

//! The command line. `docs/cli.md` is its contract.

mod args;
mod backlog;
mod batch;
mod book;
mod check;
mod class;
mod convert;
mod count;
mod course;
mod duel;
mod failure;
mod gomoku;
mod graph;
mod input;
mod json;
mod manual;
mod output;
mod picture;
mod process;
mod puzzles;
mod reply;
mod review;
mod score;
mod solve;
mod timer;
mod trace;
mod train;
mod tree;
mod workers;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use args::{Cli, Command, PlayArgs};
use failure::Failure;
pub use gomoku::Brain;
use output::{print_stream, print_whole};
use plytree_core::words::{is_code, without_codes};

use plytree_teach::options::ALGORITHM;

use crate::scenes::Openable;

pub fn run() -> ExitCode {
    ExitCode::from(run_with(std::env::args_os().collect()))
}

/// Takes the program's name and arguments, and gives the exit status.
pub fn run_with(arguments: Vec<OsString>) -> u8 {
    let has_codes = arguments.iter().any(|argument| argument.to_string_lossy().contains(is_code));
    let result = match Cli::read(arguments) {
        Ok(Cli { command: Some(command) }) => carry_out(command),
        Ok(Cli { command: None }) => open_window(None, None),
        // The message quotes the arguments.
        Err(error) if has_codes => {
            for line in error.to_string().lines() {
                _ = writeln!(io::stderr(), "{}", without_codes(line));
            }
            return error.exit_code() as u8;
        }
        Err(error) => error.exit(),
    };
    if output::is_interrupted() {
        return output::INTERRUPTED_STATUS;
    }
    match result {
        Ok(()) => 0,
        Err(failure) => failure.report(),
    }
}

/// Whether a command has something to print after Ctrl+C.
fn answers_when_interrupted(command: &Command) -> bool {
    matches!(
        command,
        Command::Solve(_)
            | Command::Count(_)
            | Command::Tree(_)
            | Command::Review(_)
            | Command::Puzzles(_)
            | Command::Trace(_)
    )
}

fn carry_out(command: Command) -> Result<(), Failure> {
    if answers_when_interrupted(&command) {
        output::catch_interrupt();
    }
    match command {
        Command::Completions { shell } => manual::completions(shell).map_err(Failure::from),
        Command::Man => manual::man().map_err(Failure::from),
        Command::Play(args) => play(&args),
        Command::Puzzles(args) => puzzles::run(&args),
        Command::Class(command) => class::run(&command),
        Command::Gomocup(args) => gomoku::gomocup::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Tournament(args) => course::hold_tournament(&args),
        Command::Match(args) => duel::run(&args),
        Command::Network(command) => gomoku::network::run(&command),
        Command::Weights(args) => gomoku::weights::run(&args),
        Command::Train(args) => train::run(&args),
        Command::Book(command) => book::run(&command),
        Command::Solve(args) => solve::run(args),
        Command::Count(args) => count::run(&args),
        Command::Tree(args) => tree::run(&args),
        Command::Review(args) => print_whole(|out| review::run(&args, out)),
        Command::Trace(args) => print_stream(|out| trace::run(&args, out)),
        Command::Convert(args) => print_whole(|out| convert::run(&args, out)),
    }
}

/// Says something on standard error, which may itself be closed.
fn note(message: &str) {
    backlog::release();
    _ = writeln!(io::stderr(), "plytree: {}", without_codes(message));
}

fn play(args: &PlayArgs) -> Result<(), Failure> {
    if let Some(path) = &args.log {
        let given = args.algorithm.iter().fold(args.subject.options(), |given, name| given.with(ALGORITHM.name, name));
        return open_window(Some(Openable::log(input::log(path, given)?)?), args.seed);
    }
    let mut opening = input::opening(&args.subject)?;
    opening.seats = [args.first, args.second];
    open_window(Some(opening), args.seed)
}

fn open_window(opening: Option<Openable>, seed: Option<u64>) -> Result<(), Failure> {
    Ok(crate::platform::desktop::run(opening, seed)?)
}

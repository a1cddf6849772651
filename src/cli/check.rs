//! `plytree check`: starts the user's program or reads its log, shows how far the check has come, and prints the report.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};
use nanoserde::SerJson;
use plytree_core::search::Unlimited;
use plytree_core::tree::numbers::NumberTree;
use plytree_core::{Error, Spelling};
use plytree_formats::ImportedGame;
use plytree_games::catalog::Kind;
use plytree_teach::check::{self, CheckRequest, Progress, Report, TreeCheck, json, shell_word};
use plytree_teach::course::Exam;
use plytree_teach::log::JudgedLog;

use super::args::{CheckArgs, Subject};
use super::json::Origin;
use super::timer::{BARS, spinner};
use super::{Failure, course, input, process};

pub(super) const WRONG_STATUS: u8 = 3;

pub(super) fn run(args: &CheckArgs) -> Result<(), Failure> {
    let is_of_trees = args.subject.game.as_deref().is_some_and(|game| game.eq_ignore_ascii_case(NumberTree::NAME));
    if (is_of_trees || args.log.is_some()) && args.has_flags_of_game() {
        let cause = if is_of_trees { "check tree makes its own trees" } else { "a log is judged by itself" };
        return Err(Failure::Usage(format!("{cause}, so leave out the position and the flags that are for a game")));
    }
    if let Some(path) = &args.log {
        return check_log(args, path);
    }
    if args.command.is_empty() {
        let example = if is_of_trees { "tree -- python3 tree.py" } else { "tictactoe -- python3 solver.py" };
        return Err(Failure::Usage(format!("give your program's command after --, as in: plytree check {example}")));
    }
    if let Some((name, _)) = args.search_options().iter().next().filter(|_| !is_of_trees) {
        return Err(Failure::Usage(format!("--{name} is for check tree; in a game, --pruning checks the cuts")));
    }
    match args.course.course(&args.command) {
        Some(folder) if is_of_trees => course::mark(args, folder, Exam::Trees(Box::new(tree_check(args)?))),
        Some(folder) => course::mark(args, folder, Exam::Game(Box::new(request(args, &source(&args.subject)?)?))),
        None if is_of_trees => check_trees(args),
        None => check_game(args),
    }
}

fn tree_check(args: &CheckArgs) -> Result<TreeCheck, Error> {
    TreeCheck::new(&args.search_options(), args.terms().sampling)
}

fn request(args: &CheckArgs, source: &ImportedGame) -> Result<CheckRequest, Error> {
    CheckRequest::new(source, args.terms()).map_err(|error| input::blame(error, &args.subject))
}

/// A closed pipe must not turn a wrong program into a right one.
fn conclude(written: io::Result<()>, is_all_right: bool) -> Result<(), Failure> {
    if is_all_right { Ok(written?) } else { Err(Failure::Program) }
}

fn check_log(args: &CheckArgs, path: &Path) -> Result<(), Failure> {
    let source = input::log(path, args.search_options())?;
    let origin = Origin::of(source.report());
    let judged = JudgedLog::of(source)?;
    let mut report = judged.report();
    if judged.first().is_some() && path != "-" {
        let algorithm =
            judged.pruning.to_options().iter().map(|(name, value)| format!(" --{name} {value}")).collect::<String>();
        report.text += &format!("\nSee it: plytree play --log {}{algorithm}\n", shell_word(&path.to_string_lossy()));
    }
    let out = &mut io::stdout();
    let written = if args.json { origin.write_answer(&report, out) } else { out.write_all(report.text.as_bytes()) };
    conclude(written, judged.first().is_none())
}

fn check_trees(args: &CheckArgs) -> Result<(), Failure> {
    let check = tree_check(args)?;
    let mut program = start_program(&args.command, args.seconds)?;
    let report = check.run(&mut program, &mut Unlimited).map_err(|error| error.with_advice(Spelling::Flag))?;
    let text = if args.json { report.to_json().serialize_json() + "\n" } else { report.to_string() };
    conclude(io::stdout().write_all(text.as_bytes()), report.is_all_right())
}

fn check_game(args: &CheckArgs) -> Result<(), Failure> {
    let source = source(&args.subject)?;
    let mut report = check_program(args, &source)?;
    if let Some(path) = args.subject.file.as_ref().filter(|&path| path != "-") {
        report.name_file(&path.to_string_lossy());
    }
    let written = if args.json {
        Origin::of(source.report()?).write_answer(&json::Report::of(&report), &mut io::stdout())
    } else {
        io::stdout().write_all(report.to_string().as_bytes())
    };
    conclude(written, report.is_all_right())
}

/// `time_limit` is for each answer.
pub(super) fn start_program(command: &[OsString], time_limit: Duration) -> Result<check::Program, Failure> {
    process::end_children_on_signal();
    check::Program::start(command, time_limit).map_err(|error| Error::file(error.to_string()).into())
}

fn check_program(args: &CheckArgs, source: &ImportedGame) -> Result<Report, Failure> {
    let request = request(args, source)?;
    let mut program = start_program(&args.command, args.seconds)?;
    let mut display = ProgressDisplay::default();
    // A signal's handler ends the whole of plytree, so no budget is needed.
    let checked = request.run(&mut program, &mut Unlimited, &mut |progress| display.show(progress));
    Ok(checked.map_err(|error| error.with_advice(Spelling::Flag))?)
}

pub(super) fn source(subject: &Subject) -> Result<ImportedGame, Failure> {
    match subject.game.as_deref().map(Kind::named) {
        Some(Ok(kind)) if !subject.has_position() => Ok(check::usual_start(kind, subject.options())),
        _ => input::source(subject),
    }
}

/// A bar is cleared when it is dropped.
#[derive(Default)]
struct ProgressDisplay {
    spinner: Option<ProgressBar>,
    bar: Option<ProgressBar>,
}

impl ProgressDisplay {
    fn show(&mut self, progress: Progress) {
        match progress {
            Progress::ChoosingPositions => self.spinner = Some(spinner().with_message("choosing positions")),
            Progress::Asking { answered, planned } => {
                self.spinner = None;
                let new_bar = || BARS.add(ProgressBar::new(planned as u64).with_finish(ProgressFinish::AndClear));
                self.bar.get_or_insert_with(new_bar).set_position(answered as u64);
            }
            Progress::Explaining => self.bar = None,
        }
    }
}

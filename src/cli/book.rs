//! `plytree book`: generating Connect Four's opening book, and checking it.

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use plytree_core::search::{Score, Solver, Unlimited};
use plytree_core::words::{counted, grouped};
use plytree_core::{Error, Notation};
use plytree_games::connect4::{BitboardSolver, Book, Connect4, Discs};
use plytree_train::book::{Progress, Writer};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;

use super::args::{BookCommand, GenerateArgs, VerifyArgs};
use super::input::unreadable;
use super::output::write_file;
use super::workers::in_order;
use super::{Failure, note};

const BETWEEN_SAVES: Duration = Duration::from_secs(5);

pub(super) fn run(command: &BookCommand) -> Result<(), Failure> {
    match command {
        BookCommand::Generate(args) => generate(args),
        BookCommand::Verify(args) => verify(args),
    }
}

fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {human_pos}/{human_len} in {elapsed}, {msg}");
    ProgressBar::new(0).with_style(style.expect("the template is well formed")).with_finish(ProgressFinish::AndClear)
}

fn read(path: &Path) -> Result<Book, Error> {
    let bytes = std::fs::read(path).map_err(|error| unreadable(path, &error))?;
    Book::from_bytes(bytes).map_err(|error| error.at(path))
}

fn save(book: &Book, path: &Path) -> Result<(), Error> {
    write_file(path, book.bytes())
}

fn size(book: &Book) -> String {
    format!("{} in {} bytes", counted(&book.positions().count().to_string(), "position"), grouped(book.size()))
}

fn generate(args: &GenerateArgs) -> Result<(), Failure> {
    let first = args.beyond.as_deref().map(read).transpose()?;
    let so_far = args.path.exists().then(|| read(&args.path)).transpose()?;
    if let Some(book) = &so_far {
        // The writer drops what the first volume has, which would leave nothing of that volume itself.
        let is_within = |first: &Book| book.positions().all(|(discs, _)| first.score(&discs).is_some());
        if book.positions().next().is_some() && first.as_ref().is_some_and(is_within) {
            let cause = "the first volume has all its positions; name another file for the second";
            return Err(Error::file(cause).at(args.path.as_path()).into());
        }
        note(&format!("going on from {}", size(book)));
    }
    note("making the table and choosing the positions");
    let mut writer = Writer::new(so_far.as_ref(), first.as_ref(), args.memory.bytes());
    let bar = progress_bar();
    save(&writer.book(), &args.path)?;
    let mut saved_at = Instant::now();
    let mut saved = Ok(());
    writer.run(args.rounds, args.threads.count(), &mut |writer: &Writer, progress: Progress| {
        bar.set_length(progress.wanted as u64);
        bar.set_position(progress.done as u64);
        bar.set_message(format!("round {}, {} nodes", progress.round, grouped(progress.nodes)));
        if saved_at.elapsed() >= BETWEEN_SAVES {
            saved = save(&writer.book(), &args.path);
            saved_at = Instant::now();
            if bar.is_hidden() {
                note(&format!(
                    "solved {} of {} positions, {}",
                    grouped(progress.done),
                    grouped(progress.wanted),
                    bar.message()
                ));
            }
        }
        saved.is_ok()
    });
    bar.finish_and_clear();
    saved.and_then(|()| save(&writer.book(), &args.path))?;
    Ok(writeln!(
        io::stdout(),
        "{} has {}.",
        plytree_core::words::without_codes(&args.path.to_string_lossy()),
        size(&writer.book())
    )?)
}

fn verify(args: &VerifyArgs) -> Result<(), Failure> {
    let game = Connect4::standard();
    let book = args.path.as_deref().map_or(Ok(Book::built_in()), read)?;
    let mut entries: Vec<(Discs, Score)> = match args.sample {
        Some(count) => book.positions().sample(&mut StdRng::seed_from_u64(args.seed), count.min(book.size())),
        None => book.positions().collect(),
    };
    // Later positions come first: what the table learns from them serves the earlier ones.
    entries.sort_by_key(|(discs, _)| game.empty_cells(discs));
    let bar = progress_bar();
    let threads = args.threads.count();
    let mut wrong = 0usize;
    let checked = grouped(entries.len());
    bar.set_length(entries.len() as u64);
    bar.set_message("solved without the book");
    let bytes = args.memory.bytes() / threads;
    let worker = move || {
        let mut solver = BitboardSolver::new(game).with_memory(bytes).with_book(None);
        move |(discs, score): (Discs, Score)| (discs, score, solver.solve(&discs, &mut Unlimited))
    };
    in_order(entries.into_iter(), threads, worker, |(discs, listed, solved)| -> io::Result<()> {
        bar.inc(1);
        let solved = solved.expect("it has no limit");
        if solved != listed {
            wrong += 1;
            let listed = game.points(&discs, listed);
            let solved = game.points(&discs, solved);
            let position = game.write_position(&discs);
            bar.suspend(|| writeln!(io::stdout(), "{position} scores {solved}, but the book says {listed}"))?;
        }
        Ok(())
    })?;
    bar.finish_and_clear();

    writeln!(io::stdout(), "The book has {}. Solved again: {checked}. Wrong: {}.", size(&book), grouped(wrong))?;
    if wrong == 0 { Ok(()) } else { Err(Failure::SomeLines) }
}

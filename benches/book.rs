//! How many nodes Connect Four takes with its book, each position from an empty table.
//!
//! cargo bench --bench book -- [--games N] [--openings N] [FILE]...

mod openings;

use std::error::Error;
use std::time::Instant;

use plytree::games::connect4::{BitboardSolver, Book, Connect4, Discs};
use plytree::search::{Analysis, Level, Solver, Unlimited};
use plytree::{Game, Line, Options};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

type Outcome<T> = Result<T, Box<dyn Error>>;

const QUICK_NODES: u64 = 3_000_000;

fn scored_file(path: &str) -> Outcome<()> {
    let game = Connect4::standard();
    let text = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let mut nodes = 0;
    let mut count = 0u64;
    for (moves, expected) in text.lines().filter_map(|line| line.trim().split_once(' ')) {
        let discs = Line::<Connect4>::read(&Options::new(), moves)?.end();
        let mut solver = BitboardSolver::new(game);
        let score = solver.solve(&discs, &mut Unlimited).map_err(|stop| format!("{stop:?}"))?;
        if game.points(&discs, score).to_string() != expected {
            return Err(format!("{moves} is worth {expected}, but the answer was {score:?}").into());
        }
        nodes += solver.nodes();
        count += 1;
    }
    println!("{path}: {count} positions, every score right, {} nodes on average", nodes / count.max(1));
    Ok(())
}

/// Every unfinished position of seeded games, whose moves are random with this chance and otherwise perfect.
fn played_games(games: u32, at_random: f64) -> Outcome<()> {
    let game = Connect4::standard();
    let mut rng = StdRng::seed_from_u64(0);
    let mut costs = Vec::new();
    for _ in 0..games {
        let mut discs: Discs = game.start();
        while game.outcome(&discs).is_none() {
            let mut solver = BitboardSolver::new(game);
            let mut analysis = Analysis::new(&game, discs);
            analysis.run(&mut solver, &mut Unlimited).map_err(|stop| format!("{stop:?}"))?;
            costs.push(solver.nodes());
            let level = if rng.random_bool(at_random) { Level::Random } else { Level::Perfect };
            discs = game.play(&discs, level.choose(&game, &analysis, &mut rng).ok_or("no move")?);
        }
    }
    costs.sort_unstable();
    let count = costs.len();
    let quick = costs.partition_point(|&nodes| nodes <= QUICK_NODES);
    println!(
        "{:>3.0}% random moves: {:.2}% of {count} positions within {QUICK_NODES} nodes; mean {}, 99th percentile {}, most {}",
        100.0 * at_random,
        100.0 * quick as f64 / count as f64,
        costs.iter().sum::<u64>() / count as u64,
        costs[count * 99 / 100],
        costs[count - 1],
    );
    Ok(())
}

/// The score of each opening, and the values of all its moves, with the first volume alone and with both.
fn random_openings(count: usize) -> Outcome<()> {
    let game = Connect4::standard();
    let openings = openings::random(count);
    let first = Book::from_bytes(include_bytes!("../crates/games/assets/connect4.book").to_vec())?;
    for (name, book) in [("the first volume", first), ("both volumes", Book::built_in())] {
        let mut seconds = 0.0;
        let mut nodes = 0;
        let mut slow = 0;
        for (_, discs) in &openings {
            let new_solver = || BitboardSolver::new(game).with_book(Some(book.clone()));
            let mut solver = new_solver();
            let began = Instant::now();
            solver.solve(discs, &mut Unlimited).map_err(|stop| format!("{stop:?}"))?;
            seconds += began.elapsed().as_secs_f64();
            nodes += solver.nodes();
            let mut solver = new_solver();
            Analysis::new(&game, *discs).run(&mut solver, &mut Unlimited).map_err(|stop| format!("{stop:?}"))?;
            slow += usize::from(solver.nodes() > QUICK_NODES);
        }
        println!(
            "{name}: a score takes {:.2} ms and {} nodes; all moves take over {QUICK_NODES} in {slow} of {count} openings",
            1e3 * seconds / count as f64,
            nodes / count as u64,
        );
    }
    Ok(())
}

fn main() -> Outcome<()> {
    let mut games = 20;
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--bench" => {}
            "--games" => games = arguments.next().ok_or("--games needs a number")?.parse()?,
            "--openings" => match arguments.next().ok_or("--openings needs a number")?.parse()? {
                0 => {}
                count => random_openings(count)?,
            },
            path => scored_file(path)?,
        }
    }
    [1.0, 0.25, 0.1, 0.0].into_iter().filter(|_| games > 0).try_for_each(|at_random| played_games(games, at_random))
}

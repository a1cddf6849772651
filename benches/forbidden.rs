//! Compares Renju's forbidden points with another engine's: `cargo bench --bench forbidden -- PROGRAM [POSITIONS]`.
//!
//! The engine must know `YXBOARD` and `YXSHOWFORBID`, which Yixin added to the Gomocup protocol.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, ExitCode, Stdio};

use plytree::games::mnk::{Cell, Grid};
use plytree::games::{Gomoku, Mnk};
use plytree::{Game, Notation, Options, Player, Setup};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const SIDE: u8 = 15;

/// A legal game with X to move. X keeps to a square anywhere on the board and O seldom enters it, so that fouls are many.
fn game(rules: &Mnk, rng: &mut StdRng) -> (Vec<Cell>, Grid) {
    let side = rng.random_range(6..=11);
    let intrusion = rng.random_range(0.0..0.5);
    let [left, bottom] = [(); 2].map(|()| rng.random_range(0..=SIDE - side));
    let (inside, outside): (Vec<Cell>, Vec<Cell>) =
        rules.cells().partition(|cell| cell.column.wrapping_sub(left) < side && cell.row.wrapping_sub(bottom) < side);
    let mut moves = Vec::new();
    let mut grid = rules.start();
    let length = 2 * rng.random_range(6..=3 * usize::from(side));
    for tries in 0.. {
        let is_inside = rules.to_move(&grid) == Player::First || rng.random_bool(intrusion);
        // A square may fill up.
        let cells = if is_inside && tries < 400 { &inside } else { &outside };
        let cell = *cells.choose(rng).expect("the square is smaller than the board");
        if moves.len() == length {
            break;
        } else if rules.read_move(&grid, &cell.to_string()).is_ok() && rules.outcome(&rules.play(&grid, cell)).is_none()
        {
            grid = rules.play(&grid, cell);
            moves.push(cell);
        }
    }
    (moves, grid)
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let Some(program) = arguments.next() else {
        eprintln!("Give the program to compare with.");
        return Ok(ExitCode::SUCCESS);
    };
    let count: u64 = arguments.next().map_or(Ok(100_000), |count| count.parse())?;
    let mut peer = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = peer.stdin.take().zip(peer.stdout.take()).ok_or("the program has no pipes")?;
    let mut lines = BufReader::new(output).lines().map_while(Result::ok);
    writeln!(input, "INFO rule 4\nSTART {SIDE}")?;

    let rules = Gomoku::from_options(&Options::new().with("renju", true))?.rules();
    let mut fouls = BTreeMap::<String, u64>::new();
    let mut with_fouls = 0;
    let mut differences = 0;
    for seed in 0..count {
        let (moves, grid) = game(&rules, &mut StdRng::seed_from_u64(seed));
        let stone = |(cell, owner): (&Cell, u8)| format!("{},{},{owner}\n", cell.column, cell.row);
        let stones: String = moves.iter().zip([1, 2].into_iter().cycle()).map(stone).collect();
        input.write_all(format!("YXBOARD\n{stones}DONE\nYXSHOWFORBID\n").as_bytes())?;
        let answer = lines.find(|line| line.starts_with("FORBID")).ok_or("the program did not answer")?;
        let digits: Vec<u8> = answer.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
        let cell = |digits: &[u8]| Cell { column: 10 * digits[0] + digits[1], row: 10 * digits[2] + digits[3] };
        let theirs: Vec<Cell> = digits.as_chunks::<4>().0.iter().map(|digits| cell(digits)).collect();

        let allowed = rules.moves(&grid);
        let own: Vec<Cell> =
            rules.cells().filter(|&cell| rules.is_empty(&grid, cell) && !allowed.contains(&cell)).collect();
        for refusal in own.iter().filter_map(|cell| rules.read_move(&grid, &cell.to_string()).err()) {
            *fouls.entry(refusal.to_string().rsplit("makes ").take(1).collect()).or_default() += 1;
        }
        with_fouls += u64::from(!own.is_empty());
        for cell in rules.cells().filter(|cell| own.contains(cell) != theirs.contains(cell)) {
            let who = if own.contains(&cell) { "plytree" } else { "the peer" };
            println!("Only {who} forbids {cell} in position {seed}:\n{}", rules.diagram(&grid));
            differences += 1;
        }
    }
    writeln!(input, "END")?;
    peer.wait()?;
    println!("{count} positions, {with_fouls} with forbidden points: {fouls:?}. Points that differ: {differences}.");
    Ok(if differences == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

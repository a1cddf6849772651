//! Proves Renju problems and checks each proof: `cargo bench --bench proofs -- FILE [SECONDS [THREADS]]`.
//!
//! A line of the file is a grid that the player to move wins, a space, and the problem's kind.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Instant;

use plytree::games::Gomoku;
use plytree::games::gomoku::Engine;
use plytree::search::Verdict;
use plytree::{Line, Options};

const ENGINE_BYTES: usize = 192 << 20;
const NODES_PER_LOOK_AT_CLOCK: u64 = 64;

#[derive(Default)]
struct Tally {
    problems: u32,
    proven: u32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let Some(path) = arguments.first() else { return Ok(()) };
    let seconds: f64 = arguments.get(1).map_or(Ok(1.0), |text| text.parse())?;
    let threads: usize = arguments.get(2).map_or(Ok(1), |text| text.parse())?;
    let renju = Options::new().with("renju", "true");
    let mut tallies: BTreeMap<String, Tally> = BTreeMap::new();
    for (number, text) in (1..).zip(std::fs::read_to_string(path)?.lines()) {
        let mut words = text.split_whitespace();
        let Some(position) = words.next() else { continue };
        let line = Line::<Gomoku>::read(&renju, position)?;
        let rules = line.game.rules();
        let grid = line.end();
        let began = Instant::now();
        let mut engine = Engine::new(rules, ENGINE_BYTES).ok_or("no engine for Renju")?.with_threads(threads);
        let mut nodes = 0u64;
        let found = engine.prove(&grid, &mut || {
            nodes += 1;
            nodes.is_multiple_of(NODES_PER_LOOK_AT_CLOCK) && began.elapsed().as_secs_f64() > seconds
        });
        let tally = tallies.entry(words.next().unwrap_or("problems").to_owned()).or_default();
        tally.problems += 1;
        if let Ok(Some(proof)) = found {
            if !proof.holds(&rules, &grid) {
                return Err(format!("line {number}: the proof does not hold").into());
            }
            tally.proven += u32::from(proof.value().verdict() == Some(Verdict::Win));
        }
    }
    for (kind, Tally { problems, proven }) in tallies {
        println!("{kind}: {proven} of {problems} are proven, and each proof holds");
    }
    Ok(())
}

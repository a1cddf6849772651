//! How often the last turning point of a game of Connect Four has a reason other than best play.
//!
//! cargo bench --bench reasons -- [GAMES]

use std::collections::BTreeMap;
use std::time::Instant;

use plytree::Game;
use plytree::games::connect4::{BitboardSolver, Connect4, Discs};
use plytree::search::{Analysis, Level, Score, Unlimited, Value};
use plytree_tasks::reason::Finder;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const CARELESS_SHARE: f64 = 1.0 / 3.0;
const NEAR_PLIES: u32 = 21;

/// The position after the last move that changed the result, and the moves that are then left. None are for a draw.
fn last_turning_point(game: Connect4, solver: &mut BitboardSolver, rng: &mut StdRng) -> Option<(Discs, Option<u32>)> {
    let mut discs = game.start();
    let mut last = None;
    while game.outcome(&discs).is_none() {
        let mut analysis = Analysis::new(&game, discs);
        analysis.run(solver, &mut Unlimited).ok()?;
        let mut careless: Vec<_> = analysis.moves().collect();
        careless.retain(|(_, value)| !matches!(value, Value::Exact(Score::Loss(..=4))));
        let mv = match careless.choose(rng) {
            Some(&(mv, _)) if rng.random_bool(CARELESS_SHARE) => mv,
            _ => Level::Perfect.choose(&game, &analysis, rng)?,
        };
        let (_, value) = analysis.moves().find(|&(other, _)| other == mv)?;
        discs = game.play(&discs, mv);
        if value.verdict() != analysis.value().verdict() {
            last = Some((discs, value.plies().map(|plies| plies - 1)));
        }
    }
    last
}

fn main() {
    let games: u32 = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(300);
    let game = Connect4::standard();
    let mut rng = StdRng::seed_from_u64(0);
    let mut solver = BitboardSolver::new(game);
    let mut slowest = 0.0f64;
    let mut kinds: BTreeMap<&str, [u32; 2]> = BTreeMap::new();
    for _ in 0..games {
        let Some((discs, plies)) = last_turning_point(game, &mut solver, &mut rng) else { continue };
        let mut finder = Finder::new(&game, discs);
        let began = Instant::now();
        finder.run(&mut solver, &mut Unlimited).expect("nothing limits it");
        slowest = slowest.max(began.elapsed().as_secs_f64());
        let [all, near] = kinds.entry(finder.reason(&game).map_or("a draw", |reason| reason.kind.name())).or_default();
        *all += 1;
        *near += u32::from(plies.is_some_and(|plies| plies <= NEAR_PLIES));
    }
    println!("reason      all  won within {NEAR_PLIES}");
    for (kind, [all, near]) in kinds.iter() {
        println!("{kind:<10} {all:>4} {near:>4}");
    }
    println!("The slowest took {slowest:.2} s.");
}

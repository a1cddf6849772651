//! How often the key move of a decided game has a reason other than best play.
//!
//! cargo bench --bench reasons -- [GAMES] [GAME…]
//!
//! Each game is printed to standard error, with its key move.

use std::collections::BTreeMap;
use std::time::Instant;

use plytree::games::{Connect4, Gomoku, Kalah, Mnk, Nim, Othello};
use plytree::search::{Grade, Resources, Solver, Unlimited};
use plytree::{Line, Options, Outcome, Setup};
use plytree_games::describe::Described;
use plytree_tasks::review::{Highlights, Review, ReviewRequest};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

const KINDS: [&str; 7] = ["forced", "threat", "zugzwang", "theory", "prize", "line", "none"];

/// Between two levels, each chosen by chance. `None` if it is drawn.
fn decided_game<G: Described>(start: &Line<G>, solver: &mut dyn Solver<G>, rng: &mut StdRng) -> Option<Line<G>> {
    let grades = [(); 2].map(|()| Grade::new(rng.random_range(1..=7)).expect("these are levels"));
    let mut line = start.clone();
    let mut state = line.end();
    while let Some(mv) = grades[line.game.to_move(&state).index()].choose(solver, &state, rng) {
        state = line.game.play(&state, mv);
        line.moves.push(mv);
    }
    (line.game.outcome(&state) != Some(Outcome::Draw)).then_some(line)
}

fn measure<G: Described + Setup>(setup: &str, games: usize, names: &[String]) {
    if !names.is_empty() && !names.iter().any(|name| name == G::NAME) {
        return;
    }
    let start = Line::<G>::read(&Options::new(), setup).expect("this is a good start");
    let mut solver = start.game.solver(&Resources::default());
    let mut rng = StdRng::seed_from_u64(0);
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    let mut turning_points = 0;
    let began = Instant::now();
    while counts.values().sum::<usize>() < games {
        let Some(line) = decided_game(&start, &mut *solver, &mut rng) else { continue };
        let written = line.to_string();
        let mut review = Review::new(ReviewRequest { line, seconds: None });
        review.run(&mut *solver, &mut Unlimited, &|| began.elapsed().as_secs_f64()).expect("nothing limits it");
        let Highlights { key_move, turning_point, .. } = Highlights::of(&review.findings());
        let index = key_move.expect("a decided game has moves");
        let kind = review.remarks()[index].reason.as_ref().map_or("none", |reason| reason.kind.name());
        *counts.entry(kind).or_default() += 1;
        turning_points += usize::from(key_move == turning_point);
        eprintln!("{kind} at move {}: {written}", index + 1);
    }
    let row = KINDS.map(|kind| format!("{:>9}", counts.get(kind).unwrap_or(&0)));
    println!("{:<10}{}{turning_points:>18}", G::NAME, row.concat());
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let games = arguments.iter().find_map(|argument| argument.parse().ok()).unwrap_or(100);
    let names: Vec<String> = arguments.into_iter().filter(|argument| argument.parse::<usize>().is_err()).collect();
    println!("{:<10}{}  is turning point", "game", KINDS.map(|kind| format!("{kind:>9}")).concat());
    measure::<Nim>("--piles 3,5,7", games, &names);
    measure::<Mnk>("", games, &names);
    measure::<Connect4>("", games, &names);
    measure::<Kalah>("", games, &names);
    measure::<Gomoku>("", games, &names);
    measure::<Othello>("", games, &names);
}

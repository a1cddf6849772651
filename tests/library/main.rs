//! The library through its public interface. These need no feature.

mod accounted;
mod any_game;
mod conformance;
mod connect4;
mod counts;
mod dialects;
mod edited_records;
mod edited_saves;
mod foreign;
mod gomoku;
mod kalah;
mod known_answers;
mod margins;
mod nim;
mod othello;
mod printed;
mod proofs;
mod reading;
mod records;
mod renju;
mod saves;
mod searches;
mod surface;
mod take_again;

use plytree::Setup;
use plytree::search::{Analysis, Negamax, Unlimited};
use plytree::{Game, Line, Options};

/// The rules and the position that a text ends in.
fn read<G: Setup>(text: &str) -> (G, G::State) {
    let line = Line::<G>::read(&Options::new(), text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    (line.game.clone(), line.end())
}

fn analyse<G: Game>(game: &G, state: &G::State) -> Analysis<G> {
    let mut analysis = Analysis::new(game, state.clone());
    analysis.run(&mut Negamax::new(game.clone()), &mut Unlimited).unwrap();
    analysis
}

/// Every position that can follow `start`, once each.
fn reachable<G: Game>(game: &G, start: G::State) -> Vec<G::State> {
    let mut seen = std::collections::HashSet::from([game.key(&start)]);
    let (mut all, mut next) = (vec![start], 0);
    while let Some(state) = all.get(next).cloned() {
        let children = game.moves(&state).into_iter().map(|mv| game.play(&state, mv));
        all.extend(children.filter(|child| seen.insert(game.key(child))));
        next += 1;
    }
    all
}

/// A property test that tries the same cases on every run.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

#[track_caller]
fn line<G: Setup>(text: &str) -> Line<G> {
    Line::read(&Options::new(), text).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

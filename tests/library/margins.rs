//! What the solver of any game of margins must do.

use plytree::games::{Kalah, Othello};
use plytree::search::{Analysis, Negamax, Resources, Score, Solvable, Solver, Stop, Unlimited, Value, Wanted};
use plytree::{Game, Notation};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

/// The first position of a random game that is `wanted`, or else its end.
pub fn random_position<G: Game>(game: &G, start: G::State, seed: u64, wanted: impl Fn(&G::State) -> bool) -> G::State {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut state = start;
    while !wanted(&state)
        && let Some(&mv) = game.moves(&state).choose(&mut rng)
    {
        state = game.play(&state, mv);
    }
    state
}

/// Plain alpha-beta on the rules alone.
pub fn plain_margin<G: Game>(game: &G, state: &G::State, mut alpha: i32, beta: i32) -> i32 {
    if game.outcome(state).is_some() {
        return game.margin(state);
    }
    for mv in game.moves(state) {
        let next = game.play(state, mv);
        let keeps_turn = game.to_move(&next) == game.to_move(state);
        let margin =
            if keeps_turn { plain_margin(game, &next, alpha, beta) } else { -plain_margin(game, &next, -beta, -alpha) };
        alpha = alpha.max(margin);
        if alpha >= beta {
            break;
        }
    }
    alpha
}

pub fn by_negamax<G: Game>(game: &G, state: &G::State) -> i32 {
    Negamax::new(game.clone()).solve(state, &mut Unlimited).unwrap().margin().unwrap()
}

/// Against bars, weakly, exactly and by its move, each time paused after a few nodes.
pub fn assert_solves<G: Solvable + Notation>(solver: &mut dyn Solver<G>, state: &G::State, margin: i32) {
    fn in_slices<T>(mut work: impl FnMut(&mut dyn plytree::search::Budget) -> Result<T, Stop>) -> T {
        loop {
            let mut asked = 0;
            match work(&mut || {
                asked += 1;
                asked > 20
            }) {
                Ok(found) => return found,
                Err(stop) => assert_eq!(stop, Stop::Budget),
            }
        }
    }
    let game = solver.game().clone();
    let position = game.write_position(state);
    let score = Score::of_margin(margin);
    let mut fresh = game.solver(&Resources::default());
    for bar in [64, -65, -64, margin + 3, margin - 2, margin, margin - 1] {
        let can_beat = in_slices(|budget| fresh.can_beat(state, Score::of_margin(bar), budget));
        assert_eq!(can_beat, Some(margin > bar), "{position} {bar}");
    }
    assert_eq!(in_slices(|budget| solver.can_beat(state, Score::of_margin(margin + 4), budget)), Some(false));
    let weak = in_slices(|budget| solver.solve_weakly(state, budget));
    assert_eq!((weak.verdict(), weak.allowing(margin)), (Some(score.verdict()), margin), "{position}");
    assert_eq!(in_slices(|budget| solver.solve(state, budget)), score, "{position}");
    assert_eq!(solver.known(state), Value::Exact(score), "{position}");
    if let Some(best) = in_slices(|budget| solver.estimator().unwrap().think(state, budget)) {
        let next = game.play(state, best);
        let after = game.solver(&Resources::default()).solve(&next, &mut Unlimited).unwrap();
        assert_eq!(after.before(game.to_move(&next) == game.to_move(state)), score, "{position}");
    }
}

#[test]
fn margins_are_ordered_and_limits_sharpen() {
    assert!([-9, -2, 0, 1, 30].map(Score::of_margin).is_sorted_by(|worse, better| worse < better));
    assert_eq!(Score::WinBy(4).before(true), Score::WinBy(4));
    assert_eq!(Value::WinByAtLeast(2).before_move(), Value::LossByAtLeast(2));
    assert_eq!(Value::WinByAtLeast(2).sharpened(Value::WinByAtLeast(6)), Value::WinByAtLeast(6));
    assert_eq!(Value::LossByAtLeast(6).sharpened(Value::LossByAtLeast(2)), Value::LossByAtLeast(6));
    let of_bounds = [(4, 4), (2, 8), (0, 8), (-8, -2)].map(|(least, most)| Value::of_margins(least, most).to_string());
    assert_eq!(of_bounds, ["win by 4", "win by at least 2", "unknown", "loss by at least 2"]);
}

#[test]
fn a_count_tells_the_movers_apart_where_a_key_does_not() {
    /// Take 1 to 3 stones. Taking one gives another turn, and whoever faces none has lost.
    #[derive(Clone)]
    struct OneMore;
    impl Game for OneMore {
        type State = (u8, plytree::Player);
        type Move = u8;
        type Key = u8;
        fn to_move(&self, state: &Self::State) -> plytree::Player {
            state.1
        }
        fn outcome(&self, state: &Self::State) -> Option<plytree::Outcome> {
            (state.0 == 0).then_some(plytree::Outcome::Win(state.1.other()))
        }
        fn moves(&self, state: &Self::State) -> Vec<u8> {
            (1..=state.0.min(3)).collect()
        }
        fn play(&self, state: &Self::State, taken: u8) -> Self::State {
            (state.0 - taken, if taken == 1 { state.1 } else { state.1.other() })
        }
        fn key(&self, state: &Self::State) -> u8 {
            state.0
        }
    }
    let mut counter = plytree::search::Counter::new(OneMore, (5, plytree::Player::First));
    counter.run(&mut Unlimited).unwrap();
    // Of the 13 games, the first player wins those in which one take is of more than a stone: 4 with a 2, and 3 with a 3.
    let census = counter.census();
    assert_eq!((&census.wins, &census.losses, census.positions), (&7u32.into(), &6u32.into(), 6));
}

/// Returns how many moves were left without a value.
fn assert_best_moves<G: Solvable>(game: &G, state: G::State) -> usize {
    let plain = crate::analyse(game, &state);
    let mut analysis = Analysis::new(game, state).only(Wanted::Best, Value::Unknown);
    analysis.run(&mut *game.solver(&Resources::default()), &mut Unlimited).unwrap();
    assert_eq!((analysis.value(), analysis.best()), (plain.value(), plain.best()));
    analysis.moves().filter(|(_, value)| value.score().is_none()).count()
}

#[test]
fn an_analysis_of_the_best_moves_finds_those_of_plain_search() {
    let (kalah, othello) = (Kalah::standard(), Othello::standard());
    let mut left_out = [0, 0];
    for seed in 0..20 {
        let seeds = random_position(&kalah, kalah.start(), seed, |seeds| crate::kalah::in_play(&kalah, seeds) <= 11);
        left_out[0] += assert_best_moves(&kalah, seeds);
        left_out[1] += assert_best_moves(&othello, crate::othello::ending(&othello, 8, seed));
    }
    assert!(left_out[0] > 5 && left_out[1] > 5, "{left_out:?}");
}

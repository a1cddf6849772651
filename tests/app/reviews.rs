//! Reviewing a game: the claims of its sentences, the command, and the window.

use std::collections::HashSet;

use plytree::Game;
use plytree::boards::Board;
use plytree::games::{Connect4, Mnk, Nim};
use plytree::search::{Analysis, Level, Resources, Score, Solvable, Solver, Unlimited, Value, build_tree};
use plytree::ui::{Key, Shape, Side, theme};
use plytree_draw::Rim;
use plytree_tasks::review::{Cause, Judgement, why};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::cli::output;
use crate::harness::Harness;

/// Checks what is said of every move by playing it out, and by the solver. Returns the causes.
fn check<G: Board>(game: &G, state: &G::State, solver: &mut dyn Solver<G>) -> Vec<Cause> {
    let wins = |state: &G::State, mv: G::Move| {
        game.moves(state).contains(&mv) && Score::at_end(game, &game.play(state, mv)) == Some(Score::Loss(0))
    };
    // Each threat wins after any reply but its own block, and the other side cannot win first.
    let are_threats = |state: &G::State, threats: &[G::Move]| {
        let survives =
            |reply: G::Move| threats.iter().all(|&threat| threat == reply || wins(&game.play(state, reply), threat));
        threats.len() > 1 && game.moves(state).into_iter().all(survives)
    };
    let judge = |mv: G::Move| {
        let next = game.play(state, mv);
        let [before, after] = [state, &next].map(|state| solver.solve(state, &mut Unlimited).unwrap());
        let why = why(game, state, mv, Judgement::of(Value::Exact(before), Value::Exact(after.before_move())), &[]);
        let mut others = game.moves(state).into_iter().filter(|&other| other != mv && !wins(state, other));
        let is_true = match why.cause {
            Cause::WinsNow => wins(state, mv),
            Cause::MissesWin => !wins(state, mv) && why.moves.iter().all(|&named| wins(state, named)),
            Cause::MustBlock => {
                why.moves.iter().all(|&named| wins(&next, named) && named != mv) && before != Score::Win(1)
            }
            Cause::PlaysUnderThreat => wins(&next, mv) && after == Score::Win(1),
            Cause::MakesTwoThreats => are_threats(&next, &why.moves) && after == Score::Loss(2),
            Cause::StacksThreats => wins(&game.play(&next, why.moves[0]), why.moves[0]) && after == Score::Loss(2),
            Cause::AllowsTwoThreats => {
                are_threats(&game.play(&next, why.moves[0]), &why.moves[1..]) && after == Score::Win(3)
            }
            Cause::Prize => false,
            Cause::Blocks => why.moves[1..].iter().all(|&rest| wins(&next, rest)),
            Cause::Theory => {
                why.sentence.contains("can keep") == matches!(after, Score::Loss(_))
                    && why.sentence.contains("could not") == matches!(before, Score::Loss(_))
            }
            Cause::Value => {
                why.sentence.contains("draw") == (after == Score::Draw)
                    && after.plies().is_none_or(|plies| why.sentence.contains(&format!("in {plies}")))
            }
        };
        let was_threat = !why.sentence.replace("blocks none", "").contains(" blocks")
            || others.all(|other| wins(&game.play(state, other), mv));
        assert!(is_true && was_threat, "{} {}: {}", game.write_position(state), game.write_move(mv), why.sentence);
        assert!(
            why.cells.len() == why.moves.len() + usize::from(why.cause == Cause::StacksThreats)
                || game.info().is_personal
        );
        assert!(why.moves.iter().all(|&named| why.sentence.contains(&game.write_move(named))));
        why.cause
    };
    game.moves(state).into_iter().map(judge).collect()
}

#[test]
fn every_sentence_is_true_in_every_position_of_tic_tac_toe_and_nim() {
    let game = Mnk::tic_tac_toe();
    let (tree, mut solver) =
        (build_tree(&game, game.start(), None, usize::MAX).unwrap(), game.solver(&Resources::default()));
    let grids: HashSet<_> = tree.walk(tree.root()).map(|id| &tree[id].state).collect();
    let causes: HashSet<String> =
        grids.into_iter().flat_map(|grid| check(&game, grid, &mut *solver)).map(|cause| format!("{cause:?}")).collect();
    assert_eq!(causes.len(), 7, "{causes:?}");
    let (nim, mut solver) = (Nim::classic(), Nim::classic().solver(&Resources::default()));
    (3..=20).for_each(|pile| assert_eq!(check(&nim, &nim.start(&[pile]).unwrap(), &mut *solver), [Cause::Theory; 2]));
}

#[test]
fn every_sentence_is_true_in_seeded_games_of_connect_four() {
    let (mut rng, mut causes) = (StdRng::seed_from_u64(1), HashSet::new());
    for (game, games) in [(Connect4::standard(), 6), (Connect4::new(6, 4, 4).unwrap(), 150)] {
        let mut solver = game.solver(&Resources::default());
        for _ in 0..games {
            let mut discs = game.start();
            while let Some(column) = Level::Tactical.choose(&game, &Analysis::new(&game, discs), &mut rng) {
                causes.extend(check(&game, &discs, &mut *solver).into_iter().map(|cause| format!("{cause:?}")));
                discs = game.play(&discs, column);
            }
        }
    }
    assert_eq!(causes.len(), 9, "{causes:?}");
}

#[test]
fn the_command_judges_by_the_result_so_a_slower_win_is_no_blunder() {
    let json = output("review ttt b2 b1 --json");
    assert!(json.contains(r#"{"move":"b1","before":"draw","after":"loss","best":["a1","c1","a3","c3"],"why":"X wins in 5 with perfect play: "#), "{json}");
    assert!(output("review ttt .X./.O./OXX a3 --json").contains(r#""before":"win","after":"win","best":["c3"]"#));
    let text = output("review connect4 4455667");
    assert!(
        text.contains("! 3. X 5     Turns a win into a loss.") && text.contains("X wins now with column 7."),
        "{text}"
    );
}

#[test]
fn a_turning_point_shows_the_better_move_the_refutation_and_a_second_try() {
    let mut harness = Harness::given("ttt a1 b2 c3 a3 c1 b1 c2");
    harness.click("Review");
    assert_eq!(harness.labels(|region| region.label.starts_with("Turning point ")), ["Turning point 4. O a3"]);
    harness.key(Key::Home);
    harness.click("Turning point 4. O a3");
    let status = "4. O a3: Turns a draw into a loss. X has a fork. After c1, X wins on either star (b1 or c2), and O can block only one. Better: b1, a2, c2 or b3.";
    assert_eq!(harness.status(), status);
    let is_lit = |shape: &&Shape| matches!(shape, Shape::Box { paint, .. } if paint.rim == Some(Rim { width: 2.0, color: theme::LIT }));
    assert_eq!(
        harness.frame().shapes.iter().filter(|shape| matches!(shape, Shape::Triangle { .. })).count(),
        2 * 5,
        "two stars"
    );
    harness.click("Refutation");
    assert!(harness.status().starts_with("What if: O a3, X c1. X has a fork."));
    (0..5).for_each(|_| harness.key(Key::Arrow(Side::Down)));
    assert!(harness.status().contains("X has won"));
    harness.click("Better move");
    assert!(harness.status().starts_with("What if: O b1. Draw. It is a draw with perfect play: b3,"));
    assert_eq!(harness.frame().shapes.iter().filter(is_lit).count(), 5);
    harness.click("Retry");
    harness.click("b1");
    assert_eq!(harness.game(), "tictactoe a1 b2 c3 b1 b3");
}

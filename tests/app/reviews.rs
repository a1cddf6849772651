//! Reviewing a game: the claims of its sentences, the command, and the window.

use std::collections::HashSet;

use plytree::Game;
use plytree::boards::Board;
use plytree::games::{Connect4, Mnk, Nim};
use plytree::search::{Analysis, Level, Resources, Score, Solvable, Solver, Unlimited, Value, build_tree};
use plytree::ui::{Key, Shape, Side, theme};
use plytree_draw::point;
use plytree_tasks::review::{Cause, Judgement, why};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::cli::output;
use crate::harness::{DESKTOP, Harness, PHONE};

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

fn stars(harness: &mut Harness) -> usize {
    harness.frame().shapes.iter().filter(|shape| matches!(shape, Shape::Triangle { .. })).count() / 5
}

fn lines_through_stars(harness: &mut Harness) -> usize {
    let is_lit = |shape: &&Shape| matches!(shape, Shape::Line { color, .. } if color.0[..3] == theme::LIT.0[..3]);
    harness.frame().shapes.iter().filter(is_lit).count()
}

#[test]
fn the_losing_move_is_shown_with_its_stars_their_lines_and_the_better_move() {
    let mut harness = Harness::given("ttt a1 b2 c3 a3 c1 b1 c2");
    assert_eq!(harness.labels(|region| region.label.starts_with("Turning point ")), ["Turning point 4. O a3"]);
    harness.key(Key::Home);
    harness.click("Turning point 4. O a3");
    assert_eq!(
        harness.status(),
        "Move 4: O played a3. The losing move: it turns a draw into a loss. X gets two ways to win. After X plays c1, X would \
         win on either star. O can block only one. Better for O: b1, a2, c2 or b3. That keeps the draw."
    );
    assert_eq!((stars(&mut harness), lines_through_stars(&mut harness)), (2, 2));
    assert!(
        harness.shows("X: 4 moves kept the result, 0 mistakes. O: 2 moves kept the result, 1 mistake."),
        "{:?}",
        harness.texts()
    );
}

#[test]
fn best_play_is_drawn_as_numbered_moves_and_says_whose_they_are() {
    let mut harness = Harness::given("ttt a1 b2 c3 a3 c1 b1 c2");
    harness.click("Earlier");
    assert!(harness.status().contains("It is a draw with perfect play: O b1, X b3, O "), "{}", harness.status());
    assert!(["4", "5", "6"].iter().all(|number| harness.texts().iter().any(|text| text == number)));
}

#[test]
fn the_reason_is_played_beside_the_better_move() {
    let mut harness = Harness::given("ttt a1 b2 c3 a3 c1 b1 c2");
    harness.key(Key::Arrow(Side::Down));
    assert_eq!(
        harness.status(),
        "O played a3. X gets two ways to win. Step 1: X played c1. O could have played b1. That keeps the draw. Step 1: X played b3."
    );
    harness.click("A step on");
    assert_eq!(stars(&mut harness), 1, "one is blocked");
    harness.click("Go on");
    assert!(harness.status().contains("X has won.") && harness.status().ends_with("Draw."), "{}", harness.status());
    harness.settles = false;
    harness.click("Again");
    harness.pass(0.5);
    assert!(!harness.status().contains("Step 1") && harness.find("Pause").is_some());
    harness.pass(0.5);
    assert!(harness.status().contains("Step 1: X played c1."));
    harness.escape();
    assert!(harness.status().starts_with("Move 4: O played a3."));
}

#[test]
fn a_zugzwang_is_filled_in_up_to_the_move_under_the_star() {
    let mut harness = Harness::given("connect4 4444634335535553411253117771666");
    assert_eq!(harness.status().matches(" runs out of safe moves.").count(), 1, "{}", harness.status());
    assert!(stars(&mut harness) > 0 && lines_through_stars(&mut harness) >= stars(&mut harness));
    let numbers: HashSet<usize> = harness.texts().iter().filter_map(|text| text.parse().ok()).collect();
    let last = *numbers.iter().max().unwrap();
    assert!(last > 10 && (1..=last).all(|number| numbers.contains(&number)), "{numbers:?}");
}

#[test]
fn every_part_of_a_review_can_be_read_in_every_game_at_every_size() {
    let games = [
        "connect4 751172643434434651776222",
        "connect4 4444634335535553411253117771666",
        "ttt a1 b2 c3 a3 c1 b1 c2",
        "nim --piles 3,4,5 1-1 3-3 2-4 1-2 3-1 3-1",
        "kalah --pits 3 --seeds 2 1 1 2 2 3",
        "gomoku --size 9 e5 a1 d5 a3 f5 c5 g5 a9 h5",
    ];
    for game in games {
        let mut harness = Harness::given(game);
        harness.click("Review");
        for size in [PHONE, point(640.0, 360.0), point(900.0, 600.0), DESKTOP] {
            harness.resize(size);
            harness.assert_readable();
            let status = harness.status();
            let ending = status.rsplit(' ').next().unwrap();
            assert!(harness.texts().iter().any(|text| text.ends_with(ending)), "{status} {:?}", harness.texts());
            harness.click("Watch why");
            harness.assert_readable();
            harness.click("Back to the review");
        }
    }
}

#[test]
fn a_finished_game_that_is_brought_opens_in_review_and_a_reload_stays_there() {
    let mut harness = Harness::browser();
    harness.resize(PHONE);
    harness.app.go_to("#game=connect4&moves=4,1,4,1,4,1,4&v=1", "");
    harness.settle();
    for (key, opening) in
        [(Key::Char('k'), "Move 6: O"), (Key::Arrow(Side::Left), "Move 5: X"), (Key::Escape, "X wins!")]
    {
        harness.key(key);
        harness.key(if key == Key::Escape { Key::Char('t') } else { Key::Function(9) });
        let place = harness.app.place();
        let mut reloaded = Harness::browser();
        reloaded.app.go_to(&place.link, &place.history_state);
        reloaded.settle();
        assert!(reloaded.status().starts_with(opening), "{}: {}", place.link, reloaded.status());
    }

    let mut pasted = Harness::menu(1);
    pasted.paste("connect4 44444433512");
    assert!(pasted.status().starts_with("Move 8: O played column 3. The key mistake"), "{}", pasted.status());
    pasted.click("Share");
    assert!(output(&format!("review {} --json", pasted.app.host.clipboard)).contains(r#""key_move":8"#));
}

#[test]
fn a_hint_in_a_lost_position_says_that_every_move_loses() {
    for (game, hint) in [
        ("connect4 4", "Hint: every move loses against perfect play. To hold out longest: column 4."),
        ("ttt a1 b2 c3 a3 c1", "Hint: every move loses against perfect play."),
        ("othello --size 4", "Hint: every move loses against perfect play."),
        ("ttt a1", "Hint: b2."),
    ] {
        let mut harness = Harness::friends(game);
        harness.key('h');
        assert!(harness.status().ends_with(hint), "{}", harness.status());
    }
}

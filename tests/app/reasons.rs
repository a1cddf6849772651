//! Every reason is played out by the rules, and held against the solver.

use std::collections::HashSet;

use plytree::boards::Board;
use plytree::games::{Connect4, Gomoku, Mnk};
use plytree::search::{Grade, Resources, Score, Solver, Unlimited, Verdict};
use plytree::{Line, Options, Outcome};
use plytree_tasks::reason::{Finder, Kind};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::cli::output;
use crate::harness::Harness;

fn check<G: Board>(game: &G, root: &G::State, solver: &mut dyn Solver<G>) -> Option<Kind> {
    let mut finder = Finder::new(game, root.clone());
    // In short slices, as the window runs it.
    while finder
        .run(solver, &mut {
            let mut nodes = 0..3000;
            move || nodes.next().is_none()
        })
        .is_err()
    {}
    let reason = finder.reason(game)?;
    let wins_at_once = |state: &G::State| {
        game.last_moves(state).into_iter().any(|mv| Score::at_end(game, &game.play(state, mv)) == Some(Score::Loss(0)))
    };
    let (mut state, context) = (root.clone(), format!("{}: {reason:?}", game.write_position(root)));
    for &mv in &reason.line {
        assert!(game.moves(&state).contains(&mv), "{context}");
        if reason.kind == Kind::Forced && game.to_move(&state) != reason.winner {
            assert!(
                game.moves(&state).into_iter().all(|other| other == mv || wins_at_once(&game.play(&state, other))),
                "{context}"
            );
        }
        state = game.play(&state, mv);
        if !game.is_beyond_solving() || reason.kind != Kind::Line {
            let due = if game.to_move(&state) == reason.winner { Verdict::Win } else { Verdict::Loss };
            assert_eq!(solver.solve_weakly(&state, &mut Unlimited).unwrap().verdict(), Some(due), "{context}");
        }
    }
    let is_short = reason.line.len() <= 8 && game.to_move(&state) != reason.winner;
    let holds = match reason.kind {
        Kind::Forced => game.outcome(&state) == Some(Outcome::Win(reason.winner)),
        Kind::Threat => {
            is_short && reason.cells.len() > 1 && solver.solve(&state, &mut Unlimited) == Ok(Score::Loss(2))
        }
        Kind::Zugzwang => is_short && !reason.cells.is_empty(),
        Kind::Line | Kind::Theory => reason.cells.is_empty(),
        Kind::Prize => false,
    };
    assert!(
        holds
            && reason.cells.iter().all(|&cell| completes_a_line(
                game,
                &state,
                &game.cell_name(cell),
                reason.winner.index()
            )),
        "{context}"
    );
    Some(reason.kind)
}

/// Reads the position as a drawn grid, and counts the marks round an empty cell.
fn completes_a_line<G: Board>(game: &G, state: &G::State, cell: &str, player: usize) -> bool {
    let text = game.write_position(state);
    let rows: Vec<&[u8]> = text.split(' ').next().unwrap().rsplit('/').map(str::as_bytes).collect();
    let (column, row) = (i32::from(cell.as_bytes()[0] - b'a'), cell[1..].parse::<i32>().unwrap() - 1);
    let at = |column: i32, row: i32| rows.get(row as usize).and_then(|row| row.get(column as usize)).copied();
    let run = |across: i32, up: i32| {
        (1..).take_while(|step| at(column + step * across, row + step * up) == Some(b"XO"[player])).count()
    };
    let line: usize = game.options().get("line").unwrap().parse().unwrap();
    at(column, row) == Some(b'.')
        && [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(x, y)| 1 + run(x, y) + run(-x, -y) >= line)
}

fn kinds_in_games<G: Board>(game: G, start: G::State, games: u64, last_moves: usize) -> HashSet<&'static str> {
    let (mut solver, mut kinds) = (game.solver(&Resources::default()), HashSet::new());
    for seed in 0..games {
        let (mut states, mut rng) = (vec![start.clone()], StdRng::seed_from_u64(seed));
        while let Some(mv) = Grade::new(4).unwrap().choose(&mut *solver, &states[states.len() - 1], &mut rng) {
            states.push(game.play(&states[states.len() - 1], mv));
        }
        kinds.extend(
            states.iter().rev().take(last_moves).filter_map(|state| check(&game, state, &mut *solver)).map(Kind::name),
        );
    }
    kinds
}

#[test]
fn every_reason_in_seeded_games_holds() {
    let (connect4, small, ttt) = (Connect4::standard(), Connect4::new(6, 4, 4).unwrap(), Mnk::tic_tac_toe());
    assert_eq!(kinds_in_games(connect4, connect4.start(), 8, 12), ["forced", "threat", "zugzwang", "line"].into());
    assert!(kinds_in_games(small, small.start(), 20, 24).contains("zugzwang"));
    assert_eq!(kinds_in_games(ttt, ttt.start(), 40, 9), ["forced", "threat"].into());
    let gomoku = Line::<Gomoku>::read(&Options::new(), "").unwrap();
    assert!(kinds_in_games(gomoku.game, gomoku.start, 3, 5).contains("threat"));
}

#[test]
fn the_command_gives_each_reason_and_names_stacked_threats() {
    let json = output("review connect4 --size 8x7 4 5 4 5 3 3 6 2 4 4 5 6 3 --seconds 0.5 --threads 1 --json");
    assert!(
        json.contains(r#""reason":{"kind":"threat","line":[],"cells":["f3","f4"],"text":"X has one threat above"#),
        "{json}"
    );
    assert!(output("review ttt b2 a1 --json").matches(r#""reason":null"#).count() == 2);
    assert!(
        output("review nim --piles 3,4,5 1-2 --json")
            .contains(r#""kind":"theory","line":[],"cells":[],"text":"Every move loses from a nim-sum of 0."#)
    );
}

#[test]
fn a_line_that_stops_short_says_so_and_a_four_is_no_three() {
    let mut harness = Harness::given("connect4 44443555216216754133");
    harness.click("Review");
    harness.click("Turning point 5. X 3");
    assert!(harness.status().starts_with("5. X 3: Turns a win into a loss.") && harness.status().contains(", …"));
    let review = output("review gomoku h8 h9 i8 g10 l8 j11 j8 k8 --seconds 0");
    assert!(review.contains("X makes a four: O must block k8") && !review.contains("a four and"), "{review}");
}

#[test]
fn a_loss_that_was_out_of_sight_is_shown_where_it_came_near() {
    let mut harness = Harness::given("connect4 1512117374");
    harness.click("Review");
    let status = harness.status();
    assert!(status.starts_with("9. X 7: Loses sooner. O wins at once.") && status.contains("move 3 had"), "{status}");
}

#[test]
fn play_it_out_gives_the_user_the_losing_side_for_that_game_alone() {
    let mut harness = Harness::given("ttt a1 b2 c3 a3 c1 b1 c2");
    harness.click("Review");
    harness.click("Play it out");
    assert_eq!(
        (harness.game(), harness.players()),
        ("tictactoe a1 b2 c3 a3 c1".to_owned(), vec!["Perfect, 0 won".to_owned(), "You, 0 won".to_owned()])
    );
    harness.click("New");
    assert_eq!(harness.players(), ["You, 0 won", "Level 2, 0 won"]);
}

#[test]
fn a_review_shows_its_progress_and_no_verdict_before_its_time() {
    let mut harness = Harness::friends("gomoku h8 i7 g8 f8 a1 g6");
    harness.settles = false;
    harness.click("Review");
    assert!(harness.shows(" of 6 moves") && harness.find("1. X h8: Checking…").is_some());
    harness.settle();
    assert!(
        harness.shows("Hollow bars are estimates") && harness.status().starts_with("5. X a1: "),
        "{}",
        harness.status()
    );
    assert!(!harness.status().contains("move: a1"));
    harness.key(plytree::ui::Key::Home);
    assert!(harness.status().contains("By the engine's estimate, X's chance goes from"));
}

#[test]
fn a_position_that_is_proven_late_in_a_long_game_has_its_proof() {
    let mut harness = Harness::friends(
        "gomoku h8 i7 g8 f8 g7 i9 e7 g6 i8 f7 f9 f6 h6 h5 e8 i6 i4 g4 f3 f5 f4 e5 g5 e10 g10 d7 e6 h9 k8 j8 k7 k9 j9 l7 j4 l8 \
         l10 h11 k10 l11 k4 l4 g11 g9 k5 k6 l6 i3 m7 n8 m10 j10 m8 m9 l5 m6 i5 k3 g3 i11 h12 j12 h10 j11 k11 j14 j13 e3 j5 m5 j6 h4 j3 j2 j7",
    );
    harness.click("Review");
    harness.escape();
    let mut proven = 0;
    for _ in 0..21 {
        harness.key(',');
        if harness.shows("Now: X wins in") {
            proven += 1;
            harness.key('b');
            assert!(!harness.shows("Nothing is proven"), "{:?}", harness.texts());
            assert!(harness.nodes().iter().filter(|node| node.label.contains("ins ")).count() > 1);
        }
    }
    assert!(proven > 2, "{proven}");
}

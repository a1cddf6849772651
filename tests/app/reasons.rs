//! Every reason is played out by the rules, and held against the solver.

use std::collections::HashSet;

use plytree::boards::Board;
use plytree::games::{Connect4, Gomoku, Mnk};
use plytree::search::{Grade, Resources, Score, Solver, Unlimited, Verdict};
use plytree::{Line, Options, Outcome};
use plytree_tasks::reason::{Finder, Groundwork, Kind, Reason};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::cli::output;
use crate::harness::Harness;

fn check<G: Board>(game: &G, root: &G::State, solver: &mut dyn Solver<G>) -> Option<Kind> {
    let mut finder = Finder::new(game, root.clone(), plytree::search::Value::Unknown);
    let mut groundwork = Groundwork::default();
    // In short slices, as the window runs it.
    while finder
        .run(solver, &mut groundwork, &mut {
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
    check_sequel(game, root, &reason, solver, &context);
    let longest = if game.is_beyond_solving() { 20 } else { 8 };
    let is_short = reason.line.len() <= longest && game.to_move(&state) != reason.winner;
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

/// What is drawn and played after the line keeps the win, and ends on a star, whose line is the one that is completed.
fn check_sequel<G: Board>(
    game: &G,
    root: &G::State,
    reason: &Reason<G::Move>,
    solver: &mut dyn Solver<G>,
    context: &str,
) {
    assert!(reason.sentence.matches(". ").count() < 2, "two sentences at most: {context}");
    assert!(!reason.sentence.contains("would win on") || reason.cells.len() == reason.sketch.stars.len(), "{context}");
    if reason.kind == Kind::Line {
        return;
    }
    let (mut state, mut last_cell) = (root.clone(), None);
    for (index, mv) in reason.moves().into_iter().enumerate() {
        assert!(game.moves(&state).contains(&mv), "{context}");
        let is_last_try = index + 2 == reason.moves().len();
        if reason.kind == Kind::Zugzwang && is_last_try {
            let is_under_star = |mv| {
                let above = game.cell_of(&game.play(&state, mv), mv);
                reason.sketch.stars.iter().any(|star| Some(star.cell) == above)
            };
            assert!(game.moves(&state).into_iter().all(is_under_star), "{context}");
            assert_eq!(reason.sketch.ghosts.last().unwrap().player, reason.winner.other(), "{context}");
        }
        last_cell = game.cell_of(&state, mv);
        state = game.play(&state, mv);
        let due = if game.to_move(&state) == reason.winner { Verdict::Win } else { Verdict::Loss };
        assert_eq!(solver.solve_weakly(&state, &mut Unlimited).unwrap().verdict(), Some(due), "{context}");
    }
    assert_eq!(game.outcome(&state), Some(Outcome::Win(reason.winner)), "{context}");
    let star = reason.sketch.stars.iter().find(|star| Some(star.cell) == last_cell).expect(context);
    let ends = star.line.expect(context);
    for end in [ends.first, ends.last] {
        assert_eq!(mark_at(game, &state, &game.cell_name(end), 0, 0), Some(b"XO"[reason.winner.index()]), "{context}");
    }
}

/// Reads the position as a drawn grid, some steps away from a cell.
fn mark_at<G: Board>(game: &G, state: &G::State, cell: &str, across: i32, up: i32) -> Option<u8> {
    let text = game.write_position(state);
    let rows: Vec<&[u8]> = text.split(' ').next().unwrap().rsplit('/').map(str::as_bytes).collect();
    let (column, row) = (i32::from(cell.as_bytes()[0] - b'a'), cell[1..].parse::<i32>().unwrap() - 1);
    rows.get((row + up) as usize)?.get((column + across) as usize).copied()
}

/// Counts the marks round an empty cell.
fn completes_a_line<G: Board>(game: &G, state: &G::State, cell: &str, player: usize) -> bool {
    let run = |across: i32, up: i32| {
        (1..).take_while(|step| mark_at(game, state, cell, step * across, step * up) == Some(b"XO"[player])).count()
    };
    let line: usize = game.options().get("line").unwrap().parse().unwrap();
    mark_at(game, state, cell, 0, 0) == Some(b'.')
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
    assert!(
        harness.status().starts_with("Move 5: X played column 3. Turns a win into a loss.")
            && harness.status().contains("Best play begins with")
    );
    let review = output("review gomoku h8 h9 i8 g10 l8 j11 j8 k8 --seconds 0");
    assert!(review.contains("X makes a four: O must block k8") && !review.contains("a four and"), "{review}");
}

#[test]
fn stacked_threats_come_before_a_zugzwang() {
    let json = output("review connect4 75117264343443465 --json");
    let last = json.rsplit_once(r#""reason":"#).unwrap().1;
    assert!(last.starts_with(r#"{"kind":"threat","line":["1","#) && last.contains(r#""cells":["b3","b4"]"#), "{last}");
    assert!(last.contains("O has one threat above another") && last.contains("O fills column 2"), "{last}");
}

#[test]
fn a_review_shows_its_progress_and_no_verdict_before_its_time() {
    let mut harness = Harness::friends("gomoku h8 i7 g8 f8 a1 g6");
    harness.settles = false;
    harness.click("Review");
    assert!(harness.shows(" of 6 moves") && harness.find("1. X h8: Checking…").is_some());
    harness.settle();
    assert!(
        harness.shows("Hollow bars are estimates") && harness.status().starts_with("Move 5: X played a1."),
        "{}",
        harness.status()
    );
    assert!(!harness.status().contains("for X: a1"));
    harness.key(plytree::ui::Key::Home);
    assert!(harness.status().contains("By the engine's estimate, X's chance goes from"));
}

#[test]
fn a_position_that_is_proven_late_in_a_long_game_has_its_proof() {
    let mut harness = Harness::given(
        "gomoku h8 i7 g8 f8 g7 i9 e7 g6 i8 f7 f9 f6 h6 h5 e8 i6 i4 g4 f3 f5 f4 e5 g5 e10 g10 d7 e6 h9 k8 j8 k7 k9 j9 l7 j4 l8 \
         l10 h11 k10 l11 k4 l4 g11 g9 k5 k6 l6 i3 m7 n8 m10 j10 m8 m9 l5 m6 i5 k3 g3 i11 h12 j12 h10 j11 k11 j14 j13 e3 j5 m5 j6 h4 j3 j2 j7",
    );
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

#[test]
fn a_star_that_needs_a_faint_disc_is_not_said_to_be_there_already() {
    let json = output("review connect4 23535522227 --json");
    let last = json.rsplit_once(r#""reason":"#).unwrap().1;
    assert!(last.contains(r#""cells":["a4"]"#) && last.contains("O plays column 4. Once the other cells"), "{last}");
}

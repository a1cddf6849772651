//! Connect Four's rules and its solver, against published figures and the plain search.

use plytree::games::connect4::{BitboardSolver, Book, Connect4, Discs};
use plytree::search::{Analysis, Level, Negamax, Score, Solver, Unlimited, Value, Wanted};
use plytree::{Game, Line, Options, Outcome, Player};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::read;

/// A game with no early win taken, played at random until `empty` cells are left or it must end.
fn late_position(game: Connect4, empty: u8, rng: &mut StdRng) -> Discs {
    let is_open = |discs: &Discs| game.moves(discs).iter().all(|&mv| game.outcome(&game.play(discs, mv)).is_none());
    let mut discs = game.start();
    for _ in empty..game.columns() * game.rows() {
        let children: Vec<Discs> =
            game.moves(&discs).into_iter().map(|mv| game.play(&discs, mv)).filter(is_open).collect();
        match children.choose(rng) {
            Some(&child) if game.outcome(&child).is_none() => discs = child,
            _ => return late_position(game, empty, rng),
        }
    }
    discs
}

#[test]
fn the_solver_agrees_with_negamax_in_every_position_of_small_boards() {
    for (columns, rows, line) in [(3, 3, 3), (4, 3, 3), (3, 5, 3), (4, 4, 3), (5, 3, 4), (4, 4, 4), (3, 4, 5)] {
        let game = Connect4::new(columns, rows, line).unwrap();
        let (mut clever, mut plain) = (BitboardSolver::new(game), Negamax::new(game));
        for discs in crate::reachable(&game, game.start()) {
            assert_eq!(clever.solve(&discs, &mut Unlimited), plain.solve(&discs, &mut Unlimited), "{game:?} {discs:?}");
        }
    }
}

#[test]
fn the_solver_agrees_with_negamax_late_in_games_of_any_size_and_with_any_table() {
    let mut rng = StdRng::seed_from_u64(1);
    for (columns, rows, line, games) in [(7, 6, 4, 400), (6, 5, 4, 100), (5, 7, 4, 100), (9, 6, 5, 30), (10, 8, 6, 30)]
    {
        let game = Connect4::new(columns, rows, line).unwrap();
        let mut solvers = [BitboardSolver::new(game), BitboardSolver::new(game).with_memory(0)];
        let mut weak = BitboardSolver::new(game);
        for round in 0..games {
            let discs = late_position(game, 11 + round as u8 % 4, &mut rng);
            let expected = Negamax::new(game).solve(&discs, &mut Unlimited);
            let (value, score) = (weak.solve_weakly(&discs, &mut Unlimited).unwrap(), expected.unwrap());
            assert_eq!(value.verdict(), Some(score.verdict()));
            assert!(value == Value::Exact(score) || value.within() >= score.plies(), "{value:?} {score:?}");
            solvers
                .iter_mut()
                .for_each(|solver| assert_eq!(solver.solve(&discs, &mut Unlimited), expected, "{game:?} {discs:?}"));
        }
    }
}

#[test]
fn a_test_against_any_score_agrees_with_negamax() {
    let mut rng = StdRng::seed_from_u64(2);
    let game = Connect4::standard();
    let mut solver = BitboardSolver::new(game);
    for round in 0..100 {
        let discs = late_position(game, 4 + round % 10, &mut rng);
        let score = Negamax::new(game).solve(&discs, &mut Unlimited).unwrap();
        for other in (0..16).flat_map(|plies| [Score::Win(plies), Score::Loss(plies), Score::Draw]) {
            assert_eq!(solver.can_beat(&discs, other, &mut Unlimited), Ok(Some(score > other)), "{discs:?} {other:?}");
        }
    }
}

#[test]
fn an_analysis_of_some_moves_gives_those_their_plain_values() {
    let mut rng = StdRng::seed_from_u64(3);
    let game = Connect4::standard();
    let mut solver = BitboardSolver::new(game);
    let mut left_out = 0;
    for round in 0..200 {
        let discs = late_position(game, 11 + round % 4, &mut rng);
        let plain = crate::analyse(&game, &discs);
        let own = if round % 3 == 0 { Value::Unknown } else { plain.value() };
        for wanted in [Wanted::WinningWithin(7), Wanted::Best, Wanted::FirstBest] {
            let mut analysis = Analysis::new(&game, discs).only(wanted, own);
            analysis.run(&mut solver, &mut Unlimited).unwrap();
            assert_eq!(analysis.value(), plain.value());
            for ((column, value), (_, true_value)) in analysis.moves().zip(plain.moves()) {
                let is_wanted = match wanted {
                    Wanted::FirstBest => column == plain.best()[0],
                    Wanted::WinningWithin(plies) if true_value.score() >= Some(Score::Win(plies)) => true,
                    _ => true_value == plain.value(),
                };
                assert!(value == true_value || (value == Value::Unknown && !is_wanted), "{discs:?} {wanted:?}");
                left_out += usize::from(value == Value::Unknown);
            }
        }
    }
    assert!(left_out > 200, "{left_out}");
}

#[test]
fn small_boards_have_their_published_results() {
    for (size, expected) in [("5x4", Score::Draw), ("5x5", Score::Draw), ("6x4", Score::Loss(24))] {
        let (game, start) = read::<Connect4>(&format!("--size {size}"));
        assert_eq!(BitboardSolver::new(game).solve(&start, &mut Unlimited), Ok(expected));
    }
}

#[test]
fn every_column_has_its_exact_score_even_when_the_search_is_interrupted() {
    let (game, discs) = read::<Connect4>("226744515337");
    let (mut solver, mut asked) = (BitboardSolver::new(game).with_book(None), 0u32);
    let mut impatient = || {
        asked += 1;
        asked.is_multiple_of(5000)
    };
    let points = |column| loop {
        if let Ok(score) = solver.solve(&game.play(&discs, column), &mut impatient) {
            return game.points(&discs, score.before_move());
        }
    };
    assert_eq!((0..7).map(points).collect::<Vec<_>>(), [-1, 0, -1, 7, 6, -2, 0]);
    assert!(asked > 5000);
}

#[test]
fn threads_the_book_and_a_weak_search_agree_with_one_bare_thread_early_in_games() {
    let (game, mut rng) = (Connect4::standard(), StdRng::seed_from_u64(2));
    let bare = || BitboardSolver::new(game).with_book(None);
    let (mut alone, mut weak) = (bare(), bare());
    let mut others = [bare().with_threads(2), bare().with_threads(5).with_memory(1 << 20), BitboardSolver::new(game)];
    for round in 0..40 {
        let discs = late_position(game, 30 + round % 5, &mut rng);
        let expected = alone.solve(&discs, &mut Unlimited);
        others.iter_mut().for_each(|solver| assert_eq!(solver.solve(&discs, &mut Unlimited), expected, "{discs:?}"));
        assert_eq!(weak.solve_weakly(&discs, &mut Unlimited).unwrap().verdict(), Some(expected.unwrap().verdict()));
    }
    assert!(weak.nodes() < alone.nodes() && others[2].nodes() < alone.nodes());
}

#[test]
fn what_the_book_says_of_the_move_before_saves_nodes_and_changes_no_score() {
    let (game, book, mut nodes) = (Connect4::standard(), Book::built_in(), [0, 0]);
    // Nothing after these is in the book, so it can help only by what came before.
    let last = book.positions().filter(|(discs, _)| (0..7).map(|column| game.filled(discs, column)).sum::<u8>() == 17);
    for (parent, _) in last.take(4) {
        for child in game.moves(&parent).into_iter().map(|column| game.play(&parent, column)) {
            let mut solvers = [BitboardSolver::new(game), BitboardSolver::new(game).with_book(None)];
            let [helped, bare] = solvers.each_mut().map(|solver| solver.solve(&child, &mut Unlimited));
            assert_eq!(helped, bare, "{child:?}");
            nodes = [0, 1].map(|index| nodes[index] + solvers[index].nodes());
        }
    }
    assert!(nodes[0] < nodes[1], "{nodes:?}");
}

#[test]
fn the_empty_board_has_its_published_scores() {
    let game = Connect4::standard();
    let mut analysis = Analysis::new(&game, game.start());
    analysis.run(&mut BitboardSolver::new(game), &mut Unlimited).unwrap();
    let points: Vec<i32> =
        analysis.moves().map(|(_, value)| game.points(&game.start(), value.score().unwrap())).collect();
    assert_eq!((points, analysis.value()), (vec![-2, -1, 0, 1, 0, -1, -2], Value::Exact(Score::Win(41))));
}

/// The winner and the number of moves. Without `proves`, Perfect has only its guesses.
fn play_match(solver: &mut BitboardSolver, levels: [Level; 2], proves: bool, seed: u64) -> (Outcome, usize) {
    let (game, mut rng) = (*solver.game(), StdRng::seed_from_u64(seed));
    let (mut discs, mut moves) = (game.start(), 0);
    while game.outcome(&discs).is_none() {
        let (level, mut analysis) = (levels[moves % 2], Analysis::new(&game, discs));
        if level == Level::Perfect {
            _ = analysis.run(solver, &mut || !proves);
            analysis.add_guess(solver);
        }
        (discs, moves) = (game.play(&discs, level.choose(&game, &analysis, &mut rng).unwrap()), moves + 1);
    }
    (game.outcome(&discs).unwrap(), moves)
}

#[test]
fn perfect_moving_first_beats_every_level_within_41_moves() {
    let mut solver = BitboardSolver::new(Connect4::standard());
    for (seed, level) in (0..12).zip([Level::Random, Level::Tactical, Level::Perfect].into_iter().cycle()) {
        let (outcome, moves) = play_match(&mut solver, [Level::Perfect, level], true, seed);
        assert_eq!(outcome, Outcome::Win(Player::First));
        assert!(moves <= 41 && (level != Level::Perfect || moves == 41), "{level:?} {moves}");
    }
}

#[test]
fn guesses_alone_beat_tactical_on_big_boards() {
    for (seed, (columns, rows, line)) in (0..6).zip([(8, 7, 4), (9, 7, 4), (10, 8, 5)].into_iter().cycle()) {
        let (mut levels, side) = ([Level::Tactical; 2], seed as usize % 2);
        levels[side] = Level::Perfect;
        let mut solver = BitboardSolver::new(Connect4::new(columns, rows, line).unwrap());
        assert_eq!(play_match(&mut solver, levels, false, seed).0, Outcome::Win(Player::BOTH[side]), "{seed}");
    }
}

#[test]
fn moves_and_grids_are_read() {
    let grid = "......./......./......./......./...O.../..OXX..";
    let drawn_with = |[x, o, empty]: [&str; 3], between: &str| {
        grid.replace('X', x).replace('O', o).replace('.', empty).replace('/', between)
    };
    let by_column = "b,b,b,b,b,b,b,b,b,b,b,b,o,b,b,b,b,b,x,o,b,b,b,b,x,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b";
    let lists = [
        "4 4 5 3",
        "[4,4,5,3]",
        "d1 d2 e1 c1",
        "1. D1 d2 2. e1 c1",
        "d1d2e1c1",
        "4-4-5-3",
        "1.4 2.4 3.5 4.3",
        "1.4 4 2.5 3",
    ];
    let grids = [
        grid.to_owned(),
        "......./......./......./......./......./...X... 453".to_owned(),
        drawn_with(["R", "y", "."], "\n"),
        drawn_with(["1", "2", "0"], "\n"),
        drawn_with(["1 ", "2 ", ". "], "\r\n"),
        drawn_with(["1", "2", "0"], ""),
        format!("[[{}]]", drawn_with(["1, ", "-1, ", "0, "], "],\n[").replace(", ]", "]").trim_end_matches(", ")),
        drawn_with(["🔴", "🟡", "⚪\u{fe0f}"], "\n"),
        by_column.to_owned(),
        format!("{by_column},draw"),
    ];
    for form in lists.into_iter().chain(grids.iter().map(String::as_str)) {
        assert_eq!(read::<Connect4>(form), read::<Connect4>("4453"), "{form}");
    }
    let (game, finished) = read::<Connect4>("4455667");
    assert_eq!(game.outcome(&finished), Some(Outcome::Win(Player::First)));
    let (game, wide) = read::<Connect4>("--size 10x4 10 4");
    assert_eq!([game.disc(&wide, 9, 0), game.disc(&wide, 3, 0)], Player::BOTH.map(Some));
}

#[test]
fn refusals_name_the_cause() {
    let cases = [
        ("3012", "columns count from 1; if these count from 0, write 4 1 2 3"),
        ("1111111", "move 7: column 1 is full"),
        ("44556677", "move 8 comes after X won at move 7"),
        ("d1 d3", "move 2: d3 cannot be played: a disc in that column lands on row 2"),
        ("1.4 3.4", "\"3.4\" stands where a move or the number 2 is due"),
        ("32164625 11", "11 may be a score: write 32164625 alone, or 3216462511"),
        ("4453 -2", "-2 may be a score: write 4453 alone."),
        ("445O", "move 4: \"O\" is not a column"),
        ("10 4", "move 1: \"10\" is not a column"),
        ("--size 10x8 1044", "a comma round each 10"),
        ("48", "move 2: \"8\" is not a column"),
        ("--size 3x3 .../.X./O..", "column 2 is in mid-air"),
        ("--size 3x3 .../.../XX.", "X has 2 discs and O has 0, but they take turns"),
        ("--size 3x3 X../X../O..", "cannot have dropped these discs in turn"),
        ("--size 11x6", "from 3 to 10 columns"),
    ];
    for (text, cause) in cases {
        let error = Line::<Connect4>::read(&Options::new(), text).expect_err(text).to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

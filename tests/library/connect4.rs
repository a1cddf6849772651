//! Connect Four's rules and its solver, against published figures and the plain search.

use plytree::games::connect4::{BitboardSolver, Connect4, Discs};
use plytree::search::{Counter, Negamax, Score, Solver, Unlimited};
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
        for round in 0..games {
            let discs = late_position(game, 11 + round as u8 % 4, &mut rng);
            let expected = Negamax::new(game).solve(&discs, &mut Unlimited);
            solvers
                .iter_mut()
                .for_each(|solver| assert_eq!(solver.solve(&discs, &mut Unlimited), expected, "{game:?} {discs:?}"));
        }
    }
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
    let (mut solver, mut asked) = (BitboardSolver::new(game), 0u32);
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

/// OEIS A212693.
#[test]
fn positions_by_ply() {
    let game = Connect4::standard();
    let mut counter = Counter::new(game, game.start()).with_depth(9);
    counter.run(&mut Unlimited).unwrap();
    let positions: Vec<u64> = counter.census().by_ply.iter().map(|row| row.positions).collect();
    assert_eq!(positions, [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184_275, 558_186]);
}

#[test]
fn moves_and_grids_are_read() {
    let grid = "......./......./......./......./...O.../..OXX..";
    for form in ["4 4 5 3", "[4,4,5,3]", grid, "......./......./......./......./......./...X... 453"] {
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
        ("48", "move 2: \"8\" is not a column"),
        ("--size 3x3 .../.X./O..", "column 2 is in mid-air"),
        ("--size 3x3 .../.../XX.", "cannot be to move"),
        ("--size 3x3 X../X../O..", "cannot have dropped these discs in turn"),
        ("--size 11x6", "from 3 to 10 columns"),
    ];
    for (text, cause) in cases {
        let error = Line::<Connect4>::read(&Options::new(), text).expect_err(text).to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

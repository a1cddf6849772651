//! Othello's rules, text and engine.

use plytree::games::othello::{Move, Othello, OthelloSolver};
use plytree::search::{Analysis, Counter, Resources, Score, Solvable, Solver, Stop, Unlimited};
use plytree::{Game, Line, Notation, Options};
use plytree_games::othello::engine::Instructions;

use crate::margins::{assert_solves, by_negamax, plain_margin, random_position};
use crate::{line, read};

/// After it X has no move.
const BEFORE_PASS: &str = "d3c3b3b2f5a3a1c1";
/// From one of the engine's own games.
const ENDING: &str = "--XXXXX-O-XXOX--OOXOXXXXOXOXXOXXOOXOOO---OXOOOO---XXXO----XX-OO- X";

pub fn ending(game: &Othello, empties: u32, seed: u64) -> plytree::games::othello::Board {
    random_position(game, game.start(), seed, |board| game.empty_cells(board) <= empties)
}

#[test]
fn the_lines_from_the_start_are_as_published() {
    let game = Othello::standard();
    let mut counter = Counter::new(game, game.start()).with_depth(9);
    counter.run(&mut Unlimited).unwrap();
    let lines: Vec<String> = counter.census().by_ply[1..].iter().map(|ply| ply.nodes.to_string()).collect();
    assert_eq!(lines.join(" "), "4 12 56 244 1396 8200 55092 390216 3005288");
}

#[test]
fn every_position_of_4x4_has_the_margin_of_plain_search() {
    let game = Othello::new(4).unwrap();
    assert_eq!(by_negamax(&game, &game.start()), -10);
    let mut plain = plytree::search::Negamax::new(game);
    let mut solver = game.solver(&Resources::default());
    for board in crate::reachable(&game, game.start()) {
        assert_eq!(solver.solve(&board, &mut Unlimited), plain.solve(&board, &mut Unlimited), "{board:?}");
    }
}

#[test]
fn endings_have_the_margin_of_plain_search_on_all_instructions_and_in_any_memory() {
    for (size, empties, count) in [(8, 9, 40), (8, 13, 6), (6, 14, 8)] {
        let game = Othello::new(size).unwrap();
        for seed in 0..count {
            let board = ending(&game, empties, seed);
            let margin = plain_margin(&game, &board, -65, 65);
            for (_, instructions) in Instructions::at_hand() {
                let resources = Resources::default().with_memory([1 << 10, 1 << 24][seed as usize % 2]);
                let mut solver = OthelloSolver::new(game, &resources);
                solver.use_instructions(instructions);
                assert_solves(&mut solver, &board, margin);
            }
        }
    }
}

#[test]
fn threads_guesses_and_earlier_searches_change_no_proof() {
    let game = Othello::standard();
    let mut used = game.solver(&Resources::default().with_threads(3).with_memory(2 << 20));
    for seed in 0..8 {
        let board = ending(&game, 18, seed);
        // With no weights, and so none of the searches that skip moves on a guess by them.
        let mut unguided = OthelloSolver::with_weights(game, None, &Resources::default());
        let margin = unguided.solve(&board, &mut Unlimited).unwrap().margin().unwrap();
        used.estimator().unwrap().margin(&board);
        assert_solves(&mut *used, &board, margin);
    }
}

#[test]
fn an_ending_has_the_margin_that_zebra_gives() {
    let (game, board) = read::<Othello>(ENDING);
    let mut solver = game.solver(&Resources::default());
    assert_eq!(solver.solve(&board, &mut Unlimited), Ok(Score::WinBy(2)));
    assert_eq!(solver.estimator().unwrap().think(&board, &mut Unlimited), Ok(Some(Move::Place { column: 7, row: 5 })));
}

#[test]
fn the_opening_is_estimated_and_not_proven() {
    let (game, board) = read::<Othello>("f5d6");
    let mut solver = game.solver(&Resources::default());
    let mut analysis = Analysis::new(&game, board);
    assert_eq!(analysis.run(&mut *solver, &mut Unlimited), Err(Stop::Reach));
    analysis.add_guess(&mut *solver);
    assert_eq!(analysis.value().verdict(), None);
    // The game is a draw, and so is this opening.
    assert!(analysis.estimate().unwrap().abs() <= 4 && analysis.estimates().all(|estimate| estimate.is_some()));
}

#[test]
fn a_game_that_ends_early_gives_the_empty_cells_to_its_winner() {
    let (game, board) = read::<Othello>("e6f4e3f6g5d6e7f5c5");
    assert_eq!((game.moves(&board).len(), game.margin(&board)), (0, -64));
}

#[test]
fn a_transcript_may_have_its_passes_or_not() {
    let whole = line::<Othello>(&format!("{BEFORE_PASS} pass e3"));
    assert_eq!(whole.moves[8], Move::Pass);
    for text in ["e3", "passe3", "PAe3", "--e3", " PS e3", " -- e3"].map(|end| format!("{BEFORE_PASS}{end}")) {
        assert_eq!(line::<Othello>(&text), whole, "{text}");
    }
    for text in ["F5D6C3", "1. f5 d6 2. c3", "f5, d6, c3", "f5-d6-c3", "Othello opening\nf5 d6 c3\nO to move"] {
        assert_eq!(line::<Othello>(text), line("f5d6c3"), "{text}");
    }
}

#[test]
fn grids_and_obf_are_read_with_their_side_to_move() {
    let (game, board) = read::<Othello>(ENDING);
    let (cells, _) = ENDING.split_once(' ').unwrap();
    let texts = [
        format!("{ENDING}; B2:-22; G5:-2;"),
        format!("{}\nBlack to move", game.diagram(&board)),
        format!("{cells} Black"),
        format!("{} x", cells.to_lowercase().replace('-', ".")),
        format!("{} --turn x", cells.replace('X', "B").replace('O', "W")),
    ];
    for text in texts {
        assert_eq!(read::<Othello>(&text).1, board, "{text}");
    }
    assert_eq!(line::<Othello>(&format!("{ENDING} h6")).moves.len(), 1);
}

#[test]
fn what_is_malformed_is_refused_with_its_cause() {
    let (cells, _) = ENDING.split_once(' ').unwrap();
    let cases = [
        ("f5f5", "move 2: f5 is taken"),
        ("f5 a1", "move 2: O would flip nothing in a1"),
        ("f5 i9", "a1 at the top left to h8"),
        ("f5 pass", "O has a move"),
        ("e6f4e3f6g5d6e7f5c5a1", "move 10 comes after X won"),
        (cells, "whose turn"),
        (&format!("{} X", &cells[1..]), "cells"),
        (&format!("{} X", cells.replacen('O', "Q", 1)), "\"Q\""),
        (&format!("{} X", "-".repeat(64)), "empty"),
        ("f5d6c3d", "move 4"),
        (&format!("{0}zz{0}", "f5".repeat(30_000)), "move 2"),
        ("--size 4\n4 ....\n3 .XO.\n2 XXX.\n1 ....\nO to move", "numbered from the bottom"),
        ("--size 5", "4x4, 6x6 or 8x8"),
        ("--size 6x8", "4x4, 6x6 or 8x8"),
    ];
    for (text, cause) in cases {
        let error = Line::<Othello>::read(&Options::new(), text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

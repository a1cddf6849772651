//! The m,n,k solver and Gomoku's engine, against the plain search and the plain checker.

use plytree::games::gomoku::{Engine, Proof};
use plytree::games::mnk::{Cell, Grid, MnkSolver};
use plytree::games::{Gomoku, Mnk};
use plytree::search::{Analysis, Estimator, Level, Negamax, Score, Solver, Stop, Unlimited, Value, Verdict};
use plytree::{Game, Notation, Outcome, Player};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::read;

pub fn nodes(mut left: u32) -> impl FnMut() -> bool {
    move || left.checked_sub(1).map(|rest| left = rest).is_none()
}

/// The unfinished positions of seeded games within `reach` of the centre, in which fours are mostly blocked.
fn positions(rules: Mnk, reach: u8, games: u64) -> Vec<Grid> {
    let is_central =
        |cell: &Cell| cell.column.abs_diff(rules.columns() / 2).max(cell.row.abs_diff(rules.rows() / 2)) <= reach;
    let mut all = Vec::new();
    for seed in 0..games {
        let (mut rng, mut grid) = (StdRng::seed_from_u64(seed), rules.start());
        while rules.outcome(&grid).is_none() {
            all.push(grid.clone());
            let blocks = rules.threats(&grid, rules.to_move(&grid).other());
            let wins = rules.threats(&grid, rules.to_move(&grid));
            let mut moves = if blocks.is_empty() || rng.random_bool(0.1) { rules.moves(&grid) } else { blocks };
            moves.retain(|cell| is_central(cell) && !wins.contains(cell));
            let Some(&cell) = moves.choose(&mut rng) else { break };
            grid = rules.play(&grid, cell);
        }
    }
    all
}

fn rules(text: &str) -> Mnk {
    read::<Gomoku>(text).0.rules()
}

pub fn assert_agrees(value: Value, score: Score, what: &str) {
    assert_eq!(value.verdict(), Some(score.verdict()), "{what}");
    assert!(value.within().map_or(value == Value::Exact(score), |limit| score.plies().unwrap() <= limit), "{what}");
}

#[test]
fn the_exhaustive_solver_agrees_with_plain_negamax() {
    let boards = [
        "4x3 --line 3",
        "4x4 --line 3 --exact",
        "5x5 --line 4",
        "7x2 --line 3 --exact",
        "8x8 --line 6",
        "9x1 --line 2 --exact",
    ];
    for board in boards {
        let rules = rules(&format!("--size {board}"));
        // A table this small is overwritten all the time.
        let mut solvers = [4096, 1 << 22].map(|bytes| MnkSolver::new(rules).with_memory(bytes));
        let (mut plain, mut checked) = (Negamax::new(rules), 0);
        for grid in positions(rules, 26, 25).iter().filter(|grid| rules.moves(grid).len() <= 10) {
            let score = plain.solve(grid, &mut Unlimited).unwrap();
            for solver in &mut solvers {
                assert_agrees(solver.solve_weakly(grid, &mut Unlimited).unwrap(), score, &rules.diagram(grid));
                assert_eq!(solver.solve(grid, &mut Unlimited), Ok(score), "{}", rules.diagram(grid));
            }
            checked += 1;
        }
        assert!(checked > 20, "{board}: {checked}");
    }
}

#[test]
fn five_by_five_with_four_in_a_row_is_a_draw() {
    let (game, start) = read::<Mnk>("--size 5x5 --line 4");
    let mut solver = MnkSolver::new(game);
    // In slices, as the window asks.
    let score = std::iter::repeat_with(|| solver.solve(&start, &mut nodes(2000))).find_map(Result::ok);
    assert_eq!(score, Some(Score::Draw));
    assert!(solver.nodes() < 1_000_000);
}

#[test]
fn on_small_boards_every_claim_agrees_with_exhaustive_search() {
    let boards =
        ["4x4 --line 3", "4x4 --line 3 --exact", "5x5 --line 4", "6x5 --line 4", "6x5 --line 4 --exact", "6x5"];
    let mut long_proofs = 0;
    for board in boards {
        let rules = rules(&format!("--size {board}"));
        // On these boards the solver uses no threats.
        let (mut engine, mut solver) = (Engine::new(rules, 1 << 20).unwrap(), MnkSolver::new(rules));
        for grid in positions(rules, 26, 30).iter().filter(|grid| rules.moves(grid).len() <= 22) {
            let Ok(Some(proof)) = engine.prove(grid, &mut nodes(5000)) else { continue };
            assert_agrees(proof.value(), solver.solve(grid, &mut Unlimited).unwrap(), &rules.diagram(grid));
            assert!(proof.holds(&rules, grid), "{}", rules.diagram(grid));
            long_proofs += usize::from(proof.value().within().is_some());
        }
    }
    assert!(long_proofs > 50, "{long_proofs}");
}

/// Whether the loser has a four of their own somewhere in it.
fn has_counter_four(rules: &Mnk, grid: &Grid, proof: &Proof, loser: Player) -> bool {
    proof.moves().into_iter().any(|cell| {
        let next = rules.play(grid, cell);
        !rules.threats(&next, loser).is_empty()
            || proof.after(cell).is_some_and(|rest| has_counter_four(rules, &next, &rest, loser))
    })
}

#[test]
fn every_proof_survives_every_legal_reply() {
    let (mut long_proofs, mut counter_fours) = (0, 0);
    for board in ["8x8", "8x8 --exact", "26x4", "9x7 --line 6"] {
        let rules = rules(&format!("--size {board}"));
        let mut engine = Engine::new(rules, 1 << 20).unwrap();
        for grid in positions(rules, 4, 8) {
            let Ok(Some(proof)) = engine.prove(&grid, &mut nodes(1500)) else { continue };
            assert!(proof.holds(&rules, &grid), "{}", rules.diagram(&grid));
            let is_won = matches!(proof.value(), Value::WinWithin(_) | Value::Exact(Score::Win(_)));
            let loser = if is_won { rules.to_move(&grid).other() } else { rules.to_move(&grid) };
            long_proofs += usize::from(proof.value().within().is_some());
            counter_fours += usize::from(has_counter_four(&rules, &grid, &proof, loser));
        }
    }
    assert!(long_proofs > 50 && counter_fours > 20, "{long_proofs} {counter_fours}");
}

#[test]
fn a_counter_four_spoils_a_double_three_and_the_checker_sees_it() {
    let (game, free) = read::<Gomoku>("h8 a1 i8 o1 j9 a15 j10 o15");
    let mut engine = Engine::new(game.rules(), 1 << 20).unwrap();
    let proof = engine.prove(&free, &mut Unlimited).unwrap().unwrap();
    assert_eq!((proof.value(), game.write_move(proof.moves()[0])), (Value::Exact(Score::Win(5)), "j8".to_owned()));
    assert!(proof.holds(&game.rules(), &free));
    // Here O can block at g8 with a four.
    let (_, spoiled) = read::<Gomoku>("h8 g7 i8 g6 j9 g5 j10 a1 g4 o15");
    assert!(!proof.holds(&game.rules(), &spoiled));
}

#[test]
fn six_in_a_row_wins_unless_the_line_must_be_exact() {
    let (game, grid) = read::<Gomoku>("d8a1e8c1f8e1h8g1i8i1g8");
    assert_eq!(game.outcome(&grid), Some(Outcome::Win(Player::First)));
    let (game, grid) = read::<Gomoku>("--exact d8a1e8c1f8e1h8g1i8i1g8");
    assert_eq!(game.outcome(&grid), None);
    assert_eq!(game.read_position(&game.write_position(&grid)), Ok(grid));
}

#[test]
fn strong_takes_a_win_blocks_a_four_and_answers_a_three() {
    let mut seen = [0; 3];
    for board in ["11x11", "11x11 --exact"] {
        let rules = rules(&format!("--size {board}"));
        let mut engine = Engine::new(rules, 1 << 20).unwrap();
        let has_open_four = |grid: &Grid| {
            let threats = |cell: Cell| rules.threats(&rules.play(grid, cell), rules.to_move(grid)).len();
            rules.moves(grid).into_iter().any(|cell| threats(cell) > 1)
        };
        for (grid, budget) in positions(rules, 3, 16).into_iter().zip([0, 40, 3000].into_iter().cycle()) {
            _ = engine.think(&grid, &mut nodes(budget));
            let (cell, mover) = (engine.choice(&grid).unwrap(), rules.to_move(&grid));
            let (next, shown) = (rules.play(&grid, cell), format!("{cell} in\n{}", rules.diagram(&grid)));
            let [wins, blocks] = [mover, mover.other()].map(|player| rules.threats(&grid, player));
            let (kind, holds) = if !wins.is_empty() {
                (0, wins.contains(&cell))
            } else if !blocks.is_empty() {
                (1, blocks.contains(&cell))
            } else if has_open_four(&next)
                && rules.moves(&grid).into_iter().any(|other| !has_open_four(&rules.play(&grid, other)))
            {
                // It left a three that it could have stopped, so it must have made a four.
                (2, !rules.threats(&next, mover).is_empty())
            } else {
                continue;
            };
            assert!(holds, "{shown}");
            seen[kind] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 3), "{seen:?}");
    // A four that wins nothing is no answer.
    let (game, grid) = read::<Gomoku>("a1 h8 a2 i8 a3 j8");
    let mut engine = Engine::new(game.rules(), 1 << 20).unwrap();
    _ = engine.think(&grid, &mut nodes(20_000));
    assert!(["g8", "k8"].contains(&engine.choice(&grid).unwrap().to_string().as_str()));
}

#[test]
fn strong_beats_tactical_with_either_colour() {
    let game = Gomoku::standard();
    let (mut solver, mut rng) = (MnkSolver::new(game), StdRng::seed_from_u64(1));
    for strong in Player::BOTH {
        let mut grid = game.start();
        while game.outcome(&grid).is_none() {
            let cell = if game.to_move(&grid) == strong {
                solver.think(&grid, &mut nodes(2000)).ok().flatten().or_else(|| solver.guess(&grid, &game.moves(&grid)))
            } else {
                Level::Tactical.choose(&game, &Analysis::new(&game, grid.clone()), &mut rng)
            };
            grid = game.play(&grid, cell.unwrap());
        }
        assert_eq!(game.outcome(&grid), Some(Outcome::Win(strong)));
    }
}

#[test]
fn a_board_on_which_no_line_can_be_forced_is_a_draw_at_any_size() {
    let (game, start) = read::<Mnk>("--size 26x26 --line 20");
    assert_eq!(MnkSolver::new(game).solve(&start, &mut Unlimited), Ok(Score::Draw));
}

#[test]
fn counter_fours_in_any_order_neither_outlast_the_budget_nor_multiply() {
    // X can make a double three, and O has so many closed threes to make fours of first.
    let position = |threes: usize| {
        let mut rows = vec![".".repeat(26); 26];
        for three in 0..threes {
            rows[three / 3 * 5 + three % 3].replace_range(three % 3 * 9..three % 3 * 9 + 8, "XXOOO..X");
        }
        (21..23).for_each(|row| rows[row].replace_range(12..13, "X"));
        rows[23].replace_range(10..12, "XX");
        rows[25] = "O....O..............O....O".to_owned();
        read::<Gomoku>(&format!("--size 26 {}", rows.join("/")))
    };
    let (game, grid) = position(12);
    let mut engine = Engine::new(game.rules(), 1 << 20).unwrap();
    assert_eq!(engine.prove(&grid, &mut nodes(50_000)).err(), Some(Stop::Budget));
    assert!(engine.nodes() <= 51_000, "{}", engine.nodes());

    // Six can be played out in 46,080 ways.
    let (game, grid) = position(6);
    let proof = Engine::new(game.rules(), 64 << 20).unwrap().prove(&grid, &mut nodes(100_000)).unwrap().unwrap();
    assert_eq!(proof.value().verdict(), Some(Verdict::Win));
}

//! The memoized search and the computer's levels, in every tic-tac-toe position.

use std::collections::HashSet;

use plytree::games::mnk::{Cell, Grid};
use plytree::games::{Mnk, Nim};
use plytree::search::{
    Analysis, Budget, Counter, Estimator, Level, Minimax, Negamax, Score, Solver, Stop, Unlimited, Value,
};
use plytree::{Game, Notation, Outcome, Player};
use rand::SeedableRng;
use rand::rngs::StdRng;

fn all_positions() -> (Mnk, Vec<Grid>) {
    let game = Mnk::tic_tac_toe();
    let positions = crate::reachable(&game, game.start());
    assert_eq!(positions.len(), 5478);
    (game, positions)
}

fn plain(game: Mnk, grid: &Grid) -> Score {
    Minimax::new(game).solve(grid, &mut Unlimited).unwrap()
}

/// A budget of so many nodes.
fn nodes(mut left: u32) -> impl FnMut() -> bool {
    move || left.checked_sub(1).map(|rest| left = rest).is_none()
}

/// The empty cells in which `player` would have a line, found without the game's own code.
fn completing_cells(game: Mnk, grid: &Grid, player: Player) -> Vec<Cell> {
    let lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    let cells: Vec<Cell> = game.cells().collect();
    let completes = |cell: Cell, line: &[usize; 3]| {
        line.iter().all(|&index| cells[index] == cell || game.mark(grid, cells[index]) == Some(player))
    };
    game.moves(grid).into_iter().filter(|&cell| lines.iter().any(|line| completes(cell, line))).collect()
}

#[test]
fn negamax_agrees_with_minimax_everywhere() {
    let (game, positions) = all_positions();
    let mut shared = Negamax::new(game);
    for grid in positions.iter().rev() {
        let expected = Ok(plain(game, grid));
        assert_eq!(shared.solve(grid, &mut Unlimited), expected);
        assert_eq!(Negamax::new(game).solve(grid, &mut Unlimited), expected);
    }
}

#[test]
fn negamax_visits_a_hundredth_of_the_nodes() {
    let game = Mnk::tic_tac_toe();
    let (mut clever, mut plain) = (Negamax::new(game), Minimax::new(game));
    assert_eq!(clever.solve(&game.start(), &mut Unlimited), plain.solve(&game.start(), &mut Unlimited));
    assert_eq!(plain.nodes(), 549_946);
    assert!(clever.nodes() * 100 <= plain.nodes());
}

#[test]
fn perfect_chooses_among_exactly_the_moves_that_keep_its_score() {
    let (game, positions) = all_positions();
    for grid in positions {
        let score = plain(game, &grid);
        let mut keeping = game.moves(&grid);
        keeping.retain(|&mv| plain(game, &game.play(&grid, mv)).before_move() == score);
        assert_eq!(Level::Perfect.candidates(&game, &crate::analyse(&game, &grid)), keeping);
    }
}

#[test]
fn tactical_takes_every_win_and_blocks_a_threat_even_of_a_fork() {
    let (game, positions) = all_positions();
    for grid in positions {
        let mover = game.to_move(&grid);
        let (wins, threats) = (completing_cells(game, &grid, mover), completing_cells(game, &grid, mover.other()));
        let expected = match (wins.len(), threats.len()) {
            (1.., _) => wins,
            (0, 1..) => threats,
            _ => game.moves(&grid),
        };
        assert_eq!(Level::Tactical.candidates(&game, &Analysis::new(&game, grid.clone())), expected, "{grid:?}");
    }
}

#[test]
fn tactical_leaves_no_win_in_nim() {
    let choices = |text| {
        let (nim, state) = crate::read::<Nim>(text);
        Level::Tactical.candidates(&nim, &Analysis::new(&nim, state)).iter().map(|take| take.count).collect::<Vec<_>>()
    };
    assert_eq!(
        [choices("2"), choices("4"), choices("9"), choices("2 --misere")],
        [vec![2], vec![1], vec![1, 2], vec![1]]
    );
}

#[test]
fn every_level_varies_among_its_moves() {
    let game = Mnk::tic_tac_toe();
    let analysis = crate::analyse(&game, &game.start());
    for level in [Level::Random, Level::Tactical, Level::Perfect] {
        let choose = |seed| level.choose(&game, &analysis, &mut StdRng::seed_from_u64(seed));
        assert_eq!((0..100).map(choose).collect::<HashSet<_>>().len(), 9);
    }
}

#[test]
fn work_in_tiny_slices_ends_as_work_in_one_go_does() {
    let game = Mnk::tic_tac_toe();
    let (mut analysis, mut solver) = (Analysis::new(&game, game.start()), Negamax::new(game));
    let slices = (0..).take_while(|_| analysis.run(&mut solver, &mut nodes(3)) == Err(Stop::Budget)).count();
    assert!(slices > 100);
    assert!(analysis.moves().eq(crate::analyse(&game, &game.start()).moves()));

    let (mut sliced, mut whole) = (Counter::new(game, game.start()), Counter::new(game, game.start()));
    while sliced.run(&mut nodes(3)).is_err() {
        assert!(!sliced.census().complete);
    }
    whole.run(&mut Unlimited).unwrap();
    assert_eq!(sliced.census(), whole.census());
}

#[test]
fn a_partial_analysis_claims_only_what_is_true() {
    let (game, positions) = all_positions();
    let mut bounds = 0;
    for grid in positions.iter().step_by(7) {
        let truth = crate::analyse(&game, grid).value().score().unwrap();
        let (mut analysis, mut solver) = (Analysis::new(&game, grid.clone()), Negamax::new(game));
        while analysis.run(&mut solver, &mut nodes(5)).is_err() {
            match analysis.value() {
                Value::Exact(score) => assert_eq!(score, truth),
                Value::WinWithin(limit) => {
                    assert!(truth >= Score::Win(limit));
                    bounds += 1;
                }
                _ => assert!(analysis.best().is_empty()),
            }
        }
    }
    assert!(bounds > 0);
}

#[test]
fn a_small_table_gives_the_right_score_or_none() {
    let (game, positions) = all_positions();
    let (mut cramped, mut roomy) = (Negamax::new(game).with_memory(4000), Negamax::new(game));
    let results: Vec<_> = positions.iter().map(|grid| (cramped.solve(grid, &mut Unlimited), grid)).collect();
    assert_eq!(results[0].0, Err(Stop::Memory));
    assert!(results.iter().filter(|(result, _)| result.is_ok()).count() > 4000);
    for (result, grid) in results.into_iter().filter(|(result, _)| result.is_ok()) {
        assert_eq!(result, roomy.solve(grid, &mut Unlimited));
    }
}

#[test]
fn a_count_that_outgrows_its_memory_keeps_the_plies_it_finished() {
    let game = Mnk::tic_tac_toe();
    let mut counter = Counter::new(game, game.start()).with_memory(100_000);
    assert_eq!(counter.run(&mut Unlimited), Err(Stop::Memory));
    let mut shallow = Counter::new(game, game.start()).with_depth(counter.census().depth());
    shallow.run(&mut Unlimited).unwrap();
    assert_eq!(counter.census(), shallow.census());
}

#[test]
fn a_grid_is_accepted_exactly_when_a_game_reaches_it() {
    let (game, mut positions) = all_positions();
    positions.extend(crate::reachable(&game, game.read_position(".../.../... o").unwrap()));
    let reached: HashSet<Grid> = positions.into_iter().collect();
    let mut accepted = HashSet::new();
    for number in 0..3usize.pow(9) {
        let marks: Vec<_> = (0..9).map(|place| Player::BOTH.get(number / 3usize.pow(place) % 3).copied()).collect();
        accepted.extend(Player::BOTH.into_iter().filter_map(|mover| game.grid(&marks, Some(mover)).ok()));
    }
    assert_eq!(accepted, reached);
    assert!(accepted.iter().any(|grid| game.outcome(grid) == Some(Outcome::Draw)));
}

/// How many runs of a hundred positions an analysis takes.
fn pauses<G: plytree::search::Solvable>(game: &G, state: G::State) -> usize {
    let mut analysis = Analysis::new(game, state);
    let mut solver = game.solver(&plytree::search::Resources::default());
    let mut run = || analysis.run(&mut *solver, &mut plytree_core::search::nodes_budget(100));
    (0..).take_while(|_| run() == Err(Stop::Budget)).count()
}

#[test]
fn moves_that_need_no_search_use_up_the_budget_too() {
    let nim = Nim::taking(&(1..=500).map(|half| 2 * half).collect::<Vec<u16>>()).unwrap();
    assert!((50..=60).contains(&pauses(&nim, nim.start(&[1000; 12]).unwrap())));
    let long_lines = Mnk::new(26, 26, 13).unwrap();
    assert!((5..=7).contains(&pauses(&long_lines, long_lines.start())));
}

/// Proves nothing, and likes the last move.
struct Hunch(Mnk);

impl Solver<Mnk> for Hunch {
    fn game(&self) -> &Mnk {
        &self.0
    }

    fn solve(&mut self, _: &Grid, _: &mut dyn Budget) -> Result<Score, Stop> {
        Err(Stop::Reach)
    }

    fn estimator(&mut self) -> Option<&mut dyn Estimator<Mnk>> {
        Some(self)
    }

    fn nodes(&self) -> u64 {
        0
    }
}

impl Estimator<Mnk> for Hunch {
    fn guess(&mut self, _: &Grid, moves: &[Cell]) -> Option<Cell> {
        moves.last().copied()
    }
}

#[test]
fn an_estimators_guess_is_played_and_proves_nothing() {
    let game = Mnk::tic_tac_toe();
    let mut analysis = Analysis::new(&game, game.start());
    assert_eq!(analysis.run(&mut Hunch(game), &mut Unlimited), Err(Stop::Reach));
    analysis.add_guess(&mut Hunch(game));
    assert_eq!(Level::Perfect.candidates(&game, &analysis), game.moves(&game.start())[8..]);
    assert_eq!(analysis.value(), Value::Unknown);
    assert!(Negamax::new(game).estimator().is_none());
}

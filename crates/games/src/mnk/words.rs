//! What tic-tac-toe and Gomoku say alike.

use plytree_core::Game;

use crate::Mnk;
use crate::describe::marks::{self, in_a_row};
use crate::describe::tactics::{self as reason, Before, list};
use crate::describe::{Contents, Marks};
use crate::describe::{Described, Evaluation};
use crate::mnk::renju::Foul;
use crate::mnk::{Cell, Grid};

pub(crate) fn contents(rules: &Mnk, grid: &Grid) -> Contents {
    Contents::Marks(Marks::in_lines(rules.grid_rules(), |column, row| rules.mark(grid, Cell { column, row })))
}

pub fn summary(rules: &Mnk) -> String {
    let exactly = if rules.is_exact() { "exactly " } else { "" };
    let game = if rules.is_renju() { "Renju".to_owned() } else { in_a_row(rules.line()) };
    format!("{} × {}, {exactly}{game}", rules.columns(), rules.rows())
}

pub fn foul(rules: &Mnk, grid: &Grid, cell: Cell) -> Option<&'static str> {
    rules.foul_of(grid, rules.to_move(grid), cell).map(Foul::name)
}

pub fn estimate(rules: &Mnk, grid: &Grid, evaluation: &Evaluation) -> i32 {
    let mark = |column: u8, row: u8| rules.mark(grid, Cell { column, row });
    marks::estimate(evaluation, [rules.columns(), rules.rows(), rules.line()], rules.to_move(grid), &mark)
}

pub fn threatening_moves(rules: &Mnk, grid: &Grid) -> Vec<Cell> {
    let mut moves = rules.moves(grid);
    if rules.line() > 2 {
        let spans = rules.open_spans(grid, rules.to_move(grid), 2);
        moves.retain(|&cell| spans.iter().any(|span| span.cells().any(|own| own == cell)));
    }
    moves
}

pub fn reason(game: &impl Described<State = Grid, Move = Cell>, grid: &Grid, best: &[Cell]) -> Option<String> {
    let fork = |grid: &Grid| {
        let threats = game.threats_of(grid, game.to_move(grid).other());
        (threats.len() > 1)
            .then(|| format!("{}{}", if threats.len() == 2 { "both " } else { "" }, list(game, &threats, "and")))
    };
    reason::of(game, grid, best, Before { win: "with", block: "at", other: "at" }, fork)
}

#[cfg(test)]
mod tests {
    use plytree_core::search::{Analysis, Negamax, Score, Unlimited, build_tree};
    use plytree_core::{Notation, Options, Setup};
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;

    use super::*;

    #[test]
    fn every_reason_in_tic_tac_toe_agrees_with_the_search() {
        let game = Mnk::tic_tac_toe();
        let tree = build_tree(&game, game.start(), None, usize::MAX).unwrap();
        let grids: std::collections::HashSet<&Grid> = tree.walk(tree.root()).map(|id| &tree[id].state).collect();
        let mut solver = Negamax::new(game);
        let mut explained = 0;
        for grid in grids.into_iter().filter(|grid| game.outcome(grid).is_none()) {
            let mut analysis = Analysis::new(&game, grid.clone());
            analysis.run(&mut solver, &mut Unlimited).unwrap();
            let score = analysis.value().score().unwrap();
            let best = analysis.best();
            let reason = reason(&game, grid, &best).unwrap_or_default();
            assert_eq!(reason.contains("at once"), score == Score::Win(1), "{reason}");
            assert_eq!(reason.contains("only one"), score == Score::Loss(2), "{reason}");
            assert_eq!(
                reason.contains("threatens") && !reason.contains("only one"),
                score == Score::Win(3),
                "{reason}"
            );
            if let Some(cell) = reason.split([' ', ',', '.']).find_map(|word| game.read_move(grid, word).ok()) {
                assert!(best.contains(&cell) && (best.len() == 1 || !reason.contains("must")), "{reason}");
                explained += 1;
            }
        }
        assert!(explained > 3000);
    }

    #[test]
    fn no_move_that_makes_a_threat_is_left_out() {
        let mut rng = StdRng::seed_from_u64(1);
        let mut found = 0;
        for line in ["2", "3", "4", "5"].repeat(10) {
            let loose = Options::new().with("size", "7").with("line", line);
            for options in [loose.clone(), loose.with("exact", true)] {
                let (game, mut grid) = Mnk::parse_setup(&options, "").unwrap();
                while let Some(&next) = game.moves(&grid).choose(&mut rng) {
                    let mover = game.to_move(&grid);
                    let listed = threatening_moves(&game, &grid);
                    for cell in game.moves(&grid).into_iter().filter(|_| game.threats(&grid, mover).is_empty()) {
                        let threatens = !game.threats(&game.play(&grid, cell), mover).is_empty();
                        assert!(!threatens || listed.contains(&cell), "{options}: {cell:?} in {grid:?}");
                        found += usize::from(threatens);
                    }
                    grid = game.play(&grid, next);
                }
            }
        }
        assert!(found > 1000, "{found}");
    }
}

//! Why a tic-tac-toe position is worth what it is, where one sentence can say it.

use crate::Game;
use crate::boards::reason::{self, Before, list};
use crate::games::Mnk;
use crate::games::mnk::{Cell, Grid};

pub(super) fn of(game: &Mnk, grid: &Grid, best: &[Cell]) -> Option<String> {
    let fork = |grid: &Grid| {
        let threats = game.threats(grid, game.to_move(grid).other());
        (threats.len() > 1)
            .then(|| format!("{}{}", if threats.len() == 2 { "both " } else { "" }, list(game, &threats, "and")))
    };
    reason::of(game, grid, best, Before { win: "with", block: "at", other: "at" }, fork)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Notation;
    use crate::search::{Analysis, Negamax, Score, Unlimited, build_tree};

    #[test]
    fn every_reason_in_tic_tac_toe_agrees_with_the_search() {
        let game = Mnk::tic_tac_toe();
        let tree = build_tree(&game, game.start(), None, usize::MAX).unwrap();
        let grids: std::collections::HashSet<&Grid> = tree.walk(tree.root()).map(|id| &tree[id].state).collect();
        let (mut solver, mut explained) = (Negamax::new(game), 0);
        for grid in grids.into_iter().filter(|grid| game.outcome(grid).is_none()) {
            let mut analysis = Analysis::new(&game, grid.clone());
            analysis.run(&mut solver, &mut Unlimited).unwrap();
            let (score, best) = (analysis.value().score().unwrap(), analysis.best());
            let reason = of(&game, grid, &best).unwrap_or_default();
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
}

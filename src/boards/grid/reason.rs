//! Why a tic-tac-toe position is worth what it is, where one sentence can say it.

use crate::games::Mnk;
use crate::games::mnk::{Cell, Grid};
use crate::notation::text::join_with;
use crate::words::player_name;
use crate::{Game, Player};

pub(in crate::boards) fn list(cells: &[Cell], conjunction: &str) -> String {
    join_with(&cells.iter().map(Cell::to_string).collect::<Vec<String>>(), conjunction)
}

/// `both b1 and c2`, where `player` has two or more ways to win.
fn fork(game: &Mnk, grid: &Grid, player: Player) -> Option<String> {
    let threats = game.threats(grid, player);
    (threats.len() > 1).then(|| format!("{}{}", if threats.len() == 2 { "both " } else { "" }, list(&threats, "and")))
}

pub(super) fn of(game: &Mnk, grid: &Grid, best: &[Cell]) -> Option<String> {
    let mover = game.to_move(grid);
    let (name, opponent) = (player_name(game, mover), player_name(game, mover.other()));
    let wins = game.threats(grid, mover);
    if !wins.is_empty() {
        return Some(format!("{name} wins at once with {}.", list(&wins, "or")));
    }
    if let Some(threats) = fork(game, grid, mover.other()) {
        return Some(format!("{opponent} threatens {threats}; {name} can block only one."));
    }
    let fork_after = |cell: Cell| fork(game, &game.play(grid, cell), mover);
    match game.threats(grid, mover.other()).first() {
        Some(&block) => Some(match fork_after(block) {
            Some(threats) => format!("{name} must block at {block}, and that threatens {threats}."),
            None => format!("{name} must block at {block}."),
        }),
        None => best.iter().find_map(|&cell| Some(format!("{name} at {cell} threatens {}.", fork_after(cell)?))),
    }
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

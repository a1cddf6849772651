//! Why a Connect Four position is worth what it is, where one sentence can say it.

use plytree_core::{Game, Notation};

use crate::Connect4;
use crate::connect4::Discs;
use crate::describe::tactics::{self, Before, list};

/// How the player who just moved has two threats that one move cannot meet.
fn two_threats(game: &Connect4, discs: &Discs) -> Option<String> {
    let mover = game.to_move(discs);
    let attacker = game.to_move(discs).other();
    if game.outcome(discs).is_some() || !game.winning_columns(discs, mover).is_empty() {
        return None;
    }
    match game.winning_columns(discs, attacker)[..] {
        [] => None,
        [column] => (game.winning_columns(&game.play(discs, column), attacker) == [column])
            .then(|| format!("two cells of column {}, one above the other", game.write_move(column))),
        ref columns => Some(format!("columns {}", list(game, columns, "and"))),
    }
}

pub(super) fn of(game: &Connect4, discs: &Discs, best: &[u8]) -> Option<String> {
    tactics::of(game, discs, best, Before { win: "in column", block: "column", other: "in column" }, |discs| {
        two_threats(game, discs)
    })
}

#[cfg(test)]
mod tests {
    use plytree_core::search::{Analysis, Level, Score, Unlimited};
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;
    use crate::connect4::BitboardSolver;

    #[test]
    fn every_reason_in_seeded_games_agrees_with_the_search() {
        let game = Connect4::new(6, 4, 4).unwrap();
        let mut solver = BitboardSolver::new(game);
        let mut rng = StdRng::seed_from_u64(1);
        let mut seen = [0; 4];
        for _ in 0..300 {
            let mut discs = game.start();
            while game.outcome(&discs).is_none() {
                let mut analysis = Analysis::new(&game, discs);
                analysis.run(&mut solver, &mut Unlimited).unwrap();
                let score = analysis.value().score().unwrap();
                let best = analysis.best();
                let reason = of(&game, &discs, &best).unwrap_or_default();
                let is_lost = reason.contains("only one");
                assert_eq!(reason.contains("at once"), score == Score::Win(1), "{reason}");
                assert!(!is_lost || score == Score::Loss(2), "{reason}");
                assert!(is_lost || !reason.contains("threatens") || score == Score::Win(3), "{reason}");
                if let Some(column) = reason.chars().find_map(|c| c.to_digit(10)).filter(|_| !is_lost) {
                    assert!(best.contains(&(column as u8 - 1)) && (best.len() == 1 || !reason.contains("must")));
                }
                for (count, words) in seen.iter_mut().zip(["at once", "only one", "must block", "one above"]) {
                    *count += usize::from(reason.contains(words));
                }
                discs = game.play(&discs, Level::Tactical.choose(&game, &analysis, &mut rng).unwrap());
            }
        }
        assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
    }
}

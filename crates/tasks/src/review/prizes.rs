//! Why a move is good or bad in a game of margins, where the board can show it: a prize that it takes, misses or allows.

use plytree_games::describe::{Described, Prize, side_name, side_within_sentence};

use super::{Cause, Why, spoken};

/// `better` is what should have been played, if the move was a mistake. `reply` is the best one, if that is proven.
pub(super) fn why<G: Described>(
    game: &G,
    state: &G::State,
    mv: G::Move,
    better: Option<G::Move>,
    reply: Option<G::Move>,
) -> Option<Why<G>> {
    let name = side_name(game, game.to_move(state));
    let say = |sentence: String, mv: G::Move, prize: Prize| Why {
        cause: Cause::Prize,
        sentence: sentence + &prize.explained(),
        moves: vec![mv],
        cells: prize.cells,
    };
    let taken = game.prize(state, mv);
    let Some(better) = better else {
        return taken.map(|prize| say(format!("{name} gets to {}.", prize.deed), mv, prize));
    };
    let next = game.play(state, mv);
    if let Some((reply, prize)) = allowed(game, state, &next, better, reply) {
        let other = side_within_sentence(game, game.to_move(&next));
        return Some(say(format!("{name} lets {other} {}.", deed(game, &next, reply, &prize)), reply, prize));
    }
    let missed = game.prize(state, better).filter(|_| taken.is_none())?;
    Some(say(format!("{name} misses the chance to {}.", deed(game, state, better, &missed)), better, missed))
}

/// A reply with a prize that the better move would not have allowed. If the best reply is known, it must be that.
fn allowed<G: Described>(
    game: &G,
    state: &G::State,
    next: &G::State,
    better: G::Move,
    reply: Option<G::Move>,
) -> Option<(G::Move, Prize)> {
    let prizes = |position: &G::State| -> Vec<(G::Move, Prize)> {
        let replies = if game.to_move(position) == game.to_move(state) { Vec::new() } else { game.moves(position) };
        replies.into_iter().filter_map(|mv| Some((mv, game.prize(position, mv)?))).collect()
    };
    let anyway = prizes(&game.play(state, better));
    let is_new = |mv: G::Move| anyway.iter().all(|&(other, _)| other != mv);
    prizes(next).into_iter().find(|&(mv, _)| is_new(mv) && reply.is_none_or(|best| best == mv))
}

/// A move that fills a cell is named by the deed already.
fn deed<G: Described>(game: &G, state: &G::State, mv: G::Move, prize: &Prize) -> String {
    if game.info().has_cells {
        prize.deed.clone()
    } else {
        format!("{} with {}", prize.deed, spoken(game, state, &[mv], ""))
    }
}

//! Where no theory fits: what the wrong answers have in common.

use plytree_core::{Outcome, Player};
use plytree_games::catalog::Listed;

use crate::cli::check::exam::{Case, Exam};
use crate::cli::check::protocol::read_move;
use crate::cli::check::standard::plies;

/// Fewer wrong answers may all have one side to move by chance.
const FEWEST_FOR_A_SIDE: usize = 8;

pub(super) fn from_pattern<G: Listed>(exam: &Exam<G>, wrong: &[&Case<G>], all: &[&Case<G>]) -> String {
    let (game, standard) = (&exam.game, exam.standard);
    let mover = |case: &Case<G>| game.to_move(&case.state);
    let is_illegal =
        |case: &Case<G>| case.answer.mv.as_ref().is_some_and(|mv| read_move(game, &case.state, mv).is_err());
    let has_right_value =
        |case: &Case<G>| case.answer.value.is_some_and(|value| standard.allows_value(value, &case.worths, mover(case)));
    // No cut can come into it where every move ends the game, or one wins at once.
    let needs_no_search = |case: &Case<G>| {
        let mut endings = case.worths.0.iter().map(|&(mv, _)| game.outcome(&game.play(&case.state, mv)));
        let is_win = |ending: Option<Outcome>| ending == Some(Outcome::Win(mover(case)));
        endings.clone().all(|ending| ending.is_some()) || (case.answer.value.is_none() && endings.any(is_win))
    };
    let is_draw_with_a_sign =
        |case: &Case<G>| case.worths.best() == 0.0 && case.answer.value.is_some_and(|value| value != 0.0);
    let count = |cases: &[&Case<G>], test: &dyn Fn(&Case<G>) -> bool| cases.iter().filter(|case| test(case)).count();
    let is_one_sided = |&player: &Player| {
        let is_theirs = |case: &Case<G>| mover(case) == player;
        let has_both = count(all, &is_theirs) + FEWEST_FOR_A_SIDE <= all.len();
        has_both && wrong.len() >= FEWEST_FOR_A_SIDE && count(wrong, &is_theirs) == wrong.len()
    };
    let is_estimating = !standard.has_depth()
        && count(wrong, &|case| plies(case.worths.best()) <= 1.0) == 0
        && 2 * count(wrong, &is_draw_with_a_sign) > count(all, &|case| case.worths.best() == 0.0);

    if count(wrong, &|case| case.answer.mv.is_none() && case.answer.value.is_none()) == wrong.len() {
        "It finds no move where none beats the value that it began with. Begin below the worst value.".to_owned()
    } else if 2 * count(wrong, &is_illegal) > wrong.len() {
        "Most of its wrong moves are illegal, so it may misread \"board\", which has the top row first. A move from \
         \"legal\" is always allowed."
            .to_owned()
    } else if count(wrong, &has_right_value) == wrong.len() {
        "Its values are right and its moves are not. Look at how the root keeps its best move: a deeper call may \
         overwrite it, or it may be set for a move that is no better."
            .to_owned()
    } else if let Some(player) = Player::BOTH.into_iter().find(is_one_sided) {
        let name = game.players()[player.index()];
        format!("It is wrong only with {name} to move. Look at the sign, and at max and min, for that side.")
    } else if is_estimating {
        "It gives most draws a value other than 0. If it stops at a depth and estimates, give --depth.".to_owned()
    } else if count(wrong, &needs_no_search) > 0 {
        "It is wrong even one move from the end. Look at its test for the end of the game, and at the sign of the value \
         that comes up from there."
            .to_owned()
    } else if 3 * wrong.len() < all.len() {
        "It is right in most positions, and wrong only where it must search. See that each move is taken back. Then \
         leave out whatever makes the search faster, one thing at a time."
            .to_owned()
    } else {
        "Many answers are wrong, and no one cause fits them. Follow its search by hand in the position above, and look at the sign \
         and the side at each level."
            .to_owned()
    }
}

//! Where no known bug fits: what the wrong answers have in common.

use crate::check::Checked;
use plytree_core::Player;

use crate::check::criteria::plies;
use crate::check::grader::{Case, Grader};
use crate::check::positions::wins_at_once;
use crate::check::protocol::read_move;

/// Fewer wrong answers may all have one side to move by chance.
const FEWEST_FOR_A_SIDE: usize = 8;

pub(super) fn from_pattern<G: Checked>(grader: &Grader<G>, wrong: &[&Case<G>], all: &[&Case<G>]) -> String {
    let game = &grader.game;
    let guess = if wrong.iter().all(|case| case.answer.is_empty()) {
        "It finds no move where none beats the value that it began with. Begin below the worst value."
    } else if 2 * count(wrong, |case| has_illegal_move(game, case)) > wrong.len() {
        "Most of its wrong moves are illegal, so it may misread \"board\", which has the top row first. A move from \
         \"legal\" is always allowed."
    } else if wrong.iter().all(|case| has_right_value(grader, case)) {
        "Its values are right and its moves are not. Look at how the root keeps its best move: a deeper call may \
         overwrite it, or it may be set for a move that is no better."
    } else if let Some(player) = only_wrong_side(game, wrong, all) {
        let name = game.players()[player.index()];
        return format!("It is wrong only with {name} to move. Look at the sign, and at max and min, for that side.");
    } else if !grader.criteria.has_depth() && seems_to_estimate(wrong, all) {
        "It gives most draws a value other than 0. If it stops at a depth and estimates, give --depth."
    } else if wrong.iter().any(|case| needs_no_search(game, case)) {
        "It is wrong even one move from the end. Look at its test for the end of the game, and at the sign of the value \
         that comes up from there."
    } else if 3 * wrong.len() < all.len() {
        "It is right in most positions, and wrong only where it must search. See that each move is taken back. Then \
         leave out whatever makes the search faster, one thing at a time."
    } else {
        "Many answers are wrong, and no one cause fits them. Follow its search by hand in the position above, and look \
         at the sign and the side at each level."
    };
    guess.to_owned()
}

fn count<G: Checked>(cases: &[&Case<G>], test: impl Fn(&Case<G>) -> bool) -> usize {
    cases.iter().filter(|case| test(case)).count()
}

fn has_illegal_move<G: Checked>(game: &G, case: &Case<G>) -> bool {
    case.answer.mv.as_ref().is_some_and(|written| read_move(game, &case.state, written).is_err())
}

fn has_right_value<G: Checked>(grader: &Grader<G>, case: &Case<G>) -> bool {
    let mover = grader.game.to_move(&case.state);
    case.answer.value.is_some_and(|given| grader.criteria.allows_value(given, &case.values, mover))
}

/// The player to move in every wrong position, if the other was asked about too.
fn only_wrong_side<G: Checked>(game: &G, wrong: &[&Case<G>], all: &[&Case<G>]) -> Option<Player> {
    let player = game.to_move(&wrong.first()?.state);
    let is_other_side = |case: &Case<G>| game.to_move(&case.state) != player;
    let is_no_accident = wrong.len() >= FEWEST_FOR_A_SIDE && count(all, is_other_side) >= FEWEST_FOR_A_SIDE;
    (is_no_accident && count(wrong, is_other_side) == 0).then_some(player)
}

/// It is right one move from a win or a loss, and gives most draws a sign.
fn seems_to_estimate<G: Checked>(wrong: &[&Case<G>], all: &[&Case<G>]) -> bool {
    let is_draw = |case: &Case<G>| case.values.best() == 0.0;
    let draws_with_a_sign = count(wrong, |case| is_draw(case) && case.answer.value.is_some_and(|given| given != 0.0));
    let is_wrong_near_end = wrong.iter().any(|case| plies(case.values.best()) <= 1.0);
    !is_wrong_near_end && 2 * draws_with_a_sign > count(all, is_draw)
}

/// No cut can come into it where every move ends the game, or one wins at once.
fn needs_no_search<G: Checked>(game: &G, case: &Case<G>) -> bool {
    let moves = &case.values.moves;
    let all_end = moves.iter().all(|one| game.outcome(&game.play(&case.state, one.mv)).is_some());
    let has_win = moves.iter().any(|one| wins_at_once(game, &case.state, one.mv));
    all_end || (has_win && case.answer.value.is_none())
}

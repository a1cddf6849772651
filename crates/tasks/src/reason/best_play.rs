//! What best play itself shows, where the search has found no shorter reason.

use plytree_core::search::{FEW_MOVES, Value};
use plytree_games::describe::{Described, Prize};

use super::tactics::{Ending, after, is_under_attack, loss_at_once};
use super::words::Teller;
use super::{Kind, LONGEST_FORESEEN, LONGEST_LEAD, Reason};

impl<G: Described> Teller<'_, G> {
    /// `line` is best play, as far as it is known.
    pub fn reason_in_best_play(&self, value: Value, line: &[G::Move]) -> Reason<G::Move> {
        let found = if self.game.has_margins() { self.extra_moves(value, line) } else { self.long_win(line) };
        found.unwrap_or_else(|| self.best_play(value, line.to_vec()))
    }

    /// The winner's first turn of several moves.
    fn extra_moves(&self, value: Value, line: &[G::Move]) -> Option<Reason<G::Move>> {
        let is_winners =
            |&index: &usize| self.game.to_move(&after(self.game, self.root, &line[..index])) == self.winner;
        let first = (1..line.len()).find(|second| is_winners(&(second - 1)) && is_winners(second))? - 1;
        let count = (first..line.len()).take_while(is_winners).count();
        let prize = Prize { deed: format!("make {count} moves in a row"), how: None, cells: Vec::new() };
        Some(self.prize(value, line[..first + count].to_vec(), prize))
    }

    fn long_win(&self, line: &[G::Move]) -> Option<Reason<G::Move>> {
        // The last two moves are the loser's last try and the win.
        let line = &line[..line.len().checked_sub(2)?];
        let end = after(self.game, self.root, line);
        let ending = loss_at_once(self.game, &end).filter(|_| self.game.to_move(&end) != self.winner)?;
        if ending.kind == Kind::Zugzwang { self.zugzwang(line, &ending) } else { self.attack(line, &ending) }
    }

    /// The positions after so many moves of the line in which the loser is to move.
    fn losers_turns<'a>(&'a self, line: &'a [G::Move]) -> impl Iterator<Item = (usize, G::State)> + 'a {
        let positions = (0..=line.len()).map(|length| (length, after(self.game, self.root, &line[..length])));
        positions.filter(|(_, state)| self.game.to_move(state) != self.winner)
    }

    /// It ends under a star that is there early on.
    fn zugzwang(&self, line: &[G::Move], ending: &Ending) -> Option<Reason<G::Move>> {
        let has_star = |state: &G::State| ending.cells.iter().any(|&cell| self.line_through(state, cell).is_some());
        let (length, _) = self.losers_turns(line).find(|(_, state)| has_star(state))?;
        let (lead, wait) = line.split_at(length);
        let is_short = length <= 1 || (length <= LONGEST_LEAD && line.len() <= LONGEST_FORESEEN);
        is_short.then(|| self.ending(lead, false, wait, ending))
    }

    /// On a wide board a longer line can be followed, if each of the winner's moves makes a threat.
    fn attack(&self, line: &[G::Move], ending: &Ending) -> Option<Reason<G::Move>> {
        let is_short = line.len() <= LONGEST_FORESEEN && self.game.moves(self.root).len() > FEW_MOVES;
        let is_attack = is_short && self.losers_turns(line).all(|(_, state)| is_under_attack(self.game, &state));
        is_attack.then(|| self.ending(line, false, &[], ending))
    }
}

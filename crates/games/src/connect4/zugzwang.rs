//! Ways to win by zugzwang that take no search to follow. Follow-up and the claiming of even rows are from Victor
//! Allis's thesis of 1988, and the idea of a ranked list of such rules is from 2swap's WeakC4.
//!
//! In each plan the winner takes a win in one or three, blocks if it must, and otherwise never plays under a threat.
//! A plan holds only if it wins against every defence, whichever of its allowed moves the winner makes.

use rustc_hash::FxHashSet;

use super::geometry::{Bits, Geometry};
use super::{Connect4, Discs};

/// For one trial, and for all those of a position.
const MOST_POSITIONS: usize = 20_000;
const MOST_POSITIONS_IN_ALL: usize = 60_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    OnTopOfLast,
    /// Rows count from 1.
    EvenRow,
    OddRow,
    Column(u8),
}

/// Where the winner plays if it can, and where else. Failing both, any move will do.
pub type Plan = [Option<Choice>; 2];

struct Trial {
    game: Connect4,
    plan: Plan,
    even_rows: u128,
    /// The winner's threats that the plan keeps.
    kept: u128,
    /// Some defence loses on one of them.
    is_used: bool,
    won: FxHashSet<(u128, u128)>,
}

impl Trial {
    fn beats_every_move(&mut self, winner: u128, all: u128) -> bool {
        let game = self.game;
        let playable = self.game.playable(all);
        if playable == 0 || game.threats(winner ^ all, all) & playable != 0 || self.won.len() > MOST_POSITIONS {
            return false;
        }
        // A position that fails ends the trial, so each that is met again has held.
        !self.won.insert((winner, all)) || each(playable).all(|cell| self.answers(winner, all | cell, cell))
    }

    fn answers(&mut self, winner: u128, all: u128, last: u128) -> bool {
        let game = self.game;
        let playable = self.game.playable(all);
        let wins = game.threats(winner, all) & playable;
        let dangers = game.threats(winner ^ all, all);
        if wins != 0 {
            self.is_used |= wins & self.kept != 0;
            return true;
        }
        let blocks = playable & dangers;
        let safe = playable & !(dangers >> 1);
        if blocks != 0 {
            return self.beats_every_move(winner | blocks.lowest(), all | blocks.lowest());
        } else if let Some(cell) = each(safe).find(|&cell| self.leaves_no_defence(winner | cell, all | cell)) {
            return self.beats_every_move(winner | cell, all | cell);
        }
        let free = safe & !(self.kept >> 1);
        let cells = |choice: Choice| match choice {
            Choice::OnTopOfLast => free & last << 1,
            Choice::EvenRow => free & self.even_rows,
            Choice::OddRow => free & !self.even_rows,
            Choice::Column(column) => free & game.column(column.into()),
        };
        let moves = self.plan.into_iter().flatten().map(cells).find(|&moves| moves != 0).unwrap_or(free);
        moves != 0 && each(moves).all(|cell| self.beats_every_move(winner | cell, all | cell))
    }

    fn leaves_no_defence(&self, winner: u128, all: u128) -> bool {
        let threats = self.game.threats(winner, all);
        let playable = self.game.playable(all);
        let defences = if threats & playable == 0 { playable } else { threats & playable };
        playable != 0 && ((threats & playable).count() > 1 || defences & !(threats >> 1) == 0)
    }
}

fn each(cells: u128) -> impl Iterator<Item = u128> {
    let rests = std::iter::successors(Some(cells), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(Bits::lowest)
}

impl Connect4 {
    /// The plainest first.
    fn plans(self) -> impl Iterator<Item = Plan> {
        let rules = [Choice::OnTopOfLast, Choice::EvenRow, Choice::OddRow];
        let choices = move || rules.into_iter().chain((0..self.columns).map(Choice::Column));
        let pairs = choices().flat_map(move |first| choices().map(move |second| (first, second)));
        let pairs =
            pairs.filter(move |(first, second)| first != second && (rules.contains(first) || rules.contains(second)));
        let singles = choices().map(|only| [Some(only), None]);
        [[None; 2]].into_iter().chain(singles).chain(pairs.map(|(first, second)| [Some(first), Some(second)]))
    }

    /// The plainest plan that beats the player to move, and the columns and rows of the threats that it keeps.
    pub(crate) fn winning_plan(self, discs: &Discs) -> Option<(Plan, Vec<(u8, u8)>)> {
        let winner = discs.own ^ discs.all;
        let all = discs.all;
        let threats = self.threats(winner, all) & self.board();
        if threats == 0 || threats & self.playable(all) != 0 {
            return None;
        }
        // A threat that is only in the way is better given up.
        let choices: Vec<u128> = [threats].into_iter().chain(each(threats).filter(|&one| one != threats)).collect();
        let even_rows = each(self.bottom()).map(|bottom| (0xAA & ((1 << self.rows) - 1)) * bottom).sum();
        let mut positions = 0;
        let mut holds = |plan: Plan, kept: u128| {
            let mut trial = Trial { game: self, plan, even_rows, kept, is_used: false, won: FxHashSet::default() };
            let has_held = positions < MOST_POSITIONS_IN_ALL && trial.beats_every_move(winner, all);
            positions += trial.won.len();
            has_held && trial.is_used
        };
        let place =
            |cell: u128| (cell.lowest_index() as u8 / (self.rows + 1), cell.lowest_index() as u8 % (self.rows + 1));
        self.plans().find_map(|plan| {
            choices.iter().find(|&&kept| holds(plan, kept)).map(|&kept| (plan, each(kept).map(place).collect()))
        })
    }
}

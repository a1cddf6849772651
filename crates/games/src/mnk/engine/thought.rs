//! The root of the alpha-beta search: ever deeper, and able to go on where it was stopped.

use plytree_core::search::Stop;

use super::field::Field;
use super::memory::Memory;
use super::picker::{self, DECIDED, PLY, Picker, Visit, WIN};
use super::shapes::Threat;
use super::spots::{Spot, Spots};
use crate::mnk::Cell;

const DEEPEST: i32 = 60;
/// A win or loss that has held for this many rounds will hold.
const ROUNDS_TO_BELIEVE: u32 = 4;
const ROUNDS_DONE_AGAIN: i32 = 2;
const FIRST_WINDOW: i32 = 60;

#[derive(Clone)]
struct Choice {
    spot: Spot,
    /// A four that leaves an open three standing.
    is_evasive: bool,
    /// How far its priority is behind the first one's, unless it has ever been the best.
    behind: i32,
}

#[derive(Clone)]
pub(super) struct Thought {
    /// The best so far is first.
    choices: Vec<Choice>,
    /// Moves that the threat search has proven to lose.
    refuted: Spots,
    pub score: i32,
    depth: i32,
    /// Which choice is next in this round.
    next: usize,
    window: i32,
    decided_rounds: u32,
}

impl Thought {
    /// `allowed` is not empty.
    pub fn new(field: &mut Field, memory: &mut Memory, allowed: &[Cell]) -> Thought {
        let mover = field.mover();
        let other = field.mover().other();
        let allowed = allowed.iter().map(|&cell| Spot::from(cell));
        let sensible =
            [field.spots(mover, Threat::Five), field.spots(other, Threat::Five), picker::sensible_moves(field)];
        let all: Spots = allowed.clone().collect();
        let kept = sensible.into_iter().map(|spots| spots & all).find(|spots| *spots != Spots::default());
        let spots = kept.unwrap_or_else(|| {
            let columns = usize::from(field.rules.columns());
            let rows = usize::from(field.rules.rows());
            let off_centre = |spot: &Spot| spot.column().abs_diff(columns / 2) + spot.row().abs_diff(rows / 2);
            allowed.min_by_key(off_centre).into_iter().collect()
        });
        let mut spots = memory.ranked(field, &spots);
        let (first, top) = spots[0];
        if field.threat(mover, first) == Threat::Five {
            spots.truncate(1);
        }
        let choice = |(spot, priority): (Spot, i32)| {
            let is_block = field.threat(other, spot) == Threat::OpenFour;
            field.place(spot);
            let is_evasive = !is_block && field.has_open_four(other);
            field.undo();
            Choice { spot, is_evasive, behind: top - priority }
        };
        let (blocks, evasions): (Vec<Choice>, Vec<Choice>) =
            spots.into_iter().map(choice).partition(|choice| !choice.is_evasive);
        let choices = blocks.into_iter().chain(evasions).collect();
        Thought { choices, refuted: Spots::default(), score: 0, depth: 1, next: 0, window: WIN, decided_rounds: 0 }
    }

    pub fn best(&self) -> Spot {
        self.choices[0].spot
    }

    pub fn is_refuted(&self, spot: Spot) -> bool {
        self.refuted.contains(spot)
    }

    /// The best move so far loses. The next that may not takes its place, and a few rounds are done again.
    pub fn refute_best(&mut self) {
        self.refuted.insert(self.best());
        let is_open = |choice: &Choice| !choice.is_evasive && !self.refuted.contains(choice.spot);
        if let Some(place) = self.choices.iter().position(is_open).filter(|_| self.score > -DECIDED) {
            self.choices.rotate_left(place);
            self.depth = (self.depth - ROUNDS_DONE_AGAIN).max(1);
            self.next = 0;
            self.window = 2 * WIN;
            self.decided_rounds = 0;
        }
    }

    /// It grows as the search goes on.
    pub fn progress(&self) -> (i32, usize) {
        (self.depth, self.next)
    }

    pub fn is_done(&self) -> bool {
        self.choices.len() == 1 || self.is_settled()
    }

    /// More rounds would not change the score.
    pub fn is_settled(&self) -> bool {
        self.depth > DEEPEST || self.decided_rounds >= ROUNDS_TO_BELIEVE
    }

    /// Finishes the present round.
    pub fn deepen(&mut self, picker: &mut Picker) -> Result<(), Stop> {
        let depth = (self.depth - 1) * PLY;
        let factors = [picker.memory.pruning.root_reduction_by_rank, picker.memory.pruning.root_reduction_by_priority];
        while self.next == 0 {
            let alpha = (self.score - self.window).max(-WIN);
            let beta = (self.score + self.window).min(WIN);
            let score = picker.after(self.best(), Visit { depth, alpha, beta, ply: 0, is_refuting: false })?;
            let is_inside = (alpha < score || alpha == -WIN) && (score < beta || beta == WIN);
            self.score = score;
            self.window = (3 * self.window).min(2 * WIN);
            self.next = is_inside.into();
        }
        while let Some(&Choice { spot, is_evasive, behind }) = self.choices.get(self.next) {
            // An open three is left standing only for a win, or where every block loses.
            let alpha = if is_evasive && self.score > -DECIDED { self.score.max(DECIDED) } else { self.score };
            let node = Visit { depth, alpha, beta: WIN, ply: 0, is_refuting: false };
            let less = picker::reduction(depth, self.next as i32, behind, factors).min(depth);
            let mut score = WIN;
            for node in [node.scout(depth - less), node.scout(depth), node] {
                score = if score > alpha { picker.after(spot, node)? } else { score };
            }
            if score > alpha && (!is_evasive || score > -DECIDED) {
                self.choices[..=self.next].rotate_right(1);
                self.score = score;
                self.choices[0].behind = 0;
            }
            self.next += 1;
        }
        let is_decided = self.score.abs() > DECIDED;
        self.decided_rounds = if is_decided { self.decided_rounds + 1 } else { 0 };
        self.depth += 1;
        self.next = 0;
        self.window = if is_decided { 2 * WIN } else { FIRST_WINDOW };
        Ok(())
    }
}

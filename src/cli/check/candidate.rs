//! The examinee for the length of one check: it is asked until its first fault.

use plytree_core::Player;
use plytree_games::catalog::Listed;

use super::answer::{Answer, Written};
use super::breakdown::Breakdown;
use super::examinee::{Examinee, FaultKind};
use super::layout::Layout;
use super::protocol::{self, Question};
use super::standard::Viewpoint;
use crate::cli::output::is_interrupted;

/// A way to put the questions that would suit a program with a certain misunderstanding.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Disguise {
    /// `to_move` is the root's player at every leaf. A program that looks only for the last mover's line needs the
    /// truth in a finished game, and one that values a loss unlike a win does not.
    RootToMove {
        is_true_at_ends: bool,
    },
    BottomRowFirst,
}

pub(super) struct Candidate<'a, G: Listed> {
    examinee: &'a mut dyn Examinee,
    /// Whom its values are for.
    viewpoint: Viewpoint,
    pub disguise: Option<Disguise>,
    pub breakdown: Option<Breakdown<G>>,
    /// A disguised question broke it, which is not held against it.
    is_lost: bool,
}

impl<'a, G: Listed> Candidate<'a, G> {
    pub fn new(examinee: &'a mut dyn Examinee, viewpoint: Viewpoint) -> Self {
        Candidate { examinee, viewpoint, disguise: None, breakdown: None, is_lost: false }
    }

    fn can_answer(&self) -> bool {
        self.breakdown.is_none() && !self.is_lost && !is_interrupted()
    }

    /// The answer is about the true position, whatever the disguise.
    pub fn ask(&mut self, game: &G, state: &G::State, root: Player, depth: Option<u32>) -> Option<Answer> {
        if !self.can_answer() {
            return None;
        }
        let question = Question::about(game, state, root, depth);
        let Some(disguise) = self.disguise else {
            let answer = protocol::ask(self.examinee, &question.write(game, state));
            return answer.map_err(|fault| self.breakdown = Some(Breakdown::new(fault, state, self.examinee))).ok();
        };
        let answer = self.ask_in_disguise(game, state, question, disguise);
        self.is_lost = answer.is_none();
        answer
    }

    fn ask_in_disguise(
        &mut self,
        game: &G,
        state: &G::State,
        mut question: Question,
        disguise: Disguise,
    ) -> Option<Answer> {
        match (disguise, &mut question.layout) {
            (Disguise::RootToMove { is_true_at_ends: true }, _) if game.outcome(state).is_some() => {}
            (Disguise::RootToMove { .. }, _) => question.to_move = question.root,
            (Disguise::BottomRowFirst, Layout::Grid(grid)) => grid.turn_upside_down(),
            (Disguise::BottomRowFirst, _) => {}
        }
        let mut answer = Answer::read(self.examinee.try_asking(&question.write(game, state))?.trim()).ok()?;
        if self.viewpoint == Viewpoint::Mover && question.to_move != game.to_move(state) {
            answer.value = answer.value.map(|value| 0.0 - value);
        }
        if let (Disguise::BottomRowFirst, Layout::Grid(grid), Some(Written::Place(row, _))) =
            (disguise, &question.layout, &mut answer.mv)
        {
            *row = (grid.rows - 1).saturating_sub(*row);
        }
        Some(answer)
    }

    /// Its value for a leaf, as it gives it.
    pub fn evaluate(&mut self, game: &G, state: &G::State, root: Player, depth: u32) -> Option<f64> {
        let value = self.ask(game, state, root, Some(depth))?.value.filter(|value| !value.is_nan());
        if value.is_none() && self.disguise.is_none() {
            let fault = FaultKind::BadAnswer.because(format!(
                "The program gave no number as its value, at depth {depth}. With --depth it must give its evaluation \
                 at depth 0, and in a finished position."
            ));
            self.breakdown = Some(Breakdown::new(fault, state, self.examinee));
        }
        value
    }

    pub fn finish(&mut self, start: &G::State) {
        if let Some(Err(fault)) = self.can_answer().then(|| self.examinee.finish()) {
            self.breakdown = Some(Breakdown::new(fault, start, self.examinee));
        }
    }
}

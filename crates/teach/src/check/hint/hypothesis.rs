//! That a program has one certain bug, and how well that goes with its answers.

use crate::check::Checked;
use plytree_core::Game;

use super::misreading::Misreading;
use super::prediction;
use crate::check::answer::Answer;
use crate::check::criteria::{Criteria, MoveValues, Perspective};
use crate::check::grader::{Case, Grader};
use crate::check::request::Goal;

/// The value that each move would seem to have to a program with the bug, if that can be worked out.
type Model<G> = Box<dyn FnMut(&mut Grader<G>, &Case<G>, Perspective) -> Option<MoveValues<<G as Game>::Move>>>;

pub(super) struct Hypothesis<G: Checked> {
    /// In sentences.
    pub cause: String,
    pub model: Model<G>,
    pub misreading: Option<Misreading>,
    /// What the program aims at, if not at what is wanted.
    pub goal: Option<Goal>,
    /// It allows so many answers that other bugs would fit it too.
    pub is_loose: bool,
}

pub(super) enum Fit {
    /// It allows every answer, and says which of them go wrong.
    Predicts,
    Allows,
    AllowsAllBut(usize),
}

impl<G: Checked> Hypothesis<G> {
    pub fn new(
        cause: impl Into<String>,
        model: impl FnMut(&mut Grader<G>, &Case<G>, Perspective) -> Option<MoveValues<G::Move>> + 'static,
    ) -> Self {
        Hypothesis { cause: cause.into(), model: Box::new(model), misreading: None, goal: None, is_loose: false }
    }

    /// `None` if it leaves more than `most_misfits` answers unexplained.
    pub fn fit(
        &mut self,
        grader: &mut Grader<G>,
        cases: &[&Case<G>],
        perspective: Perspective,
        most_misfits: usize,
    ) -> Option<Fit> {
        let aim = Criteria { goal: self.goal.unwrap_or(grader.criteria.goal), perspective };
        let mut beliefs = Vec::new();
        let mut misfits = 0;
        for case in cases {
            let answer = self.meant_answer(&grader.game, case);
            match (self.model)(grader, case, perspective) {
                Some(believed) if grader.allows(aim, &case.state, &answer, &believed) => beliefs.push(believed),
                _ => misfits += 1,
            }
            if misfits > most_misfits || grader.questioner.is_stopped() {
                return None;
            }
        }
        if misfits > 0 {
            return Some(Fit::AllowsAllBut(misfits));
        }
        // A misreading makes no move look like another.
        let predicts = !self.is_loose && (self.misreading.is_some() || prediction::holds(grader, cases, &beliefs, aim));
        Some(if predicts { Fit::Predicts } else { Fit::Allows })
    }

    /// The answer with the move that the program had in mind.
    fn meant_answer(&self, game: &G, case: &Case<G>) -> Answer {
        let mut answer = case.answer.clone();
        if let Some(misreading) = self.misreading
            && let Some(written) = &case.answer.mv
            && let Some(meant) = misreading.meant(game, &case.state, written)
        {
            answer.mv = Some(meant);
        }
        answer
    }
}

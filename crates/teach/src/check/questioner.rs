//! Puts the questions to a submission, until its first fault.

use nanoserde::SerJson;
use plytree_core::Player;
use plytree_core::search::Budget;
use plytree_games::catalog::Listed;

use super::answer::{Answer, WrittenMove};
use super::board::Board;
use super::criteria::Perspective;
use super::fault_report::FaultReport;
use super::protocol::{Question, read_move};
use super::submission::{Fault, FaultKind, Submission};

/// A way to put the questions that would suit a program with a certain misunderstanding.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Experiment {
    /// `to_move` is the root's player at every leaf. A program that looks only for the last mover's line needs the
    /// truth in a finished game, and one that values a loss unlike a win does not.
    RootToMove {
        is_true_at_ends: bool,
    },
    BottomRowFirst,
}

pub(super) struct Questioner<'a> {
    submission: &'a mut dyn Submission,
    budget: &'a mut dyn Budget,
    /// Whom its values are for.
    perspective: Perspective,
    pub experiment: Option<Experiment>,
    pub fault: Option<FaultReport>,
    /// An experiment broke it, which is not held against it.
    is_broken: bool,
}

impl<'a> Questioner<'a> {
    pub fn new(submission: &'a mut dyn Submission, budget: &'a mut dyn Budget, perspective: Perspective) -> Self {
        Questioner { submission, budget, perspective, experiment: None, fault: None, is_broken: false }
    }

    pub fn is_stopped(&mut self) -> bool {
        self.budget.is_spent()
    }

    fn can_ask(&mut self) -> bool {
        self.fault.is_none() && !self.is_broken && !self.is_stopped()
    }

    /// The answer is about the true position, in an experiment too.
    pub fn ask<G: Listed>(&mut self, game: &G, state: &G::State, root: Player, depth: Option<u32>) -> Option<Answer> {
        if !self.can_ask() {
            return None;
        }
        let question = Question::about(game, state, root, depth);
        if let Some(experiment) = self.experiment {
            let answer = self.ask_in_experiment(question, experiment, game.outcome(state).is_some());
            self.is_broken = answer.is_none();
            return answer;
        }
        match ask_once(self.submission, &question) {
            Ok(answer) => Some(answer),
            Err(fault) => {
                self.fault = Some(FaultReport::new(fault, game, state, self.submission));
                None
            }
        }
    }

    /// Changes the question, and changes the answer back.
    fn ask_in_experiment(&mut self, mut question: Question, experiment: Experiment, is_over: bool) -> Option<Answer> {
        let mut has_changed_sides = false;
        let mut flipped_rows = None;
        match experiment {
            Experiment::RootToMove { is_true_at_ends: true } if is_over => {}
            Experiment::RootToMove { .. } => {
                has_changed_sides = question.to_move != question.root;
                question.to_move = question.root.clone();
            }
            Experiment::BottomRowFirst => {
                if let Board::Grid(grid) = &mut question.board {
                    grid.turn_upside_down();
                    flipped_rows = Some(grid.rows);
                }
            }
        }

        let line = self.submission.try_asking(&question.serialize_json())?;
        let mut answer = Answer::read(&line).ok()?;
        if has_changed_sides && self.perspective == Perspective::Mover {
            answer.value = answer.value.map(|value| 0.0 - value);
        }
        if let Some(rows) = flipped_rows
            && let Some(WrittenMove::Cell { row, .. }) = &mut answer.mv
        {
            *row = (rows - 1).saturating_sub(*row);
        }
        Some(answer)
    }

    /// Its value for a leaf, as it gives it.
    pub fn evaluate<G: Listed>(&mut self, game: &G, state: &G::State, root: Player, depth: u32) -> Option<f64> {
        let answer = self.ask(game, state, root, Some(depth))?;
        let value = answer.value.filter(|value| !value.is_nan());
        if value.is_none() && self.experiment.is_none() {
            let fault = FaultKind::BadAnswer.because(format!(
                "The program gave no number as its value, at depth {depth}. With --depth it must give its evaluation \
                 at depth 0, and in a finished position."
            ));
            self.fault = Some(FaultReport::new(fault, game, state, self.submission));
        }
        value
    }

    pub fn finish<G: Listed>(&mut self, game: &G, start: &G::State) {
        if self.can_ask()
            && let Err(fault) = self.submission.finish()
        {
            self.fault = Some(FaultReport::new(fault, game, start, self.submission));
        }
    }
}

fn ask_once(submission: &mut dyn Submission, question: &Question) -> Result<Answer, Fault> {
    let line = submission.ask(&question.serialize_json())?;
    Answer::read(&line)
}

/// For a match, which cannot go on without a legal move.
pub fn ask_for_move<G: Listed>(
    submission: &mut dyn Submission,
    game: &G,
    state: &G::State,
    depth: Option<u32>,
) -> Result<G::Move, FaultReport> {
    let question = Question::about(game, state, game.to_move(state), depth);
    let chosen = ask_once(submission, &question).and_then(|answer| legal_move(game, state, &answer));
    chosen.map_err(|fault| FaultReport::new(fault, game, state, submission))
}

fn legal_move<G: Listed>(game: &G, state: &G::State, answer: &Answer) -> Result<G::Move, Fault> {
    let Some(written) = &answer.mv else {
        return Err(FaultKind::BadAnswer.because("The program gave no move, and a match needs one."));
    };
    read_move(game, state, written)
        .map_err(|cause| FaultKind::BadAnswer.because(format!("The program's move {written} is illegal: {cause}.")))
}

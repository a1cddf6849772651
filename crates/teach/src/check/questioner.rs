//! Puts the questions to a submission, until its first fault.

use super::Checked;
use plytree_core::Player;
use plytree_core::search::Budget;

use super::answer::{Answer, Reply, WrittenMove};
use super::board::Board;
use super::encoding::Encoding;
use super::fault_report::FaultReport;
use super::logs::LogJudge;
use super::protocol::{Question, read_move};
use super::request::{Terms, Values};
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
    terms: &'a Terms,
    pub logs: LogJudge,
    pub experiment: Option<Experiment>,
    pub fault: Option<FaultReport>,
    /// An experiment broke it, which is not held against it.
    is_broken: bool,
}

impl<'a> Questioner<'a> {
    pub fn new(submission: &'a mut dyn Submission, budget: &'a mut dyn Budget, terms: &'a Terms) -> Self {
        let logs = LogJudge::new(terms.demands_pruning);
        Questioner { submission, budget, terms, logs, experiment: None, fault: None, is_broken: false }
    }

    pub fn is_stopped(&mut self) -> bool {
        self.budget.is_spent()
    }

    fn can_ask(&mut self) -> bool {
        self.fault.is_none() && !self.is_broken && !self.is_stopped()
    }

    /// The answer is about the true position, in an experiment too.
    pub fn ask<G: Checked>(&mut self, game: &G, state: &G::State, root: Player, depth: Option<u32>) -> Option<Answer> {
        self.reply(game, state, Question::about(game, state, root, depth)).map(|reply| reply.answer)
    }

    /// The answer for a position that is being checked, and whether its log has a wrong step.
    pub fn ask_for_search<G: Checked>(&mut self, game: &G, state: &G::State) -> Option<(Answer, bool)> {
        let mut question = Question::about(game, state, game.to_move(state), self.terms.goal.depth());
        question.wants_log = self.logs.is_demanded;
        let Reply { answer, log, .. } = self.reply(game, state, question)?;
        if self.experiment.is_some() {
            return Some((answer, false));
        }
        let judged = self.logs.judge(game, state, log.as_deref(), answer.value);
        self.unless_fault(game, state, judged).map(|has_wrong_log| (answer, has_wrong_log))
    }

    /// Whether it gives a value at depth 0. A program that only plays may well fail at that, which is no fault.
    pub fn has_evaluation<G: Checked>(&mut self, game: &G, state: &G::State) -> bool {
        let question = Question::about(game, state, game.to_move(state), Some(0));
        let line = self.submission.try_asking(&question.line(&self.terms.encoding));
        line.and_then(|line| Answer::read(&line).ok()).is_some_and(|answer| answer.value.is_some())
    }

    pub fn gives_roots_values(&self) -> bool {
        self.terms.values == Values::Root
    }

    pub fn unless_fault<G: Checked, T>(&mut self, game: &G, state: &G::State, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.fault = Some(FaultReport::new(fault, game, state, self.submission))).ok()
    }

    fn reply<G: Checked>(&mut self, game: &G, state: &G::State, question: Question) -> Option<Reply> {
        if !self.can_ask() {
            return None;
        }
        let changes_sign = self.gives_roots_values() && question.to_move != question.root;
        let mut reply = match self.experiment {
            Some(experiment) => {
                let reply = self.ask_in_experiment(question, experiment, game.outcome(state).is_some());
                self.is_broken = reply.is_none();
                reply?
            }
            None => {
                let reply = ask_once(self.submission, &question, &self.terms.encoding);
                self.unless_fault(game, state, reply)?
            }
        };
        if changes_sign {
            reply.answer.value = reply.answer.value.map(|value| 0.0 - value);
        }
        Some(reply)
    }

    /// Changes the question, and changes the answer back.
    fn ask_in_experiment(&mut self, mut question: Question, experiment: Experiment, is_over: bool) -> Option<Reply> {
        let mut has_changed_sides = false;
        let mut flipped_rows = None;
        match experiment {
            Experiment::RootToMove { is_true_at_ends: true } if is_over => {}
            Experiment::RootToMove { .. } => {
                has_changed_sides = question.to_move != question.root;
                question.to_move = question.root;
            }
            Experiment::BottomRowFirst => {
                if let Board::Grid(grid) = &mut question.board {
                    grid.turn_upside_down();
                    flipped_rows = Some(grid.rows);
                }
            }
        }

        let line = self.submission.try_asking(&question.line(&self.terms.encoding))?;
        let mut reply = question.read_reply(&line, &self.terms.encoding).ok()?;
        let answer = &mut reply.answer;
        if has_changed_sides && self.terms.values == Values::Mover {
            answer.value = answer.value.map(|value| 0.0 - value);
        }
        if let Some(rows) = flipped_rows
            && let Some(WrittenMove::Cell { row, .. }) = &mut answer.mv
        {
            *row = (rows - 1).saturating_sub(*row);
        }
        Some(reply)
    }

    /// Its value for a leaf, as it gives it.
    pub fn evaluate<G: Checked>(&mut self, game: &G, state: &G::State, root: Player, depth: u32) -> Option<f64> {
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

    pub fn finish<G: Checked>(&mut self, game: &G, start: &G::State) {
        if self.can_ask() {
            let finished = self.submission.finish();
            self.unless_fault(game, start, finished);
        }
    }
}

fn ask_once(submission: &mut dyn Submission, question: &Question, encoding: &Encoding) -> Result<Reply, Fault> {
    let line = submission.ask(&question.line(encoding))?;
    question.read_reply(&line, encoding)
}

/// For a match, which cannot go on without a legal move.
pub fn ask_for_move<G: Checked>(
    submission: &mut dyn Submission,
    game: &G,
    state: &G::State,
    depth: Option<u32>,
    encoding: &Encoding,
) -> Result<G::Move, FaultReport> {
    let question = Question::about(game, state, game.to_move(state), depth);
    let chosen = ask_once(submission, &question, encoding).and_then(|reply| legal_move(game, state, &reply.answer));
    chosen.map_err(|fault| FaultReport::new(fault, game, state, submission))
}

fn legal_move<G: Checked>(game: &G, state: &G::State, answer: &Answer) -> Result<G::Move, Fault> {
    let Some(written) = &answer.mv else {
        return Err(FaultKind::BadAnswer.because("The program gave no move, and a match needs one."));
    };
    read_move(game, state, written)
        .map_err(|cause| FaultKind::BadAnswer.because(format!("The program's move {written} is illegal: {cause}.")))
}

//! The review of one move: the searches that it needs, in turn, and what they come to.

use plytree_core::search::{Analysis, Budget, Estimate, Solver, Stop, Value, Verdict, Wanted};
use plytree_games::describe::Described;

use super::advice::best_line;
use super::{Cause, Judgement, Why, better_moves, explain, judge};
use crate::clock::{Clock, Deadline, settle};
use crate::knowledge::{AnalysisResult, Knowledge};
use crate::reason::{Finder, Groundwork, Reason};

/// The part of a move's time that is for its position. What is left is for the best line and the guess.
const PROVING_SHARE: f64 = 0.9;

/// One move of a game, judged.
pub struct Remark<G: Described> {
    /// The position before it.
    pub state: G::State,
    pub mv: G::Move,
    pub judgement: Judgement,
    /// The best moves there. There are none if it is unknown.
    pub best: Vec<G::Move>,
    /// What to play in its place.
    pub better: Vec<G::Move>,
    pub why: Why<G>,
    /// Of the position after the move.
    pub reason: Option<Reason<G::Move>>,
}

impl<G: Described> Remark<G> {
    pub(super) fn unjudged(state: G::State, mv: G::Move) -> Self {
        let judgement = Judgement::UNKNOWN;
        Remark { state, mv, judgement, best: Vec::new(), better: Vec::new(), why: Why::unproven(), reason: None }
    }

    /// The review of the move before this one may prove a position that this one's left unknown.
    pub(super) fn learn_position(&mut self, value: Value) {
        if self.judgement.before == Value::Unknown && value != Value::Unknown {
            self.judgement = Judgement::of(value, self.judgement.after);
            self.better.clear();
        }
    }
}

/// What the later moves of a game have proven of a position.
pub(super) struct Hindsight<G: Described> {
    pub value: Value,
    /// The move that was made in it, and the value of the position after that.
    pub reply: Option<(G::Move, Value)>,
}

enum Stage<G: Described> {
    /// The position before the move is analysed.
    Judging,
    /// Only one of the positions before and after it is proven, so the solver's wider search is put to the other.
    Doubting,
    /// Best play after it is followed, and this is the position that it has come to.
    FollowingLine(Analysis<G>),
    FindingReason(Box<Finder<G>>),
    Done,
}

pub(super) struct MoveReview<G: Described> {
    mv: G::Move,
    /// The position after it.
    next: G::State,
    hindsight: Hindsight<G>,
    analysis: Analysis<G>,
    known: Knowledge<G>,
    stage: Stage<G>,
    seconds: f64,
    /// Of the present stage.
    deadline: Deadline,
    /// Of the judgement and the line together.
    move_deadline: Deadline,
}

impl<G: Described> MoveReview<G> {
    pub fn new(game: &G, state: G::State, mv: G::Move, hindsight: Hindsight<G>, seconds: f64, clock: Clock) -> Self {
        let next = game.play(&state, mv);
        let mut analysis = Analysis::new(game, state).only(Wanted::Best, Value::Unknown);
        analysis.learn(mv, hindsight.value);
        MoveReview {
            mv,
            next,
            hindsight,
            analysis,
            known: Knowledge::new(game.clone()),
            stage: Stage::Judging,
            seconds,
            deadline: Deadline::after(PROVING_SHARE * seconds, clock),
            move_deadline: Deadline::after(seconds, clock),
        }
    }

    /// What is not proven in time stays unknown. After [`Stop::Budget`] it can be run again.
    pub fn run(
        &mut self,
        solver: &mut dyn Solver<G>,
        groundwork: &mut Groundwork<G>,
        budget: &mut dyn Budget,
        clock: Clock,
    ) -> Result<(), Stop> {
        loop {
            match &mut self.stage {
                Stage::Judging => {
                    analyse(&mut self.analysis, solver, budget, self.deadline, clock)?;
                    if self.first_judgement().is_suspect() && self.seconds > 0.0 {
                        self.deadline = Deadline::after(self.seconds, clock);
                        self.stage = Stage::Doubting;
                    } else {
                        self.conclude_judging(solver, clock);
                    }
                }
                Stage::Doubting => {
                    self.deadline.limit(budget, clock, |budget| self.look_further(solver, budget))?;
                    self.move_deadline = Deadline::after((1.0 - PROVING_SHARE) * self.seconds, clock);
                    self.conclude_judging(solver, clock);
                }
                Stage::FollowingLine(analysis) => {
                    analyse(analysis, solver, budget, self.deadline, clock)?;
                    self.known.add_analysis(analysis.state(), &AnalysisResult::of(analysis), true);
                    self.follow_line(clock);
                }
                Stage::FindingReason(finder) => {
                    // What is not found in time is left as best play.
                    self.deadline.limit(budget, clock, |budget| finder.run(solver, groundwork, budget))?;
                    if let Some(reason) = finder.reason(solver.game()) {
                        self.known.add_reason(&self.next, reason);
                    }
                    self.stage = Stage::Done;
                }
                Stage::Done => return Ok(()),
            }
        }
    }

    /// By the analysis alone.
    fn first_judgement(&self) -> Judgement {
        let after = self.analysis.moves().find(|&(mv, _)| mv == self.mv).map_or(Value::Unknown, |(_, value)| value);
        Judgement::of(self.analysis.value(), after)
    }

    fn look_further(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget) -> Result<(), Stop> {
        if self.analysis.value() == Value::Unknown {
            return self.analysis.run_further(solver, budget);
        }
        let found = solver.solve_further(&self.next, budget);
        self.analysis.learn(self.mv, solver.known(&self.next));
        found.map(|_| ())
    }

    /// What it has proven of the position after the move, for the player to move there.
    pub fn value_of_next(&self) -> Value {
        self.known.value(&self.next).unwrap_or(Value::Unknown)
    }

    fn judgement(&self) -> Judgement {
        judge(&self.known, self.analysis.state(), &self.next)
    }

    /// Adds the estimates that an unproven move needs, and goes on to the next stage.
    fn conclude_judging(&mut self, solver: &mut dyn Solver<G>, clock: Clock) {
        let state = self.analysis.state().clone();
        if self.known.game().has_margins() && self.seconds > 0.0 {
            self.analysis.add_guess(solver);
        }
        self.known.add_analysis(&state, &AnalysisResult::of(&self.analysis), true);
        if self.judgement() == Judgement::UNKNOWN && self.seconds > 0.0 {
            for state in [&state, &self.next] {
                if let Some(estimate) = Estimate::of(solver, state) {
                    self.known.add_estimate(state, estimate);
                }
            }
        }
        let judgement = self.judgement();
        if judgement.is_doubtful() || (judgement.is_suspect() && !self.move_deadline.has_passed(clock)) {
            self.analysis.add_guess(solver);
            self.known.add_analysis(&state, &AnalysisResult::of(&self.analysis), true);
        }
        if judgement.after == Value::Unknown {
            // The position after the move has had its analysis, with the move that followed.
            self.known.end_analysis(&self.next);
        }

        if explain(&self.known, &state, self.mv).cause == Cause::Value || self.known.game().has_margins() {
            self.deadline = self.move_deadline;
            self.follow_line(clock);
        } else {
            self.look_for_reason(clock);
        }
    }

    fn follow_line(&mut self, clock: Clock) {
        match best_line(&self.known, self.next.clone(), self.judgement().after).open_end {
            Some(state) => {
                let own = self.known.value(&state).unwrap_or(Value::Unknown);
                self.stage = Stage::FollowingLine(Analysis::new(self.known.game(), state).only(Wanted::FirstBest, own));
            }
            None => self.look_for_reason(clock),
        }
    }

    fn look_for_reason(&mut self, clock: Clock) {
        let has_winner = matches!(self.judgement().after.verdict(), Some(Verdict::Win | Verdict::Loss));
        if !has_winner || self.seconds <= 0.0 {
            self.stage = Stage::Done;
            return;
        }
        let mut finder = Finder::new(self.known.game(), self.next.clone(), self.hindsight.value);
        if let Some((reply, value)) = self.hindsight.reply {
            finder.learn(reply, value);
        }
        self.deadline = Deadline::after(self.seconds, clock);
        self.stage = Stage::FindingReason(Box::new(finder));
    }

    pub fn remark(&self) -> Remark<G> {
        let state = self.analysis.state();
        Remark {
            state: state.clone(),
            mv: self.mv,
            judgement: self.judgement(),
            best: self.analysis.best(),
            better: better_moves(&self.known, state, self.mv),
            why: explain(&self.known, state, self.mv),
            reason: self.known.reason(&self.next).cloned(),
        }
    }

    /// For the review of the move before this one.
    pub fn hindsight(&self) -> Hindsight<G> {
        Hindsight { value: self.judgement().before, reply: Some((self.mv, self.hindsight.value)) }
    }
}

pub(super) fn analyse<G: Described>(
    analysis: &mut Analysis<G>,
    solver: &mut dyn Solver<G>,
    budget: &mut dyn Budget,
    deadline: Deadline,
    clock: Clock,
) -> Result<(), Stop> {
    // Where the game can be solved, its distances are worth waiting for, and margins always are.
    let is_winner_enough = solver.game().is_beyond_solving() && !solver.game().has_margins();
    let is_enough = |analysis: &Analysis<G>| is_winner_enough && analysis.value() != Value::Unknown;
    settle(analysis, solver, budget, deadline, clock, &is_enough)
}

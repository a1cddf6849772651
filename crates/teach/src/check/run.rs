//! The steps of a check.

use plytree_core::search::Budget;
use plytree_games::catalog::{AnyState, GameVisitor, Listed};
use rustc_hash::FxHashSet;

use super::Checked;
use super::criteria::Criteria;
use super::error::CheckError;
use super::grader::{Case, Grader, MOST_SEARCHED, can_search};
use super::mistake::{Hint, Mistake, Wanted};
use super::positions::{self, key_of};
use super::questioner::Questioner;
use super::report::Report;
use super::request::{CheckRequest, Terms};
use super::shown::ShownPosition;
use super::submission::{FaultKind, Submission};
use super::{hint, lookahead, sample, unfit, why};

/// How many positions below a wrong one are asked at a time, and in all, to find a smaller one.
const SHRINKING_ROUND: usize = 60;
const MOST_SHRINKING: usize = 600;

/// How far a check has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    ChoosingPositions,
    Asking {
        answered: usize,
        planned: usize,
    },
    /// It looks for the smallest mistake, and for its cause.
    Explaining,
}

/// The positions that are asked. To choose them takes longer than many a check, so a class shares one plan.
pub struct Plan<State = AnyState> {
    states: Vec<State>,
    is_sampled: bool,
}

impl CheckRequest {
    pub fn plan(&self, budget: &mut dyn Budget) -> Result<Plan, CheckError> {
        self.game.visit(Choose { request: self, budget })
    }

    /// The same as [`run`](Self::run), with a plan of this request's.
    pub fn run_plan(
        &self,
        plan: &Plan,
        submission: &mut dyn Submission,
        budget: &mut dyn Budget,
    ) -> Result<Report, CheckError> {
        self.game.visit(Run { request: self, plan, submission, budget, on_progress: &mut |_| {} })
    }

    /// Runs the check. `budget` is asked before each question, and stops it for good.
    pub fn run(
        &self,
        submission: &mut dyn Submission,
        budget: &mut dyn Budget,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Report, CheckError> {
        on_progress(Progress::ChoosingPositions);
        let plan = &self.plan(budget)?;
        self.game.visit(Run { request: self, plan, submission, budget, on_progress })
    }
}

struct Choose<'a> {
    request: &'a CheckRequest,
    budget: &'a mut dyn Budget,
}

impl GameVisitor for Choose<'_> {
    type Output = Result<Plan, CheckError>;

    fn visit<G: Listed>(self, game: &G) -> Self::Output {
        let start = game.own_state(&self.request.start);
        let Plan { states, is_sampled } =
            until_spent(self.budget, |budget| self.request.terms.choose(game, start, budget))?;
        Ok(Plan { states: states.into_iter().map(|state| game.any_state(state)).collect(), is_sampled })
    }
}

struct Run<'a> {
    request: &'a CheckRequest,
    plan: &'a Plan,
    submission: &'a mut dyn Submission,
    budget: &'a mut dyn Budget,
    on_progress: &'a mut dyn FnMut(Progress),
}

impl GameVisitor for Run<'_> {
    type Output = Result<Report, CheckError>;

    fn visit<G: Listed>(self, game: &G) -> Self::Output {
        let Run { request, plan, submission, budget, on_progress } = self;
        let states = plan.states.iter().map(|state| game.own_state(state).clone()).collect();
        let plan = Plan { states, is_sampled: plan.is_sampled };
        let start = game.own_state(&request.start);
        until_spent(budget, |budget| request.terms.take_steps(game, start, plan, submission, budget, on_progress))
    }
}

/// What was found by the time it was spent would pass a program that has answered only some of the questions.
fn until_spent<T>(
    budget: &mut dyn Budget,
    work: impl FnOnce(&mut dyn Budget) -> Result<T, CheckError>,
) -> Result<T, CheckError> {
    let mut is_stopped = false;
    let result = work(&mut || {
        is_stopped = is_stopped || budget.is_spent();
        is_stopped
    });
    if is_stopped { Err(CheckError::Stopped) } else { result }
}

impl Terms {
    /// [`CheckRequest::run`] for any game.
    pub fn run<G: Checked>(
        &self,
        game: &G,
        start: &G::State,
        submission: &mut dyn Submission,
        budget: &mut dyn Budget,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Report, CheckError> {
        until_spent(budget, |budget| {
            let plan = self.choose(game, start, budget)?;
            self.take_steps(game, start, plan, submission, budget, on_progress)
        })
    }

    /// Step 1. The positions go from the start down, as in a game: a table that the program keeps between questions is
    /// then read after cuts have written it.
    fn choose<G: Checked>(
        &self,
        game: &G,
        start: &G::State,
        budget: &mut dyn Budget,
    ) -> Result<Plan<G::State>, CheckError> {
        if let Some(bounds) = self.broken_bounds() {
            return Err(CheckError::OutOfRange(bounds));
        }
        if self.demands_pruning && self.goal.depth() == Some(1) {
            return Err(CheckError::NothingToPrune);
        }
        if game.outcome(start).is_some() {
            return Err(CheckError::GameOver);
        }
        let mut states = positions::below(game, start, u32::MAX, G::MOST_ASKED_IN_FULL + 1);
        let is_sampled = states.len() > G::MOST_ASKED_IN_FULL;
        if is_sampled {
            states = sample_smallest_first(game, start, self, budget)?;
        }
        Ok(Plan { states, is_sampled })
    }

    fn take_steps<G: Checked>(
        &self,
        game: &G,
        start: &G::State,
        Plan { states, is_sampled }: Plan<G::State>,
        submission: &mut dyn Submission,
        budget: &mut dyn Budget,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Report, CheckError> {
        // Step 2. Ask each, until a fault.
        let criteria = Criteria::new(self.goal, self.values);
        let mut grader = Grader::new(game, criteria, Questioner::new(submission, budget, self));
        let planned = states.len();
        let mut cases = Vec::new();
        for state in states {
            on_progress(Progress::Asking { answered: cases.len(), planned });
            let Some(case) = grader.grade(state)? else { break };
            cases.push(case);
        }
        let mut answered = cases.len();
        let mut wrong = cases.iter().filter(|case| !case.is_right || case.has_wrong_log).count();

        // Step 3. Look for a smaller mistake than the sample has.
        on_progress(Progress::Explaining);
        if is_sampled {
            shrink(&mut grader, &mut cases)?;
        }

        // Step 4. With a depth, see that the program's evaluation is fit to hold it to.
        let mut unfitness = None;
        if criteria.has_depth() && !grader.only_plays() && !game.lends_evaluation() {
            let seed = self.sampling.seed;
            unfitness = unfit::find(&mut grader, &cases, seed).or_else(|| lookahead::find(&mut grader, &cases, seed));
        }

        // Step 5. Explain the smallest mistake. An unfit evaluation comes first, since no answer is then known to be
        // right, unless a bug that is certain may be its cause.
        let mut mistake = smallest_wrong(&cases).map(|case| explain(&mut grader, case, &cases));
        if unfitness.is_some() && mistake.as_ref().is_none_or(|mistake| mistake.hint.is_guess) {
            mistake = unfitness;
            wrong = answered;
        }

        let mut wrong_log = grader.questioner.logs.smallest_wrong.take();
        if let Some(mistake) = mistake.as_mut().filter(|mistake| mistake.hint.is_guess)
            && let Some(step) = wrong_log.as_ref().and_then(|log| log.report.first.as_ref())
        {
            mistake.hint = Hint::guess(&step.hint);
        }

        // Step 6. Let the program end, and sum up.
        if wrong_log.is_none() && mistake.is_none() && grader.questioner.fault.is_none() {
            let depth = self.goal.depth().unwrap_or(2);
            let deepest = cases.iter().map(|case| positions::first_line(game, &case.state, depth)).max();
            let shallowness = grader.questioner.logs.shallowness(deepest.unwrap_or(0));
            grader.questioner.unless_fault(game, start, shallowness.map_or(Ok(()), Err));
        }
        grader.questioner.finish(game, start);
        let fault = grader.questioner.fault.take();
        if mistake.is_none() && wrong_log.is_none() && fault.is_none() {
            if is_sampled && grader.only_plays() && !grader.needs_search(&cases) {
                return Err(CheckError::TooFewResults { answered });
            } else if !grader.is_conclusive(&cases) {
                return Err(CheckError::Inconclusive { answered, is_sampled });
            }
        }
        let slow_wins = cases[..answered].iter().filter(|case| grader.is_slow_win(case)).count();
        if fault.as_ref().is_some_and(|fault| fault.kind == FaultKind::ExtraAnswers) {
            // Nothing says which answer was to which question.
            mistake = None;
            wrong_log = None;
            answered = 0;
            wrong = 0;
        }
        Ok(Report {
            title: game.title(start),
            start: ShownPosition::new(game, start),
            goal: self.goal,
            is_sampled,
            planned,
            answered,
            wrong,
            slow_wins,
            has_margins: game.has_margins(),
            has_moves: cases.iter().any(|case| case.answer.mv.is_some()),
            only_plays: grader.only_plays(),
            has_own_moves: self.encoding.changes_moves(),
            logs: grader.questioner.logs.judged,
            wrong_log,
            mistake,
            fault,
        })
    }
}

/// In that order a slow program shows what it can do before its time runs out.
fn sample_smallest_first<G: Checked>(
    game: &G,
    start: &G::State,
    terms: &Terms,
    budget: &mut dyn Budget,
) -> Result<Vec<G::State>, CheckError> {
    let mut states = sample::choose(game, start, terms.goal, terms.sampling, budget);
    states.sort_by_cached_key(|state| Checked::board(game, state).left_to_play());
    let largest = states.last().ok_or(CheckError::NoSmallPosition)?;
    if let Some(depth) = terms.goal.depth()
        && !can_search(game, largest, depth)
    {
        return Err(CheckError::TooDeep { depth, most: MOST_SEARCHED });
    }
    Ok(states)
}

/// Asks the positions below the smallest wrong one, for as long as one of those is wrong too.
fn shrink<G: Checked>(grader: &mut Grader<G>, cases: &mut Vec<Case<G>>) -> Result<(), CheckError> {
    let mut asked: FxHashSet<_> = cases.iter().map(|case| key_of(&grader.game, &case.state)).collect();
    let most = cases.len() + MOST_SHRINKING;
    while cases.len() < most
        && let Some(smallest) = smallest_wrong(cases)
    {
        let mut below = positions::below(&grader.game, &smallest.state, u32::MAX, SHRINKING_ROUND);
        below.retain(|state| asked.insert(key_of(&grader.game, state)));
        if below.is_empty() {
            break;
        }
        for state in below {
            let Some(case) = grader.grade(state)? else { return Ok(()) };
            cases.push(case);
        }
    }
    Ok(())
}

fn smallest_wrong<G: Checked>(cases: &[Case<G>]) -> Option<&Case<G>> {
    cases.iter().filter(|case| !case.is_right).min_by_key(|case| case.size)
}

fn explain<G: Checked>(grader: &mut Grader<G>, case: &Case<G>, cases: &[Case<G>]) -> Mistake {
    let moves = grader.criteria.right_moves(&case.values).map(|mv| grader.game.write_move(mv)).collect();
    let mover = grader.game.to_move(&case.state);
    let value = if grader.game.has_margins() {
        grader.criteria.perspective.convert(case.values.best(), mover)
    } else {
        grader.criteria.right_value(&case.values, mover)
    };
    let why = why::wrong(grader, case);
    let hint = hint::find(grader, cases);
    Mistake::new(&grader.game, &case.state, case.answer.clone(), Wanted::Answer { moves, value }, why, hint)
}

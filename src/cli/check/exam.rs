//! Asks the questions, and marks the answers.

use indicatif::{ProgressBar, ProgressFinish, ProgressIterator};
use rustc_hash::FxHashSet;

use super::answer::{Answer, Written};
use super::breakdown::Breakdown;
use super::examinee::{Examinee, FaultKind};
use super::layout::Layout;
use super::minimax::{Minimax, Plan};
use super::positions::{self, Identity, identity};
use super::report::{Mistake, Report};
use super::standard::{Goal, Standard, Worths};
use super::{hint, protocol, sample, why};
use crate::catalog::Listed;
use crate::cli::Failure;
use crate::cli::args::CheckArgs;
use crate::cli::timer::BARS;
use crate::search::{Negamax, Unlimited};
use crate::words::grouped;
use crate::{Error, Line};

/// A game with more unfinished positions is sampled.
const MOST_ASKED_IN_FULL: usize = 10_000;
/// Of one search to `--depth`. Each leaf is a question.
const MOST_SEARCHED: usize = 300_000;
/// How many positions below a wrong one are asked at a time, and in all, to find a smaller one.
const SHRINKING_ROUND: usize = 60;
const MOST_SHRINKING: usize = 600;

/// A position that has been answered.
pub(super) struct Case<G: Listed> {
    pub state: G::State,
    /// How far it is from the end of the game.
    pub size: usize,
    pub answer: Answer,
    pub worths: Worths<G::Move>,
    pub is_right: bool,
}

/// The examinee, until its first fault.
struct Candidate<'a, G: Listed> {
    examinee: &'a mut dyn Examinee,
    breakdown: Option<Breakdown<G>>,
}

impl<G: Listed> Candidate<'_, G> {
    fn ask(&mut self, game: &G, state: &G::State, depth: Option<u32>) -> Option<Answer> {
        let answer = self.breakdown.is_none().then(|| protocol::ask(self.examinee, game, state, depth))?;
        answer.map_err(|fault| self.breakdown = Some(Breakdown::new(fault, state, self.examinee))).ok()
    }

    fn evaluate(&mut self, game: &G, state: &G::State, depth: u32) -> Option<f64> {
        let value = self.ask(game, state, Some(depth))?.value.filter(|value| !value.is_nan());
        if value.is_none() {
            let fault = FaultKind::BadAnswer.because(format!(
                "The program gave no number as its value, at depth {depth}. With --depth it must give its evaluation \
                 at depth 0, and in a finished position."
            ));
            self.breakdown = Some(Breakdown::new(fault, state, self.examinee));
        }
        value
    }

    fn finish(&mut self, start: &G::State) {
        if let Some(Err(fault)) = self.breakdown.is_none().then(|| self.examinee.finish()) {
            self.breakdown = Some(Breakdown::new(fault, start, self.examinee));
        }
    }
}

pub(super) struct Exam<'a, G: Listed> {
    args: &'a CheckArgs,
    pub game: G,
    pub standard: Standard,
    /// Every position that is asked has a small tree, so this proves it in any game.
    pub solver: Negamax<G>,
    minimax: Minimax<G>,
    candidate: Candidate<'a, G>,
}

impl<'a, G: Listed> Exam<'a, G> {
    pub fn new(args: &'a CheckArgs, game: G, examinee: &'a mut dyn Examinee) -> Self {
        let (solver, minimax) = (Negamax::new(game.clone()), Minimax::new(game.clone()));
        let candidate = Candidate { examinee, breakdown: None };
        Exam { args, game, standard: Standard::of(args), solver, minimax, candidate }
    }

    pub fn hold(mut self, start: Line<G>) -> Result<Report<G>, Failure> {
        // From the start down, as in a game: a table that is kept between questions is then read after cuts wrote it.
        let mut states = positions::from(&self.game, &start.start, u32::MAX, MOST_ASKED_IN_FULL + 1);
        let is_sampled = states.len() > MOST_ASKED_IN_FULL;
        if is_sampled {
            states = self.sample(&start.start)?;
        }
        let (planned, mut cases) = (states.len(), Vec::new());
        let bar = BARS.add(ProgressBar::new(planned as u64).with_finish(ProgressFinish::AndClear));
        self.mark_all(states.into_iter().progress_with(bar), &mut cases)?;
        let (answered, wrong) = (cases.len(), cases.iter().filter(|case| !case.is_right).count());
        if is_sampled {
            self.shrink(&mut cases)?;
        }
        let hint = (wrong > 0).then(|| hint::find(&mut self, &cases));
        self.candidate.finish(&start.start);
        let is_in_step = self.candidate.breakdown.as_ref().is_none_or(|it| it.fault.kind != FaultKind::ExtraAnswers);
        let mistake = smallest_wrong(&cases).zip(hint).filter(|_| is_in_step).map(|(case, hint)| Mistake {
            state: case.state.clone(),
            got: case.answer.clone(),
            right_moves: self.standard.moves(&case.worths).collect(),
            right_value: self.standard.value(&case.worths, self.game.to_move(&case.state)),
            why: why::wrong(&mut self, case),
            hint,
        });
        let slow_wins = cases[..answered].iter().filter(|case| self.is_slow_win(case)).count();
        let (answered, wrong) = if is_in_step { (answered, wrong) } else { (0, 0) };
        let has_moves = cases.iter().any(|case| case.answer.mv.is_some());
        let (standard, breakdown) = (self.standard, self.candidate.breakdown);
        Ok(Report { start, standard, is_sampled, planned, answered, wrong, slow_wins, has_moves, mistake, breakdown })
    }

    /// The smallest first, so that a slow program shows what it can do before its time runs out.
    fn sample(&mut self, start: &G::State) -> Result<Vec<G::State>, Failure> {
        let mut states = sample::choose(&self.game, start, self.args);
        states.sort_by_cached_key(|state| Layout::of(&self.game, state).left_to_play());
        let largest =
            states.last().ok_or_else(|| Error::position("no position is small enough; --nodes allows more"))?;
        match self.args.depth.filter(|&depth| !self.can_search(largest, depth)) {
            Some(depth) => Err(Failure::Usage(format!(
                "--depth {depth} reaches more than {} positions in one search, and each leaf is a question; \
                 give less depth or a later position",
                grouped(MOST_SEARCHED)
            ))),
            None => Ok(states),
        }
    }

    pub fn can_search(&self, state: &G::State, depth: u32) -> bool {
        positions::from(&self.game, state, depth, MOST_SEARCHED + 1).len() <= MOST_SEARCHED
    }

    /// Minimax over the program's evaluation. `None` after a fault.
    pub fn search(&mut self, state: &G::State, depth: u32, plan: Plan) -> Option<Worths<G::Move>> {
        self.minimax.worths(state, depth, plan, &mut |leaf, depth| self.candidate.evaluate(&self.game, leaf, depth))
    }

    fn prove(&mut self, state: &G::State) -> Result<Worths<G::Move>, Error> {
        let worths = Worths::proven(&mut self.solver, state, &mut Unlimited).or_else(|| {
            // The earlier positions have filled its table.
            self.solver = Negamax::new(self.game.clone());
            Worths::proven(&mut self.solver, state, &mut Unlimited)
        });
        worths.ok_or_else(|| Error::position("the memory ran out; give fewer --nodes"))
    }

    /// It stops at a fault.
    fn mark_all(&mut self, states: impl Iterator<Item = G::State>, cases: &mut Vec<Case<G>>) -> Result<(), Error> {
        for state in states {
            let Some(answer) = self.candidate.ask(&self.game, &state, self.args.depth) else { break };
            let worths = match self.args.depth {
                Some(depth) => self.search(&state, depth, Plan { viewpoint: self.standard.viewpoint, unused_depth: 0 }),
                None => Some(self.prove(&state)?),
            };
            let Some(worths) = worths else { break };
            let is_right = self.allows(self.standard, &state, &answer, &worths);
            cases.push(Case { size: Layout::of(&self.game, &state).left_to_play(), state, answer, worths, is_right });
        }
        Ok(())
    }

    /// Asks the positions below the smallest wrong one, for as long as one of those is wrong too.
    fn shrink(&mut self, cases: &mut Vec<Case<G>>) -> Result<(), Error> {
        let mut asked: FxHashSet<Identity<G>> = cases.iter().map(|case| identity(&self.game, &case.state)).collect();
        let most = cases.len() + MOST_SHRINKING;
        while let Some(case) = smallest_wrong(cases).filter(|_| cases.len() < most) {
            let (mut below, before) =
                (positions::from(&self.game, &case.state, u32::MAX, SHRINKING_ROUND), cases.len());
            below.retain(|state| asked.insert(identity(&self.game, state)));
            self.mark_all(below.into_iter(), cases)?;
            if cases.len() == before {
                break;
            }
        }
        Ok(())
    }

    pub fn allows(&self, standard: Standard, state: &G::State, answer: &Answer, worths: &Worths<G::Move>) -> bool {
        let is_right = |written: &Written| {
            protocol::read_move(&self.game, state, written)
                .is_ok_and(|mv| standard.moves(worths).any(|right| right == mv))
        };
        (answer.mv.is_some() || answer.value.is_some())
            && answer.mv.as_ref().is_none_or(is_right)
            && answer.value.is_none_or(|value| standard.allows_value(value, worths, self.game.to_move(state)))
    }

    /// It is right, and would not be with `--fastest`.
    fn is_slow_win(&self, case: &Case<G>) -> bool {
        let fastest = Standard { goal: Goal::Fastest, ..self.standard };
        let is_kept_win = self.standard.goal == Goal::Result && case.is_right && case.worths.best() > 0.0;
        is_kept_win && !self.allows(fastest, &case.state, &case.answer, &case.worths)
    }
}

fn smallest_wrong<G: Listed>(cases: &[Case<G>]) -> Option<&Case<G>> {
    cases.iter().filter(|case| !case.is_right).min_by_key(|case| case.size)
}

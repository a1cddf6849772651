//! Asks the questions, and marks the answers.

use indicatif::{ProgressBar, ProgressFinish, ProgressIterator};
use plytree_core::search::{Negamax, Unlimited};
use plytree_core::words::{counted, grouped};
use plytree_core::{Error, Player};
use plytree_formats::Line;
use plytree_games::catalog::Listed;
use rustc_hash::FxHashSet;

use super::answer::{Answer, Written};
use super::candidate::{Candidate, Disguise};
use super::endings::{self, Endings};
use super::examinee::{Examinee, FaultKind};
use super::layout::Layout;
use super::minimax::{Evaluate, Minimax, Plan};
use super::positions::{self, Identity, identity};
use super::report::{Mistake, Report, Wanted};
use super::standard::{Goal, Standard, Viewpoint, Worths};
use super::{hint, lookahead, protocol, sample, why};
use crate::cli::Failure;
use crate::cli::args::CheckArgs;
use crate::cli::timer::BARS;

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

pub(super) struct Exam<'a, G: Listed> {
    args: &'a CheckArgs,
    pub game: G,
    pub standard: Standard,
    /// Every position that is asked has a small tree, so this proves it in any game.
    pub solver: Negamax<G>,
    minimax: Minimax<G>,
    endings: Endings<G>,
    candidate: Candidate<'a, G>,
}

impl<'a, G: Listed> Exam<'a, G> {
    pub fn new(args: &'a CheckArgs, game: G, examinee: &'a mut dyn Examinee) -> Self {
        let (solver, minimax) = (Negamax::new(game.clone()), Minimax::new(game.clone()));
        let standard = Standard::of(args);
        let candidate = Candidate::new(examinee, standard.viewpoint);
        Exam { args, game, standard, solver, minimax, endings: Endings::new(), candidate }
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
        let (answered, seed) = (cases.len(), self.args.seed);
        let mut wrong = cases.iter().filter(|case| !case.is_right).count();
        if is_sampled {
            self.shrink(&mut cases)?;
        }
        let misunderstanding = self
            .args
            .depth
            .and_then(|_| self.misvalued_ending(&cases).or_else(|| lookahead::find(&mut self, &cases, seed)));
        let mut mistake = smallest_wrong(&cases).map(|case| self.explain(case, &cases));
        // The standard is then none, so that no answer is known to be right. But a bug that is certain may be its cause.
        if misunderstanding.is_some() && mistake.as_ref().is_none_or(|mistake| mistake.hint.is_guess) {
            mistake = misunderstanding;
            wrong = answered;
        }
        self.candidate.finish(&start.start);
        if mistake.is_none() && self.candidate.breakdown.is_none() && !self.can_tell(&cases) {
            return Err(Error::position(format!(
                "this check could tell nothing: a program that does not search would be right in its {} too; {}",
                counted(&answered.to_string(), "position"),
                if is_sampled { "give more --positions or another --seed" } else { "begin at an earlier position" }
            ))
            .into());
        }
        let is_in_step = self.candidate.breakdown.as_ref().is_none_or(|it| it.fault.kind != FaultKind::ExtraAnswers);
        let mistake = mistake.filter(|_| is_in_step);
        let slow_wins = cases[..answered].iter().filter(|case| self.is_slow_win(case)).count();
        let (answered, wrong) = if is_in_step { (answered, wrong) } else { (0, 0) };
        let has_moves = cases.iter().any(|case| case.answer.mv.is_some());
        let (standard, breakdown) = (self.standard, self.candidate.breakdown);
        Ok(Report { start, standard, is_sampled, planned, answered, wrong, slow_wins, has_moves, mistake, breakdown })
    }

    fn explain(&mut self, case: &Case<G>, cases: &[Case<G>]) -> Mistake<G> {
        let moves = self.standard.moves(&case.worths).collect();
        let value = self.standard.value(&case.worths, self.game.to_move(&case.state));
        Mistake {
            state: case.state.clone(),
            got: case.answer.clone(),
            wanted: Wanted::Answer { moves, value },
            why: why::wrong(self, case),
            hint: hint::find(self, cases),
        }
    }

    /// A finished game whose value does not rank with its result.
    fn misvalued_ending(&mut self, cases: &[Case<G>]) -> Option<Mistake<G>> {
        let starts: Vec<&G::State> = cases.iter().map(|case| &case.state).collect();
        for state in endings::examples(&self.game, &starts, self.args.seed) {
            for root in Player::BOTH {
                self.value_for_mover(&state, root, 0)?;
            }
        }
        let disorder = self.endings.disorder().map(|disorder| why::misvalued(self, &disorder, cases));
        disorder.or_else(|| cases.iter().find_map(|case| self.spurned_win(&case.state)))
    }

    /// A win in one that the program's own values put below a move that does not win.
    fn spurned_win(&mut self, state: &G::State) -> Option<Mistake<G>> {
        let win = self.game.moves(state).into_iter().find(|&mv| endings::wins(&self.game, state, mv))?;
        let worths = self.search(state, 1, Plan::right(self.standard.viewpoint))?;
        let is_taken = self.standard.moves(&worths).any(|mv| endings::wins(&self.game, state, mv));
        (!is_taken).then(|| why::spurned(self, state, &worths, win))
    }

    /// Whether any legal move, or one value for all positions, would have been wrong somewhere.
    fn can_tell(&self, cases: &[Case<G>]) -> bool {
        let has_wrong_move = |case: &Case<G>| self.standard.moves(&case.worths).count() < case.worths.0.len();
        let valued = cases.iter().filter(|case| case.answer.value.is_some());
        let mut values = valued.map(|case| self.standard.value(&case.worths, Player::First).abs());
        let idle_value = if self.standard.has_depth() { values.next() } else { Some(0.0) };
        cases.iter().any(|case| case.answer.mv.is_some() && has_wrong_move(case))
            || values.any(|value| Some(value) != idle_value)
    }

    /// Whether the program is right in all of these when they are put to it in disguise.
    pub fn passes_in(&mut self, disguise: Disguise, states: &[G::State]) -> bool {
        self.candidate.disguise = Some(disguise);
        let plain = std::mem::replace(&mut self.minimax, Minimax::new(self.game.clone()));
        let marked = states.iter().map(|state| self.mark(state.clone()).ok().flatten().filter(|case| case.is_right));
        let cases: Option<Vec<Case<G>>> = marked.collect();
        self.minimax = plain;
        self.candidate.disguise = None;
        cases.is_some_and(|cases| self.can_tell(&cases))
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
        self.with_evaluation(|minimax, evaluate| minimax.worths(state, depth, plan, evaluate))
    }

    /// The program's evaluation of a leaf, in a search for `root`.
    pub fn value_for_mover(&mut self, leaf: &G::State, root: Player, depth: u32) -> Option<f64> {
        let value = self.with_evaluation(|minimax, evaluate| minimax.leaf(leaf, root, depth, evaluate))?;
        Some(self.standard.viewpoint.turn(value, self.game.to_move(leaf)))
    }

    /// With one root for all, since a one-sided estimate may tell apart only one side's moves.
    pub fn ask_at_depth_zero(&mut self, state: &G::State) -> Option<Answer> {
        self.candidate.ask(&self.game, state, Player::First, Some(0))
    }

    fn with_evaluation<T>(&mut self, work: impl FnOnce(&mut Minimax<G>, &mut Evaluate<G>) -> T) -> T {
        let Exam { game, standard, minimax, endings, candidate, .. } = self;
        work(minimax, &mut |leaf, root, depth| {
            let value = candidate.evaluate(game, leaf, root, depth)?;
            let mover = game.to_move(leaf);
            endings.note(game, leaf, root, Viewpoint::Always(root).turn(standard.viewpoint.turn(value, mover), mover));
            Some(value)
        })
    }

    fn prove(&mut self, state: &G::State) -> Result<Worths<G::Move>, Error> {
        let worths = Worths::proven(&mut self.solver, state, &mut Unlimited).or_else(|| {
            // The earlier positions have filled its table.
            self.solver = Negamax::new(self.game.clone());
            Worths::proven(&mut self.solver, state, &mut Unlimited)
        });
        worths.ok_or_else(|| Error::position("the memory ran out; give fewer --nodes"))
    }

    /// `None` after a fault.
    fn mark(&mut self, state: G::State) -> Result<Option<Case<G>>, Error> {
        let root = self.game.to_move(&state);
        let Some(answer) = self.candidate.ask(&self.game, &state, root, self.args.depth) else { return Ok(None) };
        let worths = match self.args.depth {
            Some(depth) => self.search(&state, depth, Plan::right(self.standard.viewpoint)),
            None => Some(self.prove(&state)?),
        };
        Ok(worths.map(|worths| {
            let is_right = self.allows(self.standard, &state, &answer, &worths);
            Case { size: Layout::of(&self.game, &state).left_to_play(), state, answer, worths, is_right }
        }))
    }

    /// It stops at a fault.
    fn mark_all(&mut self, states: impl Iterator<Item = G::State>, cases: &mut Vec<Case<G>>) -> Result<(), Error> {
        for state in states {
            let Some(case) = self.mark(state)? else { break };
            cases.push(case);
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
            && answer.value.is_none_or(|value| self.allows_value(standard, state, value, worths))
    }

    fn allows_value(&self, standard: Standard, state: &G::State, value: f64, worths: &Worths<G::Move>) -> bool {
        let root = self.game.to_move(state);
        let given = standard.viewpoint.turn(value, root);
        standard.allows_value(value, worths, root)
            || matches!(standard.goal, Goal::Depth(depth) if self.endings.is_discounted(root, depth, given, worths.best()))
    }

    pub fn has_wrong_value(&self, case: &Case<G>) -> bool {
        case.answer.value.is_some_and(|value| !self.allows_value(self.standard, &case.state, value, &case.worths))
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

//! Asks about a position, works out the right answer, and compares the two.

use super::Checked;
use plytree_core::search::{Negamax, Unlimited};
use plytree_core::{Outcome, Player};

use super::answer::Answer;
use super::criteria::{Criteria, MoveValues, value_for};
use super::endings::Endings;
use super::error::CheckError;
use super::minimax::{Evaluate, Minimax, Plan};
use super::positions;
use super::protocol::read_move;
use super::questioner::{Experiment, Questioner};
use super::request::Goal;

/// Of one search to a depth. Each leaf is a question.
pub(super) const MOST_SEARCHED: usize = 300_000;

/// A position that has been answered.
pub(super) struct Case<G: Checked> {
    pub state: G::State,
    /// How far it is from the end of the game.
    pub size: usize,
    pub answer: Answer,
    /// The true ones.
    pub values: MoveValues<G::Move>,
    pub is_right: bool,
    pub has_wrong_log: bool,
}

pub(super) struct Grader<'a, G: Checked> {
    pub game: G,
    pub criteria: Criteria,
    pub questioner: Questioner<'a>,
    /// Every position that is asked has a small tree, so this proves it in any game.
    pub solver: Negamax<G>,
    pub endings: Endings<G>,
    minimax: Minimax<G>,
    /// With a depth, once its first answer has shown whether the program has one.
    has_evaluation: Option<bool>,
}

impl<'a, G: Checked> Grader<'a, G> {
    pub fn new(game: &G, criteria: Criteria, questioner: Questioner<'a>) -> Self {
        Grader {
            game: game.clone(),
            criteria,
            questioner,
            solver: Negamax::new(game.clone()),
            endings: Endings::new(),
            minimax: Minimax::new(game.clone()),
            has_evaluation: None,
        }
    }

    /// `None` after a fault.
    pub fn grade(&mut self, state: G::State) -> Result<Option<Case<G>>, CheckError> {
        let depth = self.criteria.goal.depth();
        let Some((answer, has_wrong_log)) = self.questioner.ask_for_search(&self.game, &state) else { return Ok(None) };
        if depth.is_some() && self.has_evaluation.is_none() {
            self.has_evaluation = Some(answer.value.is_some() || self.questioner.has_evaluation(&self.game, &state));
        }
        let values = match depth {
            Some(depth) => self.search(&state, depth, Plan::right(self.criteria.perspective)),
            None => Some(self.prove(&state)?),
        };
        let Some(values) = values else { return Ok(None) };
        let is_right = self.allows(self.criteria, &state, &answer, &values);
        let size = Checked::board(&self.game, &state).left_to_play();
        Ok(Some(Case { state, size, answer, values, is_right, has_wrong_log }))
    }

    /// It has a depth and gives only moves, so it is held to the wins and losses within that depth.
    pub fn only_plays(&self) -> bool {
        self.has_evaluation == Some(false)
    }

    fn prove(&mut self, state: &G::State) -> Result<MoveValues<G::Move>, CheckError> {
        if let Some(values) = MoveValues::proven(&mut self.solver, state, &mut Unlimited) {
            return Ok(values);
        }
        // The earlier positions have filled its table.
        self.solver = Negamax::new(self.game.clone());
        MoveValues::proven(&mut self.solver, state, &mut Unlimited).ok_or(CheckError::OutOfMemory)
    }

    /// Minimax over the program's evaluation. `None` after a fault.
    pub fn search(&mut self, state: &G::State, depth: u32, plan: Plan) -> Option<MoveValues<G::Move>> {
        self.with_evaluation(|minimax, evaluate| minimax.search(state, depth, plan, evaluate))
    }

    /// The program's evaluation of a leaf, in a search for `root`.
    pub fn value_for_mover(&mut self, leaf: &G::State, root: Player, depth: u32) -> Option<f64> {
        let given = self.with_evaluation(|minimax, evaluate| minimax.leaf(leaf, root, depth, evaluate))?;
        Some(self.criteria.perspective.convert(given, self.game.to_move(leaf)))
    }

    fn with_evaluation<T>(&mut self, work: impl FnOnce(&mut Minimax<G>, &mut Evaluate<G>) -> T) -> T {
        let only_plays = self.only_plays();
        let Grader { game, criteria, minimax, endings, questioner, .. } = self;
        work(minimax, &mut |leaf, root, depth| {
            let mover = game.to_move(leaf);
            if only_plays {
                let result = if let Some(Outcome::Win(winner)) = game.outcome(leaf) {
                    value_for(mover, 1.0, winner)
                } else {
                    0.0
                };
                return (!questioner.is_stopped()).then(|| criteria.perspective.convert(result, mover));
            }
            let given = questioner.evaluate(game, leaf, root, depth)?;
            let for_mover = criteria.perspective.convert(given, mover);
            endings.record(game, leaf, root, value_for(root, for_mover, mover));
            Some(given)
        })
    }

    /// Whether the program is right in all of these when they are put to it in another way.
    pub fn passes(&mut self, experiment: Experiment, states: &[G::State]) -> bool {
        // What the program says in an experiment must not get into the usual cache.
        let usual = std::mem::replace(&mut self.minimax, Minimax::new(self.game.clone()));
        self.questioner.experiment = Some(experiment);
        let mut cases = Vec::new();
        for state in states {
            match self.grade(state.clone()) {
                Ok(Some(case)) if case.is_right => cases.push(case),
                _ => break,
            }
        }
        self.questioner.experiment = None;
        self.minimax = usual;
        cases.len() == states.len() && self.is_conclusive(&cases)
    }

    /// Whether some legal move, or one value for all positions, would have been wrong somewhere.
    pub fn is_conclusive(&self, cases: &[Case<G>]) -> bool {
        let could_move_wrongly = |case: &Case<G>| {
            case.answer.mv.is_some() && self.criteria.right_moves(&case.values).count() < case.values.moves.len()
        };
        let valued = cases.iter().filter(|case| case.answer.value.is_some());
        let mut sizes = valued.map(|case| self.criteria.right_value(&case.values, Player::First).abs());
        let constant = if self.criteria.has_depth() { sizes.next() } else { Some(0.0) };
        cases.iter().any(could_move_wrongly) || sizes.any(|size| Some(size) != constant)
    }

    /// Whether always to play the first move would have been wrong somewhere, and the last too.
    pub fn needs_search(&self, cases: &[Case<G>]) -> bool {
        [<[G::Move]>::first, <[G::Move]>::last].into_iter().all(|pick| {
            cases.iter().any(|case| {
                pick(&self.game.moves(&case.state)).is_some_and(|&mv| !self.criteria.allows_move(mv, &case.values))
            })
        })
    }

    /// Whether an answer is right by these criteria, where the moves have these values.
    pub fn allows(&self, criteria: Criteria, state: &G::State, answer: &Answer, values: &MoveValues<G::Move>) -> bool {
        let has_right_move = answer.mv.as_ref().is_none_or(|written| {
            read_move(&self.game, state, written).is_ok_and(|mv| criteria.allows_move(mv, values))
        });
        let value = answer.value.filter(|_| !self.only_plays());
        let has_right_value = value.is_none_or(|given| self.allows_value(criteria, state, given, values));
        let is_answered = answer.mv.is_some() || value.is_some();
        is_answered && has_right_move && has_right_value
    }

    fn allows_value(&self, criteria: Criteria, state: &G::State, given: f64, values: &MoveValues<G::Move>) -> bool {
        let root = self.game.to_move(state);
        if criteria.allows_value(given, values, root) {
            return true;
        }
        let for_root = criteria.perspective.convert(given, root);
        criteria.goal.depth().is_some_and(|depth| self.endings.is_discounted(root, depth, for_root, values.best()))
    }

    pub fn has_wrong_value(&self, case: &Case<G>) -> bool {
        case.answer.value.is_some_and(|given| !self.allows_value(self.criteria, &case.state, given, &case.values))
    }

    /// It is right, and would not be under [`Goal::Fastest`].
    pub fn is_slow_win(&self, case: &Case<G>) -> bool {
        let fastest = Criteria { goal: Goal::Fastest, ..self.criteria };
        let is_kept_win = self.criteria.goal == Goal::Result
            && case.is_right
            && (case.values.best() > 0.0 || self.game.has_margins());
        is_kept_win && !self.allows(fastest, &case.state, &case.answer, &case.values)
    }
}

/// Whether a search to this depth asks few enough questions.
pub(super) fn can_search<G: Checked>(game: &G, state: &G::State, depth: u32) -> bool {
    positions::below(game, state, depth, MOST_SEARCHED + 1).len() <= MOST_SEARCHED
}

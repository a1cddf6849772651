//! The value of every move in one position.

mod guesses;

use super::walk::Worth;
use super::{Budget, Score, Solver, Stop, Turn, Unlimited, Value, Verdict};
use crate::Game;

/// The moves take turns of this many positions, so that a dear one does not hold up the cheap ones.
const TURNS: [u64; 4] = [10_000, 300_000, 5_000_000, u64::MAX];
const WIDE_TURNS: [u64; 6] = [300, 3000, 30_000, 300_000, 5_000_000, u64::MAX];
/// A position with more moves is wide: a tree shows only those that matter.
pub const FEW_MOVES: usize = 12;
/// More moves than this are charged to the budget even where none needs a search.
const MANY_MOVES: usize = 100;
/// A wide position is far sooner proven as a whole than move by move, so it has this turn before its moves have theirs.
const TURN_OF_POSITION: u64 = 60_000;

/// Which moves must get a value. A solver that [can tell](Solver::can_beat) that a move is none of them leaves it unknown.
///
/// ```
/// use plytree::games::connect4::{BitboardSolver, Connect4};
/// use plytree::search::{Analysis, Unlimited, Value, Wanted};
///
/// let game = Connect4::standard();
/// let mut analysis = Analysis::new(&game, game.start()).only(Wanted::Best, Value::Unknown);
/// analysis.run(&mut BitboardSolver::new(game), &mut Unlimited).unwrap();
/// assert_eq!(analysis.best(), [3]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// All of them.
    Every,
    /// Those that win in at most so many moves, and the best.
    WinningWithin(u32),
    /// Those of the best value.
    Best,
    /// Of the best, only the first in the order of the moves.
    FirstBest,
}

/// The values of a position's moves, filled in as they are proven.
///
/// ```
/// use plytree::games::Mnk;
/// use plytree::search::{Analysis, Negamax, Score, Unlimited, Value};
/// use plytree::Notation;
///
/// let game = Mnk::tic_tac_toe();
/// let mut analysis = Analysis::new(&game, game.read_position("OX./.O./...")?);
/// assert_eq!(analysis.run(&mut Negamax::new(game), &mut Unlimited), Ok(()));
/// assert_eq!(analysis.value(), Value::Exact(Score::Loss(4)));
/// assert_eq!(game.write_move(analysis.best()[0]), "c1");
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Analysis<G: Game> {
    game: G,
    state: G::State,
    ending: Option<Score>,
    /// In the order of the moves.
    children: Vec<Child<G>>,
    /// Their indices, the likeliest first. Empty until the first run.
    order: Vec<usize>,
    /// How many of them the solver has glanced at.
    glanced: usize,
    /// The indices of those that may still be proven further, the likeliest last.
    open: Vec<usize>,
    /// What is known of the position itself.
    own: Value,
    left_of_own_turn: u64,
    wanted: Wanted,
    is_weak: bool,
    /// Which length of turn the moves are having.
    round: usize,
    /// Whose turn it is among the open ones.
    turn: usize,
    spent_in_turn: u64,
    guess: Option<G::Move>,
}

/// A move, and what is known of the position that it leads to.
#[derive(Clone, Debug)]
struct Child<G: Game> {
    mv: G::Move,
    /// For the player to move there.
    value: Value,
    /// Set when the move is first played, which is before it has a value.
    keeps_turn: bool,
    /// A guess at the margin of the player to move there.
    estimate: Option<i32>,
    /// It must get a value, however bad it is.
    is_asked_for: bool,
    /// It is proven not to be among those that are wanted.
    is_outdone: bool,
}

impl<G: Game> Child<G> {
    fn new(mv: G::Move) -> Self {
        Child { mv, value: Value::Unknown, keeps_turn: false, estimate: None, is_asked_for: false, is_outdone: false }
    }

    /// For the player who makes the move.
    fn score(&self) -> Option<Score> {
        self.value.before(self.keeps_turn).score()
    }

    fn play(&mut self, game: &G, state: &G::State) -> G::State {
        let next = game.play(state, self.mv);
        self.keeps_turn = game.to_move(&next) == game.to_move(state);
        next
    }
}

impl<G: Game> Analysis<G> {
    /// Begins with what takes no search: the moves that end the game.
    pub fn new(game: &G, state: G::State) -> Self {
        let may_end = !game.last_moves(&state).is_empty();
        let mut children = Vec::new();
        for mv in game.moves(&state) {
            let mut child = Child::new(mv);
            if may_end && let Some(score) = Score::at_end(game, &child.play(game, &state)) {
                child.value = Value::Exact(score);
            }
            children.push(child);
        }
        Self {
            game: game.clone(),
            ending: Score::at_end(game, &state),
            state,
            children,
            order: Vec::new(),
            glanced: 0,
            open: Vec::new(),
            own: Value::Unknown,
            left_of_own_turn: TURN_OF_POSITION,
            wanted: Wanted::Every,
            is_weak: false,
            round: 0,
            turn: 0,
            spent_in_turn: 0,
            guess: None,
        }
    }

    /// Asks only who wins after each move, as [`Solver::solve_weakly`] does.
    #[must_use]
    pub fn weak(self) -> Self {
        Self { is_weak: true, ..self }
    }

    /// Asks only for some of the moves. `own` is what is proven of the position already.
    /// It leaves a wide position as it is, since that is ranked by all its values.
    #[must_use]
    pub fn only(self, wanted: Wanted, own: Value) -> Self {
        if self.is_wide() { self } else { Self { wanted, own, ..self } }
    }

    /// Proves the remaining moves. After [`Stop::Budget`] it can be run again.
    /// It ends with [`Stop::Reach`] if some are beyond the solver.
    pub fn run(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget) -> Result<(), Stop> {
        self.glance(solver, &mut Unlimited)?;
        let result = self.take_own_turn(solver, budget).and_then(|()| self.take_turns(solver, budget));
        self.own = solver.known(&self.state).sharpened(self.own);
        result?;
        if self.children.iter().all(|child| self.is_enough(child)) { Ok(()) } else { Err(Stop::Reach) }
    }

    /// Puts the solver's [wider search](Solver::solve_further) to the position itself, and takes in what its proof says
    /// of the moves. After [`Stop::Budget`] it can be run again.
    pub fn run_further(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget) -> Result<(), Stop> {
        self.left_of_own_turn = 0;
        let found = solver.solve_further(&self.state, budget);
        // A search that was stopped may have a proof, and have been looking for a shorter one.
        let own = if found == Err(Stop::Budget) { solver.known(&self.state) } else { found? };
        if own != Value::Unknown && (own != self.own || self.value() == Value::Unknown) {
            self.own = own;
            for child in self.children.iter_mut().filter(|child| child.value.score().is_none()) {
                let next = child.play(&self.game, &self.state);
                child.value = child.value.sharpened(solver.known(&next));
            }
        }
        found.map(|_| ())
    }

    /// Takes in what is proven elsewhere of the position after a move. That move is then always wanted.
    pub fn learn(&mut self, mv: G::Move, after: Value) {
        if let Some(child) = self.children.iter_mut().find(|child| child.mv == mv) {
            child.play(&self.game, &self.state);
            child.value = child.value.sharpened(after);
            child.is_asked_for = true;
        }
    }

    fn is_enough(&self, child: &Child<G>) -> bool {
        child.value.score().is_some() || child.is_outdone || (self.is_weak && child.value != Value::Unknown)
    }

    /// The least score that the move with this index must have to be wanted.
    fn bar_for(&self, index: usize) -> Option<Score> {
        let child = &self.children[index];
        if self.wanted == Wanted::Every || child.is_asked_for || child.keeps_turn {
            return None;
        }
        let best = self.own.score().or_else(|| self.children.iter().filter_map(Child::score).max())?;
        Some(if let Wanted::WinningWithin(plies) = self.wanted { best.min(Score::Win(plies)) } else { best })
    }

    /// Whether a move before this one is proven to be among the best.
    fn has_best_before(&self, index: usize) -> bool {
        self.own.score().is_some_and(|own| self.children[..index].iter().any(|child| child.score() == Some(own)))
    }

    /// Takes in what the solver [knows](Solver::known) of each move. A run begins with all of this, whatever its budget.
    pub fn glance(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget) -> Result<(), Stop> {
        if self.glanced == self.children.len() {
            return Ok(());
        }
        if self.order.is_empty() {
            self.put_in_order(solver);
        }
        while let Some(&index) = self.order.get(self.glanced) {
            let child = &mut self.children[index];
            let nodes_before = solver.nodes();
            if child.value == Value::Unknown {
                let next = child.play(&self.game, &self.state);
                child.value = solver.known(&next);
            }
            self.glanced += 1;
            // Only what it searched below the position itself is charged, so theory is always heard.
            let mut searched = nodes_before + 1..solver.nodes();
            if self.glanced < self.order.len() && searched.any(|_| budget.is_spent()) {
                return Err(Stop::Budget);
            }
        }
        // The likeliest is last, so that a move that is done leaves the list cheaply.
        let is_open = |&index: &usize| !self.is_enough(&self.children[index]);
        self.open = self.order.iter().rev().copied().filter(is_open).collect();
        Ok(())
    }

    fn put_in_order(&mut self, solver: &mut dyn Solver<G>) {
        let likely_moves = solver.estimator().map(|estimator| estimator.likely_moves(&self.state));
        let index_of = |mv: G::Move| self.children.iter().position(|child| child.mv == mv);
        let likely: Vec<usize> = likely_moves.unwrap_or_default().into_iter().filter_map(index_of).collect();
        let others = (0..self.children.len()).filter(|index| !likely.contains(index));
        self.order = likely.iter().copied().chain(others).collect();
    }

    fn take_own_turn(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget) -> Result<(), Stop> {
        if self.left_of_own_turn == 0 || !self.is_wide() {
            return Ok(());
        }
        let mut turn = Turn::new(budget, self.left_of_own_turn);
        let found = self.run_further(solver, &mut turn);
        if found.is_err() && turn.is_last() {
            self.left_of_own_turn = turn.left();
            return found;
        }
        Ok(())
    }

    fn take_turns(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget) -> Result<(), Stop> {
        let lengths: &[u64] = if self.is_wide() { &WIDE_TURNS } else { &TURNS };
        while !self.open.is_empty() {
            if self.turn == self.open.len() {
                self.round += 1;
                self.turn = 0;
            }
            let rank = self.open.len() - 1 - self.turn;
            let index = self.open[rank];
            let next = self.children[index].play(&self.game, &self.state);

            let mut is_spent = false;
            let mut spent_in_turn = self.spent_in_turn;
            let mut turn = || {
                spent_in_turn += 1;
                is_spent |= budget.is_spent();
                is_spent || spent_in_turn > lengths[self.round]
            };
            let found = self.prove(index, &next, solver, &mut turn);
            self.spent_in_turn = spent_in_turn;
            let child = &mut self.children[index];
            match found {
                Ok(Some(value)) => child.value = value,
                Ok(None) => child.is_outdone = true,
                Err(_) => child.value = child.value.sharpened(solver.known(&next)),
            }
            match found {
                Ok(_) | Err(Stop::Reach) => _ = self.open.remove(rank),
                Err(Stop::Budget) if !is_spent => self.turn += 1,
                Err(stop) => return Err(stop),
            }

            let needed_no_search = self.spent_in_turn == 0;
            self.spent_in_turn = 0;
            if needed_no_search && self.open.len() > MANY_MOVES && budget.is_spent() {
                return Err(Stop::Budget);
            }
        }
        Ok(())
    }

    /// The value of `next`, the position after the move with this index. `None` if that move is not wanted.
    fn prove(
        &self,
        index: usize,
        next: &G::State,
        solver: &mut dyn Solver<G>,
        budget: &mut dyn Budget,
    ) -> Result<Option<Value>, Stop> {
        if let Some(bar) = self.bar_for(index) {
            if self.wanted == Wanted::FirstBest && self.has_best_before(index) {
                return Ok(None);
            }
            match solver.can_beat(next, bar.for_child(), budget)? {
                Some(true) => return Ok(None),
                // No move is better than its position.
                Some(false) if self.own == Value::Exact(bar) => return Ok(Some(Value::Exact(bar.for_child()))),
                _ => {}
            }
        }
        if self.is_weak { solver.solve_weakly(next, budget) } else { solver.solve(next, budget).map(Value::Exact) }
            .map(Some)
    }

    /// Whether it has too many moves to show them all.
    pub fn is_wide(&self) -> bool {
        self.children.len() > FEW_MOVES
    }

    pub(super) fn order(&self) -> &[usize] {
        &self.order
    }

    /// Every legal move with its value for the player who makes it, the move itself counted.
    pub fn moves(&self) -> impl Iterator<Item = (G::Move, Value)> {
        self.children.iter().map(|child| (child.mv, child.value.before(child.keeps_turn)))
    }

    /// The value of the position for the player to move.
    pub fn value(&self) -> Value {
        let all_exact = self.children.iter().all(|child| child.is_outdone || child.value.score().is_some());
        let all_known = self.children.iter().all(|child| child.is_outdone || child.value != Value::Unknown);
        match self.ending.or_else(|| self.best_proven()) {
            Some(best) if all_exact || best == Score::Win(1) || self.own == Value::Exact(best) => Value::Exact(best),
            Some(Score::Draw) if all_known => Value::Exact(Score::Draw),
            Some(best) if all_known || best.verdict() == Verdict::Win => Value::limited_by(best),
            _ => Value::Unknown,
        }
    }

    /// The moves of the best value, or of the best result where its distance is open.
    /// Empty while the position is unknown.
    pub fn best(&self) -> Vec<G::Move> {
        let goal = self.value();
        let is_best = |value: Value| match goal {
            Value::Exact(_) => value == goal,
            Value::Unknown => false,
            _ => value.verdict() == goal.verdict(),
        };
        self.moves().filter(|&(_, value)| is_best(value)).map(|(mv, _)| mv).collect()
    }

    /// The position that it is about.
    pub fn state(&self) -> &G::State {
        &self.state
    }

    pub(crate) fn best_proven(&self) -> Option<Score> {
        // A limit on the loss of a move that is outdone may look better than the best move's.
        let limit = |child: &Child<G>| {
            let limit = child.value.before(child.keeps_turn).at_latest();
            limit.filter(|limit| !child.is_outdone || limit.verdict() != Verdict::Loss)
        };
        self.children.iter().filter_map(limit).max()
    }

    /// The values of the positions after each move, in the order of the moves.
    pub fn child_values(&self) -> impl Iterator<Item = Value> {
        self.children.iter().map(|child| child.value)
    }
}

//! The one depth-first search: negamax, with or without fail-soft alpha-beta, a step at a time.
//!
//! [`Negamax`](super::Negamax) and Connect Four's guesses run it to the end, and a lesson watches its steps.
//! The line being searched is not on the call stack, so it can pause, be copied, and be thousands of moves long.

use super::Score;

/// What a position is worth to the player who moves in it. Better is greater.
pub trait Worth: Copy + Ord {
    /// The window that lets every value through.
    const EVERYTHING: (Self, Self);

    /// What the move into a position of this worth is worth.
    fn for_parent(self) -> Self;

    /// The same, where one player moves in both.
    fn for_same_mover(self) -> Self {
        self
    }

    /// The reverse, for the ends of a window.
    fn for_child(self) -> Self {
        self.for_parent()
    }
}

impl Worth for i32 {
    const EVERYTHING: (i32, i32) = (-i32::MAX, i32::MAX);

    fn for_parent(self) -> i32 {
        -self
    }
}

impl Worth for Score {
    const EVERYTHING: (Score, Score) = (Score::Loss(0), Score::Win(0));

    fn for_parent(self) -> Score {
        self.before_move()
    }

    fn for_same_mover(self) -> Score {
        self.before(true)
    }

    fn for_child(self) -> Score {
        match self {
            Score::Win(plies) => Score::Loss(plies.saturating_sub(1)),
            Score::Loss(plies) => Score::Win(plies.saturating_sub(1)),
            Score::Draw | Score::WinBy(_) | Score::LossBy(_) => self.before_move(),
        }
    }
}

pub enum Look<W, M> {
    Leaf(W),
    /// A table has its worth.
    Known(W),
    /// At least one.
    Moves(M),
}

/// The moves that a node has left. The last is tried first.
pub trait Untried: DoubleEndedIterator + ExactSizeIterator + Default {}

impl<M: DoubleEndedIterator + ExactSizeIterator + Default> Untried for M {}

/// What is searched.
pub trait Space {
    type Node;
    type Moves: Untried;
    type Worth: Worth;

    fn look(&mut self, node: &mut Self::Node) -> Look<Self::Worth, Self::Moves>;

    fn play(&self, node: &Self::Node, mv: <Self::Moves as Iterator>::Item) -> Self::Node;

    /// Whether one player moves in both, so that worths and windows pass between them with no change of side.
    fn has_same_mover(&self, _parent: &Self::Node, _child: &Self::Node) -> bool {
        false
    }

    /// Whether a node's other moves are skipped.
    fn cuts(&self, open: &Open<Self::Node, Self::Moves, Self::Worth>) -> bool;

    /// α and β for a child, as its parent sees them. Only a node that averages its moves changes this and the next two.
    fn window_for(
        &self,
        open: &Open<Self::Node, Self::Moves, Self::Worth>,
        _child: &Self::Node,
    ) -> (Self::Worth, Self::Worth) {
        (open.alpha, open.beta)
    }

    fn take(&self, open: &mut Open<Self::Node, Self::Moves, Self::Worth>, worth: Self::Worth) {
        open.choose(worth);
    }

    /// Once it tries no more moves.
    fn worth_of(&self, open: &Open<Self::Node, Self::Moves, Self::Worth>) -> Self::Worth {
        open.best
    }
}

/// A node whose moves are being tried.
#[derive(Clone)]
pub struct Open<N, M, W> {
    pub node: N,
    pub alpha: W,
    pub beta: W,
    pub best: W,
    untried: M,
}

impl<N, M, W: Worth> Open<N, M, W> {
    pub fn choose(&mut self, worth: W) {
        self.best = self.best.max(worth);
        self.alpha = self.alpha.max(worth);
    }
}

/// What just happened. Unless it names a node, it is about the last one of the path.
pub enum Step<N, W> {
    Enter,
    Leaf(N, W),
    Known(N, W),
    /// The worth of the move that was tried.
    Update(W),
    Cut,
    Return(N, W),
}

#[derive(Clone)]
enum Next<N, W> {
    Begin(N, (W, W)),
    /// A finished node's worth to the player who moves in its parent, or the root's own.
    HandUp(W),
    GoOn,
}

#[derive(Clone)]
pub struct Walk<N, M, W> {
    pub path: Vec<Open<N, M, W>>,
    next: Next<N, W>,
}

impl<N, M: Untried, W: Worth> Walk<N, M, W> {
    pub fn new(root: N, window: (W, W)) -> Self {
        Self { path: Vec::new(), next: Next::Begin(root, window) }
    }

    /// The root's worth once the search is over: exact if it is inside the window, and otherwise a bound.
    pub fn result(&self) -> Option<W> {
        match self.next {
            Next::HandUp(worth) if self.path.is_empty() => Some(worth),
            _ => None,
        }
    }

    /// The next step looks at no node.
    pub fn is_handing_up(&self) -> bool {
        matches!(self.next, Next::HandUp(_))
    }

    pub fn finish(mut self, space: &mut impl Space<Node = N, Moves = M, Worth = W>) -> W {
        while self.step(space).is_some() {}
        self.result().expect("a search that takes no more steps is over")
    }

    /// `None` once the search is over.
    pub fn step(&mut self, space: &mut impl Space<Node = N, Moves = M, Worth = W>) -> Option<Step<N, W>> {
        let (mut node, (alpha, beta)) = match (std::mem::replace(&mut self.next, Next::GoOn), self.path.last_mut()) {
            (Next::Begin(root, window), _) => (root, window),
            (over, None) => {
                self.next = over;
                return None;
            }
            // 1. Take a child's worth.
            (Next::HandUp(worth), Some(open)) => {
                space.take(open, worth);
                return Some(Step::Update(worth));
            }
            // 2. Skip the other moves if they cannot matter.
            (Next::GoOn, Some(open)) if open.untried.len() > 0 && space.cuts(open) => {
                open.untried = M::default();
                return Some(Step::Cut);
            }
            // 3. Try the next move. With none left, the best one is the node's worth.
            (Next::GoOn, Some(open)) => match open.untried.next_back() {
                Some(mv) => {
                    let child = space.play(&open.node, mv);
                    let (alpha, beta) = space.window_for(open, &child);
                    let is_same = space.has_same_mover(&open.node, &child);
                    (child, if is_same { (alpha, beta) } else { (beta.for_child(), alpha.for_child()) })
                }
                None => {
                    let worth = space.worth_of(open);
                    let node = self.path.pop()?.node;
                    self.hand_up(space, &node, worth);
                    return Some(Step::Return(node, worth));
                }
            },
        };
        // 4. A new node answers at once, or joins the path.
        let step = match space.look(&mut node) {
            Look::Leaf(worth) => Step::Leaf(node, worth),
            Look::Known(worth) => Step::Known(node, worth),
            Look::Moves(untried) => {
                self.path.push(Open { node, alpha, beta, best: W::EVERYTHING.0, untried });
                Step::Enter
            }
        };
        if let Step::Leaf(node, worth) | Step::Known(node, worth) = &step {
            self.hand_up(space, node, *worth);
        }
        Some(step)
    }

    fn hand_up(&mut self, space: &impl Space<Node = N>, finished: &N, worth: W) {
        self.next = Next::HandUp(match self.path.last() {
            Some(parent) if space.has_same_mover(&parent.node, finished) => worth.for_same_mover(),
            Some(_) => worth.for_parent(),
            None => worth,
        });
    }
}

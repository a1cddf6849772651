//! A game's positions as the subject of a lesson.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::{Mover, Node, Root, Subject};
use crate::Player;
use crate::boards::{Board, portrait};
use crate::search::{FEW_MOVES, Score};
use crate::tree::numbers::Number;
use crate::ui::diagram::Portrait;

/// What a win counts where estimates stand beside it. They stay below that.
const WIN_AMONG_ESTIMATES: i32 = 100;
/// The deepest search that is offered has about this many leaves at most.
const MOST_LEAVES: usize = 1_100_000;
/// A first lesson on a big game has about this many.
const USUAL_LEAVES: usize = 100;

/// In a game beyond solving: the moves that are tried, and the leaves, whose estimates are dear.
const NARROW_MOVES: usize = 4;
const NARROW_LEAVES: usize = 20_000;
const MOST_LOOKED_AT: usize = 64;

struct Rules<G> {
    game: G,
    max_player: Player,
    win: i32,
    /// Only the likeliest moves of a wide position are tried.
    is_narrowed: bool,
}

struct Position<G: Board> {
    rules: Rc<Rules<G>>,
    state: G::State,
    /// With the player who made it.
    last_move: Option<(G::Move, Player)>,
    /// A leaf never needs them.
    moves: OnceCell<Vec<G::Move>>,
}

/// Keeps all that is hashed, so that no two keys are taken for one.
struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.len() as u64
    }
}

impl<G: Board> Position<G> {
    fn node(rules: &Rc<Rules<G>>, state: G::State, last_move: Option<(G::Move, Player)>) -> Rc<dyn Node> {
        Rc::new(Position { rules: rules.clone(), moves: OnceCell::new(), state, last_move })
    }

    fn moves(&self) -> &[G::Move] {
        self.moves.get_or_init(|| match self.rules.game.moves(&self.state) {
            all if self.rules.is_narrowed && all.len() > FEW_MOVES => {
                self.rules.game.likely_moves(&self.state).into_iter().take(NARROW_MOVES).collect()
            }
            all => all,
        })
    }
}

impl<G: Board> Node for Position<G> {
    fn mover(&self) -> Mover {
        if self.rules.game.to_move(&self.state) == self.rules.max_player { Mover::Max } else { Mover::Min }
    }

    fn child_count(&self) -> usize {
        self.moves().len()
    }

    fn child(&self, index: usize) -> Rc<dyn Node> {
        let (game, mv) = (&self.rules.game, self.moves()[index]);
        Position::node(&self.rules, game.play(&self.state, mv), Some((mv, game.to_move(&self.state))))
    }

    fn value(&self) -> Number {
        let Rules { game, win, .. } = &*self.rules;
        let for_mover = match Score::at_end(game, &self.state) {
            Some(Score::Win(_)) => *win,
            Some(Score::Loss(_)) => -win,
            Some(Score::Draw) => 0,
            None => game.estimate(&self.state).clamp(1 - win, win - 1),
        };
        self.mover().value_for(for_mover.into())
    }

    fn key(&self) -> Vec<u8> {
        let mut bytes = Bytes(Vec::new());
        self.rules.game.folded_key(&self.state).hash(&mut bytes);
        bytes.0
    }

    fn name(&self) -> String {
        let name = |(mv, player)| self.rules.game.move_names(&self.state, mv, player).swap_remove(0);
        self.last_move.map_or_else(String::new, name)
    }

    fn portrait(&self) -> Option<Portrait> {
        Some(portrait(&self.rules.game, &self.state))
    }
}

/// A position, to be searched to any depth.
pub struct GameSubject {
    /// Its wins count 1.
    to_the_end: Subject,
    /// Its wins stand among estimates. It has no depth yet.
    with_estimates: Subject,
    is_narrowed: bool,
}

impl GameSubject {
    pub fn new<G: Board>(game: &G, state: &G::State) -> GameSubject {
        let is_narrowed = game.is_beyond_solving() && game.moves(state).len() > FEW_MOVES;
        let subject = |win: i32, is_narrowed: bool, scoring: &str| {
            Subject::of_game(&|mover| {
                let max_player = if mover == Mover::Max { game.to_move(state) } else { game.to_move(state).other() };
                let rules = Rc::new(Rules { game: game.clone(), max_player, win, is_narrowed });
                let legend = match game.players()[max_player.index()] {
                    name if game.info().is_personal => format!("MAX is the {name} player. {scoring}"),
                    name => format!("MAX is {name}. {scoring}"),
                };
                Root { node: Position::node(&rules, state.clone(), None), legend }
            })
        };
        let narrowed =
            if is_narrowed { format!("Only the {NARROW_MOVES} likeliest moves are tried. ") } else { String::new() };
        let estimate = game.estimate_in_words();
        let scoring = format!("{narrowed}A win counts {WIN_AMONG_ESTIMATES}. The rest is an estimate: {estimate}.");
        GameSubject {
            to_the_end: subject(1, false, "A win counts 1, a draw 0 and a loss −1."),
            with_estimates: subject(WIN_AMONG_ESTIMATES, is_narrowed, &scoring),
            is_narrowed,
        }
    }

    /// `None` searches to the end.
    pub fn to_depth(&self, depth: Option<usize>) -> Subject {
        let mut subject = if depth.is_some() { &self.with_estimates } else { &self.to_the_end }.clone();
        subject.depth = depth;
        subject
    }

    /// The depths that can be searched in a moment, the least first. The last is `None` if that reaches the end.
    pub fn depths(&self) -> Vec<Option<usize>> {
        self.depths_within(if self.is_narrowed { NARROW_LEAVES } else { MOST_LEAVES })
    }

    pub fn usual_depth(&self) -> Option<usize> {
        self.depths_within(USUAL_LEAVES).pop().flatten()
    }

    /// It judges by a long line: at each turn, the first move that leaves the most moves.
    fn depths_within(&self, most_leaves: usize) -> Vec<Option<usize>> {
        let mut node = self.with_estimates.root(Mover::Max).node.clone();
        let mut leaves = 1usize;
        let mut depths = Vec::new();
        loop {
            leaves = leaves.saturating_mul(node.child_count());
            if leaves > most_leaves && !depths.is_empty() {
                return depths;
            }
            let children = (0..node.child_count().min(MOST_LOOKED_AT)).rev().map(|index| node.child(index));
            match children.max_by_key(|child| child.child_count()).filter(|child| child.child_count() > 0) {
                Some(child) => node = child,
                None if self.is_narrowed => return [&depths[..], &[Some(depths.len() + 1)]].concat(),
                None => return [depths, vec![None]].concat(),
            }
            depths.push(Some(depths.len() + 1));
        }
    }
}

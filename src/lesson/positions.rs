//! A game's positions as the subject of a lesson.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::{Number, Spot, Subject};
use crate::boards::{Board, portrait};
use crate::search::{FEW_MOVES, Score};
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
    win: i32,
    /// Only the likeliest moves of a wide position are tried.
    is_narrowed: bool,
}

struct Position<G: Board> {
    rules: Rc<Rules<G>>,
    state: G::State,
    last_move: Option<G::Move>,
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
    fn spot(rules: &Rc<Rules<G>>, state: G::State, last_move: Option<G::Move>) -> Rc<dyn Spot> {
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

impl<G: Board> Spot for Position<G> {
    fn child_count(&self) -> usize {
        self.moves().len()
    }

    fn child(&self, place: usize) -> Rc<dyn Spot> {
        Position::spot(&self.rules, self.rules.game.play(&self.state, self.moves()[place]), Some(self.moves()[place]))
    }

    fn worth(&self, _is_max: bool) -> Number {
        let Rules { game, win, .. } = &*self.rules;
        Number::from(match Score::at_end(game, &self.state) {
            Some(Score::Win(_)) => *win,
            Some(Score::Loss(_)) => -win,
            Some(Score::Draw) => 0,
            None => game.estimate(&self.state).clamp(1 - win, win - 1),
        })
    }

    fn key(&self, _is_max: bool) -> Vec<u8> {
        let mut bytes = Bytes(Vec::new());
        self.rules.game.folded_key(&self.state).hash(&mut bytes);
        bytes.0
    }

    fn name(&self) -> String {
        let (game, mover) = (&self.rules.game, self.rules.game.to_move(&self.state).other());
        self.last_move.map_or_else(String::new, |mv| game.move_names(&self.state, mv, mover).swap_remove(0))
    }

    fn portrait(&self) -> Option<Portrait> {
        Some(portrait(&self.rules.game, &self.state))
    }
}

/// A position, to be searched to any depth.
pub struct GameSubject {
    /// With wins that count 1, and with wins among estimates.
    roots: [Rc<dyn Spot>; 2],
    /// The player to move and the other.
    players: [String; 2],
    estimate: &'static str,
    is_narrowed: bool,
}

impl GameSubject {
    pub fn new<G: Board>(game: &G, state: &G::State) -> GameSubject {
        let is_narrowed = game.is_beyond_solving() && game.moves(state).len() > FEW_MOVES;
        let root = |(win, is_narrowed): (i32, bool)| {
            Position::spot(&Rc::new(Rules { game: game.clone(), win, is_narrowed }), state.clone(), None)
        };
        let mover = game.to_move(state);
        let name = |player: crate::Player| match game.players()[player.index()] {
            name if game.manner().is_personal => format!("the {name} player"),
            name => name.to_owned(),
        };
        GameSubject {
            roots: [(1, false), (WIN_AMONG_ESTIMATES, is_narrowed)].map(root),
            is_narrowed,
            players: [mover, mover.other()].map(name),
            estimate: game.manner().estimate,
        }
    }

    /// `None` searches to the end.
    pub fn to_depth(&self, depth: Option<usize>) -> Subject {
        let legend = |player: &String| match depth {
            None => format!("MAX is {player}. A win counts 1, a draw 0 and a loss −1."),
            Some(_) => {
                let narrowed = if self.is_narrowed {
                    format!(" Only the {NARROW_MOVES} likeliest moves are tried.")
                } else {
                    String::new()
                };
                format!(
                    "MAX is {player}.{narrowed} A win counts {WIN_AMONG_ESTIMATES}. The rest is an estimate: {}.",
                    self.estimate
                )
            }
        };
        let root = self.roots[usize::from(depth.is_some())].clone();
        Subject { legends: self.players.each_ref().map(legend), ..Subject::new(root, depth, true) }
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
        let (mut spot, mut leaves, mut depths) = (self.roots[1].clone(), 1usize, Vec::new());
        loop {
            leaves = leaves.saturating_mul(spot.child_count());
            if leaves > most_leaves && !depths.is_empty() {
                return depths;
            }
            let children = (0..spot.child_count().min(MOST_LOOKED_AT)).rev().map(|place| spot.child(place));
            match children.max_by_key(|child| child.child_count()).filter(|child| child.child_count() > 0) {
                Some(child) => spot = child,
                None if self.is_narrowed => return [&depths[..], &[Some(depths.len() + 1)]].concat(),
                None => return [depths, vec![None]].concat(),
            }
            depths.push(Some(depths.len() + 1));
        }
    }
}

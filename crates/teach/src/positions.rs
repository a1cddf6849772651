//! A game's positions as a tree to search.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use plytree_core::Player;
use plytree_core::search::{FEW_MOVES, Score, Value, Verdict};
use plytree_core::tree::numbers::Number;
use plytree_draw::diagram::Portrait;
use plytree_games::describe::{Described, Evaluation};
use plytree_tasks::graph::fold_moves;

use super::{Agent, Method, Root, SearchNode, SearchTree};

/// The deepest search that is offered has about this many leaves at most.
const MOST_LEAVES: usize = 1_100_000;
/// A first lesson on a big game has about this many.
const USUAL_LEAVES: usize = 100;

/// Of a game whose size is not known.
const USUAL_DEPTH: usize = 2;

/// In a game beyond solving: the moves that are tried, and the leaves, whose estimates are dear.
const NARROW_MOVES: usize = 4;
const NARROW_LEAVES: usize = 20_000;
/// A graph may have few leaves and still be a million moves deep.
const DEEPEST: usize = 100;
const MOST_LOOKED_AT: usize = 64;

type SharedPainter<G> = Rc<dyn Fn(&G, &<G as plytree_core::Game>::State) -> Portrait>;

#[derive(Clone)]
struct Rules<G: plytree_core::Game> {
    painter: SharedPainter<G>,
    game: G,
    max_player: Player,
    win: i32,
    counts_margins: bool,
    /// Only the likeliest moves of a wide position are tried.
    is_narrowed: bool,
    folds: bool,
    evaluation: &'static Evaluation,
}

#[derive(Clone, Copy)]
struct LastMove<M> {
    mv: M,
    player: Player,
}

struct Position<G: Described> {
    rules: Rc<Rules<G>>,
    state: G::State,
    last_move: Option<LastMove<G::Move>>,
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

impl<G: Described> Position<G> {
    fn node(rules: &Rc<Rules<G>>, state: G::State, last_move: Option<LastMove<G::Move>>) -> Rc<dyn SearchNode> {
        Rc::new(Position { rules: rules.clone(), moves: OnceCell::new(), state, last_move })
    }

    fn moves(&self) -> &[G::Move] {
        self.moves.get_or_init(|| self.listed_in(Vec::new()))
    }

    /// The moves that are tried, in the place of those that the list had.
    fn listed_in(&self, mut moves: Vec<G::Move>) -> Vec<G::Move> {
        let Rules { game, is_narrowed, folds, .. } = &*self.rules;
        moves.clear();
        game.add_moves(&self.state, &mut moves);
        let is_wide = *is_narrowed && moves.len() > FEW_MOVES;
        if is_wide {
            moves = game.likely_moves(&self.state);
        }
        if *folds {
            fold_moves(game, &self.state, &mut moves);
        }
        if is_wide {
            moves.truncate(NARROW_MOVES);
        }
        moves
    }

    fn move_at(&self, index: usize) -> LastMove<G::Move> {
        LastMove { mv: self.moves()[index], player: self.rules.game.to_move(&self.state) }
    }
}

impl<G: Described> SearchNode for Position<G> {
    fn agent(&self) -> Agent {
        if self.rules.game.to_move(&self.state) == self.rules.max_player { Agent::Max } else { Agent::Min }
    }

    fn child_count(&self) -> usize {
        self.moves().len()
    }

    fn child(&self, index: usize) -> Rc<dyn SearchNode> {
        let last_move = self.move_at(index);
        Position::node(&self.rules, self.rules.game.play(&self.state, last_move.mv), Some(last_move))
    }

    fn become_child(&mut self, index: usize) -> bool {
        let last_move = self.move_at(index);
        self.state = self.rules.game.play(&self.state, last_move.mv);
        self.last_move = Some(last_move);
        let list = self.moves.take().unwrap_or_default();
        self.moves = self.listed_in(list).into();
        true
    }

    fn height(&self) -> Option<u32> {
        self.rules.game.longest_game(&self.state)
    }

    fn value(&self) -> Number {
        let Rules { game, win, evaluation, .. } = &*self.rules;
        let for_agent = match Score::at_end(game, &self.state) {
            Some(score) if self.rules.counts_margins => worth(score, *win).into(),
            Some(score) => (worth(score, 1).signum() * win).into(),
            None if *win == 0 => game.estimate(&self.state, evaluation),
            None => game.estimate(&self.state, evaluation).clamp((1 - win).into(), (win - 1).into()),
        };
        self.agent().value_for(for_agent)
    }

    fn key(&self) -> Vec<u8> {
        let mut bytes = Bytes(Vec::new());
        self.rules.game.folded_key(&self.state).hash(&mut bytes);
        bytes.0
    }

    fn name(&self) -> String {
        let Some(LastMove { mv, player }) = self.last_move else { return String::new() };
        self.rules.game.move_names(&self.state, mv, player).swap_remove(0)
    }

    fn unnarrowed(&self) -> Option<Rc<dyn SearchNode>> {
        let rules = || Rc::new(Rules { is_narrowed: false, folds: false, ..Rules::clone(&self.rules) });
        (self.rules.is_narrowed || self.rules.folds)
            .then(|| Position::node(&rules(), self.state.clone(), self.last_move))
    }

    fn portrait(&self) -> Option<Portrait> {
        let paint = &self.rules.painter;
        Some(paint(&self.rules.game, &self.state))
    }
}

/// A position, to be searched to any depth.
pub struct GamePosition {
    /// Makes the tree for a method, with wins that count 1 or else stand among estimates. It has no depth yet.
    make: Box<dyn Fn(Method, bool) -> SearchTree>,
    pub(super) evaluations: &'static [Evaluation],
    /// Those that can be searched in a moment, the least first. The last is [`Method::TO_THE_END`] if that reaches the end.
    pub(super) depths: Vec<usize>,
    pub(super) usual_depth: usize,
}

impl GamePosition {
    pub fn new<G: Described>(
        game: &G,
        state: &G::State,
        painter: impl Fn(&G, &G::State) -> Portrait + 'static,
    ) -> GamePosition {
        let painter: SharedPainter<G> = Rc::new(painter);
        let is_wide = game.is_beyond_solving() && !game.has_margins() && game.moves(state).len() > FEW_MOVES;
        let evaluations = game.evaluations();
        let game = game.clone();
        let state = state.clone();
        let make = move |method: Method, estimates: bool| {
            let evaluation = &evaluations[method.evaluation];
            // A search that samples takes means of wins and losses.
            let counts_margins = game.has_margins() && !method.algorithm.is_sampling;
            let win = if estimates { game.worth_of_win(evaluation) } else { i32::from(!counts_margins) };
            let is_narrowed = is_wide && (estimates || method.algorithm.is_sampling);
            let narrowed = if is_narrowed {
                format!("Only the {NARROW_MOVES} likeliest moves are tried. ")
            } else {
                String::new()
            };
            let ending = match win {
                0 => "A finished game counts its margin.".to_owned(),
                _ if counts_margins => format!("A win counts {win} and its margin."),
                _ if estimates => format!("A win counts {win}."),
                _ if method.counts_wins && method.algorithm.is_sampling => "A win counts 1.".to_owned(),
                _ => "A win counts 1, a draw 0 and a loss −1.".to_owned(),
            };
            let rest =
                if estimates { format!(" The rest is an estimate: {}.", evaluation.words) } else { String::new() };
            let scoring = format!("{narrowed}{ending}{rest}");
            SearchTree::of_game(&|agent| {
                let max_player = if agent == Agent::Max { game.to_move(&state) } else { game.to_move(&state).other() };
                let rules = Rules {
                    painter: painter.clone(),
                    game: game.clone(),
                    max_player,
                    win,
                    counts_margins,
                    is_narrowed,
                    folds: method.folds,
                    evaluation,
                };
                let legend = match game.players()[max_player.index()] {
                    name if game.info().is_personal => format!("MAX is the {name} player. {scoring}"),
                    name => format!("MAX is {name}. {scoring}"),
                };
                Root { node: Position::node(&Rc::new(rules), state.clone(), None), legend }
            })
        };
        let root = make(Method::default(), true).root(Agent::Max).node.clone();
        let depths = depths_within(root.clone(), if is_wide { NARROW_LEAVES } else { MOST_LEAVES }, is_wide);
        let usual_depth = depths_within(root, USUAL_LEAVES, is_wide).pop().unwrap_or(Method::TO_THE_END);
        GamePosition { make: Box::new(make), evaluations, depths, usual_depth }
    }

    /// A game whose rules are a program's own, so that only what is searched is played. `root` is given who begins.
    pub fn of_program(root: impl Fn(Agent) -> Root + 'static) -> GamePosition {
        let make = move |_, _| {
            let mut search_tree = SearchTree::of_game(&root);
            search_tree.is_countable = false;
            search_tree
        };
        GamePosition { make: Box::new(make), evaluations: &[], depths: Vec::new(), usual_depth: USUAL_DEPTH }
    }

    /// With no depth it goes to the end.
    pub(super) fn search_tree(&self, method: Method) -> SearchTree {
        // A depth that reaches the end needs no estimates.
        let end = if self.depths.last() == Some(&Method::TO_THE_END) { self.depths.len() } else { Method::TO_THE_END };
        let depth = method.depth.filter(|&depth| depth < end);
        let mut search_tree = (self.make)(method, depth.is_some() || method.algorithm.estimates_every_level);
        search_tree.depth = depth;
        search_tree
    }
}

/// It judges by a long line: the longest if that is known, or else at each turn the first move that leaves the most moves.
fn depths_within(mut node: Rc<dyn SearchNode>, most_leaves: usize, is_narrowed: bool) -> Vec<usize> {
    let mut leaves = 1usize;
    let mut depths = Vec::new();
    loop {
        leaves = leaves.saturating_mul(node.child_count());
        if (leaves > most_leaves && !depths.is_empty()) || (node.height().is_some() && depths.len() == DEEPEST) {
            return depths;
        }
        let most = if node.height().is_some() { usize::MAX } else { MOST_LOOKED_AT };
        let children = (0..node.child_count().min(most)).rev().map(|index| node.child(index));
        let Some(widest) =
            children.max_by_key(|child| (child.height(), child.child_count())).filter(|child| child.child_count() > 0)
        else {
            depths.push(if is_narrowed { depths.len() + 1 } else { Method::TO_THE_END });
            return depths;
        };
        node = widest;
        depths.push(depths.len() + 1);
    }
}

/// A win counts `win`, and any margin comes on top.
fn worth(score: Score, win: i32) -> i32 {
    let result = match score.verdict() {
        Verdict::Win => win,
        Verdict::Draw => 0,
        Verdict::Loss => -win,
    };
    result + score.margin().unwrap_or(0)
}

/// What a solver has proven of the root, as a search to the end counts it.
pub fn value_for_max(value: Value, method: Method) -> Option<Number> {
    let score = value.at_latest()?;
    let for_agent = match score.margin() {
        Some(_) if !method.algorithm.is_sampling => value.margin()?,
        _ => worth(score, 1).signum(),
    };
    Some(method.root.value_for(for_agent.into()))
}

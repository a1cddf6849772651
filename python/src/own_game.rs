//! A game whose rules are Python's. A position is played only when a search or a check comes to it.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use plytree_core::search::Solvable;
use plytree_core::tree::numbers::Number;
use plytree_core::{Error, Game, Notation, Outcome, Player};
use plytree_formats::link::Link;
use plytree_games::describe::{Described, Estimates, GameInfo, Reasons, WIN_AMONG_ESTIMATES};
use plytree_teach::check::{Board, Checked};
use plytree_teach::{Agent, GamePosition, Root, SearchNode};
use pyo3::prelude::*;

use crate::call::Raised;

static INFO: GameInfo = GameInfo::titled("Your game");

#[derive(Clone)]
pub struct OwnGame(Rc<Shared>);

struct Shared {
    /// The `Positions` of `_positions.py`.
    positions: Py<PyAny>,
    /// Once Python has raised something, every game is over, so that the work ends at once.
    raised: Raised,
    /// A move is its index here.
    names: RefCell<Vec<String>>,
    indices: RefCell<HashMap<String, u32>>,
}

/// A position is known by the moves that lead to it. To find that two are the same would take longer than to play both.
#[derive(Clone, Debug)]
pub struct OwnState {
    moves: Rc<str>,
    facts: Rc<OnceCell<Facts>>,
}

#[derive(Debug)]
struct Facts {
    to_move: Player,
    outcome: Option<Outcome>,
    moves: Vec<u32>,
}

/// The same as Python gives them.
#[derive(FromPyObject)]
struct GivenFacts {
    is_second: bool,
    /// Of a finished game, for the player to move: 1, 0 or -1.
    result: i32,
    moves: Vec<String>,
}

impl PartialEq for OwnState {
    fn eq(&self, other: &OwnState) -> bool {
        self.moves == other.moves
    }
}

impl PartialEq for OwnGame {
    fn eq(&self, other: &OwnGame) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl OwnGame {
    pub fn new(positions: Py<PyAny>, raised: Raised) -> OwnGame {
        OwnGame(Rc::new(Shared { positions, raised, names: RefCell::default(), indices: RefCell::default() }))
    }

    pub fn start(&self) -> OwnState {
        OwnState { moves: "".into(), facts: Rc::default() }
    }

    /// Calls a method of the positions. `None` if that raises, or an earlier one has.
    fn ask<T: for<'a, 'py> FromPyObject<'a, 'py>>(&self, method: &str, state: &OwnState) -> Option<T> {
        if self.0.raised.has_any() {
            return None;
        }
        let asked = Python::attach(|py| {
            self.0.positions.call_method1(py, method, (&*state.moves,))?.extract(py).map_err(Into::into)
        });
        asked.map_err(|error| self.0.raised.keep(error)).ok()
    }

    fn facts<'a>(&self, state: &'a OwnState) -> &'a Facts {
        state.facts.get_or_init(|| {
            let given =
                self.ask("facts", state).unwrap_or(GivenFacts { is_second: false, result: 0, moves: Vec::new() });
            let to_move = if given.is_second { Player::Second } else { Player::First };
            let outcome = match given.result {
                0 => Outcome::Draw,
                1 => Outcome::Win(to_move),
                _ => Outcome::Win(to_move.other()),
            };
            let moves: Vec<u32> = given.moves.into_iter().map(|name| self.index_of(name)).collect();
            Facts { to_move, outcome: moves.is_empty().then_some(outcome), moves }
        })
    }

    fn index_of(&self, name: String) -> u32 {
        *self.0.indices.borrow_mut().entry(name).or_insert_with_key(|name| {
            let mut names = self.0.names.borrow_mut();
            names.push(name.clone());
            names.len() as u32 - 1
        })
    }

    /// For a trace.
    pub fn position(&self) -> GamePosition {
        let has_evaluation = self.ask("has_evaluation", &self.start()).unwrap_or(false);
        let game = self.clone();
        GamePosition::of_program(move |agent| {
            let mover = game.to_move(&game.start());
            let max_player = if agent == Agent::Max { mover } else { mover.other() };
            let scoring = if has_evaluation {
                "The leaves have the values of your evaluation.".to_owned()
            } else {
                format!("A win counts {WIN_AMONG_ESTIMATES}. With no evaluation, the rest counts 0.")
            };
            let legend = format!("MAX is the {} player. {scoring}", game.players()[max_player.index()]);
            let node = OwnNode { game: game.clone(), state: game.start(), max_player, has_evaluation };
            Root { node: Rc::new(node), legend }
        })
    }
}

impl Game for OwnGame {
    type State = OwnState;
    type Move = u32;
    type Key = Rc<str>;

    fn to_move(&self, state: &OwnState) -> Player {
        self.facts(state).to_move
    }

    fn outcome(&self, state: &OwnState) -> Option<Outcome> {
        self.facts(state).outcome
    }

    fn moves(&self, state: &OwnState) -> Vec<u32> {
        self.facts(state).moves.clone()
    }

    fn play(&self, state: &OwnState, mv: u32) -> OwnState {
        let moves = format!("{} {}", state.moves, self.write_move(mv));
        OwnState { moves: moves.trim_start().into(), facts: Rc::default() }
    }

    fn key(&self, state: &OwnState) -> Rc<str> {
        state.moves.clone()
    }
}

impl Notation for OwnGame {
    fn name(&self) -> &'static str {
        "own"
    }

    fn write_move(&self, mv: u32) -> String {
        self.0.names.borrow()[mv as usize].clone()
    }

    fn write_position(&self, state: &OwnState) -> String {
        state.moves.to_string()
    }

    fn read_position(&self, text: &str) -> Result<OwnState, Error> {
        let play = |state: OwnState, name: &str| Ok(self.play(&state, self.read_move(&state, name)?));
        text.split_whitespace().try_fold(self.start(), play)
    }

    fn diagram(&self, state: &OwnState) -> String {
        let label: String = self.ask("label", state).unwrap_or_default();
        let lines: Vec<String> = label.trim_end().lines().map(plytree_core::words::without_codes).collect();
        let moves = if state.moves.is_empty() { "At the start".to_owned() } else { format!("After {}", state.moves) };
        format!("{}\n{moves}", lines.join("\n")).trim_start_matches('\n').to_owned()
    }
}

impl Solvable for OwnGame {}

impl Reasons for OwnGame {}

impl Estimates for OwnGame {}

impl Described for OwnGame {
    fn info(&self) -> &'static GameInfo {
        &INFO
    }

    fn move_names(&self, _state: &OwnState, mv: u32, _mover: Player) -> Vec<String> {
        vec![self.write_move(mv)]
    }

    fn summary(&self) -> String {
        self.ask("title", &self.start()).unwrap_or_default()
    }
}

impl Checked for OwnGame {
    /// Each position takes Python a good part of a millisecond.
    const MOST_ASKED_IN_FULL: usize = 300;

    fn board(&self, state: &OwnState) -> Board {
        // Its longest game is not known, so a later position counts as a smaller one.
        let most_moves_left = usize::MAX - state.moves.split_whitespace().count();
        Board::Text { text: self.write_position(state), label: None, most_moves_left }
    }

    fn link_to(&self, _state: &OwnState) -> Option<Link> {
        None
    }

    fn title(&self, _state: &OwnState) -> String {
        self.summary()
    }

    fn lends_evaluation(&self) -> bool {
        self.ask("lends_evaluation", &self.start()).unwrap_or(false)
    }
}

struct OwnNode {
    game: OwnGame,
    state: OwnState,
    max_player: Player,
    has_evaluation: bool,
}

impl SearchNode for OwnNode {
    fn agent(&self) -> Agent {
        if self.game.to_move(&self.state) == self.max_player { Agent::Max } else { Agent::Min }
    }

    fn child_count(&self) -> usize {
        self.game.facts(&self.state).moves.len()
    }

    fn child(&self, index: usize) -> Rc<dyn SearchNode> {
        let mv = self.game.facts(&self.state).moves[index];
        Rc::new(OwnNode { game: self.game.clone(), state: self.game.play(&self.state, mv), ..*self })
    }

    fn value(&self) -> Number {
        let for_agent = match self.game.outcome(&self.state) {
            _ if self.has_evaluation => Number::decimal(self.game.ask("value", &self.state).unwrap_or(0.0)),
            Some(Outcome::Win(winner)) if winner == self.game.to_move(&self.state) => WIN_AMONG_ESTIMATES.into(),
            Some(Outcome::Win(_)) => (-WIN_AMONG_ESTIMATES).into(),
            Some(Outcome::Draw) | None => Number::ZERO,
        };
        self.agent().value_for(for_agent)
    }

    fn key(&self) -> Vec<u8> {
        self.game.ask::<u64>("key", &self.state).unwrap_or_default().to_le_bytes().to_vec()
    }

    fn name(&self) -> String {
        self.state.moves.rsplit(' ').next().unwrap_or_default().to_owned()
    }
}

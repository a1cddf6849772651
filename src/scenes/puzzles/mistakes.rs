//! Goes through the user's games, the latest first, for the mistakes that make puzzles.

use std::collections::VecDeque;
use std::rc::Rc;

use plytree_core::Game;
use plytree_core::tree::NodeId;
use plytree_formats::Open;
use plytree_formats::record::{Record, Save};
use plytree_games::catalog::{AnyGame, AnyMove, AnyState, Kind};

use crate::scenes::Settings;
use crate::scenes::settings::{Id, Owner};

/// A missed one comes back after so many others.
const PUZZLES_BETWEEN: usize = 3;

#[derive(Clone, Debug)]
pub struct OwnMove {
    pub game: AnyGame,
    pub before: AnyState,
    pub mv: AnyMove,
}

impl OwnMove {
    fn id(&self) -> Id {
        Id::of_position(&self.game, &self.before)
    }
}

#[derive(Clone, Debug)]
struct Missed {
    own: OwnMove,
    /// How many puzzles will have been set when it comes back.
    due: usize,
}

/// What must be done to find the next mistake.
pub enum Next {
    /// Ask which side of this game was the user's.
    Ask(Rc<Record<AnyGame>>),
    /// See whether the first of the [waiting](Mistakes::waiting) moves makes a puzzle.
    Examine,
    /// Set one that was missed.
    Repeat(OwnMove),
    Nothing,
}

#[derive(Clone, Debug)]
pub struct Mistakes {
    games: VecDeque<Rc<Record<AnyGame>>>,
    game_count: usize,
    /// The moves of the game in hand that have not been looked at.
    waiting: VecDeque<OwnMove>,
    missed: VecDeque<Missed>,
    /// The one that is on the board.
    current: Option<OwnMove>,
    set_count: usize,
}

impl Mistakes {
    pub fn in_games(saves: &[Save]) -> Mistakes {
        let played = saves.iter().filter(|save| save.has_moves());
        let records = played.filter_map(|save| Kind::named(save.game()).and_then(|kind| kind.saved(save)).ok());
        let games: VecDeque<Rc<Record<AnyGame>>> = records.map(Rc::new).collect();
        Mistakes {
            game_count: games.len(),
            games,
            waiting: VecDeque::new(),
            missed: VecDeque::new(),
            current: None,
            set_count: 0,
        }
    }

    pub fn game_count(&self) -> usize {
        self.game_count
    }

    pub fn games_begun(&self) -> usize {
        self.game_count - self.games.len()
    }

    pub fn waiting(&self) -> &VecDeque<OwnMove> {
        &self.waiting
    }

    /// The move that the user made in the puzzle on the board, by its place among the legal moves.
    pub fn played(&self) -> Option<usize> {
        let own = self.current.as_ref()?;
        own.game.moves(&own.before).into_iter().position(|mv| mv == own.mv)
    }

    /// Has the one on the board come back later.
    pub fn note_miss(&mut self) {
        if let Some(own) = self.current.take() {
            self.missed.push_back(Missed { own, due: self.set_count + PUZZLES_BETWEEN });
        }
    }

    pub fn next(&mut self, settings: &Settings) -> Next {
        let is_solved = |own: &OwnMove| settings.puzzles.get(own.id()) == Some(true);
        loop {
            let is_at_end = self.waiting.is_empty() && self.games.is_empty();
            if let Some(missed) = self.missed.pop_front_if(|missed| is_at_end || missed.due <= self.set_count) {
                return Next::Repeat(missed.own);
            }
            if let Some(own) = self.waiting.front() {
                if !is_solved(own) && self.missed.iter().all(|missed| missed.own.id() != own.id()) {
                    return Next::Examine;
                }
                self.waiting.pop_front();
                continue;
            }
            let Some(record) = self.games.front().cloned() else { return Next::Nothing };
            self.waiting = match (settings.owners.get(Id::of_game(&record)), Owner::by_seats(&record)) {
                (Some(Owner::Unasked), _) | (None, None) => return Next::Ask(record),
                (Some(owner), _) => own_moves(&record, owner, played_lines(&record)),
                (None, Some(owner)) => own_moves(&record, owner, record.history().ids().collect()),
            };
            self.games.pop_front();
        }
    }

    /// The first of the waiting moves has been looked at.
    pub fn take_waiting(&mut self) -> Option<OwnMove> {
        self.waiting.pop_front()
    }

    /// Gives its position.
    pub fn set(&mut self, own: OwnMove) -> Record<AnyGame> {
        let record = Record::new(own.game.clone(), own.before.clone());
        self.set_count += 1;
        self.current = Some(own);
        record
    }
}

/// The main line and that of the cursor. In a game from elsewhere, any other may be someone's comment.
fn played_lines(record: &Record<AnyGame>) -> Vec<NodeId> {
    let history = record.history();
    let main_line = std::iter::successors(Some(history.root()), |&node| history.children(node).first().copied());
    let mut nodes: Vec<NodeId> = main_line.collect();
    nodes.extend(history.ancestors(record.ahead().last().unwrap_or(record.cursor())));
    nodes.sort_by_key(|node| node.index());
    nodes.dedup();
    nodes
}

/// The owner's among the moves that lead to these nodes, the latest first.
fn own_moves(record: &Record<AnyGame>, owner: Owner, nodes: Vec<NodeId>) -> VecDeque<OwnMove> {
    let game = record.game();
    let history = record.history();
    let own_move = |node: NodeId| {
        let before = history[history.parent(node)?].state.clone();
        let mv = history[node].last_move?;
        owner.played(game.to_move(&before)).then(|| OwnMove { game: game.clone(), before, mv })
    };
    nodes.into_iter().rev().filter_map(own_move).collect()
}

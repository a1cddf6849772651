//! A game as it was played: its moves and variations, who plays, and its save file.

mod annotation;
mod file;
mod save;
mod seat;

use plytree_core::search::Position;
use plytree_core::tree::{NodeId, Tree};
use plytree_core::{Error, IllegalMove, Notation, Player};
use rustc_hash::FxHashMap;

pub use annotation::Annotation;
pub use file::{LARGEST_SAVE, MOST_MOVES, SAVE_VERSION};
pub use save::Save;
pub(crate) use save::{Annotated, Location};
pub use seat::Seat;

use crate::Line;

/// Every move that was tried in a game, and the place in them that is on the board.
///
/// ```
/// use plytree::record::Record;
/// use plytree::{Line, Options, games::Mnk};
///
/// let mut record = Record::from(Line::<Mnk>::read(&Options::new(), "b2 a1")?);
/// record.undo();
/// assert_eq!(record.line().to_string(), "tictactoe b2");
/// record.redo();
/// assert_eq!(record.line().to_string(), "tictactoe b2 a1");
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record<G: Notation> {
    game: G,
    history: Tree<Position<G>>,
    /// For each node, the child that redo goes to.
    last_visited: Vec<Option<NodeId>>,
    cursor: NodeId,
    seats: [Seat; 2],
    annotations: FxHashMap<NodeId, Annotation>,
    /// Others than those in its seats have made some of its moves, so its result is nobody's.
    pub is_unscored: bool,
}

impl<G: Notation> Record<G> {
    /// A game with no moves yet, of a human against the perfect computer.
    pub fn new(game: G, start: G::State) -> Self {
        let history = Tree::new(Position::root(start));
        let annotations = FxHashMap::default();
        Self {
            game,
            cursor: history.root(),
            history,
            last_visited: vec![None],
            seats: Seat::USUAL,
            annotations,
            is_unscored: false,
        }
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The position that the game began with.
    pub fn start(&self) -> &G::State {
        &self.history[self.history.root()].state
    }

    /// The position at the cursor.
    pub fn state(&self) -> &G::State {
        &self.history[self.cursor].state
    }

    /// Every position reached. A node's first child is the move that was tried first.
    pub fn history(&self) -> &Tree<Position<G>> {
        &self.history
    }

    /// The node of the history that is on the board.
    pub fn cursor(&self) -> NodeId {
        self.cursor
    }

    /// What was said of a position. That of the start has the names, the date and the result.
    pub fn annotation(&self, id: NodeId) -> Option<&Annotation> {
        self.annotations.get(&id)
    }

    /// Replaces a property of the position at the cursor, or takes it away.
    pub fn set_property(&mut self, name: &str, value: Option<&str>) {
        let mut annotation = self.annotations.remove(&self.cursor).unwrap_or_default();
        annotation.remove(name);
        if let Some(value) = value {
            annotation.add(name, value);
        }
        annotation.sort();
        if !annotation.is_empty() {
            self.annotations.insert(self.cursor, annotation);
        }
    }

    /// Who plays the first and the second side.
    pub fn seats(&self) -> [Seat; 2] {
        self.seats
    }

    /// Changes who plays one side.
    pub fn set_seat(&mut self, player: Player, seat: Seat) {
        self.seats[player.index()] = seat;
    }

    /// Plays a move at the cursor. What was played there before stays, as a variation.
    pub fn play(&mut self, mv: G::Move) -> Result<(), Error> {
        if !self.game.moves(self.state()).contains(&mv) {
            return Err(IllegalMove::NotLegal(self.game.write_move(mv)).into());
        }
        self.advance(mv);
        Ok(())
    }

    fn advance(&mut self, mv: G::Move) {
        let known =
            self.history.children(self.cursor).iter().copied().find(|&child| self.history[child].last_move == Some(mv));
        let child = known.unwrap_or_else(|| {
            self.last_visited.push(None);
            self.history.add(self.cursor, self.history[self.cursor].after(&self.game, mv))
        });
        self.last_visited[self.cursor.index()] = Some(child);
        self.cursor = child;
    }

    /// Steps one move back. False at the start.
    pub fn undo(&mut self) -> bool {
        let Some(parent) = self.history.parent(self.cursor) else { return false };
        self.cursor = parent;
        true
    }

    /// Steps one move on, along the line last visited. False at its end.
    pub fn redo(&mut self) -> bool {
        let Some(child) = self.last_visited[self.cursor.index()] else { return false };
        self.cursor = child;
        true
    }

    /// Puts the cursor on a node of the history.
    pub fn go_to(&mut self, id: NodeId) {
        for (node, parent) in self.history.ancestors(id).zip(self.history.ancestors(id).skip(1)) {
            self.last_visited[parent.index()] = Some(node);
        }
        self.cursor = id;
    }

    /// The nodes that redo would visit, in order.
    pub fn ahead(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(self.cursor), |node| self.last_visited[node.index()]).skip(1)
    }

    /// The start, and the moves up to the cursor.
    pub fn line(&self) -> Line<G> {
        let moves = self.history.path(self.cursor).into_iter().filter_map(|id| self.history[id].last_move).collect();
        Line { game: self.game.clone(), start: self.start().clone(), moves }
    }
}

impl<G: Notation> From<Line<G>> for Record<G> {
    fn from(line: Line<G>) -> Self {
        let mut record = Record::new(line.game, line.start);
        for mv in line.moves {
            record.advance(mv);
        }
        record
    }
}

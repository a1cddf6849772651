//! A record as plain text, whatever its game. `file.rs` has its JSON, which `docs/records.md` describes.

use std::collections::VecDeque;

use plytree_core::tree::NodeId;
use plytree_core::{Error, Notation, Options};

use super::{Annotation, MOST_MOVES, Record, SAVE_VERSION, Seat};
use crate::read_numbered_move;

/// A place in the history: a number of moves from the start, along one line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// 0 is the main line and 1 the first variation.
    pub(super) line: usize,
    pub ply: usize,
}

impl Place {
    pub const START: Place = Place { line: 0, ply: 0 };

    pub fn is_on_main_line(self) -> bool {
        self.line == 0
    }
}

/// A save file's content, for any game. Its moves are checked when it becomes a [`Record`].
///
/// ```
/// use plytree::record::{Record, Save};
/// use plytree::{Line, Options, games::Mnk};
///
/// let record = Record::from(Line::<Mnk>::read(&Options::new(), "b2 a1")?);
/// let save = Save::from_json(&Save::of(&record).to_json())?;
/// assert_eq!(save.game(), "tictactoe");
/// assert_eq!(save.to_record::<Mnk>()?.state(), record.state());
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    /// Of the format. It says how a tree of numbers is read.
    pub version: usize,
    pub(super) game: String,
    pub(super) rules: Options,
    pub(super) start: String,
    pub(super) seats: [Seat; 2],
    pub(super) is_unscored: bool,
    pub(super) moves: Vec<String>,
    /// Where each branches off, and its moves. The list is flat so that no reader need recurse.
    pub(super) variations: Vec<(Place, Vec<String>)>,
    pub(super) cursor: Place,
    pub(super) annotations: Vec<(Place, Annotation)>,
}

impl Save {
    /// The whole of a record: rules, start, seats, moves, variations, comments and cursor.
    pub fn of<G: Notation>(record: &Record<G>) -> Save {
        let (game, history) = (record.game(), record.history());
        let mut lines: Vec<(Place, Vec<String>)> = Vec::new();
        let (mut cursor, mut annotations) = (Place::START, Vec::new());
        let mut branches: VecDeque<(Place, NodeId)> = VecDeque::from([(cursor, history.root())]);
        while let Some((from, first)) = branches.pop_front() {
            let mut moves = Vec::new();
            for node in std::iter::successors(Some(first), |&node| history.children(node).first().copied()) {
                moves.extend(history[node].last_move.map(|mv| game.write_move(mv)));
                let here = Place { line: lines.len(), ply: from.ply + moves.len() };
                if node == record.cursor() {
                    cursor = here;
                }
                annotations.extend(record.annotation(node).map(|annotation| (here, annotation.clone())));
                branches.extend(history.children(node).iter().skip(1).map(|&child| (here, child)));
            }
            lines.push((from, moves));
        }
        let (_, moves) = lines.remove(0);
        let start = game.write_position(record.start());
        Save {
            version: SAVE_VERSION,
            game: game.name().to_owned(),
            rules: game.options(),
            start,
            seats: record.seats(),
            is_unscored: record.is_unscored,
            moves,
            variations: lines,
            cursor,
            annotations,
        }
    }

    /// Adds a move after `place`, as a variation if there is one there already. The cursor stays at the main line's end.
    pub fn add_move(&mut self, place: Place, word: String) -> Place {
        let (first, moves) = match place.line.checked_sub(1) {
            Some(variation) => (self.variations[variation].0.ply, &mut self.variations[variation].1),
            None => (0, &mut self.moves),
        };
        let line = if first + moves.len() == place.ply {
            moves.push(word);
            place.line
        } else {
            self.variations.push((place, vec![word]));
            self.variations.len()
        };
        self.cursor = Place { line: 0, ply: self.moves.len() };
        Place { line, ply: place.ply + 1 }
    }

    pub(crate) fn annotate(&mut self, place: Place, mut annotation: Annotation) {
        if !annotation.is_empty() {
            annotation.sort();
            self.annotations.push((place, annotation));
        }
    }

    /// In all its lines.
    pub(super) fn move_count(&self) -> usize {
        self.variations.iter().map(|(_, moves)| moves.len()).sum::<usize>() + self.moves.len()
    }

    pub(crate) fn without_moves(game: &str, rules: Options, start: String) -> Save {
        let cursor = Place::START;
        Save {
            version: SAVE_VERSION,
            game: game.to_owned(),
            rules,
            start,
            seats: [Seat::Human; 2],
            is_unscored: false,
            moves: Vec::new(),
            variations: Vec::new(),
            cursor,
            annotations: Vec::new(),
        }
    }

    /// `text` is a tree of numbers in its strict notation.
    pub fn of_tree(text: String, survey: &plytree_core::tree::numbers::Survey, search: Options) -> Save {
        let has_work = ["quiz", "answers", "set"].iter().any(|name| search.get(name).is_some());
        let version = 1 + usize::from(survey.needs_second_version || has_work);
        Save { version, ..Save::without_moves(plytree_core::tree::numbers::NumberTree::NAME, search, text) }
    }

    /// Whether they differ in no more than the seats, the cursor, and whether a quiz is on show.
    pub fn is_same_game(&self, other: &Save) -> bool {
        (&self.game, &self.start, &self.moves) == (&other.game, &other.start, &other.moves)
            && (&self.variations, &self.annotations) == (&other.variations, &other.annotations)
            && self.rules.without(&["quiz"]) == other.rules.without(&["quiz"])
    }

    /// The same tree and search for the same student, whatever is asked or answered.
    pub fn is_same_sheet(&self, other: &Save) -> bool {
        let task = |save: &Save| save.rules.without(&["ask", "answers", "quiz"]);
        (&self.game, &self.start) == (&other.game, &other.start) && task(self) == task(other)
    }

    /// A game only gains moves. A tree of numbers has none, and may be changed in any way.
    pub fn could_become(&self, later: &Save) -> bool {
        let has_same_start = (&self.rules, &self.start) == (&later.rules, &later.start);
        self.game == later.game && later.moves.starts_with(&self.moves) && (has_same_start || !later.has_moves())
    }

    pub fn rules(&self) -> &Options {
        &self.rules
    }

    pub fn start(&self) -> &str {
        &self.start
    }

    /// The game's name, as in [`Notation::name`].
    pub fn game(&self) -> &str {
        &self.game
    }

    /// Whether any move was made.
    pub fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    /// Gives a record only if every move is legal. The caller knows the game, and so how its rules and start are read.
    pub fn replay<G: Notation>(
        &self,
        read_rules: impl FnOnce(&Options) -> Result<G, Error>,
        read_start: impl FnOnce(&G, &str) -> Result<G::State, Error>,
    ) -> Result<Record<G>, Error> {
        if self.move_count() > MOST_MOVES {
            return Err(Save::too_long());
        }
        let game = read_rules(self.rules()).map_err(|error| error.in_file(plytree_core::Place::Field("rules")))?;
        let start =
            read_start(&game, self.start()).map_err(|error| error.in_file(plytree_core::Place::Field("start")))?;
        let mut record = Record { seats: self.seats, is_unscored: self.is_unscored, ..Record::new(game, start) };
        // Each line's first ply, and its nodes from that ply on.
        let mut lines: Vec<(usize, Vec<NodeId>)> = Vec::new();
        let find = |lines: &[(usize, Vec<NodeId>)], place: Place| {
            let node = lines.get(place.line).and_then(|(first, nodes)| nodes.get(place.ply.checked_sub(*first)?));
            node.copied().ok_or_else(|| Error::file(format!("line {} has no move {}", place.line, place.ply)))
        };
        lines.push((
            0,
            replay(&mut record, 0, &self.moves).map_err(|error| error.in_file(plytree_core::Place::Field("moves")))?,
        ));
        for (number, (from, moves)) in (1..).zip(&self.variations) {
            let place = |error: Error| error.in_file(plytree_core::Place::Variation(number));
            record.cursor = find(&lines, *from).map_err(place)?;
            lines.push((from.ply, replay(&mut record, from.ply, moves).map_err(place)?));
        }
        for node in record.history.walk(record.history.root()) {
            record.last_visited[node.index()] = record.history.children(node).first().copied();
        }
        for (place, annotation) in self.annotations.iter().filter(|(_, annotation)| !annotation.is_empty()) {
            let node = find(&lines, *place).map_err(|error| error.at(plytree_core::Place::Field("annotations")))?;
            record.annotations.entry(node).or_default().append(annotation);
        }
        record.annotations.values_mut().for_each(Annotation::sort);
        record.go_to(find(&lines, self.cursor).map_err(|error| error.at(plytree_core::Place::Field("cursor")))?);
        Ok(record)
    }
}

/// Plays `moves` from the cursor, and lists the nodes from there to their end.
fn replay<G: Notation>(record: &mut Record<G>, ply: usize, moves: &[String]) -> Result<Vec<NodeId>, Error> {
    let mut nodes = vec![record.cursor];
    for (number, word) in (ply + 1..).zip(moves) {
        record.advance(read_numbered_move(record.game(), record.state(), word, number)?);
        nodes.push(record.cursor);
    }
    Ok(nodes)
}

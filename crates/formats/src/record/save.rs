//! A record as plain text, whatever its game. `file.rs` has its JSON, which `docs/records.md` describes.

use std::collections::VecDeque;

use nanoserde::{DeJson, SerJson};
use plytree_core::tree::NodeId;
use plytree_core::{Error, Limit, Notation, Options, Place};

use super::{Annotation, MOST_MOVES, Record, SAVE_VERSION, Seat};
use crate::read_numbered_move;

/// A position of the history: a number of moves from the start, along one line.
#[derive(Clone, Copy, Debug, PartialEq, SerJson, DeJson)]
pub struct Location {
    /// 0 is the main line and 1 the first variation.
    pub line: usize,
    pub ply: usize,
}

impl Location {
    pub const START: Location = Location { line: 0, ply: 0 };

    pub fn is_on_main_line(self) -> bool {
        self.line == 0
    }
}

/// Moves that leave an earlier `line` after `ply` moves of the game.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct Variation {
    line: usize,
    ply: usize,
    moves: Vec<String>,
}

impl Variation {
    fn leaving(from: Location, moves: Vec<String>) -> Variation {
        Variation { line: from.line, ply: from.ply, moves }
    }
}

/// What is said of one position.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Annotated {
    pub at: Location,
    pub annotation: Annotation,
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
    /// The list is flat so that no reader need recurse.
    pub(super) variations: Vec<Variation>,
    pub(super) cursor: Location,
    pub(super) annotations: Vec<Annotated>,
}

impl Save {
    /// The whole of a record: rules, start, seats, moves, variations, comments and cursor.
    pub fn of<G: Notation>(record: &Record<G>) -> Save {
        let game = record.game();
        let history = record.history();
        let mut lines: Vec<Variation> = Vec::new();
        let mut cursor = Location::START;
        let mut annotations = Vec::new();
        // Where each line that is still to be written branches off, and its first node.
        let mut branches = VecDeque::from([(Location::START, history.root())]);
        while let Some((from, first)) = branches.pop_front() {
            let mut moves = Vec::new();
            for node in std::iter::successors(Some(first), |&node| history.children(node).first().copied()) {
                if let Some(mv) = history[node].last_move {
                    moves.push(game.write_move(mv));
                }
                let here = Location { line: lines.len(), ply: from.ply + moves.len() };
                if node == record.cursor() {
                    cursor = here;
                }
                if let Some(annotation) = record.annotation(node) {
                    annotations.push(Annotated { at: here, annotation: annotation.clone() });
                }
                branches.extend(history.children(node).iter().skip(1).map(|&child| (here, child)));
            }
            lines.push(Variation::leaving(from, moves));
        }
        let moves = lines.remove(0).moves;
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

    /// Adds a move, as a variation if there is one there already. The cursor stays at the main line's end.
    pub(crate) fn add_move(&mut self, after: Location, word: String) -> Location {
        let mut line = after.line;
        if line == 0 && self.moves.len() == after.ply {
            self.moves.push(word);
        } else if line > 0
            && let variation = &mut self.variations[line - 1]
            && variation.ply + variation.moves.len() == after.ply
        {
            variation.moves.push(word);
        } else {
            self.variations.push(Variation::leaving(after, vec![word]));
            line = self.variations.len();
        }
        self.cursor = Location { line: 0, ply: self.moves.len() };
        Location { line, ply: after.ply + 1 }
    }

    pub(crate) fn annotate(&mut self, at: Location, mut annotation: Annotation) {
        if !annotation.is_empty() {
            annotation.sort();
            self.annotations.push(Annotated { at, annotation });
        }
    }

    /// In all its lines.
    pub(super) fn move_count(&self) -> usize {
        let in_variations: usize = self.variations.iter().map(|variation| variation.moves.len()).sum();
        self.moves.len() + in_variations
    }

    pub(crate) fn without_moves(game: &str, rules: Options, start: String) -> Save {
        Save {
            version: SAVE_VERSION,
            game: game.to_owned(),
            rules,
            start,
            seats: [Seat::Human; 2],
            is_unscored: false,
            moves: Vec::new(),
            variations: Vec::new(),
            cursor: Location::START,
            annotations: Vec::new(),
        }
    }

    /// `text` is a tree of numbers in its strict notation.
    pub fn of_tree(text: String, stats: &plytree_core::tree::numbers::TreeStats, search: Options) -> Save {
        let has_work = ["quiz", "answers", "set"].iter().any(|name| search.get(name).is_some());
        let version = 1 + usize::from(stats.needs_second_version || has_work);
        Save { version, ..Save::without_moves(plytree_core::tree::numbers::NumberTree::NAME, search, text) }
    }

    /// `packed` is a search's log in its notation for saves.
    pub fn of_log(packed: String, options: Options) -> Save {
        Save::without_moves(crate::log::SearchLog::NAME, options, packed)
    }

    /// Whether they differ in no more than the seats, the cursor, and whether a quiz is on show.
    pub fn is_same_game(&self, other: &Save) -> bool {
        self.game == other.game
            && self.start == other.start
            && self.moves == other.moves
            && self.variations == other.variations
            && self.annotations == other.annotations
            && self.rules.without(&["quiz"]) == other.rules.without(&["quiz"])
    }

    /// The same tree and search for the same student, whatever is asked or answered.
    pub fn is_same_sheet(&self, other: &Save) -> bool {
        let task = |save: &Save| save.rules.without(&["ask", "answers", "quiz"]);
        self.game == other.game && self.start == other.start && task(self) == task(other)
    }

    /// A game only gains moves. A tree of numbers has none, and may be changed in any way.
    pub fn could_become(&self, later: &Save) -> bool {
        let has_same_start = self.rules == later.rules && self.start == later.start;
        self.game == later.game && later.moves.starts_with(&self.moves) && (has_same_start || !later.has_moves())
    }

    /// The game's rules, as text.
    pub fn rules(&self) -> &Options {
        &self.rules
    }

    /// The starting position, in the strict notation.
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
            return Err(Limit::Moves(MOST_MOVES).into());
        }
        let in_field = |name| move |error: Error| error.in_file(Place::Field(name));
        let game = read_rules(self.rules()).map_err(in_field("rules"))?;
        let start = read_start(&game, self.start()).map_err(in_field("start"))?;
        let mut record = Record { seats: self.seats, is_unscored: self.is_unscored, ..Record::new(game, start) };

        let mut lines = vec![replay_line(&mut record, 0, &self.moves).map_err(in_field("moves"))?];
        for (number, variation) in (1..).zip(&self.variations) {
            let in_variation = |error: Error| error.in_file(Place::Variation(number));
            let from = Location { line: variation.line, ply: variation.ply };
            record.cursor = node_at(&lines, from).map_err(in_variation)?;
            lines.push(replay_line(&mut record, from.ply, &variation.moves).map_err(in_variation)?);
        }
        for node in record.history.walk(record.history.root()) {
            record.last_visited[node.index()] = record.history.children(node).first().copied();
        }

        for annotated in self.annotations.iter().filter(|annotated| !annotated.annotation.is_empty()) {
            let node = node_at(&lines, annotated.at).map_err(in_field("annotations"))?;
            record.annotations.entry(node).or_default().append(&annotated.annotation);
        }
        for annotation in record.annotations.values_mut() {
            annotation.sort();
        }
        record.go_to(node_at(&lines, self.cursor).map_err(in_field("cursor"))?);
        Ok(record)
    }
}

/// One line of a save, as nodes of a record's history.
struct ReplayedLine {
    first_ply: usize,
    /// From that ply on.
    nodes: Vec<NodeId>,
}

/// Plays `moves` from the cursor, which is at `first_ply`.
fn replay_line<G: Notation>(record: &mut Record<G>, first_ply: usize, moves: &[String]) -> Result<ReplayedLine, Error> {
    let mut nodes = vec![record.cursor];
    for (number, word) in (first_ply + 1..).zip(moves) {
        record.advance(read_numbered_move(record.game(), record.state(), word, number)?);
        nodes.push(record.cursor);
    }
    Ok(ReplayedLine { first_ply, nodes })
}

fn node_at(lines: &[ReplayedLine], location: Location) -> Result<NodeId, Error> {
    let node = lines.get(location.line).and_then(|line| line.nodes.get(location.ply.checked_sub(line.first_ply)?));
    node.copied().ok_or_else(|| Error::file(format!("line {} has no move {}", location.line, location.ply)))
}

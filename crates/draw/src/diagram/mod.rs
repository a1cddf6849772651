//! A small tree as a figure in a book: on the screen during a lesson, and in every export.
//!
//! Unlike a [`Layout`](crate::layout::Layout), it is laid out whole and in pixels, because its nodes differ in width.

mod arrange;
mod density;
mod draw;
mod edges;
mod layers;
mod plain;
mod rows;
mod siblings;

use std::rc::Rc;

pub use arrange::Arrangement;
pub use density::Density;
pub(crate) use edges::Heading;
use nanoserde::{DeJson, SerJson};
use plain::{PlainPortrait, PlainTree};
use plytree_core::Player;
use plytree_core::tree::{NodeId, Tree};

use super::theme::{INK, MUTED};
use super::{Canvas, Rect, Style, Tone};

const VALUE: Style = Style::bold(14.0, INK);
const NOTE: Style = Style::regular(13.0, INK);
/// For leaves in a narrow room.
const SMALL_VALUE: Style = Style::bold(12.0, INK);
const SMALL_NOTE: Style = Style::regular(12.0, INK);
const ROW_NAME: Style = Style::bold(12.0, MUTED);
const LINE: f32 = 15.0;
/// In a note on paper: long enough to write −∞ on by hand.
pub const LONG_BLANK: &str = "_______";
/// The side of a position's picture, and the room round it inside its outline.
const BOARD: f32 = 48.0;
pub const BOARD_MARGIN: f32 = 7.0;
const SMALL_BOARD: f32 = 36.0;
const SMALL_BOARD_MARGIN: f32 = 4.0;

/// Draws something into a rectangle.
pub type Picture = Rc<dyn Fn(Rect, &mut Canvas)>;

/// Makes the picture of a position. Boards are drawn by the program, which hands this to what needs it.
pub type Painter<G> = fn(&G, &<G as plytree_core::Game>::State) -> Portrait;

/// A position of a game.
#[derive(Clone, SerJson, DeJson)]
#[nserde(proxy = "PlainPortrait")]
pub struct Portrait {
    pub picture: Picture,
    /// The same in lines of text.
    pub text: String,
    pub mover: Player,
}

#[derive(Clone, Default, SerJson, DeJson)]
pub enum Outline {
    #[default]
    Round,
    /// The triangles of MAX and MIN.
    Up,
    Down,
    /// A chance node.
    Ring,
    /// A node of one of several players.
    Square,
    /// It has all its words inside.
    Card,
    Board(Portrait),
    None,
}

#[derive(Clone, Copy, Default, PartialEq, SerJson, DeJson)]
pub enum Weight {
    Faint,
    #[default]
    Plain,
    Current,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, SerJson, DeJson)]
pub enum Edge {
    #[default]
    Plain,
    Strong,
    /// On the line that the root's value comes from.
    Best,
    /// A move of a random game.
    Random,
    Dashed,
    /// Dashed, and struck through.
    Cut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, SerJson, DeJson)]
pub enum Fault {
    /// Right by the student's own earlier answers.
    Following,
    New,
}

#[derive(Clone, Default, SerJson, DeJson)]
pub struct Figure {
    pub outline: Outline,
    /// Inside the outline, or under a board.
    pub value: String,
    /// Above it.
    pub name: String,
    /// At most two lines.
    pub notes: Vec<String>,
    pub keeps_room_for_notes: bool,
    /// It has moves that are not shown.
    pub is_closed: bool,
    pub tone: Tone,
    pub weight: Weight,
    /// From its parent.
    pub edge: Edge,
    /// On that edge.
    pub label: String,
    /// In a marked quiz: its value or its cut, and each of its notes.
    pub faults: [Option<Fault>; 3],
}

impl Figure {
    /// Whether it has neither a value nor notes yet.
    fn is_blank(&self) -> bool {
        self.value.is_empty() && self.notes.is_empty()
    }

    /// Takes over each part of another that needs more room than its own.
    pub(crate) fn make_room_for(&mut self, other: &Figure) {
        let widen = |own: &mut String, text: &String| {
            if own != text && NOTE.width(text) > NOTE.width(own) {
                own.clone_from(text);
            }
        };
        widen(&mut self.value, &other.value);
        widen(&mut self.name, &other.name);
        widen(&mut self.label, &other.label);
        self.notes.resize(self.notes.len().max(other.notes.len()), String::new());
        for (own, note) in self.notes.iter_mut().zip(&other.notes) {
            widen(own, note);
        }
        self.keeps_room_for_notes |= other.keeps_room_for_notes;
        let is_larger = match self.outline {
            Outline::None => true,
            Outline::Round => !matches!(other.outline, Outline::None),
            _ => false,
        };
        if is_larger {
            self.outline = other.outline.clone();
        }
    }
}

/// An edge of a graph.
#[derive(Clone, SerJson, DeJson)]
pub struct Arrow {
    pub from: NodeId,
    pub to: NodeId,
    /// Of the move.
    pub name: String,
}

/// What makes a tree's figures a graph. Its edges take the place of the tree's.
#[derive(Clone, SerJson, DeJson)]
pub struct Graph {
    /// By node index: its layer, which is later than that of any node with an edge to it.
    pub layers: Vec<usize>,
    /// By node index: who moves. Where a layer is one position with either to move, each player has a lane.
    pub movers: Vec<Player>,
    pub edges: Vec<Arrow>,
    /// The edges into and out of this node stand out.
    pub lit: Option<NodeId>,
}

#[derive(Clone, SerJson, DeJson)]
pub struct Diagram {
    pub title: String,
    /// Under the title.
    pub subtitle: String,
    pub caption: String,
    /// A name for each of the first rows.
    pub rows: Vec<String>,
    /// The pixels that triangles and notes keep for a number, and a graph's boards for their values.
    pub widest_value: f32,
    #[nserde(proxy = "PlainTree")]
    pub tree: Tree<Figure>,
    pub graph: Option<Graph>,
}

impl Diagram {
    /// With no words round it.
    pub fn of(tree: Tree<Figure>) -> Diagram {
        Diagram {
            title: String::new(),
            subtitle: String::new(),
            caption: String::new(),
            rows: Vec::new(),
            widest_value: 0.0,
            tree,
            graph: None,
        }
    }

    pub fn to_json(&self) -> String {
        self.serialize_json()
    }

    /// Reads what [`to_json`](Diagram::to_json) wrote.
    pub fn from_json(json: &str) -> Option<Diagram> {
        Diagram::deserialize_json(json).ok()
    }

    /// The title that it had, which states the options, moves down a line.
    pub fn retitle(&mut self, title: &str) {
        self.subtitle = std::mem::replace(&mut self.title, title.to_owned());
    }

    /// `Root`, or `Node 2.1` for the first child of its second child.
    pub fn place_name(&self, id: NodeId) -> String {
        let places: Vec<String> = self.tree.path(id).into_iter().map(|id| self.child_number(id).to_string()).collect();
        if places.is_empty() { "Root".to_owned() } else { format!("Node {}", places.join(".")) }
    }

    /// Its place among its siblings, from 1.
    pub(crate) fn child_number(&self, id: NodeId) -> usize {
        let Some(parent) = self.tree.parent(id) else { return 1 };
        self.tree.children(parent).iter().take_while(|&&sibling| sibling != id).count() + 1
    }

    /// Every node, each before its children.
    pub fn top_down(&self) -> Vec<NodeId> {
        self.tree.walk(self.tree.root()).collect()
    }

    /// The room for the rows' names, beside an upright tree.
    pub fn row_names_width(&self) -> f32 {
        let least = if self.graph.is_some() { 0.0 } else { 40.0 };
        self.rows.iter().map(|name| ROW_NAME.width(name).ceil() + 4.0).fold(least, f32::max)
    }

    pub fn widest(values: &[String]) -> f32 {
        values.iter().map(|value| VALUE.width(value)).fold(0.0, f32::max)
    }
}

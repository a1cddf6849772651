//! A game's tree as a diagram, for a file or a slide.

use plytree_core::Error;
use plytree_core::search::{Budget, Solver, Stop, Value};
use plytree_core::tree::Tree;
use plytree_core::words::grouped;
use plytree_core::{Game, Player};
use plytree_draw::diagram::{self, Diagram, Edge, Figure, Painter};
use plytree_draw::{Tone, export};
use plytree_games::describe::{Described, wording};

use crate::clock::Clock;
use crate::graph::{Extent, PositionGraph, Sameness, ValuedGraph};
use crate::outline::{Outline, OutlineNode, OutlineRequest, is_too_wide};
use crate::value::ValuedPosition;

/// With no depth, a picture has as much as goes on a slide.
const READABLE_TREE: Extent = Extent { most_nodes: 32, ..Extent::WHOLE };
const READABLE_GRAPH: Extent = Extent { most_nodes: 80, widest_level: 26, ..Extent::WHOLE };

pub struct PictureRequest<G: Game> {
    pub root: G::State,
    /// How many moves down. `None` is as far as stays readable.
    pub depth: Option<usize>,
    pub sameness: Sameness,
    /// For all the searching together.
    pub seconds: f64,
    pub painter: Painter<G>,
}

/// A picture whose values are being worked out.
pub struct Picture<G: Game> {
    content: Content<G>,
    painter: Painter<G>,
}

enum Content<G: Game> {
    Outline(Outline<G>),
    Tree(ValuedGraph<G>),
    Graph(ValuedGraph<G>),
}

impl<G: Described> Picture<G> {
    /// It refuses a depth that has too many nodes for any picture.
    pub fn new(game: &G, request: PictureRequest<G>) -> Result<Self, Error> {
        let PictureRequest { root, depth, sameness, seconds, painter } = request;
        if depth.is_none() && sameness == Sameness::NONE && is_too_wide(game, &root) {
            let outline = Outline::new(OutlineRequest { root, most_nodes: READABLE_TREE.most_nodes, seconds });
            return Ok(Picture { content: Content::Outline(outline), painter });
        }
        let extent = match depth {
            Some(depth) => Extent { depth, most_nodes: export::MOST_NODES, ..Extent::WHOLE },
            None if sameness.merges => READABLE_GRAPH,
            None => READABLE_TREE,
        };
        let graph = PositionGraph::new(game, &root, sameness, extent);
        let is_cut_short = depth.is_some_and(|depth| graph.depth < depth) && !graph.is_whole(game);
        if is_cut_short || graph.tree.node_count() > export::MOST_NODES {
            return Err(export::too_many_nodes());
        }
        let graph = ValuedGraph::from_the_root(graph, seconds);
        let content = if sameness.merges { Content::Graph(graph) } else { Content::Tree(graph) };
        Ok(Picture { content, painter })
    }

    /// It fails only with [`Stop::Budget`], and can then be run again.
    pub fn run(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget, clock: Clock) -> Result<(), Stop> {
        match &mut self.content {
            Content::Outline(outline) => outline.run(solver, budget, clock),
            Content::Tree(graph) | Content::Graph(graph) => graph.run(solver, budget, clock),
        }
    }

    /// The other nodes get what the solver knows already, as when the time has run out.
    pub fn stop_searching(&mut self) {
        match &mut self.content {
            Content::Outline(outline) => outline.stop_searching(),
            Content::Tree(graph) | Content::Graph(graph) => graph.stop_searching(),
        }
    }

    pub fn result(&self, game: &G) -> Diagram {
        let nodes = match &self.content {
            Content::Graph(graph) => return graph.positions.diagram(game, self.painter, &|id| Some(graph.value(id))),
            Content::Tree(graph) => graph.to_tree(game).map(|position| PictureNode::of(game, position)),
            Content::Outline(outline) => outline.result().map(|node| match node {
                OutlineNode::Position(position) => PictureNode::of(game, position),
                OutlineNode::More(count) => PictureNode::More(*count),
            }),
        };
        tree_diagram(game, self.painter, &nodes)
    }
}

/// What a picture shows of one node.
pub enum PictureNode<G: Game> {
    Position {
        state: G::State,
        /// That of the move which led here.
        name: String,
        /// Its value in words. It is empty while that is hidden or still sought.
        value: String,
        tone: Tone,
        /// The edge from its parent stands out.
        is_highlighted: bool,
    },
    /// It stands for this many moves that are not shown.
    More(usize),
}

impl<G: Described> PictureNode<G> {
    fn of(game: &G, position: &ValuedPosition<G>) -> Self {
        let state = position.state.clone();
        let name = match position.last_move {
            Some(played) => game.move_names(&state, played.mv, played.author).swap_remove(0),
            None => String::new(),
        };
        let tone = tone(position.value, game.to_move(&state));
        PictureNode::Position { state, name, value: position.label(game), tone, is_highlighted: false }
    }

    fn figure(&self, game: &G, painter: Painter<G>) -> Figure {
        match self {
            PictureNode::Position { state, name, value, tone, is_highlighted } => Figure {
                outline: diagram::Outline::Board(painter(game, state)),
                name: name.clone(),
                value: value.clone(),
                tone: *tone,
                edge: if *is_highlighted { Edge::Strong } else { Edge::Plain },
                ..Figure::default()
            },
            PictureNode::More(count) => {
                Figure { outline: diagram::Outline::None, value: more_label(*count), ..Figure::default() }
            }
        }
    }
}

/// The diagram of any part of a game's tree, such as that which is open in a window.
pub fn tree_diagram<G: Described>(game: &G, painter: Painter<G>, nodes: &Tree<PictureNode<G>>) -> Diagram {
    let figures = nodes.map(|node| node.figure(game, painter));
    Diagram { title: title(game), caption: wording::legend(game).to_owned(), ..Diagram::of(figures) }
}

/// `+1,200 more`.
pub fn more_label(count: usize) -> String {
    format!("+{} more", grouped(count))
}

pub(crate) fn title(game: &impl Described) -> String {
    format!("{}: {}", game.info().title, game.summary())
}

/// The colour of a position in which `mover` is to move.
pub(crate) fn tone(value: Value, mover: Player) -> Tone {
    match wording::winner(value, mover) {
        Some(winner) => Tone::Of(winner),
        None if value == Value::Unknown => Tone::Plain,
        None => Tone::Draw,
    }
}

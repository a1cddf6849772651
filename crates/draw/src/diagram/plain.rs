//! A diagram as JSON, in which it goes to the job that writes its file.

use std::rc::Rc;
use std::str::Chars;

use nanoserde::{DeJson, DeJsonErr, DeJsonState, SerJson, SerJsonState};
use plytree_core::Player;
use plytree_core::tree::{NodeId, Tree};

use super::{BOARD, Diagram, Figure, Graph, Portrait};
use crate::{Canvas, Rect, Shape, Tone, point};

const TONES: [Tone; 4] = [Tone::Of(Player::First), Tone::Of(Player::Second), Tone::Draw, Tone::Plain];

impl SerJson for Tone {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        TONES.iter().take_while(|&tone| tone != self).count().ser_json(depth, state);
    }
}

impl DeJson for Tone {
    fn de_json(state: &mut DeJsonState, input: &mut Chars) -> Result<Tone, DeJsonErr> {
        TONES.get(usize::de_json(state, input)?).copied().ok_or_else(|| state.err_parse("a tone"))
    }
}

/// In a diagram every board has one size, so it goes as its shapes.
#[derive(SerJson, DeJson)]
struct Drawing {
    shapes: Vec<Shape>,
    text: String,
    mover: usize,
}

impl SerJson for Portrait {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        let mut canvas = Canvas::default();
        (self.picture)(Rect::new(0.0, 0.0, BOARD, BOARD), &mut canvas);
        Drawing { shapes: canvas.shapes, text: self.text.clone(), mover: self.mover.index() }.ser_json(depth, state);
    }
}

impl DeJson for Portrait {
    fn de_json(state: &mut DeJsonState, input: &mut Chars) -> Result<Portrait, DeJsonErr> {
        let Drawing { shapes, text, mover } = Drawing::de_json(state, input)?;
        let picture = move |area: Rect, canvas: &mut Canvas| {
            canvas.shapes.extend(shapes.iter().map(|shape| shape.moved(point(area.x, area.y))));
        };
        Ok(Portrait { picture: Rc::new(picture), text, mover: Player::BOTH[mover] })
    }
}

#[derive(SerJson, DeJson)]
struct PlainGraph {
    layers: Vec<usize>,
    movers: Vec<usize>,
    edges: Vec<(usize, usize, String)>,
    lit: Option<usize>,
}

#[derive(SerJson, DeJson)]
struct PlainDiagram {
    title: String,
    subtitle: String,
    caption: String,
    rows: Vec<String>,
    widest_value: f32,
    /// In the order of their ids, each with its parent's.
    figures: Vec<(usize, Figure)>,
    graph: Option<PlainGraph>,
}

impl Diagram {
    pub fn to_json(&self) -> String {
        let Diagram { title, subtitle, caption, rows, widest_value, tree, graph } = self.clone();
        let figure = |id: NodeId| (tree.parent(id).map_or(0, NodeId::index), tree[id].clone());
        let graph = graph.map(|Graph { layers, movers, edges, lit }| PlainGraph {
            layers,
            movers: movers.into_iter().map(Player::index).collect(),
            edges: edges.into_iter().map(|(from, to, name)| (from.index(), to.index(), name)).collect(),
            lit: lit.map(NodeId::index),
        });
        let figures = tree.ids().map(figure).collect();
        PlainDiagram { title, subtitle, caption, rows, widest_value, figures, graph }.serialize_json()
    }

    /// Reads what [`to_json`](Diagram::to_json) wrote.
    pub fn from_json(json: &str) -> Option<Diagram> {
        let PlainDiagram { title, subtitle, caption, rows, widest_value, figures, graph } =
            PlainDiagram::deserialize_json(json).ok()?;
        let mut figures = figures.into_iter();
        let mut tree = Tree::new(figures.next()?.1);
        let mut ids = vec![tree.root()];
        for (parent, figure) in figures {
            ids.push(tree.add(ids[parent], figure));
        }
        let graph = graph.map(|PlainGraph { layers, movers, edges, lit }| Graph {
            layers,
            movers: movers.into_iter().map(|mover| Player::BOTH[mover]).collect(),
            edges: edges.into_iter().map(|(from, to, name)| (ids[from], ids[to], name)).collect(),
            lit: lit.map(|lit| ids[lit]),
        });
        Some(Diagram { title, subtitle, caption, rows, widest_value, tree, graph })
    }
}

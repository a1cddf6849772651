//! The parts of a diagram that are not plain data, in the forms in which they go to the job that writes its file.

use std::rc::Rc;

use nanoserde::{DeJson, SerJson};
use plytree_core::Player;
use plytree_core::tree::{NodeId, Tree};

use super::{BOARD, Figure, Portrait};
use crate::{Canvas, Rect, Shape, point};

/// In a diagram every board has one size, so it goes as its shapes.
#[derive(SerJson, DeJson)]
pub struct PlainPortrait {
    shapes: Vec<Shape>,
    text: String,
    mover: Player,
}

impl From<&Portrait> for PlainPortrait {
    fn from(portrait: &Portrait) -> PlainPortrait {
        let mut canvas = Canvas::default();
        (portrait.picture)(Rect::new(0.0, 0.0, BOARD, BOARD), &mut canvas);
        PlainPortrait { shapes: canvas.shapes, text: portrait.text.clone(), mover: portrait.mover }
    }
}

impl From<&PlainPortrait> for Portrait {
    fn from(plain: &PlainPortrait) -> Portrait {
        let shapes = plain.shapes.clone();
        let picture = move |area: Rect, canvas: &mut Canvas| {
            canvas.shapes.extend(shapes.iter().map(|shape| shape.moved(point(area.x, area.y))));
        };
        Portrait { picture: Rc::new(picture), text: plain.text.clone(), mover: plain.mover }
    }
}

#[derive(SerJson, DeJson)]
pub struct PlainTree {
    root: Figure,
    /// In the order of their ids.
    descendants: Vec<Descendant>,
}

#[derive(SerJson, DeJson)]
struct Descendant {
    parent: NodeId,
    figure: Figure,
}

impl From<&Tree<Figure>> for PlainTree {
    fn from(tree: &Tree<Figure>) -> PlainTree {
        let mut descendants = Vec::new();
        for id in tree.ids() {
            if let Some(parent) = tree.parent(id) {
                descendants.push(Descendant { parent, figure: tree[id].clone() });
            }
        }
        PlainTree { root: tree[tree.root()].clone(), descendants }
    }
}

impl From<&PlainTree> for Tree<Figure> {
    fn from(plain: &PlainTree) -> Tree<Figure> {
        let mut tree = Tree::new(plain.root.clone());
        for descendant in &plain.descendants {
            tree.add(descendant.parent, descendant.figure.clone());
        }
        tree
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagram::{Arrow, Diagram, Graph, Outline};
    use crate::theme::LIT;
    use crate::{Paint, Tone};

    fn shapes(diagram: &Diagram) -> Vec<Shape> {
        let room = Rect::new(0.0, 0.0, 800.0, 600.0);
        let arrangement = diagram.arrange(point(room.w, room.h), 90.0);
        let mut canvas = Canvas::default();
        diagram.draw(&arrangement, point(0.0, 0.0), room, &mut canvas);
        canvas.shapes
    }

    #[test]
    fn a_diagram_is_drawn_the_same_after_a_trip_through_json() {
        let portrait = Portrait {
            picture: Rc::new(|area, canvas| canvas.ellipse(area, Paint::fill(LIT))),
            text: "o".to_owned(),
            mover: Player::Second,
        };
        let mut tree = Tree::new(Figure { outline: Outline::Board(portrait), ..Figure::default() });
        let left = tree.add(tree.root(), Figure { tone: Tone::Of(Player::Second), ..Figure::default() });
        tree.add(tree.root(), Figure { label: "b2".to_owned(), ..Figure::default() });
        let leaf = tree.add(left, Figure { value: "−∞".to_owned(), ..Figure::default() });
        let mut diagram = Diagram::of(tree);
        let after_trip = |diagram: &Diagram| Diagram::deserialize_json(&diagram.serialize_json()).unwrap();
        assert_eq!(shapes(&after_trip(&diagram)), shapes(&diagram));

        diagram.graph = Some(Graph {
            layers: vec![0, 1, 1, 2],
            movers: vec![Player::First, Player::Second, Player::Second, Player::First],
            edges: vec![Arrow { from: diagram.tree.root(), to: leaf, name: "a1".to_owned() }],
            lit: Some(leaf),
        });
        assert_eq!(shapes(&after_trip(&diagram)), shapes(&diagram));
    }
}

//! Alpha-beta searches that take a bound for a value, in each of the ways in which people write one.

use crate::check::Checked;

use super::graph::PositionGraph;
use crate::check::move_order::Order;

/// A win that counts its moves is worth this much less its distance.
const WIN: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    /// Its table keeps whatever a node returns.
    KeepsBounds,
    /// The same, and a node returns nothing beyond its window.
    KeepsHardBounds,
    /// It keeps nothing after a cut, but keeps what stayed below α.
    KeepsUpperBounds,
    /// It has no table, and at the root takes a later move that only seems to tie with the best.
    TakesTies,
}

/// One way to write a search with a flaw.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub flaw: Flaw,
    order: Order,
    /// A sooner win is worth more.
    counts_moves: bool,
    /// Otherwise each of the root's moves is searched with the whole window.
    narrows_at_root: bool,
}

impl Style {
    pub fn all() -> Vec<Style> {
        let mut styles = Vec::new();
        for flaw in [Flaw::KeepsBounds, Flaw::KeepsHardBounds, Flaw::KeepsUpperBounds, Flaw::TakesTies] {
            for order in Order::ALL {
                for counts_moves in [false, true] {
                    styles.push(Style { flaw, order, counts_moves, narrows_at_root: true });
                    if flaw != Flaw::TakesTies {
                        styles.push(Style { flaw, order, counts_moves, narrows_at_root: false });
                    }
                }
            }
        }
        styles
    }
}

pub struct Choice<Move> {
    pub mv: Move,
    /// The vertex that it leads to.
    pub child: usize,
    /// For the player to move.
    pub value: f64,
}

pub struct FlawedSearch<'a, G: Checked> {
    graph: &'a PositionGraph<G>,
    table: Vec<Option<f64>>,
    /// The vertices that the table has.
    stored: Vec<usize>,
}

impl<'a, G: Checked> FlawedSearch<'a, G> {
    pub fn new(graph: &'a PositionGraph<G>) -> Self {
        FlawedSearch { graph, table: vec![None; graph.vertices.len()], stored: Vec::new() }
    }

    pub fn clear_table(&mut self) {
        for vertex in self.stored.drain(..) {
            self.table[vertex] = None;
        }
    }

    /// `None` in a finished game.
    pub fn choose(&mut self, style: Style, root: usize) -> Option<Choice<G::Move>> {
        let mut best: Option<Choice<G::Move>> = None;
        for edge in self.graph.edges(root, style.order) {
            let alpha = match &best {
                Some(best) if style.narrows_at_root => best.value,
                _ => f64::NEG_INFINITY,
            };
            let value = self.value_of_child(style, root, edge.child, 1, alpha, f64::INFINITY);
            let is_better = match &best {
                Some(best) if style.flaw == Flaw::TakesTies => value >= best.value,
                Some(best) => value > best.value,
                None => true,
            };
            if is_better {
                best = Some(Choice { mv: edge.mv, child: edge.child, value });
            }
        }
        best
    }

    /// For the parent's mover, whose window this is.
    fn value_of_child(&mut self, style: Style, parent: usize, child: usize, ply: u32, alpha: f64, beta: f64) -> f64 {
        if self.graph.vertices[parent].mover == self.graph.vertices[child].mover {
            self.value(style, child, ply, alpha, beta)
        } else {
            -self.value(style, child, ply, -beta, -alpha)
        }
    }

    fn value(&mut self, style: Style, vertex: usize, ply: u32, alpha: f64, beta: f64) -> f64 {
        let edges = self.graph.edges(vertex, style.order);
        if edges.len() == 0 {
            let counts_moves = style.counts_moves && !self.graph.has_estimates();
            let scale = if counts_moves { WIN - f64::from(ply) } else { 1.0 };
            return self.graph.vertices[vertex].value * scale;
        }
        if let Some(known) = self.table[vertex] {
            return known;
        }
        let mut best = f64::NEG_INFINITY;
        for edge in edges {
            let value = self.value_of_child(style, vertex, edge.child, ply + 1, alpha.max(best), beta);
            best = best.max(value);
            if best >= beta {
                break;
            }
        }
        if style.flaw == Flaw::KeepsHardBounds {
            best = best.max(alpha).min(beta);
        }
        let is_kept = match style.flaw {
            Flaw::KeepsBounds | Flaw::KeepsHardBounds => true,
            Flaw::KeepsUpperBounds => best < beta,
            Flaw::TakesTies => false,
        };
        if is_kept {
            self.table[vertex] = Some(best);
            self.stored.push(vertex);
        }
        best
    }
}

//! Alpha-beta searches that take a bound for a value, in each of the ways in which people write one.

use plytree_games::catalog::Listed;

use super::move_order::Order;
use super::unfolded::Unfolded;

/// A win that counts its moves is worth this much less its distance.
const WIN: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Flaw {
    /// Its table keeps whatever a node returns.
    KeepsBounds,
    /// The same, and a node returns nothing beyond its window.
    KeepsHardBounds,
    /// It keeps nothing after a cut, but keeps what stayed below α.
    KeepsUpperBounds,
    /// It has no table, and at the root takes a later move that only seems to tie with the best.
    TakesTies,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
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

pub(super) struct Choice<Move> {
    pub mv: Move,
    /// The node that it leads to.
    pub child: usize,
    /// For the player to move.
    pub value: f64,
}

pub(super) struct FlawedSearch<'a, G: Listed> {
    tree: &'a Unfolded<G>,
    table: Vec<Option<f64>>,
    /// The nodes that the table has.
    stored: Vec<usize>,
}

impl<'a, G: Listed> FlawedSearch<'a, G> {
    pub fn new(tree: &'a Unfolded<G>) -> Self {
        FlawedSearch { tree, table: vec![None; tree.nodes.len()], stored: Vec::new() }
    }

    pub fn forget(&mut self) {
        self.stored.drain(..).for_each(|node| self.table[node] = None);
    }

    /// `None` in a finished game.
    pub fn choose(&mut self, style: Style, root: usize) -> Option<Choice<G::Move>> {
        let mut best: Option<Choice<G::Move>> = None;
        for (mv, child) in self.tree.moves(root, style.order) {
            let alpha = best.as_ref().filter(|_| style.narrows_at_root).map_or(f64::NEG_INFINITY, |best| best.value);
            let value = self.worth(style, root, child, 1, alpha, f64::INFINITY);
            let is_better =
                |best: &Choice<G::Move>| value > best.value || (value == best.value && style.flaw == Flaw::TakesTies);
            if best.as_ref().is_none_or(is_better) {
                best = Some(Choice { mv, child, value });
            }
        }
        best
    }

    /// Of a child, for its parent's mover, whose window this is.
    fn worth(&mut self, style: Style, parent: usize, child: usize, ply: u32, alpha: f64, beta: f64) -> f64 {
        if self.tree.nodes[parent].mover == self.tree.nodes[child].mover {
            self.value(style, child, ply, alpha, beta)
        } else {
            -self.value(style, child, ply, -beta, -alpha)
        }
    }

    fn value(&mut self, style: Style, node: usize, ply: u32, alpha: f64, beta: f64) -> f64 {
        let moves = self.tree.moves(node, style.order);
        if moves.len() == 0 {
            let counts_moves = style.counts_moves && !self.tree.has_estimates();
            return self.tree.nodes[node].value * if counts_moves { WIN - f64::from(ply) } else { 1.0 };
        } else if let Some(known) = self.table[node] {
            return known;
        }
        let mut best = f64::NEG_INFINITY;
        for (_, child) in moves {
            best = best.max(self.worth(style, node, child, ply + 1, alpha.max(best), beta));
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
            self.table[node] = Some(best);
            self.stored.push(node);
        }
        best
    }
}

//! How many leaves a logged search read, beside minimax and the best order. What it skipped can only be estimated.

use plytree_formats::log::SearchLog;

use super::judge::Findings;
use crate::{Agent, Count, LeafCount};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    /// Table hits too.
    pub leaves: u64,
    /// Neither is known if the log does not show whether moves were skipped.
    pub minimax: Option<u64>,
    pub best_order: Option<u64>,
    /// A branch that was skipped is taken to be as big as its searched neighbours.
    pub is_estimated: bool,
}

/// The leaves below a node: all of them, and those that the best order reads in each of Knuth and Moore's three roles.
#[derive(Clone, Copy, Default)]
struct Sizes {
    whole: f64,
    /// Its exact value is needed.
    on_best_line: f64,
    /// Its best move refutes the move above.
    cutting: f64,
    /// Each of its moves is refuted.
    refuted: f64,
}

impl Sizes {
    const LEAF: Sizes = Sizes { whole: 1.0, on_best_line: 1.0, cutting: 1.0, refuted: 1.0 };

    /// As a parent with the same player needs them, for which the two roles change places.
    fn for_same_player(self) -> Sizes {
        Sizes { cutting: self.refuted, refuted: self.cutting, ..self }
    }
}

struct Estimator<'a> {
    log: &'a SearchLog,
    findings: &'a Findings,
    /// By ply: the most moves that any node has searched. It stands for a count that is missing.
    widest: Vec<usize>,
}

impl Effort {
    pub(super) fn of(log: &SearchLog, findings: &Findings) -> Effort {
        let leaves = (0..log.calls().len()).filter(|&call| log.is_leaf(call)).count() as u64;
        let is_estimated = findings.nodes.iter().any(|facts| facts.skipped > 0 || facts.may_have_cut);
        if findings.gaps.without_moves > 0 && !findings.has_windows {
            return Effort { leaves, minimax: None, best_order: None, is_estimated };
        }
        let mut estimator = Estimator { log, findings, widest: vec![0; findings.height + 1] };
        if findings.nodes.iter().any(|facts| facts.may_have_cut) {
            log.roots().for_each(|root| estimator.measure(root, 0));
        }
        let sizes: Vec<Sizes> = log.roots().map(|root| estimator.sizes(root, 0)).collect();
        let sum = |part: fn(&Sizes) -> f64| Some(sizes.iter().map(part).sum::<f64>().round() as u64);
        Effort { leaves, minimax: sum(|sizes| sizes.whole), best_order: sum(|sizes| sizes.on_best_line), is_estimated }
    }

    /// For the bars beside the replay.
    pub(crate) fn leaf_counts(self) -> Vec<LeafCount> {
        let bar = |name: &'static str, leaves: Option<u64>, is_own: bool, is_estimate: bool| {
            Some(LeafCount { name, count: Count { so_far: leaves?, is_final: true }, is_own, is_estimate })
        };
        let bars = [
            bar("Minimax", self.minimax, false, self.is_estimated),
            bar("This search", Some(self.leaves), true, false),
            bar("Best alpha-beta", self.best_order, false, true),
        ];
        bars.into_iter().flatten().collect()
    }
}

impl Estimator<'_> {
    /// Each move once.
    fn moves(&self, call: usize) -> impl Iterator<Item = usize> {
        self.log.children(call).filter(|&child| !self.findings.nodes[child].is_repeated)
    }

    fn measure(&mut self, call: usize, ply: usize) {
        self.widest[ply] = self.widest[ply].max(self.moves(call).count());
        for child in self.log.children(call) {
            self.measure(child, ply + 1);
        }
    }

    fn sizes(&self, call: usize, ply: usize) -> Sizes {
        if self.log.is_leaf(call) {
            return Sizes::LEAF;
        }
        let facts = self.findings.nodes[call];
        let sign = if facts.agent == Agent::Min || self.findings.is_negamax { -1.0 } else { 1.0 };
        let mut sum = Sizes::default();
        let mut best = Sizes::default();
        let mut best_value = None;
        let mut searched = 0;
        for child in self.moves(call) {
            let mut sizes = self.sizes(child, ply + 1);
            if self.findings.nodes[child].agent == facts.agent {
                sizes = sizes.for_same_player();
            }
            sum.whole += sizes.whole;
            sum.on_best_line += sizes.on_best_line;
            sum.cutting += sizes.cutting;
            searched += 1;
            let value = Some(sign * self.log.calls()[child].value);
            if value > best_value {
                best_value = value;
                best = sizes;
            }
        }
        let counted = searched + facts.skipped as usize;
        let moves = if facts.may_have_cut { counted.max(self.widest[ply]) } else { counted };
        let scale = moves as f64 / searched as f64;
        let whole = sum.whole * scale;
        if facts.agent == Agent::Chance {
            let exact = sum.on_best_line * scale;
            return Sizes { whole, on_best_line: exact, cutting: exact, refuted: exact };
        }
        let refuted = sum.cutting * scale;
        Sizes { whole, on_best_line: refuted - best.cutting + best.on_best_line, cutting: best.refuted, refuted }
    }
}

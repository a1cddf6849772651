//! A quiz's task in words. All that the marks depend on must be here, since a student may see nothing else.

use super::Quiz;
use crate::{LeafRange, Mover};

impl Quiz {
    pub(super) fn task_in_words(&self) -> String {
        let (method, form, subject) = (self.method(), self.form(), self.solution.subject());
        let is_search = !method.algorithm.is_sampling;
        let said = |is_so: bool, words: &str| is_so.then(|| words.to_owned());
        let moment =
            if method.asks_on_entry { "Give α and β as each is entered." } else { "Give α and β as each returns." };
        let is_min_at_root = self.solution.findings.root().mover() == Mover::Min;
        let parts = [
            said(true, form.advice),
            said(is_search && method.is_right_to_left, "Search from right to left."),
            said(is_min_at_root, "MIN moves at the root."),
            subject
                .depth
                .filter(|_| is_search)
                .map(|depth| format!("Stop at depth {depth}, and take the estimates there.")),
            said(self.asks.cuts, "Mark the branches that are cut."),
            said(self.asks.values, form.values),
            said(self.asks.bounds, moment),
            said(form.has_window && (self.asks.values || self.asks.bounds), "Nodes below a cut stay blank."),
            said(is_search && subject.has_chance, "Use fractions, or two decimal places."),
            said(self.asks.best, "Name the best move."),
            said(true, &self.unsolved.caption),
            Some(method.convention()),
            (form.has_window && subject.has_chance).then(|| self.chance_rule()),
        ];
        parts.into_iter().flatten().filter(|text| !text.is_empty()).collect::<Vec<String>>().join(" ")
    }

    fn chance_rule(&self) -> String {
        let Some(LeafRange { lowest, highest }) = self.method().range else {
            return "A chance node keeps its α and β, and each of its children begins with −∞ and +∞.".to_owned();
        };
        let (below, above) = if self.method().is_strict { ("<", ">") } else { ("≤", "≥") };
        format!(
            "Star1: the leaves are from {lowest} to {highest}, and the root begins with −∞ and +∞. A chance node keeps \
             its α and β. With s its sum so far and r the probability left, it cuts and returns s + r × {highest} if \
             that is {below} α, or s + r × {lowest} if that is {above} β. Otherwise its next child, of probability p, \
             gets (α − s − (r − p) × {highest}) / p as α, but at least {lowest}, and (β − s − (r − p) × {lowest}) / p \
             as β, but at most {highest}."
        )
    }
}

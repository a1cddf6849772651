//! How a graph's games end: with a result, or by a margin.

use plytree_core::error::quoted;
use plytree_core::search::{Score, Verdict};
use plytree_core::{Cause, Error, ErrorKind, Outcome, Player};
use plytree_games::graph::{End, MARGINS};

use super::read::ListedGraph;
use crate::notes::Notes;

impl ListedGraph<'_> {
    /// A draw is a margin of 0, written or not.
    fn margin(&self, node: usize) -> Option<i32> {
        let Some(written) = self.written_margin(node) else {
            return (self.verdict(node) == Some(Verdict::Draw)).then_some(0);
        };
        let number = written.parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
        Some(number as i32).filter(|margin| MARGINS.contains(margin))
    }

    fn refusal_of_end(&self, node: usize, cause: &str) -> Error {
        Error::file(format!("{} has no edges, {cause}", quoted(self.id(node)))).at(self.place_of_node(node))
    }

    /// Whether the game is won by margins. Where only some `ends` have one, all must have a result to go by.
    pub(super) fn has_margins(&self, ends: &[usize], notes: &mut Notes) -> Result<bool, Error> {
        if ends.iter().all(|&end| self.written_margin(end).is_none()) {
            return Ok(false);
        }
        let Some(&odd) = ends.iter().find(|&&end| self.margin(end).is_none() && !self.node(end).goes_on) else {
            return Ok(true);
        };
        if ends.iter().all(|&end| self.verdict(end).is_some()) {
            let id = quoted(self.id(odd));
            notes.say(format!("Passed over the margins, since the end {id} has no whole number for one."));
            return Ok(false);
        }
        let cause = match self.written_margin(odd) {
            Some(written) => format!("and its \"margin\" is {}, not a whole number within a million", quoted(written)),
            None => "and other ends have a \"margin\", so it needs one too".to_owned(),
        };
        Err(self.refusal_of_end(odd, &cause))
    }

    /// Of a node with no edges.
    pub(super) fn end(&self, node: usize, mover: Player, has_margins: bool) -> Result<End, Error> {
        if self.node(node).goes_on {
            let id = quoted(self.id(node));
            let sign = format!("{id} has no edges, yet its game goes on, so the graph was cut short");
            return Err(cut_short(&sign).at(self.place_of_node(node)));
        }
        match (self.margin(node).filter(|_| has_margins), self.verdict(node)) {
            (Some(margin), Some(verdict)) if Score::of_margin(margin).verdict() != verdict => {
                let cause = "and its \"margin\" and \"result\" disagree; both are for the player to move";
                Err(self.refusal_of_end(node, cause))
            }
            (Some(margin), _) => Ok(End::Margin(margin)),
            (None, Some(Verdict::Win)) => Ok(End::Result(Outcome::Win(mover))),
            (None, Some(Verdict::Draw)) => Ok(End::Result(Outcome::Draw)),
            (None, Some(Verdict::Loss)) => Ok(End::Result(Outcome::Win(mover.other()))),
            (None, None) => {
                let player = quoted(self.to_move(node));
                let written = self.node(node).result.map(|word| &self.nodes[word]);
                let instead = written.map_or_else(String::new, |word| format!(", not {}", quoted(word)));
                let cause = format!("so it needs a \"result\" for {player}: win, draw or loss{instead}");
                Err(self.refusal_of_end(node, &cause))
            }
        }
    }
}

pub(super) fn cut_short(sign: &str) -> Error {
    let before = format!("{sign}; make the merged tree again with ");
    Error::new(ErrorKind::File, Cause::WantsOption { before, name: "depth", value: "all" })
}

//! How a graph's games end: with a result, or by a margin.

use plytree_core::error::quoted;
use plytree_core::search::{Score, Verdict};
use plytree_core::{Cause, Error, ErrorKind, Outcome, Player};
use plytree_games::graph::{End, MARGINS};

use super::read::ListedNode;
use crate::notes::Notes;

/// A draw is a margin of 0, written or not.
fn margin(node: &ListedNode) -> Option<i32> {
    let Some(written) = node.margin else { return (node.verdict() == Some(Verdict::Draw)).then_some(0) };
    let number = written.parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
    Some(number as i32).filter(|margin| MARGINS.contains(margin))
}

fn refusal(node: &ListedNode, cause: &str) -> Error {
    Error::file(format!("{} has no edges, {cause}", quoted(&node.id))).at(node.place.clone())
}

/// Whether the game is won by margins. Where only some `ends` have one, all must have a result to go by.
pub(super) fn have_margins(ends: &[&ListedNode], notes: &mut Notes) -> Result<bool, Error> {
    if ends.iter().all(|end| end.margin.is_none()) {
        return Ok(false);
    }
    let Some(odd) = ends.iter().find(|end| margin(end).is_none() && !end.goes_on) else { return Ok(true) };
    if ends.iter().all(|end| end.verdict().is_some()) {
        notes.say(format!("Passed over the margins, since the end {} has no whole number for one.", quoted(&odd.id)));
        return Ok(false);
    }
    Err(match odd.margin {
        Some(written) => {
            refusal(odd, &format!("and its \"margin\" is {}, not a whole number within a million", quoted(written)))
        }
        None => refusal(odd, "and other ends have a \"margin\", so it needs one too"),
    })
}

/// Of a node with no edges.
pub(super) fn end(node: &ListedNode, mover: Player, has_margins: bool) -> Result<End, Error> {
    if node.goes_on {
        let sign = format!("{} has no edges, yet its game goes on, so the graph was cut short", quoted(&node.id));
        return Err(cut_short(&sign).at(node.place.clone()));
    }
    match (margin(node).filter(|_| has_margins), node.verdict()) {
        (Some(margin), Some(verdict)) if Score::of_margin(margin).verdict() != verdict => {
            Err(refusal(node, "and its \"margin\" and \"result\" disagree; both are for the player to move"))
        }
        (Some(margin), _) => Ok(End::Margin(margin)),
        (None, Some(Verdict::Win)) => Ok(End::Result(Outcome::Win(mover))),
        (None, Some(Verdict::Draw)) => Ok(End::Result(Outcome::Draw)),
        (None, Some(Verdict::Loss)) => Ok(End::Result(Outcome::Win(mover.other()))),
        (None, None) => {
            let player = quoted(&node.to_move);
            let instead = node.result.as_ref().map_or_else(String::new, |word| format!(", not {}", quoted(word)));
            Err(refusal(node, &format!("so it needs a \"result\" for {player}: win, draw or loss{instead}")))
        }
    }
}

pub(super) fn cut_short(sign: &str) -> Error {
    let before = format!("{sign}; make the merged tree again with ");
    Error::new(ErrorKind::File, Cause::WantsOption { before, name: "depth", value: "all" })
}

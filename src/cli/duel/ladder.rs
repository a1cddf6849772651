//! Finds which level a player plays at, by matches against ever stronger ones.

use std::io::Write;

use nanoserde::SerJson;
use plytree_core::search::Grade;
use plytree_formats::json::Object;

use super::tally::Tally;
use crate::cli::Failure;

const EVEN: f64 = 0.5;

/// It stops at the first level that scores more than the player.
pub(super) fn climb(
    is_json: bool,
    out: &mut dyn Write,
    mut play: impl FnMut(&str) -> Result<Tally, Failure>,
) -> Result<(), Failure> {
    let mut rungs: Vec<(String, Tally)> = Vec::new();
    for peer in std::iter::once("random".to_owned()).chain(Grade::all().map(|grade| grade.to_string())) {
        let tally = play(&peer)?;
        if !is_json {
            writeln!(out, "Against {peer}  {}.", tally.in_words())?;
        }
        let is_beaten = tally.score() < EVEN;
        rungs.push((peer, tally));
        if is_beaten {
            break;
        }
    }
    let scores: Vec<f64> = rungs.iter().map(|(_, tally)| tally.score()).collect();
    let level = &rungs[nearest_even(&scores)].0;
    if is_json {
        let ladder = rungs.iter().map(|(peer, tally)| tally.to_object().with("peer", peer));
        let object = Object::default().with("level", level).with_list("ladder", ladder);
        return Ok(writeln!(out, "{}", object.serialize_json())?);
    }
    Ok(match scores[..] {
        [.., last] if last >= EVEN => writeln!(out, "\nIt plays at {level} or above."),
        [_] => writeln!(out, "\nIt plays no better than {level}."),
        _ => writeln!(out, "\nIt plays at about {level}."),
    }?)
}

/// Of the level that beat it and the one before, the place of the closer match.
fn nearest_even(scores: &[f64]) -> usize {
    match scores {
        [.., before, last] if *last < EVEN && before - EVEN <= EVEN - last => scores.len() - 2,
        _ => scores.len() - 1,
    }
}

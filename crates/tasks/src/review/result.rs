//! A review as plain data.

use nanoserde::SerJson;
use plytree_games::describe::Described;

use super::{Judgement, Remark};
use crate::reason::{Kind, Reason};
use crate::value::{GameResult, margin_of};

#[derive(Clone, Debug, PartialEq, SerJson)]
pub struct ReviewResult {
    pub moves: Vec<ReviewedMove>,
    /// The number, from 1, of the move that teaches most.
    #[nserde(serialize_none_as_null)]
    pub key_move: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, SerJson)]
pub struct ReviewedMove {
    #[nserde(rename = "move")]
    pub mv: String,
    /// This and `after` are for the player who moved.
    pub before: GameResult,
    pub after: GameResult,
    /// Empty where the position is unknown.
    pub best: Vec<String>,
    pub why: String,
    /// Of the position after the move, unless that is finished, drawn or unknown.
    #[nserde(serialize_none_as_null)]
    pub reason: Option<WrittenReason>,
    /// Only in a game of margins, where both are proven.
    pub margin: Option<BeforeAndAfter>,
    /// Only where they are not: chances in percent, or margins.
    pub estimate: Option<BeforeAndAfter>,
}

/// For the player who moved.
#[derive(Clone, Copy, Debug, PartialEq, SerJson)]
pub struct BeforeAndAfter {
    pub before: i32,
    pub after: i32,
}

#[derive(Clone, Debug, PartialEq, SerJson)]
pub struct WrittenReason {
    pub kind: Kind,
    pub line: Vec<String>,
    pub cells: Vec<String>,
    pub text: String,
}

impl ReviewedMove {
    pub(super) fn of<G: Described>(game: &G, remark: &Remark<G>) -> ReviewedMove {
        let Judgement { before, after, estimates, .. } = remark.judgement;
        let margins = margin_of(game, before).zip(margin_of(game, after));
        ReviewedMove {
            mv: game.write_move(remark.mv),
            before: GameResult::of(before),
            after: GameResult::of(after),
            best: remark.best.iter().map(|&mv| game.write_move(mv)).collect(),
            why: remark.why.sentence.clone(),
            reason: remark.reason.as_ref().map(|reason| WrittenReason::of(game, reason)),
            margin: margins.map(|(before, after)| BeforeAndAfter { before, after }),
            estimate: estimates
                .map(|[before, after]| BeforeAndAfter { before: before.number(), after: after.number() }),
        }
    }
}

impl WrittenReason {
    fn of<G: Described>(game: &G, reason: &Reason<G::Move>) -> WrittenReason {
        WrittenReason {
            kind: reason.kind,
            line: reason.line.iter().map(|&mv| game.write_move(mv)).collect(),
            cells: reason.cells.iter().map(|&cell| game.cell_name(cell)).collect(),
            text: reason.text.clone(),
        }
    }
}

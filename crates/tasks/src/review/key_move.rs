//! Which move of a game teaches most, and how each side played.

use plytree_core::Player;
use plytree_core::search::Verdict;
use plytree_core::words::plural;
use plytree_games::describe::{Described, wording};

use super::{Cause, Judgement};
use crate::reason::{Kind, Reason};

/// In moves of both sides, or in margin. A mistake that costs less is seldom one that a person could have avoided.
const LEAST_CLEAR_COST: u32 = 4;

/// What is known of one move of a game.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub mover: Player,
    /// [`Judgement::UNKNOWN`] until it is settled.
    pub judgement: Judgement,
    /// Of the position after it, if one is known. A move that ends the game is its own reason.
    pub reason: Option<Kind>,
    /// It misses or allows a prize that the better move would not have.
    pub gives_prize: bool,
}

impl Finding {
    /// `cause` is that of its sentence of why, and `reason` that of the position `next`.
    pub fn of<G: Described>(
        game: &G,
        [state, next]: [&G::State; 2],
        judgement: Judgement,
        cause: Cause,
        reason: Option<&Reason<G::Move>>,
    ) -> Finding {
        let ends_game = game.outcome(next).is_some();
        Finding {
            mover: game.to_move(state),
            judgement,
            reason: if ends_game { Some(Kind::Forced) } else { reason.map(|reason| reason.kind) },
            gives_prize: cause == Cause::Prize,
        }
    }

    fn has_short_reason(&self) -> bool {
        self.reason.is_some_and(|kind| kind != Kind::Line)
    }

    /// Someone is proven to win after it, and no reason is known yet.
    fn lacks_reason(&self) -> bool {
        self.reason.is_none() && matches!(self.judgement.after.verdict(), Some(Verdict::Win | Verdict::Loss))
    }

    fn is_decisive(&self) -> bool {
        self.judgement.is_turning_point() || self.judgement.is_suspect()
    }

    /// A mistake whose punishment the board shows, and which another move would have escaped.
    pub fn is_plain_mistake(&self) -> bool {
        // A few more discs do not matter in a rout.
        let deficit = self.judgement.before.margin().map_or(0, i32::unsigned_abs);
        let gives_real_prize = self.gives_prize && 2 * self.judgement.cost() >= deficit;
        let is_tactical = matches!(self.reason, Some(Kind::Forced | Kind::Threat)) || gives_real_prize;
        let is_clear = is_tactical && self.judgement.is_mistake() && self.judgement.cost() >= LEAST_CLEAR_COST;
        self.has_short_reason() && (self.is_decisive() || is_clear)
    }

    /// Of a mistake.
    fn worth(&self) -> Worth {
        if self.is_plain_mistake() {
            Worth::Plain
        } else if self.has_short_reason() && self.judgement.cost() >= LEAST_CLEAR_COST {
            Worth::Costly
        } else if self.has_short_reason() {
            Worth::Slight
        } else if self.gives_prize {
            Worth::Unproven
        } else if self.is_decisive() {
            Worth::Decisive
        } else {
            Worth::Unexplained { less_cost: std::cmp::Reverse(self.judgement.cost()) }
        }
    }
}

/// What a mistake has to teach, the most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    Plain,
    /// These two have a short reason, but the better move may have had a like one.
    Costly,
    Slight,
    /// It gives a prize away, and only the estimate says that this matters.
    Unproven,
    Decisive,
    Unexplained {
        less_cost: std::cmp::Reverse<u32>,
    },
}

/// The moves that a review points at, by their indices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Highlights {
    /// Who is proven to lose at the end.
    pub loser: Option<Player>,
    /// The last move that changed the result, or may have.
    pub turning_point: Option<usize>,
    /// Where the review opens. There is none only if there are no moves.
    pub key_move: Option<usize>,
    /// Where the key move has no short reason: the first later move of the loser's that has.
    pub first_explained: Option<usize>,
    /// The moves whose reasons could still change any of these.
    pub open: Vec<usize>,
}

impl Highlights {
    pub fn of(findings: &[Finding]) -> Highlights {
        let Some(last) = findings.last() else { return Highlights::default() };
        let loser = wording::winner(last.judgement.after, last.mover).map(Player::other);
        let is_blamed = |finding: &Finding| loser.is_none_or(|loser| loser == finding.mover);
        let last_blamed =
            |test: fn(&Finding) -> bool| findings.iter().rposition(|finding| is_blamed(finding) && test(finding));
        let turning_point =
            last_blamed(Finding::is_decisive).or_else(|| last_blamed(|finding| finding.judgement.seems_to_turn()));

        let first = turning_point.unwrap_or(0);
        let mut mistakes: Vec<usize> = (first..findings.len()).collect();
        mistakes.retain(|&index| is_blamed(&findings[index]) && findings[index].judgement.is_mistake());
        let key_mistake = mistakes.iter().copied().min_by_key(|&index| findings[index].worth());

        // A side that was lost from the start may have made no mistake. Its last move shows how the game ended.
        let key_move = key_mistake.or_else(|| last_blamed(|_| true)).unwrap_or(findings.len() - 1);

        let mut open = mistakes;
        let mut first_explained = None;
        if findings[key_move].is_plain_mistake() {
            open.retain(|&index| index < key_move);
        } else if !findings[key_move].has_short_reason() && loser.is_some() {
            let later = (key_move + 1..findings.len()).filter(|&index| is_blamed(&findings[index]));
            first_explained = later.clone().find(|&index| findings[index].has_short_reason());
            open.extend(later.take_while(|&index| Some(index) != first_explained));
        }
        open.retain(|&index| findings[index].lacks_reason());
        Highlights { loser, turning_point, key_move: Some(key_move), first_explained, open }
    }
}

/// How a side played: `X: 6 moves kept the result, 1 mistake.`
pub fn tally(name: &str, side: Player, findings: &[Finding]) -> String {
    let own = || findings.iter().filter(|finding| finding.mover == side).map(|finding| finding.judgement);
    let mistakes = own().filter(|judgement| judgement.is_mistake()).count();
    let kept = own().filter(|judgement| !judgement.is_mistake() && judgement.is_proven()).count();
    let unknown = own().count() - mistakes - kept;
    if unknown == 0 {
        format!("{name}: {} kept the result, {}.", plural(kept, "move"), plural(mistakes, "mistake"))
    } else {
        format!("{name}: {kept} kept the result, {}, {unknown} unknown.", plural(mistakes, "mistake"))
    }
}

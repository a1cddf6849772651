//! What a review says of the move on the board.

use plytree_core::search::{Estimate, Verdict};
use plytree_core::words::plural;
use plytree_games::describe::{side_name, side_within_sentence, wording};
use plytree_tasks::reason::{Kind, Reason};
use plytree_tasks::review::{self, Cause, Judgement, Why};

use super::ReviewMode;
use crate::boards::Board;
use crate::jobs::Searches;
use crate::scenes::perspective::Perspective;

pub struct Account {
    /// Who played what.
    pub title: String,
    /// What that did to the result.
    pub verdict: String,
    pub is_mistake: bool,
    /// The reason in a few words, or what the position is worth.
    pub headline: Option<String>,
    pub explanation: String,
    pub better: Option<String>,
    /// At the key move: where the result was decided, and where a reason shows, if those are elsewhere.
    pub elsewhere: Vec<String>,
}

impl Account {
    pub fn of<G: Board>(mode: &ReviewMode<G>, why: &Why<G>, searches: &Searches<G>) -> Account {
        let game = searches.game();
        let mover = side_within_sentence(game, game.to_move(mode.before()));
        let judgement = mode.judgement(mode.selected, searches);
        let reason = searches.drawn_reason(mode.after());
        let estimate = searches.judge(mode.before(), mode.after()).estimate(&mover);
        let is_key_move = mode.highlights.key_move == Some(mode.selected);
        Account {
            title: format!("Move {}: {mover} {}", mode.selected + 1, game.describe_move(mode.after(), mode.played())),
            verdict: judgement.map_or_else(|| "Checking…".to_owned(), |judgement| verdict(mode, judgement, game)),
            is_mistake: judgement.is_some_and(Judgement::is_mistake),
            headline: headline(mode.after(), searches),
            explanation: if why.cause == Cause::Value && searches.awaits_reason(mode.after()) {
                "Looking for the reason…".to_owned()
            } else {
                sentences(why, reason, estimate).join(" ")
            },
            better: judgement.and_then(|judgement| better(mode, judgement, &mover, searches)),
            elsewhere: if is_key_move { elsewhere(mode, searches) } else { Vec::new() },
        }
    }

    /// All of it, as one text.
    pub fn in_full(&self) -> String {
        let mut parts = vec![format!("{}.", self.title), self.verdict.clone()];
        parts.extend(self.headline.iter().map(|headline| format!("{headline}.")));
        parts.push(self.explanation.clone());
        parts.extend(self.better.clone());
        parts.extend(self.elsewhere.clone());
        parts.join(" ")
    }
}

/// Why a position is won, or else what it is worth.
pub fn headline<G: Board>(state: &G::State, searches: &Searches<G>) -> Option<String> {
    let game = searches.game();
    if let Some(reason) = searches.drawn_reason(state) {
        return Some(reason.headline.clone());
    }
    if let Some(Estimate::Margin(margin)) = searches.estimate(state) {
        return Some(wording::of_estimate(game, margin, game.to_move(state)));
    }
    let value = searches.value(state).filter(|_| searches.is_proven(state))?;
    Some(Perspective::neutral(game).label(state, value, None).wordings.swap_remove(0))
}

fn verdict<G: Board>(mode: &ReviewMode<G>, judgement: Judgement, game: &G) -> String {
    let words = judgement.words();
    if mode.highlights.key_move != Some(mode.selected) || !judgement.is_mistake() {
        format!("{words}.")
    } else if judgement.is_turning_point() && mode.highlights.loser.is_some() {
        format!("The losing move: it {}.", words.to_lowercase())
    } else if judgement.hastens_loss() && mode.findings[mode.selected].is_plain_mistake() {
        let winner = side_within_sentence(game, game.to_move(mode.before()).other());
        format!("The key mistake: it gives {winner} a quick win.")
    } else if judgement.is_doubtful() {
        "The key move: it looks like a mistake.".to_owned()
    } else {
        format!("The key mistake: it {}.", words.to_lowercase())
    }
}

/// Each thing is said once, by the short sentence of why or by the reason.
fn sentences<G: Board>(why: &Why<G>, reason: Option<&Reason<G::Move>>, estimate: Option<String>) -> Vec<String> {
    let is_reason_short = reason.is_some_and(Reason::is_short);
    let tells_why = match why.cause {
        Cause::Value => reason.is_none() && estimate.is_none(),
        Cause::AllowsTwoThreats | Cause::MakesTwoThreats | Cause::StacksThreats | Cause::Blocks => !is_reason_short,
        _ => true,
    };
    let is_told_already = |reason: &Reason<G::Move>| match why.cause {
        Cause::MustBlock | Cause::PlaysUnderThreat => reason.kind == Kind::Forced,
        // One prize is enough to be told of.
        Cause::Prize => reason.kind == Kind::Prize,
        _ => false,
    };
    let mut sentences = Vec::new();
    if tells_why {
        sentences.push(why.sentence.clone());
    }
    sentences.extend(reason.filter(|reason| !is_told_already(reason)).map(|reason| reason.sentence.clone()));
    sentences.extend(estimate);
    sentences
}

fn better<G: Board>(mode: &ReviewMode<G>, judgement: Judgement, mover: &str, searches: &Searches<G>) -> Option<String> {
    let better = Some(mode.better_moves(searches)).filter(|better| !better.is_empty())?;
    let moves = review::spoken(searches.game(), mode.before(), &better, "or");
    let advice = format!("{} for {mover}: {moves}.", judgement.advice());
    Some(gain(judgement).map_or(advice.clone(), |gain| format!("{advice} {gain}.")))
}

/// What the best move would have done, where that is proven.
pub fn gain(judgement: Judgement) -> Option<String> {
    let extent = wording::extent(judgement.before);
    Some(match judgement.before.verdict().filter(|_| !judgement.is_doubtful())? {
        Verdict::Draw => "That keeps the draw".to_owned(),
        Verdict::Loss if judgement.is_outlasted => "That holds out longer".to_owned(),
        Verdict::Loss if judgement.hastens_loss() => {
            format!("That holds out {} longer", plural(judgement.cost(), "move"))
        }
        Verdict::Loss => format!("That loses {extent}"),
        Verdict::Win if judgement.before.margin().is_some() => format!("That wins {extent}"),
        Verdict::Win if judgement.after.verdict() == Some(Verdict::Win) => "That wins sooner".to_owned(),
        Verdict::Win => "That keeps the win".to_owned(),
    })
}

fn elsewhere<G: Board>(mode: &ReviewMode<G>, searches: &Searches<G>) -> Vec<String> {
    let pointer = |index: usize| {
        let reason = searches.reason(&mode.states[index + 1])?;
        Some(format!("The reason first shows at move {}: {}.", index + 1, reason.headline))
    };
    turning_point(mode, searches.game()).into_iter().chain(mode.highlights.first_explained.and_then(pointer)).collect()
}

fn turning_point<G: Board>(mode: &ReviewMode<G>, game: &G) -> Option<String> {
    let loser = mode.highlights.loser?;
    let Some(index) = mode.highlights.turning_point else {
        let first = mode.findings.first()?;
        let is_lost_from_start = wording::winner(first.judgement.before, first.mover) == Some(loser.other());
        let name = side_name(game, loser);
        return is_lost_from_start.then(|| format!("{name} was lost from the start, but only against perfect play."));
    };
    let judgement = mode.findings[index].judgement;
    let number = index + 1;
    if index == mode.selected {
        None
    } else if judgement.is_turning_point() {
        Some(format!("The game was lost at move {number}, but only against perfect play."))
    } else if judgement.is_suspect() {
        Some(format!("The loss is proven from move {number} on."))
    } else {
        Some(format!("By the engine's estimate, the game turned at move {number}."))
    }
}

//! What a wrong step did, what it should have done, and the bug that usually does that.

use plytree_core::tree::numbers::Number;
use plytree_core::words::capitalised;
use plytree_formats::log::Moves;

use super::choice::{Child, Choice};
use super::span::Span;
use super::{Entry, Judge};
use crate::Agent;
use crate::log::{MistakeKind, name_of};

const TAKES_WORST: &str = "It takes its worst value: max and min are swapped, or it has the wrong side to move.";

pub(super) struct Explanation {
    pub kind: MistakeKind,
    pub text: String,
    pub hint: String,
}

/// Turns a node's own numbers into those that its program has.
#[derive(Clone, Copy)]
pub(super) struct Voice {
    agent: Agent,
    is_negamax: bool,
}

impl Judge<'_> {
    pub(super) fn voice(&self, agent: Agent) -> Voice {
        Voice { agent, is_negamax: self.findings.is_negamax }
    }

    /// Its children's values, for the node's own player.
    fn values_below(&self, node: &Choice) -> Vec<f64> {
        let value = |child: usize| node.entry.agent.float_for(self.value(child, self.findings.nodes[child].agent));
        self.log.children(node.entry.call).map(value).collect()
    }

    fn not_negated(&self) -> String {
        // A log that was made by watching has no lines, and its user writes no fields.
        let is_own_log = self.log.calls()[0].line.is_some();
        let otherwise =
            if is_own_log { " If this is no negamax, the log must give each node's \"player\"." } else { "" };
        format!("A child's value is not negated.{otherwise}")
    }

    fn name_below(&self, node: &Choice, place: usize) -> String {
        self.log.children(node.entry.call).nth(place).map_or_else(String::new, |call| name_of(self.log, call, place))
    }
}

fn shown(value: f64) -> Number {
    Number::decimal(value)
}

fn shown_window(window: Span) -> String {
    format!("α = {} and β = {}", shown(window.low), shown(window.high))
}

impl Voice {
    /// The word for a node that takes the highest number, or for one that takes the lowest.
    fn says(self, for_max: &'static str, for_min: &'static str) -> &'static str {
        if self.agent == Agent::Min && !self.is_negamax { for_min } else { for_max }
    }

    fn number(self, own: f64) -> Number {
        shown(if self.is_negamax { own } else { self.agent.float_for(own) })
    }

    fn own_bound(self) -> &'static str {
        self.says("α", "β")
    }

    fn other_bound(self) -> &'static str {
        self.says("β", "α")
    }

    fn own_window(self, own: Span) -> String {
        shown_window(if self.is_negamax { own } else { own.seen_by(self.agent) })
    }

    /// As a child of the node has it.
    fn passed_window(self, own: Span) -> String {
        shown_window(if self.is_negamax { own.negated() } else { own.seen_by(self.agent) })
    }

    fn node(self) -> String {
        if self.is_negamax { "node".to_owned() } else { format!("{} node", self.agent) }
    }

    /// `a MIN node`, for a rule that holds for all of its kind.
    fn any(self) -> String {
        format!("a {}", self.node())
    }

    fn update(self) -> &'static str {
        self.says("α = max(α, v)", "β = min(β, v)")
    }

    fn test(self) -> &'static str {
        self.says("v ≥ β", "v ≤ α")
    }
}

pub(super) fn inverted_root(voice: Voice, window: Span) -> Explanation {
    Explanation {
        kind: MistakeKind::WrongWindow,
        text: format!(
            "The root is entered with {}, and no value lies between those. It should have α = −∞ and β = +∞.",
            voice.own_window(window.seen_by(voice.agent))
        ),
        hint: "α and β are swapped in the first call.".to_owned(),
    }
}

pub(super) fn missed_cut(judge: &Judge, node: &Choice, next: Child) -> Explanation {
    let voice = judge.voice(node.entry.agent);
    let text = format!(
        "This {} has {}, which is {} {} = {}, so it should cut. It goes on to {}.",
        voice.node(),
        voice.number(node.best),
        voice.says("above", "below"),
        voice.other_bound(),
        voice.number(node.given.high),
        name_of(judge.log, next.call, next.place),
    );
    let hint = format!(
        "Its test for a cut is missing or reversed. After each move {} must test {}, and then leave every loop over its moves.",
        voice.any(),
        voice.test()
    );
    Explanation { kind: MistakeKind::MissedCut, text, hint }
}

pub(super) fn wrong_window(judge: &Judge, node: &Choice, child: Child) -> Explanation {
    let voice = judge.voice(node.entry.agent);
    let wanted = node.widest();
    let reason = if node.best > node.given.low {
        let negation = if voice.is_negamax { ", and passes on −α as β" } else { "" };
        format!("the {} above already has {}{negation}", voice.node(), voice.number(node.best))
    } else {
        format!("the {} above has {}", voice.node(), voice.own_window(wanted))
    };
    let text = format!(
        "{} is entered with {}. It should get {}, since {reason}.",
        named(judge, child),
        voice.passed_window(child.window),
        voice.passed_window(wanted),
    );
    Explanation { kind: MistakeKind::WrongWindow, text, hint: window_hint(judge, node, child) }
}

/// To begin a sentence. A label keeps its letter case.
fn named(judge: &Judge, child: Child) -> String {
    let name = name_of(judge.log, child.call, child.place);
    if judge.log.label(child.call).is_empty() { capitalised(&name) } else { format!("The node {name}") }
}

fn window_hint(judge: &Judge, node: &Choice, child: Child) -> String {
    let voice = judge.voice(node.entry.agent);
    let own = voice.own_bound();
    let wanted = node.widest();
    let passed = child.window;
    let has_overflowed = |edge: f64| [2f64.powi(31), 2f64.powi(63)].contains(&edge.abs());
    let is_swapped = passed.low == wanted.high && passed.high == wanted.low;
    let values = judge.values_below(node);
    let earlier = &values[..child.place];
    // α follows the best value, so a wrong one shows there before it is returned.
    let returned = node.entry.agent.float_for(judge.value(node.entry.call, node.entry.agent));
    let returns_worst = passed.high == wanted.high
        && passed.low < wanted.low
        && values.iter().all(|&value| returned <= value)
        && returned < node.best
        && returned != node.given.high;

    if voice.is_negamax && passed.low > passed.high && (has_overflowed(passed.low) || has_overflowed(passed.high)) {
        "To negate the lowest integer overflows. Begin with α = −MAX_VALUE, and not with MIN_VALUE.".to_owned()
    } else if voice.is_negamax && (is_swapped || passed == wanted.negated() || passed.low > passed.high) {
        "α and β are not both swapped and negated. Negamax searches a move with −β for α, and −α for β.".to_owned()
    } else if is_swapped {
        "α and β are swapped in the call. Pass them on in the same order.".to_owned()
    } else if voice.is_negamax && passed.low != node.given.low && passed.low != 0.0 && earlier.contains(&-passed.low) {
        judge.not_negated()
    } else if returns_worst && earlier.last() != Some(&passed.low) {
        TAKES_WORST.to_owned()
    } else if passed.low == 0.0 && passed.low > wanted.low {
        format!(
            "{own} or the best value begins at 0. The best value of {} begins at {}.",
            voice.any(),
            voice.says("−∞", "+∞")
        )
    } else if passed.high > wanted.high {
        "The window is not passed down. Give each call the α and β that its parent has by then.".to_owned()
    } else if passed.low > wanted.low && passed.low == node.given.high {
        format!("{own} is made from {}. After each move {} sets {}.", voice.other_bound(), voice.any(), voice.update())
    } else if passed.low > wanted.low {
        format!("{own} comes from another node. Keep α and β in parameters, which no other call can change.")
    } else if passed.high < wanted.high && passed.high == node.best {
        format!(
            "It updates {} in the place of {own}. After each move {} sets {}.",
            voice.other_bound(),
            voice.any(),
            voice.update()
        )
    } else if earlier.last() == Some(&passed.low) {
        format!("{own} is overwritten by each value. After each move {} sets {}.", voice.any(), voice.update())
    } else if passed.low < node.given.low || has_only_one_window(judge) {
        let cause = if passed.low < node.given.low { "" } else { ", or α and β are never updated" };
        format!(
            "The window is not passed down{cause}. After each move set {}, and give the next call that α and β.",
            voice.update()
        )
    } else {
        let root = if node.entry.ply == 0 { " The loop at the root must do so too." } else { "" };
        let rule = format!("After each move {} sets {}, and gives that to its next call.", voice.any(), voice.update());
        format!("{own} is not updated, or not passed on. {rule}{root}")
    }
}

fn has_only_one_window(judge: &Judge) -> bool {
    let mut windows = judge.log.calls().iter().filter_map(|call| call.alpha.zip(call.beta));
    let first = windows.next();
    windows.all(|window| Some(window) == first)
}

pub(super) fn not_searched_again(judge: &Judge, node: &Choice, child: Child) -> Explanation {
    let voice = judge.voice(node.entry.agent);
    let returned = shown(judge.log.calls()[child.call].value);
    let text = format!(
        "{} had only {}, so the {returned} that it returns is a bound. It should be searched with {}.",
        named(judge, child),
        voice.passed_window(child.window),
        voice.passed_window(node.widest()),
    );
    let begins_at_zero = child.window.low == node.widest().low && child.window.high == 0.0 && child.place == 0;
    let hint = if begins_at_zero {
        format!("{} begins at 0. Pass it on as it was given.", voice.other_bound())
    } else {
        "A value beyond a narrowed window needs a second search, with the whole window.".to_owned()
    };
    Explanation { kind: MistakeKind::WrongWindow, text, hint }
}

/// `after 2 of its 7 moves`.
fn after_moves(judge: &Judge, call: usize, searched: u32) -> String {
    match judge.log.calls()[call].moves {
        Moves::Counted(count) => format!("after {searched} of its {count} moves"),
        _ => "before its last move".to_owned(),
    }
}

pub(super) fn wrong_cut(judge: &Judge, node: &Choice) -> Explanation {
    let voice = judge.voice(node.entry.agent);
    let text = format!(
        "This {} cuts {}. It has {}, which is still {} {} = {}, so it should go on.",
        voice.node(),
        after_moves(judge, node.entry.call, node.searched),
        voice.number(node.highest),
        voice.says("below", "above"),
        voice.other_bound(),
        voice.number(node.given.high),
    );
    let has_begun_at_zero = node.highest < 0.0 && judge.log.calls()[node.entry.call].value == 0.0;
    let cause = if has_begun_at_zero {
        format!("Its best value begins at 0, and not at {}", voice.says("−∞", "+∞"))
    } else if node.searched == 1 {
        "The test for a cut is reversed, or something else ends the loop after one move".to_owned()
    } else if node.highest >= node.given.low && node.given.low.is_finite() {
        format!("The test for a cut looks at {} in the place of {}", voice.own_bound(), voice.other_bound())
    } else {
        "The loop ends too soon".to_owned()
    };
    let hint = format!("{cause}. {} cuts only if {}.", capitalised(&voice.any()), voice.test());
    Explanation { kind: MistakeKind::WrongCut, text, hint }
}

pub(super) fn cut_in_minimax(judge: &Judge, entry: Entry, searched: u32) -> Explanation {
    let node = judge.voice(entry.agent).node();
    Explanation {
        kind: MistakeKind::WrongCut,
        text: format!(
            "This {node} stops {}. Minimax should search them all.",
            after_moves(judge, entry.call, searched)
        ),
        hint: "Its loop ends too soon. If it is meant to prune, judge it as alphabeta.".to_owned(),
    }
}

pub(super) fn wrong_value(judge: &Judge, node: &Choice, value: f64) -> Explanation {
    let voice = judge.voice(node.entry.agent);
    let values = judge.values_below(node);
    let best = values.iter().position(|&value| value == node.best).unwrap_or(0);
    let of_children = if voice.is_negamax { "negated values" } else { "values" };
    let text = format!(
        "This {} returns {}. It should return {}, the {} of its children's {of_children}, from {}.",
        voice.node(),
        voice.number(value),
        voice.number(node.best),
        voice.says("highest", "lowest"),
        judge.name_below(node, best),
    );
    let worst = values.iter().copied().fold(f64::INFINITY, f64::min);
    let hint = if voice.is_negamax && (value == -worst || value == -node.best) {
        judge.not_negated()
    } else if value == 0.0 && node.best < 0.0 {
        format!("Its best value begins at 0. Begin at {}.", voice.says("−∞", "+∞"))
    } else if value == -worst || value == -node.best {
        "It negates a value. With \"player\", every number in the log is MAX's; negamax gives none.".to_owned()
    } else if value == node.given.low || value == node.given.high {
        format!("It returns the wrong bound. {} returns its best value.", capitalised(&voice.any()))
    } else if value == worst && values.last() == Some(&value) {
        "It returns its last value or its worst. Keep the best so far, and see that max and min are not swapped."
            .to_owned()
    } else if value == worst {
        TAKES_WORST.to_owned()
    } else if values.last() == Some(&value) {
        "It returns its last value. Keep the best so far, and return that.".to_owned()
    } else if values.last() == Some(&node.best) {
        "The last value is lost. Keep a value as the best before the test for a cut.".to_owned()
    } else {
        "See what its best value begins at, and what it returns after a cut.".to_owned()
    };
    Explanation { kind: MistakeKind::WrongValue, text, hint }
}

pub(super) fn wrong_move(judge: &Judge, node: &Choice) -> Explanation {
    let voice = judge.voice(node.entry.agent);
    let values = judge.values_below(node);
    let chosen = judge.log.calls()[node.entry.call].chosen;
    let place = judge.log.children(node.entry.call).position(|call| Some(call as u32) == chosen).unwrap_or(0);
    let best = values.iter().position(|&value| value == node.best).unwrap_or(0);
    let is_bound = values[place] == node.best;
    let worth = if is_bound { voice.says("at most ", "at least ") } else { "" };
    let text = format!(
        "The root chooses {}, which is worth {worth}{}. It should choose {}, which is worth {}.",
        judge.name_below(node, place),
        voice.number(values[place]),
        judge.name_below(node, best),
        voice.number(node.best),
    );
    let hint = if is_bound {
        "It takes a bound for a value. After a cut a tie proves nothing, so change the best move only for a better value."
    } else {
        "Set the best move together with the best value, only at the root, and see that max and min are not swapped there."
    };
    Explanation { kind: MistakeKind::WrongValue, text, hint: hint.to_owned() }
}

pub(super) fn cut_at_chance(judge: &Judge, entry: Entry, searched: u32) -> Explanation {
    Explanation {
        kind: MistakeKind::WrongCut,
        text: format!(
            "This chance node stops {}, and returns a value inside its window. It should search them all.",
            after_moves(judge, entry.call, searched)
        ),
        hint: "An average needs every outcome, so the cuts of MAX and MIN do not hold at a chance node.".to_owned(),
    }
}

pub(super) fn bound_below_chance(judge: &Judge, child: Entry) -> Explanation {
    Explanation {
        kind: MistakeKind::WrongWindow,
        text: format!(
            "This outcome had {}, so its {} is only a bound, yet it goes into an average. It should get α = −∞ and β = +∞.",
            shown_window(child.window),
            shown(judge.value(child.call, child.agent)),
        ),
        hint: "A chance node must not pass its own window down.".to_owned(),
    }
}

pub(super) fn wrong_shares(sum: f64) -> Explanation {
    Explanation {
        kind: MistakeKind::WrongValue,
        text: format!(
            "This chance node's probabilities add up to {}. They should add up to 1.",
            Number::to_places(sum, 6)
        ),
        hint: "An outcome is missing or counted twice, or its weight is not divided by the sum of all.".to_owned(),
    }
}

pub(super) fn wrong_average(value: f64, average: Option<f64>, values: Span) -> Explanation {
    let wanted = match average {
        Some(average) => format!("{}, its children's values by their probabilities", Number::to_places(average, 6)),
        None => format!("an average of its children, from {} to {}", shown(values.low), shown(values.high)),
    };
    Explanation {
        kind: MistakeKind::WrongValue,
        text: format!("This chance node returns {}. It should return {wanted}.", shown(value)),
        hint: "Begin the sum at 0, add each value times its probability, and do not round.".to_owned(),
    }
}

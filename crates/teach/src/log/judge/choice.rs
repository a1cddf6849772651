//! A node that takes the best of its children. Its numbers are its own player's, so it wants the highest.

use plytree_formats::log::Moves;

use super::span::Span;
use super::{Entry, Judge, words};
use crate::Agent;
use crate::log::Pruning;

/// A node, as far as its children have returned.
///
/// Two things cannot be told from a log: whether a value will be searched again, and whether a table has narrowed the
/// window. So it keeps what is sure beside what may be, and a search is wrong only if it is so in either case.
pub(super) struct Choice {
    pub entry: Entry,
    pub given: Span,
    /// The same, as a table may have narrowed it.
    pub from_table: Span,
    pub best: f64,
    /// With the values that may be searched again.
    pub highest: f64,
    pub searched: u32,
    /// Without those that may be one move twice.
    distinct: u32,
    /// What is proven of the best of those moves.
    proven: Span,
    /// Of its latest move.
    repeat: Repeat,
    /// What is known of the next move, if that has been searched just now.
    carried: Span,
    /// What is known of the move that it returns.
    chosen: Option<Span>,
}

/// Whether a move is searched again by the next call.
#[derive(Clone, Copy, PartialEq)]
enum Repeat {
    No,
    Maybe,
    Yes,
}

/// One call below a [`Choice`].
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub call: usize,
    /// From 0.
    pub place: usize,
    pub window: Span,
    pub value: f64,
}

impl Choice {
    /// What plain alpha-beta passes to the next child. No right search passes more.
    pub fn widest(&self) -> Span {
        Span { low: self.given.low.max(self.best), high: self.given.high }
    }

    /// What it passes if no move is searched again.
    fn usual(&self) -> Span {
        Span { low: self.narrowest().low, high: self.given.high }
    }

    fn narrowest(&self) -> Span {
        Span { low: self.from_table.low.max(self.highest), high: self.from_table.high }
    }

    /// Whether a call is the first search of a move other than the first.
    fn is_later_move(&self, child: Child) -> bool {
        child.place > 0 && self.repeat == Repeat::No
    }

    /// Fail-soft gives the best value, and fail-hard the edge of the window that this lies beyond.
    ///
    /// Where the log has no windows, this one may have been a null window at either of its ends.
    pub fn may_return(&self, value: f64, is_window_known: bool) -> bool {
        let is_edge_of = |window: Span| {
            (value == window.low && self.best <= value) || (value == window.high && self.highest >= value)
        };
        let Span { low, high } = self.given;
        let null_windows = [Span { low, high: low + 1.0 }, Span { low: high - 1.0, high }];
        (self.best..=self.highest).contains(&value)
            || is_edge_of(self.given)
            || is_edge_of(self.from_table)
            || (!is_window_known && value.is_finite() && null_windows.into_iter().any(is_edge_of))
    }
}

impl Judge<'_> {
    pub(super) fn choice(&mut self, entry: Entry) -> Span {
        let given = entry.window.seen_by(entry.agent);
        let mut node = Choice {
            entry,
            given,
            from_table: given,
            best: f64::NEG_INFINITY,
            highest: f64::NEG_INFINITY,
            searched: 0,
            distinct: 0,
            proven: Span::only(f64::NEG_INFINITY),
            repeat: Repeat::No,
            carried: Span::ALL,
            chosen: None,
        };
        let mut calls = self.log.children(entry.call).enumerate().peekable();
        while let Some((place, call)) = calls.next() {
            let below = self.entry_below(&node, call);
            let window = below.window.seen_by(entry.agent);
            let child = Child { call, place, window, value: entry.agent.float_for(self.value(call, below.agent)) };
            if place == 0 {
                node.from_table = self.as_a_table_narrows(entry.agent, given, window);
            }
            self.check_entering(&node, child);
            let known = self.child(below).seen_by(entry.agent).within(node.carried);
            self.take(&mut node, child, known, calls.peek().map(|&(_, next)| next));
        }
        self.check_cut(&mut node);
        self.check_return(&node);
        node.proven.seen_by(entry.agent)
    }

    fn entry_below(&self, node: &Choice, call: usize) -> Entry {
        let Entry { agent, ply, .. } = node.entry;
        self.entry(call, agent.other(), ply + 1, node.usual().seen_by(agent))
    }

    /// `given`, with those edges of `narrower` that a table could have had.
    fn as_a_table_narrows(&self, agent: Agent, given: Span, narrower: Span) -> Span {
        let is_known = |edge: f64| self.could_be_from_table(agent.float_for(edge));
        Span {
            low: if narrower.low > given.low && is_known(narrower.low) { narrower.low } else { given.low },
            high: if narrower.high < given.high && is_known(narrower.high) { narrower.high } else { given.high },
        }
    }

    fn check_entering(&mut self, node: &Choice, child: Child) {
        if !self.judges_cuts() {
            return;
        }
        let step = self.steps + 1;
        let widest = node.widest();
        // A root that has no window may search each of its moves as a root.
        let has_own_window = node.entry.ply > 0 || self.log.calls()[node.entry.call].has_window();
        if !has_own_window && self.pruning == Pruning::AsLogged && child.window == node.given {
            self.findings.gaps.free_moves += usize::from(child.window != widest);
            return;
        }
        if node.best > widest.high {
            return self.blame(node.entry.call, step, |judge| words::missed_cut(judge, node, child));
        }
        let passed = child.window;
        self.has_whole_later_windows |= node.is_later_move(child) && passed == widest && !passed.is_null();
        // A root that chooses among equal moves keeps α just below its best, so that a tie is no mere bound.
        let keeps_ties = node.entry.ply == 0 && passed.low > node.given.low && passed.low >= node.best - 1.0;
        let is_wider = (passed.low < widest.low && !keeps_ties) || passed.high > widest.high;
        // A null window or an aspiration window brings the other edge in. To raise only its own, a node needs a value.
        let has_raised_itself = passed.high == widest.high
            && passed.low > self.as_a_table_narrows(node.entry.agent, node.narrowest(), passed).low;
        let is_inverted = passed.low > passed.high && passed != node.narrowest();
        if is_wider || has_raised_itself || is_inverted {
            self.blame(child.call, step, |judge| words::wrong_window(judge, node, child));
        }
    }

    /// What the next call shows of whether it searches the same move again.
    fn repeat_of(&self, node: &Choice, child: Child, known: Span, next: Option<usize>) -> Repeat {
        let Some(next) = next else { return Repeat::No };
        let has_same_label = self.log.label(next) == self.log.label(child.call);
        let is_same_move = has_same_label && self.has_telling_labels;
        if !child.window.claim(child.value).within(node.carried).settles(node.usual()) {
            let next = self.entry_below(node, next).window.seen_by(node.entry.agent);
            let widens = next.high > child.window.high && (next.high >= node.narrowest().high || !next.is_null());
            // Where every leaf below has been read, a scout may go on to the next move.
            let may_go_on = known.is_exact() && (!is_same_move || (next.low == child.value && next.is_null()));
            if has_same_label || widens {
                return if may_go_on || self.is_settled_by_table(node, child) { Repeat::Maybe } else { Repeat::Yes };
            }
        }
        // A reduced search is done again after any value that would raise α.
        if is_same_move && child.value > node.widest().low { Repeat::Maybe } else { Repeat::No }
    }

    /// Whether a child may have logged its window after its table had narrowed it to its value.
    fn is_settled_by_table(&self, node: &Choice, child: Child) -> bool {
        let is_scout = node.is_later_move(child) && child.window.is_null() && !self.has_whole_later_windows;
        let is_at_edge = child.value == child.window.low || child.value == child.window.high;
        !is_scout && is_at_edge && self.could_be_from_table(node.entry.agent.float_for(child.value))
    }

    fn take(&mut self, node: &mut Choice, child: Child, known: Span, next: Option<usize>) {
        let repeat = self.repeat_of(node, child, known, next);
        let is_unsettled = repeat == Repeat::No && self.judges_cuts() && !known.settles(node.narrowest());
        if is_unsettled && !self.is_settled_by_table(node, child) {
            self.blame(child.call, self.steps, |judge| words::not_searched_again(judge, node, child));
        }
        let chosen = self.log.calls()[node.entry.call].chosen;
        if chosen.is_some_and(|chosen| self.log.label(chosen as usize) == self.log.label(child.call)) {
            node.chosen = Some(node.chosen.unwrap_or(Span::ALL).within(known));
        }
        node.highest = node.highest.max(child.value);
        node.searched += u32::from(repeat != Repeat::Yes);
        node.carried = if repeat == Repeat::Yes { known } else { Span::ALL };
        node.repeat = repeat;
        self.findings.nodes[child.call].is_repeated = repeat == Repeat::Yes;
        if repeat == Repeat::No {
            node.distinct += 1;
            node.best = node.best.max(child.value);
            node.proven = Span { low: node.proven.low.max(known.low), high: node.proven.high.max(known.high) };
        }
    }

    fn check_cut(&mut self, node: &mut Choice) {
        let call = node.entry.call;
        let moves = self.log.calls()[call].moves;
        // A program that tests α ≥ β cuts at once where a parent's tie has left it no window.
        let reaches_beta = node.highest.max(node.given.low) >= node.from_table.high;
        self.findings.gaps.miscounted += usize::from(matches!(moves, Moves::Counted(count) if count < node.distinct));
        self.findings.nodes[call].may_have_cut =
            moves == Moves::CutShort || (moves == Moves::Unknown && reaches_beta && self.findings.has_windows);
        if self.skipped_after(call, node.searched) == 0 {
            if moves == Moves::Unknown && node.best > node.given.high {
                node.proven.high = f64::INFINITY;
            }
            return;
        }
        if self.pruning != Pruning::None && self.has_best_win(node) {
            self.findings.gaps.cuts_at_a_win += usize::from(!reaches_beta);
            return;
        }
        node.proven.high = f64::INFINITY;
        if self.pruning == Pruning::None {
            self.blame(call, self.steps, |judge| words::cut_in_minimax(judge, node.entry, node.searched));
        } else if self.judges_cuts() && !reaches_beta {
            self.blame(call, self.steps, |judge| words::wrong_cut(judge, node));
        }
    }

    /// No move wins sooner than one that ends the game.
    fn has_best_win(&self, node: &Choice) -> bool {
        let wins = self.wins[usize::from(node.entry.agent == Agent::Min)];
        let ends_game = || self.log.children(node.entry.call).last().is_some_and(|call| self.log.is_leaf(call));
        wins.low <= node.best && (node.best == wins.high || (node.best < wins.high && ends_game()))
    }

    fn check_return(&mut self, node: &Choice) {
        let Entry { call, agent, ply, .. } = node.entry;
        let value = agent.float_for(self.value(call, agent));
        let step = self.steps + 1;
        if !node.may_return(value, self.judges_cuts() || self.pruning == Pruning::None) {
            self.blame(call, step, |judge| words::wrong_value(judge, node, value));
        } else if let Some(chosen) = node.chosen
            && ply == 0
            && node.best > node.from_table.low
            && chosen.low < node.best.min(node.from_table.high)
        {
            self.blame(call, step, |judge| words::wrong_move(judge, node));
        }
    }
}

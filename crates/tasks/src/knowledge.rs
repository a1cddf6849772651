//! What the searches have found out about a game's positions so far.

use nanoserde::{DeJson, SerJson};
use plytree_core::search::ranking::Ranking;
use plytree_core::search::{Analysis, Estimate, Score, Value, Verdict};
use plytree_core::{Game, Player};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::reason::Reason;
use crate::review::Judgement;

/// What an [`Analysis`] has proven so far.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct AnalysisResult {
    pub value: Value,
    /// The value of the position after each move, for the player to move there.
    pub children: Vec<Value>,
    /// Each move's margin for its player, where that is only a guess.
    pub estimates: Vec<Option<i32>>,
    pub ranking: Ranking,
    /// The index of the move that looks best, where nothing is proven.
    pub guess: Option<usize>,
}

impl AnalysisResult {
    pub fn of<G: Game>(analysis: &Analysis<G>) -> AnalysisResult {
        AnalysisResult {
            value: analysis.value(),
            children: analysis.child_values().collect(),
            estimates: analysis.estimates().collect(),
            ranking: analysis.ranking(),
            guess: analysis.guess().and_then(|guess| analysis.moves().position(|(mv, _)| mv == guess)),
        }
    }
}

/// Of a position with many moves: the most important, of which the first `leading` matter.
#[derive(Clone, PartialEq)]
pub struct Ranked<G: Game> {
    pub moves: Vec<G::Move>,
    pub leading: usize,
    /// "+N more" stands for the others.
    pub shows_rest: bool,
}

/// What the last analysis of a position said of its moves.
struct Summary<G: Game> {
    best: Vec<G::Move>,
    guess: Option<G::Move>,
    ranked: Option<Ranked<G>>,
    /// Where some are only estimated: each move's margin for its player, by the position after it.
    margins: Vec<(G::Key, i32)>,
    proven: usize,
    all: usize,
}

/// Values, best moves, reasons and estimates, by position.
pub struct Knowledge<G: Game> {
    game: G,
    values: FxHashMap<G::Key, Value>,
    summaries: FxHashMap<G::Key, Summary<G>>,
    /// The positions whose analysis has ended.
    analysed: FxHashSet<G::Key>,
    /// A key does not say whose turn it is, and a reason names the players.
    reasons: FxHashMap<(G::Key, Player), Reason<G::Move>>,
    estimates: FxHashMap<G::Key, Estimate>,
}

impl<G: Game> Knowledge<G> {
    pub fn new(game: G) -> Self {
        Self {
            game,
            values: FxHashMap::default(),
            summaries: FxHashMap::default(),
            analysed: FxHashSet::default(),
            reasons: FxHashMap::default(),
            estimates: FxHashMap::default(),
        }
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    /// How many positions it has a value for.
    pub fn position_count(&self) -> usize {
        self.values.len()
    }

    /// `None` until a search has had its say.
    pub fn value(&self, state: &G::State) -> Option<Value> {
        let ending = Score::at_end(&self.game, state).map(Value::Exact);
        ending.or_else(|| self.values.get(&self.game.key(state)).copied())
    }

    pub fn is_proven(&self, state: &G::State) -> bool {
        self.value(state).is_some_and(|value| value != Value::Unknown)
    }

    pub fn is_analysed(&self, state: &G::State) -> bool {
        self.analysed.contains(&self.game.key(state))
    }

    pub fn reason(&self, state: &G::State) -> Option<&Reason<G::Move>> {
        self.reasons.get(&(self.game.key(state), self.game.to_move(state)))
    }

    /// The estimate for the player to move, unless the position is proven.
    pub fn estimate(&self, state: &G::State) -> Option<Estimate> {
        if self.is_proven(state) { None } else { self.estimates.get(&self.game.key(state)).copied() }
    }

    /// While a position is being analysed: how many of its moves are proven, and how many it has.
    pub fn progress(&self, state: &G::State) -> Option<(usize, usize)> {
        let summary = self.summary(state);
        let proven = summary.map_or(0, |summary| summary.proven);
        let all = summary.map_or_else(|| self.game.moves(state).len(), |summary| summary.all);
        (proven < all && !self.is_analysed(state)).then_some((proven, all))
    }

    fn summary(&self, state: &G::State) -> Option<&Summary<G>> {
        self.summaries.get(&self.game.key(state))
    }

    pub fn ranked(&self, state: &G::State) -> Option<&Ranked<G>> {
        self.summary(state)?.ranked.as_ref()
    }

    /// The move that looks best in a position that is not proven.
    pub fn guess(&self, state: &G::State) -> Option<G::Move> {
        if self.is_proven(state) { None } else { self.summary(state)?.guess }
    }

    /// The best moves, once the position has been analysed. There are none if it is unknown.
    /// In a wide position one proof is not kept waiting for all the others.
    pub fn best_moves(&self, state: &G::State) -> Option<&[G::Move]> {
        let best = self.summary(state).map_or(&[][..], |summary| &summary.best);
        let is_early = self.ranked(state).is_some() && !best.is_empty();
        (is_early || self.is_analysed(state)).then_some(best)
    }

    /// `first`, and then up to `length` moves of best play as far as they are known, each with the position after it.
    pub fn line(&self, state: &G::State, first: G::Move, length: usize) -> Vec<(G::Move, G::State)> {
        let next = |(_, state): &(G::Move, G::State)| {
            let mv = *self.best_moves(state)?.first()?;
            Some((mv, self.game.play(state, mv)))
        };
        std::iter::successors(Some((first, self.game.play(state, first))), next).take(length + 1).collect()
    }

    /// What the move from `state` to `next` did, as far as that is known.
    pub fn judge(&self, state: &G::State, next: &G::State) -> Judgement {
        let before = self.value(state).unwrap_or(Value::Unknown);
        let after = self.value_of_move(state, next);
        let estimates = self.estimates_of_move(state, next, before, after);
        let judgement = Judgement { estimates, ..Judgement::of(before, after) };
        // What is not proven only says something once it has been looked at.
        let is_looked_at = self.is_analysed(state) || self.ranked(state).is_some();
        if judgement.is_suspect() && !is_looked_at { Judgement::UNKNOWN } else { judgement }
    }

    /// How the position looked to the mover, and how it does after the move, where proofs do not tell.
    fn estimates_of_move(
        &self,
        state: &G::State,
        next: &G::State,
        before: Value,
        after: Value,
    ) -> Option<[Estimate; 2]> {
        if !self.game.has_margins() {
            return Some([self.estimate(state)?, self.estimate(next)?.seen_by(false)]);
        }
        // Both come from one analysis, so that the move which looks best there loses nothing.
        let margins = &self.summary(state).filter(|_| before.score().and(after.score()).is_none())?.margins;
        let best = margins.iter().map(|&(_, margin)| margin).max()?;
        let (_, played) = margins.iter().find(|(key, _)| *key == self.game.key(next))?;
        Some([before.allowing(best), after.allowing(*played)].map(Estimate::Margin))
    }

    /// For the player who makes it.
    fn value_of_move(&self, state: &G::State, next: &G::State) -> Value {
        let keeps_turn = self.game.to_move(state) == self.game.to_move(next);
        self.value(next).unwrap_or(Value::Unknown).before(keeps_turn)
    }

    /// `is_last` says that the analysis has ended.
    pub fn add_analysis(&mut self, state: &G::State, result: &AnalysisResult, is_last: bool) {
        let moves = self.game.moves(state);
        let mover = self.game.to_move(state);
        let mut move_values = Vec::new();
        let mut margins = Vec::new();
        let has_estimates = result.estimates.iter().any(Option::is_some);
        for ((&mv, &value), &estimate) in moves.iter().zip(&result.children).zip(&result.estimates) {
            let next = self.game.play(state, mv);
            let known = self.add_value(&next, value, is_last);
            let keeps_turn = self.game.to_move(&next) == mover;
            move_values.push(known.before(keeps_turn));
            if let Some(margin) = known.before(keeps_turn).margin().or(estimate).filter(|_| has_estimates) {
                margins.push((self.game.key(&next), margin));
                self.add_estimate(&next, Estimate::Margin(margin).seen_by(keeps_turn));
            }
        }
        if let Some(best) = margins.iter().map(|&(_, margin)| margin).max() {
            self.add_estimate(state, Estimate::Margin(best));
        }
        // Another search may have proven more of a move than this one has.
        let by_moves =
            move_values.iter().filter_map(|&value| win_of(value)).max().map_or(Value::Unknown, Value::limited_by);
        let value = self.add_value(state, result.value.sharpened(by_moves), is_last);
        self.summaries
            .insert(self.game.key(state), Summary { margins, ..Summary::of(&moves, value, &move_values, result) });
        if is_last {
            self.end_analysis(state);
        }
    }

    /// No more will be found out about this position's moves.
    pub fn end_analysis(&mut self, state: &G::State) {
        self.analysed.insert(self.game.key(state));
    }

    pub fn add_reason(&mut self, state: &G::State, reason: Reason<G::Move>) {
        self.reasons.insert((self.game.key(state), self.game.to_move(state)), reason);
    }

    pub fn add_estimate(&mut self, state: &G::State, estimate: Estimate) {
        self.estimates.insert(self.game.key(state), estimate);
    }

    /// Carries proofs up a line of play: a position is won if the next one is lost, whatever its own analysis found.
    pub fn prove_back(&mut self, states: &[G::State], moves: &[G::Move]) {
        for (pair, &mv) in states.windows(2).zip(moves).rev() {
            let state = &pair[0];
            let Some(win) = win_of(self.value_of_move(state, &pair[1])).map(Value::limited_by) else { continue };
            if self.value(state) == Some(Value::Unknown) {
                self.add_value(state, win, true);
            }
            if self.value(state) == Some(win)
                && let Some(summary) = self.summaries.get_mut(&self.game.key(state))
                && summary.best.is_empty()
            {
                summary.best.push(mv);
            }
        }
    }

    /// Gives all that is now known. A search that got less far takes nothing away.
    fn add_value(&mut self, state: &G::State, value: Value, is_last: bool) -> Value {
        let key = self.game.key(state);
        let known = self.values.get(&key).map_or(value, |known| known.sharpened(value));
        if known != Value::Unknown || is_last {
            self.values.insert(key, known);
        }
        known
    }
}

/// The least that a proven win comes to.
fn win_of(value: Value) -> Option<Score> {
    value.at_latest().filter(|score| score.verdict() == Verdict::Win)
}

impl<G: Game> Summary<G> {
    fn of(moves: &[G::Move], value: Value, move_values: &[Value], result: &AnalysisResult) -> Self {
        let ranking = &result.ranking;
        let scores: Vec<Option<Score>> = move_values.iter().map(|value| value.at_latest()).collect();
        let is_whole = scores.iter().all(Option::is_some) || value.verdict() == Some(Verdict::Win);
        let goal = if value.is_limit() && is_whole {
            // A limit that came from elsewhere may be tighter than that of any move so far.
            scores.iter().copied().flatten().max().filter(|top| Some(top.verdict()) == value.verdict())
        } else {
            value.at_latest()
        };

        // The likeliest of equal moves comes first, so that a line of play looks like one.
        let unranked = (0..moves.len()).filter(|index| !ranking.places.contains(index));
        let in_order = ranking.places.iter().copied().chain(unranked);
        let best = in_order.filter(|&index| goal.is_some() && scores[index] == goal).map(|index| moves[index]);

        let ranked: Vec<G::Move> = ranking.places.iter().map(|&index| moves[index]).collect();
        Summary {
            best: best.collect(),
            guess: ranked.first().copied().or(result.guess.map(|index| moves[index])),
            ranked: (!ranked.is_empty()).then_some(Ranked {
                moves: ranked,
                leading: ranking.leading,
                shows_rest: true,
            }),
            margins: Vec::new(),
            proven: scores.iter().flatten().count(),
            all: moves.len(),
        }
    }
}

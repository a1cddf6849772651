//! The alpha-beta search that picks a move. It prunes by guesswork, so even its wins are only estimates.

use plytree_core::search::{Budget, Stop};

use super::candidates::{Candidate, Candidates};
use super::field::{Field, MOST_ESTIMATE};
use super::memory::Memory;
use super::shapes::Threat;
use super::spots::{Spot, Spots};
use super::table::{Bound, Entry, PROVEN};

/// Less the moves that it takes.
pub(super) const WIN: i32 = 10_000;
/// A score beyond this is a win that the search has seen to its end.
pub const DECIDED: i32 = MOST_ESTIMATE;
/// Depths are in parts of a move.
pub(super) const PLY: i32 = 4;
pub(super) const DEEPEST: i32 = 100;
const LONGEST_FOURS: i32 = 12;
/// Once a move has raised alpha, the others are searched so much less deep.
const COST_OF_BEING_SECOND: i32 = 2;

pub(super) struct Picker<'a> {
    pub field: &'a mut Field,
    pub memory: &'a mut Memory,
    pub budget: &'a mut dyn Budget,
}

#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    pub ply: i32,
    /// Whether one move is expected to be enough here.
    pub is_refuting: bool,
}

impl Visit {
    /// Asks only whether the score is above alpha.
    pub fn scout(self, depth: i32) -> Visit {
        Visit { depth, beta: self.alpha + 1, ..self }
    }

    /// A scout for a move that is expected to be refuted.
    pub fn doubt(self, depth: i32) -> Visit {
        Visit { is_refuting: false, ..self.scout(depth) }
    }

    fn child(self) -> Visit {
        let is_refuting = !self.is_refuting && !self.is_principal();
        Visit { depth: self.depth, alpha: -self.beta, beta: -self.alpha, ply: self.ply + 1, is_refuting }
    }

    fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// The moves worth a look. Against an open three those are its blocks, and the mover's own fours.
pub fn sensible_moves(field: &Field) -> Spots {
    let mover = field.mover();
    let other = field.mover().other();
    let Some(danger) = field.open_four(other) else { return field.candidates() };
    let is_near = |&spot: &Spot| spot == danger || spot.is_in_line_with(danger);
    field.spots(other, Threat::Four).iter().filter(is_near).collect::<Spots>() | field.spots(mover, Threat::Four)
}

/// Sixteen times the logarithm to base 2, roughly.
fn log(number: i32) -> i32 {
    ((number as f32).to_bits() >> 19) as i32 - 127 * 16
}

/// How much less deep a move is searched, by its rank from 1 and by how far its priority is behind.
pub(super) fn reduction(depth: i32, rank: i32, behind: i32, [by_rank, by_priority]: [i32; 2]) -> i32 {
    log(rank) * log(depth / PLY + 1) * by_rank / 8192 + behind * by_priority / 4096
}

/// The table counts a win's distance from its own node.
fn shifted(score: i32, plies: i32) -> i32 {
    score + if score.abs() > DECIDED { score.signum() * plies } else { 0 }
}

impl Picker<'_> {
    /// The score of a move for the player who makes it, with `node.depth` left after it.
    pub fn after(&mut self, spot: Spot, node: Visit) -> Result<i32, Stop> {
        if node.depth > 0 {
            self.memory.table.prefetch(self.field.hash_after(spot));
        }
        self.field.place(spot);
        let score = self.search(node.child());
        self.field.undo();
        Ok(-score?)
    }

    fn visit(&mut self) -> Result<(), Stop> {
        self.memory.nodes += 1;
        if self.budget.is_spent() { Err(Stop::Budget) } else { Ok(()) }
    }

    fn search(&mut self, node: Visit) -> Result<i32, Stop> {
        let field = &*self.field;
        let Visit { depth, alpha, beta, ply, .. } = node;
        let mover = field.mover();
        let other = field.mover().other();
        // 1. Fours leave no choice, and cost no depth.
        if field.count(mover, Threat::Five) > 0 {
            return Ok(WIN - ply - 1);
        } else if field.count(other, Threat::Five) > 1 {
            return Ok(ply + 2 - WIN);
        } else if let Some(block) = field.first(other, Threat::Five) {
            return if field.forbids(mover, block) { Ok(ply + 2 - WIN) } else { self.after(block, node) };
        } else if field.has_open_four(mover) {
            return Ok(WIN - ply - 3);
        } else if alpha >= WIN - ply - 5 {
            return Ok(alpha);
        }
        self.visit()?;
        // 2. At the horizon only a run of fours can still change the estimate. An open three is answered first.
        let is_pressed = self.field.has_open_four(other);
        let pruning = self.memory.pruning;
        if depth <= if is_pressed { -pruning.overtime_for_blocks } else { 0 } || ply >= DEEPEST {
            let estimate = self.memory.estimate(self.field);
            return Ok(if estimate >= beta {
                estimate
            } else {
                self.fours(ply, None, LONGEST_FOURS)?.unwrap_or(estimate)
            });
        }
        // 3. The table.
        let known = self.memory.table.get(self.field.hash());
        if let Some(entry) = known.filter(|entry| !node.is_principal() || entry.depth == PROVEN) {
            let score = shifted(entry.score.into(), -ply);
            let is_deep = i32::from(entry.depth) >= depth || score.abs() > DECIDED;
            if is_deep && entry.bound != if score >= beta { Bound::Upper } else { Bound::Lower } {
                return Ok(score);
            }
        }
        // 4. A position far outside the window needs no moves.
        let is_calm = !node.is_principal() && !is_pressed && beta.abs() < DECIDED;
        let estimate = if is_calm { self.memory.estimate(self.field) } else { 0 };
        if is_calm
            && estimate - pruning.lead_margin - pruning.lead_margin_per_ply * depth / PLY >= beta
            && estimate >= beta
        {
            return Ok((estimate + beta) / 2);
        }
        if known.is_none()
            && let Some(score) = self.fours(ply, None, LONGEST_FOURS)?
        {
            return Ok(score);
        }
        if is_calm && estimate + pruning.lag_margin + pruning.lag_margin_per_ply * depth / PLY <= alpha {
            return Ok(estimate);
        }
        // 5. Nor does one that is good enough even after a pass.
        if is_calm && estimate >= beta && depth >= 2 * PLY && self.field.last_moves()[1].is_some() {
            self.field.pass();
            let less = pruning.pass_reduction + depth * pruning.pass_reduction_percent / 100;
            let score = self.search(node.scout(depth - less).child());
            self.field.undo();
            if -score? >= beta {
                return Ok(beta);
            }
        }
        // 6. The moves.
        let hint = known.and_then(|entry| entry.best).filter(|&spot| self.field.empty().contains(spot));
        let depth = if hint.is_none() && depth >= 4 * PLY { depth - pruning.cost_of_no_hint } else { depth };
        let first = self.memory.moves.len();
        let found = self.try_moves(Visit { depth, ..node }, hint, is_pressed);
        self.memory.moves.truncate(first);
        let (score, best) = found?;
        // A bound on the wrong side of the estimate says nothing of it.
        if is_calm && score.abs() < DECIDED && (score >= beta) == (score > estimate) {
            self.memory.correct(self.field, score - estimate, depth);
        }
        let bound = match score {
            _ if score >= beta => Bound::Lower,
            _ if score <= alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        let entry = Entry {
            score: shifted(score, ply) as i16,
            best: best.or(hint),
            depth: depth.clamp(0, i32::from(PROVEN) - 1) as u8,
            bound,
        };
        self.memory.table.put(self.field.hash(), entry);
        Ok(score)
    }

    /// The best score, and its move if that is above alpha.
    fn try_moves(
        &mut self,
        mut node: Visit,
        hint: Option<Spot>,
        is_pressed: bool,
    ) -> Result<(i32, Option<Spot>), Stop> {
        let mover = self.field.mover();
        let mut candidates = Candidates::new(self.memory, node, hint);
        let mut best = None;
        let mut best_move = None;
        while node.alpha < node.beta {
            // While every move loses, the unlikely ones are tried too.
            let is_desperate = best.is_none_or(|best| best <= -DECIDED);
            let Some(candidate) = candidates.next(self.field, self.memory, is_desperate) else { break };
            let spot = candidate.spot;
            candidate.flag(self.memory, true);
            let score = self.try_move(candidate, node, is_pressed);
            candidate.flag(self.memory, false);
            let score = score?;
            self.memory.note(mover, spot, node, score >= node.beta);
            best = best.max(Some(score));
            if score > node.alpha {
                node.alpha = score;
                best_move = Some(spot);
                node.depth -= if node.depth > 2 * PLY { COST_OF_BEING_SECOND } else { 0 };
            }
        }
        // With no move left the board is full, or else every block is forbidden.
        let is_helpless = is_pressed && self.field.rules.restricts(mover);
        Ok((best.unwrap_or(if is_helpless { node.ply + 4 - WIN } else { 0 }), best_move))
    }

    /// A move after the first is searched less deep, and in full only if it then looks better.
    #[inline(always)]
    fn try_move(&mut self, candidate: Candidate, node: Visit, is_pressed: bool) -> Result<i32, Stop> {
        let Candidate { spot, rank, behind, .. } = candidate;
        let pruning = &self.memory.pruning;
        let left = node.depth
            - match self.field.threat(self.field.mover(), spot) {
                threat if threat >= Threat::Four => pruning.cost_of_four,
                _ if is_pressed => pruning.cost_of_block,
                threat if threat >= Threat::Three => pruning.cost_of_three,
                _ => PLY,
            };
        if rank > 1 {
            let factors = [pruning.reduction_by_rank, pruning.reduction_by_priority];
            let late = reduction(node.depth.max(0), rank, behind, factors);
            let less = match node {
                _ if node.is_principal() => late - PLY,
                Visit { is_refuting: true, .. } => late + pruning.reduction_when_refuting,
                _ => late,
            };
            let less = less.clamp(0, left.max(0));
            let mut score = self.after(spot, node.doubt(left - less))?;
            if score > node.alpha && less > 0 {
                score = self.after(spot, node.scout(left))?;
            }
            if score <= node.alpha || score >= node.beta {
                return Ok(score);
            }
        }
        self.after(spot, Visit { depth: left, ..node })
    }

    /// The score of a win by fours, each of which leads on from the last.
    fn fours(&mut self, ply: i32, last: Option<Spot>, left: i32) -> Result<Option<i32>, Stop> {
        let mover = self.field.mover();
        let other = self.field.mover().other();
        let (spots, last) = match self.field.first(other, Threat::Five) {
            Some(block)
                if self.field.count(other, Threat::Five) == 1 && self.field.threat(mover, block) >= Threat::Four =>
            {
                ([block].into_iter().collect(), None)
            }
            Some(_) => return Ok(None),
            None if self.field.has_open_four(mover) => return Ok(Some(WIN - ply - 3)),
            None if left <= 0 || !self.field.has_any(mover, Threat::FourAndClosedThree) => return Ok(None),
            None => (self.field.spots(mover, Threat::FourAndClosedThree), last),
        };
        for spot in spots.iter().filter(|&spot| last.is_none_or(|last| spot.is_in_line_with(last))) {
            if self.field.forbids(mover, spot) {
                continue;
            } else if self.field.threat(mover, spot) == Threat::OpenFour {
                return Ok(Some(WIN - ply - 3));
            }
            self.visit()?;
            self.field.place(spot);
            let block = self.field.first(mover, Threat::Five).expect("a four was just made");
            if self.field.forbids(other, block) {
                self.field.undo();
                return Ok(Some(WIN - ply - 3));
            }
            self.field.place(block);
            let score = self.fours(ply + 2, Some(spot), left - 1);
            for _ in 0..2 {
                self.field.undo();
            }
            if score?.is_some() {
                return score;
            }
        }
        Ok(None)
    }
}

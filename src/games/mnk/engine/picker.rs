//! The alpha-beta search that picks a move. It prunes by guesswork, so even its wins are only estimates.

use super::field::{Field, MOST_ESTIMATE};
use super::shapes::Threat;
use super::spots::{SPOTS, Spot, Spots};
use super::table::{Bound, Entry, Table};
use crate::search::{Budget, Stop};

/// Less the moves that it takes.
pub(super) const WIN: i32 = 10_000;
/// A score beyond this is a win that the search has seen to its end.
pub(super) const DECIDED: i32 = MOST_ESTIMATE;
/// Depths are in parts of a move.
pub(super) const PLY: i32 = 4;
const DEEPEST: i32 = 100;
const LONGEST_FOURS: i32 = 12;

const THREE_COST: i32 = 3;
const FOUR_COST: i32 = 4;
const DEFENCE_COST: i32 = 1;
const PRESSED_FLOOR: i32 = 9;
const LEAD_BASE: i32 = 70;
const LEAD_PER_PLY: i32 = 28;
const LAG_BASE: i32 = 275;
const LAG_PER_PLY: i32 = 150;
const PASS_BASE: i32 = 10;
const PASS_SLOPE: i32 = 46;
const WIDTH_BASE: i32 = 5;
const WIDTH_SLOPE: i32 = 21;
const GAP_BASE: i32 = 620;
const GAP_PER_PLY: i32 = 140;
const LATE_FACTOR: i32 = 49;
const GAP_FACTOR: i32 = 37;
const HISTORY_FACTOR: i32 = 15;
const UNGUIDED_COST: i32 = 5;

/// What lasts from one search to the next.
pub(super) struct Memory {
    pub table: Table,
    history: Box<[[i16; SPOTS]; 2]>,
    /// The moves of every open node, each below its priority.
    moves: Vec<i32>,
    pub nodes: u64,
}

impl Memory {
    pub fn new(bytes: usize) -> Memory {
        Memory { table: Table::new(bytes), history: Box::new([[0; SPOTS]; 2]), moves: Vec::new(), nodes: 0 }
    }
}

pub(super) struct Picker<'a> {
    pub field: &'a mut Field,
    pub memory: &'a mut Memory,
    pub budget: &'a mut dyn Budget,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    pub ply: i32,
}

impl Node {
    /// Asks only whether the score is above alpha.
    pub fn scout(self, depth: i32) -> Node {
        Node { depth, beta: self.alpha + 1, ..self }
    }

    fn child(self) -> Node {
        Node { depth: self.depth, alpha: -self.beta, beta: -self.alpha, ply: self.ply + 1 }
    }

    fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// The moves worth a look. Against an open three those are its blocks, and the mover's own fours.
pub(super) fn sensible_moves(field: &Field) -> Spots {
    let (mover, other) = (field.mover(), field.mover().other());
    let Some(danger) = field.open_four(other) else { return field.candidates() };
    let is_near = |&spot: &Spot| spot == danger || spot.is_in_line_with(danger);
    field.spots(other, Threat::Four).iter().filter(is_near).collect::<Spots>() | field.spots(mover, Threat::Four)
}

/// Sixteen times the logarithm to base 2, roughly.
fn log(number: i32) -> i32 {
    ((number as f32).to_bits() >> 19) as i32 - 127 * 16
}

/// The table counts a win's distance from its own node.
fn shifted(score: i32, plies: i32) -> i32 {
    score + if score.abs() > DECIDED { score.signum() * plies } else { 0 }
}

impl Picker<'_> {
    /// The score of a move for the player who makes it, with `node.depth` left after it.
    pub fn after(&mut self, spot: Spot, node: Node) -> Result<i32, Stop> {
        self.field.place(spot);
        let score = self.search(node.child());
        self.field.undo();
        Ok(-score?)
    }

    fn visit(&mut self) -> Result<(), Stop> {
        self.memory.nodes += 1;
        if self.budget.is_spent() { Err(Stop::Budget) } else { Ok(()) }
    }

    fn search(&mut self, node: Node) -> Result<i32, Stop> {
        let (field, Node { depth, alpha, beta, ply }) = (&*self.field, node);
        let (mover, other) = (field.mover(), field.mover().other());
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
        let (is_pressed, estimate) = (self.field.has_open_four(other), self.field.estimate());
        if depth <= if is_pressed { -PRESSED_FLOOR } else { 0 } || ply >= DEEPEST {
            return Ok(if estimate >= beta {
                estimate
            } else {
                self.fours(ply, None, LONGEST_FOURS)?.unwrap_or(estimate)
            });
        }
        // 3. The table.
        let known = self.memory.table.get(self.field.hash());
        if let Some(entry) = known.filter(|_| !node.is_principal()) {
            let score = shifted(entry.score.into(), -ply);
            let is_deep = i32::from(entry.depth) >= depth || score.abs() > DECIDED;
            if is_deep && entry.bound != if score >= beta { Bound::Upper } else { Bound::Lower } {
                return Ok(score);
            }
        }
        // 4. A position far outside the window needs no moves.
        let is_calm = !node.is_principal() && !is_pressed && beta.abs() < DECIDED;
        if is_calm && estimate - LEAD_BASE - LEAD_PER_PLY * depth / PLY >= beta {
            return Ok((estimate + beta) / 2);
        }
        if known.is_none()
            && let Some(score) = self.fours(ply, None, LONGEST_FOURS)?
        {
            return Ok(score);
        }
        if is_calm && estimate + LAG_BASE + LAG_PER_PLY * depth / PLY <= alpha {
            return Ok(estimate);
        }
        // 5. Nor does one that is good enough even after a pass.
        if is_calm && estimate >= beta && depth >= 2 * PLY && self.field.last_moves()[1].is_some() {
            self.field.pass();
            let score = self.search(node.scout(depth - PASS_BASE - depth * PASS_SLOPE / 100).child());
            self.field.undo();
            if -score? >= beta {
                return Ok(beta);
            }
        }
        // 6. The moves.
        let hint = known.and_then(|entry| entry.best).filter(|&spot| self.field.empty().contains(spot));
        let depth = if hint.is_none() && depth >= 4 * PLY { depth - UNGUIDED_COST } else { depth };
        let first = self.memory.moves.len();
        let found = self.try_moves(Node { depth, ..node }, hint, is_pressed);
        self.memory.moves.truncate(first);
        let (score, best) = found?;
        let bound = match score {
            _ if score >= beta => Bound::Lower,
            _ if score <= alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        let entry = Entry { score: shifted(score, ply) as i16, best: best.or(hint), depth: depth.max(0) as u8, bound };
        self.memory.table.put(self.field.hash(), entry);
        Ok(score)
    }

    fn list_moves(&mut self) {
        let (field, history) = (&*self.field, &self.memory.history[self.field.mover().index()]);
        let last_moves = field.last_moves();
        let priority =
            |spot: Spot| field.priority(spot, last_moves) + i32::from(history[spot.index()]) * HISTORY_FACTOR / 1024;
        for spot in sensible_moves(field).iter() {
            self.memory.moves.push(priority(spot) << 10 | i32::from(spot.0));
        }
    }

    /// The likeliest untried move of the node whose list begins at `first`, and its priority.
    fn next_move(&mut self, first: usize) -> Option<(Spot, i32)> {
        let moves = &mut self.memory.moves;
        let most = *moves[first..].iter().max()?;
        let place = moves[first..].iter().position(|&packed| packed == most)?;
        moves.swap_remove(first + place);
        Some((Spot(most as u16 & 1023), most >> 10))
    }

    /// The best score, and its move if that is above alpha.
    fn try_moves(&mut self, mut node: Node, hint: Option<Spot>, is_pressed: bool) -> Result<(i32, Option<Spot>), Stop> {
        let first = self.memory.moves.len();
        let mover = self.field.mover();
        let depth = node.depth.max(0);
        let width = WIDTH_BASE + WIDTH_SLOPE * depth * (depth + 4 * PLY) / (64 * PLY * PLY);
        let mut best = -WIN;
        let mut best_move = None;
        let mut tried = 0;
        let mut top_priority = None;
        let (mut next, mut is_listed) = (hint, false);
        while node.alpha < node.beta {
            let (spot, gap) = match next.take() {
                Some(spot) => (spot, 0),
                None => {
                    if !std::mem::replace(&mut is_listed, true) {
                        self.list_moves();
                    }
                    let Some((spot, priority)) = self.next_move(first) else { break };
                    let gap = *top_priority.get_or_insert(priority) - priority;
                    if Some(spot) == hint {
                        continue;
                    }
                    (spot, gap)
                }
            };
            if self.field.forbids(mover, spot) {
                continue;
            }
            // While every move loses, the unlikely ones are tried too.
            if best > -DECIDED && (tried >= width || gap > GAP_BASE + GAP_PER_PLY * depth / PLY) {
                break;
            }
            tried += 1;
            let left = node.depth
                - match self.field.threat(mover, spot) {
                    threat if threat >= Threat::Four => FOUR_COST,
                    _ if is_pressed => DEFENCE_COST,
                    threat if threat >= Threat::Three => THREE_COST,
                    _ => PLY,
                };
            let mut score = WIN;
            if tried > 1 {
                let late = log(tried) * log(depth / PLY + 1) * LATE_FACTOR / 8192 + gap * GAP_FACTOR / 4096;
                let less = (late - if node.is_principal() { PLY } else { 0 }).clamp(0, left.max(0));
                score = self.after(spot, node.scout(left - less))?;
                if score > node.alpha && less > 0 {
                    score = self.after(spot, node.scout(left))?;
                }
            }
            if tried == 1 || (score > node.alpha && score < node.beta) {
                score = self.after(spot, Node { depth: left, ..node })?;
            }
            let history = &mut self.memory.history[mover.index()][spot.index()];
            let change = (depth * 16).min(1024) * if score >= node.beta { 4 } else { -1 };
            *history += (change - i32::from(*history) * change.abs() / 16_384) as i16;
            best = best.max(score);
            if score > node.alpha {
                (node.alpha, best_move) = (score, Some(spot));
            }
        }
        // With no move left the board is full, or else every block is forbidden.
        let is_helpless = is_pressed && self.field.rules.restricts(mover);
        Ok((
            if tried > 0 {
                best
            } else if is_helpless {
                node.ply + 4 - WIN
            } else {
                0
            },
            best_move,
        ))
    }

    /// The score of a win by fours, each of which leads on from the last.
    fn fours(&mut self, ply: i32, last: Option<Spot>, left: i32) -> Result<Option<i32>, Stop> {
        let (mover, other) = (self.field.mover(), self.field.mover().other());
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
            (0..2).for_each(|_| self.field.undo());
            if score?.is_some() {
                return score;
            }
        }
        Ok(None)
    }
}

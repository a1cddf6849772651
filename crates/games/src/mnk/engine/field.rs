//! The board that the searches play on. A stone regrades only the empty cells in line with it.

use plytree_core::{Game, Player};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::lines::Lines;
use super::shapes::{self, Code, SHAPES, THREATS, Threat};
use super::spots::{RELATIONS, SPOTS, Spot, Spots};
use super::weights::{self, FINE, Weights};
use crate::Mnk;
use crate::mnk::{Cell, Grid};

const CODES: usize = 1 << 16;
/// The score or the priority that stands for odds of e to 1.
pub const SCALE: f32 = 200.0;
/// No estimate is further from 0.
pub(super) const MOST_ESTIMATE: i32 = 3000;
const SECOND_TO_MOVE: u64 = 0x9e37_79b9_7f4a_7c15;

/// What a code means. The weights are for when its player is to move, and for when the other is.
#[derive(Clone, Copy, Default)]
struct Grade {
    value: [i16; 2],
    priority: [i16; 2],
    threat: Threat,
    is_promising: bool,
}

#[derive(Clone)]
struct Turn {
    /// `None` is a pass.
    spot: Option<Spot>,
    changes: usize,
    sums: [[i32; 2]; 2],
}

#[derive(Clone)]
pub struct Field {
    pub rules: Mnk,
    weights: Weights,
    shapes: Vec<u8>,
    grades: Box<[Grade; CODES]>,
    noise: Box<[[u64; 2]; SPOTS]>,
    /// The priority that comes from the mover's last move and from the other's, by the difference of two spots.
    nearness: Box<[[i16; 2 * SPOTS]; 2]>,
    lines: Lines,
    /// X's code, and 16 bits up O's.
    codes: [u32; SPOTS],
    threats: [[Spots; THREATS]; 2],
    counts: [[i16; THREATS]; 2],
    sums: [[i32; 2]; 2],
    stones: [Spots; 2],
    empty: Spots,
    mover: Player,
    hash: u64,
    turns: Vec<Turn>,
    /// The codes that the turns replaced.
    changes: Vec<(Spot, u32)>,
}

impl Field {
    /// `None` for a line so long that its table of shapes would be too big.
    pub fn new(rules: Mnk, weights: Weights) -> Option<Box<Field>> {
        if rules.line() < 2 || shapes::radius(&rules) > 5 {
            return None;
        }
        let mut grades = vec![Grade::default(); CODES];
        for code in (0..=Code::MAX).filter(|&code| shapes::shapes_of(code).iter().all(|&shape| shape < SHAPES)) {
            let [value, priority] = [weights::VALUE, weights::PRIORITY]
                .map(|kind| [true, false].map(|is_movers| weights.sum(kind, is_movers, code)));
            grades[usize::from(code)] =
                Grade { value, priority, threat: shapes::threat_of(code), is_promising: shapes::is_promising(code) };
        }
        let mut nearness = Box::new([[0; 2 * SPOTS]; 2]);
        let middle = Spot::from(Cell { column: 4, row: 4 });
        for spot in (0..9).flat_map(|row| (0..9).map(move |column| Spot::from(Cell { column, row }))) {
            for (priorities, place) in nearness.iter_mut().zip(Field::nearness(spot, [Some(middle); 2])) {
                priorities[spot.difference(middle)] = place.map_or(0, |place| weights.0[place]);
            }
        }
        let mut rng = StdRng::seed_from_u64(0);
        let mut field = Box::new(Field {
            rules,
            weights,
            nearness,
            shapes: shapes::table(&rules),
            grades: grades.try_into().ok()?,
            noise: Box::new(std::array::from_fn(|_| [rng.random(), rng.random()])),
            lines: Lines::new(&rules),
            codes: [0; SPOTS],
            threats: Default::default(),
            counts: Default::default(),
            sums: Default::default(),
            stones: Default::default(),
            empty: rules.cells().map(Spot::from).collect(),
            mover: Player::First,
            hash: 0,
            turns: Vec::new(),
            changes: Vec::new(),
        });
        for cell in rules.cells() {
            field.regrade_around(cell.into());
        }
        field.changes.clear();
        Some(field)
    }

    /// Takes up a position. The order of its moves is not known, so none counts as the last.
    pub fn set(&mut self, grid: &Grid) {
        let mut wanted = [Spots::default(); 2];
        for (cell, player) in self.rules.stones(grid) {
            wanted[player.index()].insert(cell.into());
        }
        // One position mostly follows its sibling, so the stones that they share stay, and the others go on last.
        let shared = [0, 1].map(|side| self.stones[side] & wanted[side]);
        while self.turns.last().is_some_and(|turn| turn.spot.is_none())
            || (0..2).any(|side| self.stones[side] & wanted[side] != self.stones[side])
        {
            self.undo();
        }
        for (stones, player) in [shared, wanted].into_iter().flat_map(|sides| sides.into_iter().zip(Player::BOTH)) {
            for spot in (stones & self.empty).iter() {
                self.hand_to(player);
                self.place(spot);
            }
        }
        self.hand_to(self.rules.to_move(grid));
        for _ in 0..2 {
            self.pass();
        }
    }

    fn hand_to(&mut self, player: Player) {
        if self.mover != player {
            self.pass();
        }
    }

    pub fn pass(&mut self) {
        self.turns.push(Turn { spot: None, changes: self.changes.len(), sums: self.sums });
        self.switch_sides();
    }

    pub fn place(&mut self, spot: Spot) {
        self.turns.push(Turn { spot: Some(spot), changes: self.changes.len(), sums: self.sums });
        self.flip_stone(spot);
        self.recode(spot, 0);
        self.regrade_around(spot);
        self.switch_sides();
    }

    pub fn undo(&mut self) {
        let turn = self.turns.pop().expect("only what was played is undone");
        self.switch_sides();
        if let Some(spot) = turn.spot {
            self.flip_stone(spot);
        }
        for place in (turn.changes..self.changes.len()).rev() {
            let (spot, codes) = self.changes[place];
            self.refile(spot, codes);
        }
        self.changes.truncate(turn.changes);
        self.sums = turn.sums;
    }

    fn switch_sides(&mut self) {
        self.mover = self.mover.other();
        self.hash ^= SECOND_TO_MOVE;
    }

    fn flip_stone(&mut self, spot: Spot) {
        let side = self.mover.index();
        self.lines.flip(spot, 1 << side);
        self.stones[side].toggle(spot);
        self.empty.toggle(spot);
        self.hash ^= self.noise[spot.index()][side];
    }

    fn regrade_around(&mut self, spot: Spot) {
        let radius = shapes::radius(&self.rules);
        for direction in 0..4 {
            for (other, window) in self.lines.neighbours(spot, direction, radius) {
                let both = u32::from(self.shapes[window]);
                let old = self.codes[other.index()];
                let shift = 4 * direction;
                let new = old & !(0x000f_000f << shift) | (both & 15 | both >> 4 << 16) << shift;
                if new != old {
                    self.recode(other, new);
                }
            }
        }
    }

    #[inline(always)]
    fn recode(&mut self, spot: Spot, new: u32) {
        let old = self.codes[spot.index()];
        self.changes.push((spot, old));
        for side in 0..2 {
            let [before, after] = [old, new].map(|codes| self.grade_in(codes, side).value);
            for role in 0..2 {
                self.sums[side][role] += i32::from(after[role]) - i32::from(before[role]);
            }
        }
        self.refile(spot, new);
    }

    /// Sets a spot's codes, and moves it to the sets of its new threats.
    #[inline(always)]
    fn refile(&mut self, spot: Spot, new: u32) {
        let old = std::mem::replace(&mut self.codes[spot.index()], new);
        for side in 0..2 {
            let [before, after] = [old, new].map(|codes| self.grade_in(codes, side).threat as usize);
            if before != after {
                for (threat, change) in [(before, -1), (after, 1)] {
                    self.threats[side][threat].toggle(spot);
                    self.counts[side][threat] += change;
                }
            }
        }
    }

    fn grade_in(&self, codes: u32, side: usize) -> &Grade {
        &self.grades[usize::from((codes >> (16 * side)) as Code)]
    }

    fn grade(&self, player: Player, spot: Spot) -> &Grade {
        self.grade_in(self.codes[spot.index()], player.index())
    }

    pub fn mover(&self) -> Player {
        self.mover
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The position itself, where a hash will not do.
    pub fn key(&self) -> ([Spots; 2], Player) {
        (self.stones, self.mover)
    }

    pub fn empty(&self) -> &Spots {
        &self.empty
    }

    pub fn stones(&self, player: Player) -> &Spots {
        &self.stones[player.index()]
    }

    /// Whether a stone of X's there would be one of six in a row. No shape tells that.
    pub fn makes_six(&self, spot: Spot) -> bool {
        (0..4).any(|direction| {
            let cells = self.lines.cells(spot, direction, 5);
            let own = cells & !(cells >> 1) & 0x15_5555 | 1 << 10;
            let pairs = own & own >> 2;
            pairs & pairs >> 4 & pairs >> 8 != 0
        })
    }

    /// The mover's last move, and the opponent's.
    pub fn last_moves(&self) -> [Option<Spot>; 2] {
        [2, 1].map(|back| self.turns.get(self.turns.len().wrapping_sub(back)).and_then(|turn| turn.spot))
    }

    pub fn code(&self, player: Player, spot: Spot) -> Code {
        (self.codes[spot.index()] >> (16 * player.index())) as Code
    }

    /// What `player` would threaten with a stone there.
    pub fn threat(&self, player: Player, spot: Spot) -> Threat {
        self.grade(player, spot).threat
    }

    pub fn is_promising(&self, spot: Spot) -> bool {
        self.grade(self.mover, spot).is_promising
    }

    pub fn count(&self, player: Player, threat: Threat) -> i16 {
        self.counts[player.index()][threat as usize]
    }

    pub fn has_any(&self, player: Player, least: Threat) -> bool {
        self.counts[player.index()][least as usize..].iter().any(|&count| count > 0)
    }

    pub fn first(&self, player: Player, threat: Threat) -> Option<Spot> {
        (self.count(player, threat) > 0).then(|| self.threats[player.index()][threat as usize].iter().next())?
    }

    /// Where `player` would threaten that much or more.
    pub fn spots(&self, player: Player, least: Threat) -> Spots {
        let filled = (least as usize..THREATS).filter(|&threat| self.counts[player.index()][threat] > 0);
        filled.fold(Spots::default(), |all, threat| all | self.threats[player.index()][threat])
    }

    /// The empty cells within two steps of a stone, or three along a line.
    pub fn candidates(&self) -> Spots {
        let stones = self.stones[0] | self.stones[1];
        (stones.grown().grown() | stones.rays(3)) & self.empty
    }

    /// A number for each kind of threat that a side has at hand, and another if it has two.
    pub fn presences(&self) -> impl Iterator<Item = usize> {
        let sides = [self.mover, self.mover.other()].into_iter().enumerate();
        sides.flat_map(move |(role, player)| {
            (1..THREATS).filter_map(move |threat| {
                let count = self.counts[player.index()][threat].min(2) as usize;
                (count > 0).then(|| 2 * (role * THREATS + threat) + count - 1)
            })
        })
    }

    /// For the player to move.
    pub fn estimate(&self) -> i32 {
        let weight = |place: usize| i32::from(self.weights.0[place]);
        let cells = self.sums[self.mover.index()][0] + self.sums[self.mover.other().index()][1];
        let presences: i32 = self.presences().map(|presence| weight(weights::PRESENCE + presence)).sum();
        let all = cells + weight(weights::TEMPO) + presences;
        (all / FINE).clamp(-MOST_ESTIMATE, MOST_ESTIMATE)
    }

    /// The places of the weights for being near each last move.
    pub fn nearness(spot: Spot, last_moves: [Option<Spot>; 2]) -> [Option<usize>; 2] {
        let relation = |role: usize| last_moves[role].map(|last| spot.relation(last)).filter(|&relation| relation > 0);
        [0, 1].map(|role| Some(weights::NEARNESS + role * RELATIONS + relation(role)?))
    }

    /// How likely a move is to be the best.
    #[inline(always)]
    pub fn priority(&self, spot: Spot, last_moves: [Option<Spot>; 2]) -> i32 {
        let near = |role: usize| last_moves[role].map_or(0, |last| self.nearness[role][spot.difference(last)]);
        let attack = self.grade(self.mover, spot).priority[0];
        let defence = self.grade(self.mover.other(), spot).priority[1];
        i32::from(near(0) + near(1)) + i32::from(attack) + i32::from(defence)
    }

    /// The likeliest first.
    pub fn by_priority(&self, spots: impl Iterator<Item = Spot>) -> Vec<Spot> {
        let last_moves = self.last_moves();
        let mut ranked: Vec<(i32, u16)> = spots.map(|spot| (-self.priority(spot, last_moves), spot.0)).collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, spot)| Spot(spot)).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;

    use super::*;

    #[test]
    fn a_position_is_taken_up_alike_whatever_came_before() {
        let rules = Mnk::new(7, 7, 5).unwrap();
        let mut rng = StdRng::seed_from_u64(1);
        let [mut used, mut fresh] = [(); 2].map(|()| Field::new(rules, Weights::built_in()).unwrap());
        let mut line = vec![rules.start()];
        for _ in 0..500 {
            line.truncate(line.len().saturating_sub(rng.random_range(0..3)).max(1));
            for _ in 0..rng.random_range(0..4) {
                let grid = &line[line.len() - 1];
                line.extend(rules.moves(grid).choose(&mut rng).map(|&cell| rules.play(grid, cell)));
            }
            while !fresh.turns.is_empty() {
                fresh.undo();
            }
            let [one, other] = [&mut used, &mut fresh].map(|field| {
                field.set(&line[line.len() - 1]);
                (field.key(), field.hash, field.codes, field.threats, field.estimate(), field.last_moves())
            });
            assert!(one == other && used.turns.len() < 2 * rules.area() + 4);
            // A search that was given up leaves its moves behind.
            let first = used.empty.iter().next();
            if let Some(spot) = first {
                used.place(spot);
            }
        }
    }
}

//! The board that the searches play on. A stone regrades only the empty cells in line with it.

mod weighing;

use plytree_core::{Game, Player};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::lines::Lines;
use super::log::Log;
use super::shapes::{self, Code, SHAPES, THREATS, Threat};
use super::spots::{SPOTS, Spot, Spots};
use super::weights::{self, Weights};
use crate::Mnk;
use crate::mnk::{Cell, Grid};

const CODES: usize = 1 << 16;
/// The score or the priority that stands for odds of e to 1.
pub const SCALE: f32 = 200.0;
/// No estimate is further from 0.
pub(super) const MOST_ESTIMATE: i32 = 3000;
const MOST_CHANGES_BY_A_STONE: usize = 1 + 8 * 5;
const SECOND_TO_MOVE: u64 = 0x9e37_79b9_7f4a_7c15;

/// What a code means. The weights are for when its player is to move, and for when the other is.
#[derive(Clone, Copy, Default)]
struct Grade {
    value: [i16; 2],
    priority: [i16; 2],
    is_promising: bool,
}

/// A move, with the lengths that the logs had before it.
#[derive(Clone, Copy)]
struct Turn {
    /// `None` is a pass.
    spot: Option<Spot>,
    recodings: usize,
    regradings: usize,
}

/// For each player and each kind of threat, the spots that would make it.
#[derive(Clone, Default, PartialEq)]
struct Threats {
    spots: [[Spots; THREATS]; 2],
    counts: [[i16; THREATS]; 2],
}

impl Threats {
    #[inline(always)]
    fn refile(&mut self, spot: Spot, old: [Threat; 2], new: [Threat; 2]) {
        for side in 0..2 {
            for (threat, change) in [(old[side], -1), (new[side], 1)] {
                self.spots[side][threat as usize].toggle(spot);
                self.counts[side][threat as usize] += change;
            }
        }
    }
}

#[derive(Clone)]
pub struct Field {
    pub rules: Mnk,
    weights: Weights,
    shapes: Vec<u8>,
    grades: Box<[Grade; CODES]>,
    threat_of: Box<[Threat; CODES]>,
    noise: Box<[[u64; 2]; SPOTS]>,
    /// The priority that comes from the mover's last move and from the other's, by the difference of two spots.
    nearness: Box<[[i16; 2 * SPOTS]; 2]>,
    lines: Lines,
    /// X's code, and 16 bits up O's.
    codes: [u32; SPOTS],
    threats_at: [[Threat; 2]; SPOTS],
    threats: Threats,
    stones: [Spots; 2],
    empty: Spots,
    mover: Player,
    hash: u64,
    /// How many stones it has ever placed.
    placed: u64,
    turns: Vec<Turn>,
    recodings: Log<u32>,
    regradings: Log<[Threat; 2]>,
}

impl Field {
    /// `None` for a line so long that its table of shapes would be too big.
    pub fn new(rules: Mnk, weights: Weights) -> Option<Box<Field>> {
        if rules.line() < 2 || shapes::radius(&rules) > 5 {
            return None;
        }
        let mut grades = vec![Grade::default(); CODES];
        let mut threat_of = vec![Threat::None; CODES];
        for code in (0..=Code::MAX).filter(|&code| shapes::shapes_of(code).iter().all(|&shape| shape < SHAPES)) {
            let [value, priority] = [weights::VALUE, weights::PRIORITY]
                .map(|kind| [true, false].map(|is_movers| weights.sum(kind, is_movers, code)));
            grades[usize::from(code)] = Grade { value, priority, is_promising: shapes::is_promising(code) };
            threat_of[usize::from(code)] = shapes::threat_of(code);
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
            threat_of: threat_of.try_into().ok()?,
            noise: Box::new(std::array::from_fn(|_| [rng.random(), rng.random()])),
            lines: Lines::new(&rules),
            codes: [0; SPOTS],
            threats_at: [[Threat::None; 2]; SPOTS],
            threats: Threats::default(),
            stones: Default::default(),
            empty: rules.cells().map(Spot::from).collect(),
            mover: Player::First,
            hash: 0,
            placed: 0,
            turns: Vec::new(),
            recodings: Log::new(rules.area() * MOST_CHANGES_BY_A_STONE),
            regradings: Log::new(rules.area() * MOST_CHANGES_BY_A_STONE),
        });
        for cell in rules.cells() {
            field.recode_around(cell.into());
        }
        field.regrade(0);
        field.recodings.len = 0;
        field.regradings.len = 0;
        Some(field)
    }

    /// Takes up a position. The order of its moves is not known, so none counts as the last.
    pub fn set(&mut self, grid: &Grid) {
        let mut wanted = [Spots::default(); 2];
        for (cell, player) in self.rules.stones(grid) {
            wanted[player.index()].insert(cell.into());
        }
        self.take_up(wanted, self.rules.to_move(grid));
    }

    /// Takes up the position of another field with the same rules.
    pub fn follow(&mut self, leader: &Field) {
        self.take_up(leader.stones, leader.mover);
    }

    fn take_up(&mut self, wanted: [Spots; 2], mover: Player) {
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
        self.hand_to(mover);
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
        self.begin_turn(None);
        self.switch_sides();
    }

    pub fn place(&mut self, spot: Spot) {
        let Turn { recodings, .. } = self.begin_turn(Some(spot));
        self.placed += 1;
        self.flip_stone(spot);
        self.recodings.replace(spot, &mut self.codes[spot.index()], 0);
        self.recode_around(spot);
        self.regrade(recodings);
        self.switch_sides();
    }

    pub fn undo(&mut self) {
        let turn = self.turns.pop().expect("only what was played is undone");
        self.switch_sides();
        if let Some(spot) = turn.spot {
            self.flip_stone(spot);
        }
        // No spot is in two lines with another, so a turn changes each once, and the order does not matter.
        for &(spot, old) in self.recodings.since(turn.recodings) {
            self.codes[spot.index()] = old;
        }
        for &(spot, old) in self.regradings.since(turn.regradings) {
            self.threats.refile(spot, std::mem::replace(&mut self.threats_at[spot.index()], old), old);
        }
        self.recodings.len = turn.recodings;
        self.regradings.len = turn.regradings;
    }

    fn begin_turn(&mut self, spot: Option<Spot>) -> Turn {
        let turn = Turn { spot, recodings: self.recodings.len, regradings: self.regradings.len };
        self.turns.push(turn);
        turn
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

    #[inline(always)]
    fn recode_around(&mut self, spot: Spot) {
        let radius = shapes::radius(&self.rules);
        for direction in 0..4 {
            for (other, window) in self.lines.neighbours(spot, direction, radius) {
                let both = u32::from(self.shapes[window]);
                let codes = &mut self.codes[other.index()];
                let shift = 4 * direction;
                let new = *codes & !(0x000f_000f << shift) | (both & 15 | both >> 4 << 16) << shift;
                self.recodings.replace(other, codes, new);
            }
        }
    }

    /// Brings the threats up to date with the codes that have changed since the log was so long.
    #[inline(always)]
    fn regrade(&mut self, recodings: usize) {
        let regradings = self.regradings.len;
        for &(spot, _) in self.recodings.since(recodings) {
            let codes = self.codes[spot.index()];
            let new = [codes as Code, (codes >> 16) as Code].map(|code| self.threat_of[usize::from(code)]);
            self.regradings.replace(spot, &mut self.threats_at[spot.index()], new);
        }
        for &(spot, old) in self.regradings.since(regradings) {
            self.threats.refile(spot, old, self.threats_at[spot.index()]);
        }
    }

    fn grade(&self, player: Player, spot: Spot) -> &Grade {
        &self.grades[usize::from(self.code(player, spot))]
    }

    pub fn mover(&self) -> Player {
        self.mover
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn placed(&self) -> u64 {
        self.placed
    }

    /// What a stone adds to the hash.
    pub fn noise(&self, player: Player, spot: Spot) -> u64 {
        self.noise[spot.index()][player.index()]
    }

    pub fn hash_after(&self, spot: Spot) -> u64 {
        self.hash ^ SECOND_TO_MOVE ^ self.noise(self.mover, spot)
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
        self.threats_at[spot.index()][player.index()]
    }

    pub fn is_promising(&self, spot: Spot) -> bool {
        self.grade(self.mover, spot).is_promising
    }

    pub fn count(&self, player: Player, threat: Threat) -> i16 {
        self.threats.counts[player.index()][threat as usize]
    }

    pub fn has_any(&self, player: Player, least: Threat) -> bool {
        self.threats.counts[player.index()][least as usize..].iter().any(|&count| count > 0)
    }

    pub fn first(&self, player: Player, threat: Threat) -> Option<Spot> {
        (self.count(player, threat) > 0).then(|| self.threats.spots[player.index()][threat as usize].iter().next())?
    }

    /// Where `player` would threaten that much or more.
    pub fn spots(&self, player: Player, least: Threat) -> Spots {
        let filled = (least as usize..THREATS).filter(|&threat| self.threats.counts[player.index()][threat] > 0);
        filled.fold(Spots::default(), |all, threat| all | self.threats.spots[player.index()][threat])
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
                let count = self.threats.counts[player.index()][threat].min(2) as usize;
                (count > 0).then(|| 2 * (role * THREATS + threat) + count - 1)
            })
        })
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
                (
                    field.stones,
                    field.mover,
                    field.hash,
                    field.codes,
                    field.threats.clone(),
                    field.estimate(),
                    field.last_moves(),
                )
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

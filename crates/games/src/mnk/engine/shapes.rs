//! What a stone would make of the cells round it: a shape in each direction, and the threat that the four add up to.
//!
//! The names are those of five in a row; on a shorter line a "four" is still one stone from winning.
//! Grading empty cells in this way is an idea of Michal Czardybon's Carbon, which Rapfi uses too.

use plytree_core::Player;

use crate::Mnk;

/// Each is defined by what one more stone can make of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Dead,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    OpenTwo,
    WideTwo,
    WidestTwo,
    ClosedThree,
    OpenThree,
    WideThree,
    /// One cell completes the line.
    Four,
    /// Two or more do.
    OpenFour,
    Five,
}

pub(super) const SHAPES: usize = Shape::Five as usize + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    Three,
    TwoThrees,
    Four,
    FourAndTwo,
    FourAndClosedThree,
    FourAndThree,
    /// Or two fours: no one move meets it.
    OpenFour,
    Five,
}

pub(super) const THREATS: usize = Threat::Five as usize + 1;

/// A cell's four shapes for one player, four bits each.
pub type Code = u16;

pub(super) fn shapes_of(code: Code) -> [usize; 4] {
    [0, 4, 8, 12].map(|shift| usize::from(code >> shift & 15))
}

pub(super) fn threat_of(code: Code) -> Threat {
    let mut shapes = shapes_of(code);
    shapes.sort_unstable();
    let best = |shape: Shape| shapes[3] >= shape as usize;
    let second = |shape: Shape| shapes[2] >= shape as usize;
    if best(Shape::Five) {
        Threat::Five
    } else if best(Shape::OpenFour) || second(Shape::Four) {
        Threat::OpenFour
    } else if best(Shape::Four) {
        if second(Shape::OpenThree) {
            Threat::FourAndThree
        } else if second(Shape::ClosedThree) {
            Threat::FourAndClosedThree
        } else if second(Shape::ClosedTwo) {
            Threat::FourAndTwo
        } else {
            Threat::Four
        }
    } else if second(Shape::OpenThree) {
        Threat::TwoThrees
    } else if best(Shape::OpenThree) {
        Threat::Three
    } else {
        Threat::None
    }
}

/// Whether a stone there would make a closed three, or a two in two directions: the stuff of later threats.
pub(super) fn is_promising(code: Code) -> bool {
    let reaching = |shape: Shape| shapes_of(code).into_iter().filter(|&own| own >= shape as usize).count();
    reaching(Shape::ClosedThree) > 0 || reaching(Shape::OpenTwo) > 1
}

/// How many cells to either side decide a shape. An exact line needs its flanks too.
pub(super) fn radius(rules: &Mnk) -> u32 {
    u32::from(rules.line()) - 1 + u32::from(rules.is_exact_for(Player::First))
}

const LOW_BITS: usize = 0x5555_5555;

/// For every content of the cells on both sides, two bits each (empty, X, O, wall): X's shape, and four bits up O's.
pub(super) fn table(rules: &Mnk) -> Vec<u8> {
    let size = 1 << (4 * radius(rules));
    // Only in Renju do the players' shapes differ.
    let players = &Player::BOTH[..1 + usize::from(rules.is_renju())];
    let mut graders: Vec<Grader> =
        players.iter().map(|&player| Grader { rules: *rules, player, known: vec![None; size] }).collect();
    let both = |sides: usize| {
        let x = sides & LOW_BITS;
        let o = sides >> 1 & LOW_BITS;
        graders[0].shape(x & !o, o) as u8 | (graders[players.len() - 1].shape(o & !x, x) as u8) << 4
    };
    (0..size).map(both).collect()
}

struct Grader {
    rules: Mnk,
    player: Player,
    known: Vec<Option<Shape>>,
}

impl Grader {
    fn shape(&mut self, own: usize, blocked: usize) -> Shape {
        let shape = self.known[own | blocked << 1].unwrap_or_else(|| self.grade(own, blocked));
        *self.known[own | blocked << 1].insert(shape)
    }

    fn grade(&mut self, own: usize, blocked: usize) -> Shape {
        let radius = radius(&self.rules);
        let is_own = |place: &u32| own >> (2 * place) & 1 != 0;
        let run = 1 + (0..radius).rev().take_while(is_own).count() + (radius..2 * radius).take_while(is_own).count();
        if self.rules.is_winning_run(self.player, run as u8) {
            return Shape::Five;
        }
        let mut made = [0; SHAPES];
        for stone in (0..2 * radius).map(|place| 1 << (2 * place)).filter(|stone| (own | blocked) & stone == 0) {
            made[self.shape(own | stone, blocked) as usize] += 1;
        }
        let count = |from: Shape, to: Shape| made[from as usize..=to as usize].iter().sum::<u32>();
        let ways = |shape: Shape| count(shape, shape);
        let threes = count(Shape::OpenThree, Shape::WideThree);
        let grades = [
            (ways(Shape::Five) > 1, Shape::OpenFour),
            (ways(Shape::Five) > 0, Shape::Four),
            (ways(Shape::OpenFour) > 1, Shape::WideThree),
            (ways(Shape::OpenFour) > 0, Shape::OpenThree),
            (ways(Shape::Four) > 0, Shape::ClosedThree),
            (threes > 3, Shape::WidestTwo),
            (threes > 2, Shape::WideTwo),
            (threes > 0, Shape::OpenTwo),
            (ways(Shape::ClosedThree) > 0, Shape::ClosedTwo),
            (count(Shape::OpenTwo, Shape::WidestTwo) > 0, Shape::OpenOne),
            (ways(Shape::ClosedTwo) > 0, Shape::ClosedOne),
        ];
        grades.into_iter().find(|&(holds, _)| holds).map_or(Shape::Dead, |(_, shape)| shape)
    }
}

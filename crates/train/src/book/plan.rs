//! Which positions a book should have: those whose values are most likely to be asked for.

use plytree_core::Game;
use plytree_games::Connect4;
use plytree_games::connect4::book::code::{Code, MOST_DISCS};
use rustc_hash::FxHashMap;

/// How often a skilled player moves at random, and not by the best score.
const SLIPS: f64 = 0.25;
/// Past these many discs, each one more makes a position less likely to be dear. Skilled games stay dear for longer.
const FADING_FROM: Chances<u32> = Chances { random: 8, skilled: 10 };
const FADING: Chances<f64> = Chances { random: 0.4, skilled: 0.5 };

/// No opening is longer. Later positions are too many, and mostly cheap.
const OPENING_DISCS: u32 = 11;

/// The points of the positions that are proven so far.
pub type Known<'a> = dyn Fn(Code) -> Option<i32> + 'a;

/// Something about each of two kinds of game.
#[derive(Clone, Copy, Default)]
struct Chances<T> {
    random: T,
    skilled: T,
}

/// The positions whose value a game asks for with a chance of at least `least`, each after those that follow it.
/// A game asks for every move of the positions that it passes. Skilled play is followed only as far as `points` knows.
pub fn for_games(least: f64, points: &Known) -> Vec<Code> {
    let game = Connect4::standard();
    let mut asked = FxHashMap::<Code, f64>::default();
    let start = Code::of(&game.start());
    let mut row = vec![(start, Chances { random: 1.0, skilled: 1.0 })];
    for discs in 0..MOST_DISCS {
        let fading = |from: u32, rate: f64| if discs >= from { rate } else { 1.0 };
        let mut next: FxHashMap<Code, (f64, Chances<f64>)> = FxHashMap::default();
        for (code, chances) in row {
            let Chances { random, skilled } = chances;
            let values: Vec<(Code, Option<i32>)> = children(code).map(|child| (child, points(child))).collect();
            // `None` is the least, so one unknown child stops skilled play.
            let best = values.iter().map(|&(_, points)| points).min().flatten();
            let best_count = values.iter().filter(|(_, points)| *points == best).count();
            for &(child, points) in &values {
                let (demand, reached) = next.entry(child).or_default();
                let at_random = 1.0 / values.len() as f64;
                let by_skill = SLIPS * at_random + if points == best { (1.0 - SLIPS) / best_count as f64 } else { 0.0 };
                *demand += random + skilled;
                reached.random += random * at_random * fading(FADING_FROM.random, FADING.random);
                reached.skilled +=
                    best.map_or(0.0, |_| skilled * by_skill) * fading(FADING_FROM.skilled, FADING.skilled);
            }
        }
        // Rare ways to a position add up, so the walk goes on well below the limit.
        next.retain(|_, (demand, _)| *demand >= least / 8.0);
        asked.extend(next.iter().map(|(&code, &(demand, _))| (code, demand)));
        row = next.into_iter().map(|(code, (_, reached))| (code, reached)).collect();
        row.sort_by_key(|&(code, _)| code);
    }
    in_order(asked, least)
}

/// The openings that random moves reach with a chance of at least `least`, each after those that follow it.
pub fn for_openings(least: f64) -> Vec<Code> {
    let mut asked = FxHashMap::default();
    let mut row = FxHashMap::from_iter([(Code::of(&Connect4::standard().start()), 1.0)]);
    for _ in 0..OPENING_DISCS {
        let mut next: FxHashMap<Code, f64> = FxHashMap::default();
        for (&code, chance) in &row {
            for child in children(code) {
                *next.entry(child).or_default() += chance / 7.0;
            }
        }
        asked.extend(&next);
        row = next;
    }
    in_order(asked, least)
}

fn in_order(mut asked: FxHashMap<Code, f64>, least: f64) -> Vec<Code> {
    let start = Code::of(&Connect4::standard().start());
    let mut order = Vec::new();
    asked.insert(start, f64::INFINITY);
    deepest_first(start, least, &mut asked, &mut order);
    order
}

/// The unfinished positions one move on.
fn children(code: Code) -> impl Iterator<Item = Code> {
    let game = Connect4::standard();
    let discs = code.discs();
    let children = game.moves(&discs).into_iter().map(move |column| game.play(&discs, column));
    let has_room = code.disc_count() < MOST_DISCS;
    children.filter(move |child| has_room && game.outcome(child).is_none()).map(|child| Code::of(&child))
}

/// Neighbours come together, so that the table serves one with the work done for the last.
fn deepest_first(code: Code, least: f64, asked: &mut FxHashMap<Code, f64>, order: &mut Vec<Code>) {
    let Some(demand) = asked.remove(&code) else { return };
    for child in children(code) {
        deepest_first(child, least, asked, order);
    }
    order.extend((demand >= least).then_some(code));
}

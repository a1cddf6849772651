//! The count of a tree, against a plain one that holds every position.

use std::collections::{HashMap, HashSet};

use num_bigint::BigUint;
use plytree::games::{Connect4, Kalah, Mnk, Nim, Othello};
use plytree::search::{Counter, Stop, Unlimited};
use plytree::{Outcome, Setup};

use crate::read;

#[derive(Debug, Default, PartialEq)]
struct Counts {
    /// The nodes and the positions of each.
    plies: Vec<(BigUint, u64)>,
    wins: BigUint,
    positions: u64,
    folded: u64,
}

fn plain_count<G: Setup>(game: &G, root: &G::State, depth: usize) -> Counts {
    let mut counts = Counts::default();
    let mut keys = HashSet::new();
    let mut folded = HashSet::new();
    let mut ply = vec![(root.clone(), BigUint::from(1u8))];
    while !ply.is_empty() && counts.plies.len() <= depth {
        let boards: HashSet<G::Key> = ply.iter().map(|(state, _)| game.key(state)).collect();
        counts.plies.push((ply.iter().map(|(_, lines)| lines).sum(), boards.len() as u64));
        keys.extend(boards);
        let mut next = HashMap::new();
        for (state, lines) in &ply {
            folded.insert(game.folded_key(state));
            if game.outcome(state) == Some(Outcome::Win(game.to_move(root))) {
                counts.wins += lines;
            }
            for child in game.moves(state).into_iter().map(|mv| game.play(state, mv)) {
                next.entry((game.key(&child), game.to_move(&child))).or_insert((child, BigUint::ZERO)).1 += lines;
            }
        }
        ply = next.into_values().collect();
    }
    Counts { positions: keys.len() as u64, folded: folded.len() as u64, ..counts }
}

/// Returns the work that it took, which is more in several passes. It is paused all the time.
fn check<G: Setup>(position: &str, depth: usize, memory: usize) -> u64 {
    let (game, root) = read::<G>(position);
    let mut counter = Counter::new(game.clone(), root.clone()).with_depth(depth).with_memory(memory);
    let mut work = 0u64;
    let mut impatient = || {
        work += 1;
        work.is_multiple_of(100)
    };
    while counter.run(&mut impatient) == Err(Stop::Budget) {}
    assert_eq!(counter.run(&mut Unlimited), Ok(()), "{position}");
    let census = counter.census();
    let counts = Counts {
        plies: census.by_ply.iter().map(|row| (row.nodes.clone(), row.positions)).collect(),
        wins: census.wins.clone(),
        positions: census.positions,
        folded: census.positions_up_to_symmetry,
    };
    assert_eq!(counts, plain_count(&game, &root, depth), "{position}");
    work
}

#[test]
fn every_game_is_counted_as_the_plain_count_does() {
    check::<Connect4>("--size 4x3 --line 3 1", 99, 1 << 20);
    check::<Mnk>("--size 4x3 a1", 6, 4 << 20);
    check::<Othello>("", 6, 4 << 20);
    check::<Kalah>("", 6, 8 << 20);
    check::<Nim>("5,6,7,7", 99, 4 << 20);
}

#[test]
fn lines_are_counted_beyond_any_word() {
    check::<Nim>("300 --take 1,2,3", 999, 1 << 20);
}

#[test]
fn a_ply_that_outgrows_the_memory_is_counted_in_passes() {
    let roomy = check::<Connect4>("2", 7, 64 << 20);
    let cramped = check::<Connect4>("2", 7, 1 << 20);
    assert!(cramped > 2 * roomy, "{cramped} {roomy}");

    let (game, root) = read::<Connect4>("2");
    let mut hasty = Counter::new(game, root).with_depth(7).with_memory(1 << 20).in_one_pass();
    assert_eq!(hasty.run(&mut Unlimited), Err(Stop::Memory));
}

#[test]
fn mirror_images_are_as_many_as_burnside_says() {
    // Two stones on 15x15: (225 * 224 + 4 * 15 * 14) / 8. On 9x7: (63 * 62 + 9 * 8 + 7 * 6) / 4.
    for (rules, images) in [("--size 15", 1 + 36 + 6405), ("--size 9x7", 1 + 20 + 1005)] {
        let (game, root) = read::<Mnk>(rules);
        let mut counter = Counter::new(game, root).with_depth(2);
        counter.run(&mut Unlimited).unwrap();
        assert_eq!(counter.census().positions_up_to_symmetry, images, "{rules}");
    }
}

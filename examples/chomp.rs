//! A new game from outside the crate: `cargo run --example chomp`.
//!
//! In Chomp the players take turns to eat a square of a chocolate bar, with all that is above it and to its right.
//! The bottom left square is poisoned, so whoever is left with it loses.

use plytree::search::{Analysis, Counter, Negamax, Stop, Unlimited};
use plytree::{Game, Outcome, Player};

#[derive(Clone)]
struct Chomp;

#[derive(Clone, Debug, PartialEq)]
struct Bar {
    /// The squares left in each column.
    heights: Vec<u8>,
    to_move: Player,
}

impl Game for Chomp {
    type State = Bar;
    /// A column and a row, from 0.
    type Move = (usize, u8);
    /// Both players have the same moves, so the turn is no part of it.
    type Key = Vec<u8>;

    fn to_move(&self, bar: &Bar) -> Player {
        bar.to_move
    }

    fn outcome(&self, bar: &Bar) -> Option<Outcome> {
        (bar.heights.iter().sum::<u8>() == 1).then_some(Outcome::Win(bar.to_move.other()))
    }

    fn moves(&self, bar: &Bar) -> Vec<(usize, u8)> {
        let squares =
            bar.heights.iter().enumerate().flat_map(|(column, &height)| (0..height).map(move |row| (column, row)));
        squares.filter(|&square| square != (0, 0)).collect()
    }

    fn play(&self, bar: &Bar, (column, row): (usize, u8)) -> Bar {
        let mut heights = bar.heights.clone();
        for height in heights[column..].iter_mut() {
            *height = row.min(*height);
        }
        Bar { heights, to_move: bar.to_move.other() }
    }

    fn key(&self, bar: &Bar) -> Vec<u8> {
        bar.heights.clone()
    }
}

fn solve(columns: usize, rows: u8) -> Result<Analysis<Chomp>, Stop> {
    let mut analysis = Analysis::new(&Chomp, Bar { heights: vec![rows; columns], to_move: Player::First });
    analysis.run(&mut Negamax::new(Chomp), &mut Unlimited)?;
    Ok(analysis)
}

fn main() -> Result<(), Stop> {
    let analysis = solve(7, 4)?;
    println!("7 × 4 is a {}, by eating {:?}.", analysis.value(), analysis.best());
    let mut counter = Counter::new(Chomp, Bar { heights: vec![4; 7], to_move: Player::First });
    counter.run(&mut Unlimited)?;
    println!("Its tree has {} nodes and {} positions.", counter.census().nodes, counter.census().positions);
    Ok(())
}

#[test]
fn a_square_bar_is_won_next_to_the_poison_and_one_of_two_rows_in_the_far_corner() {
    assert_eq!(solve(5, 5).unwrap().best(), [(1, 1)]);
    assert_eq!(solve(6, 2).unwrap().best(), [(5, 1)]);
}

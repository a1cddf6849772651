//! The numbers by which alpha-beta decides how far to follow a move. `plytree network tune` finds them by play.
//!
//! Depths are in quarters of a move. For scores and priorities, 200 more is e times the odds.

use std::ops::RangeInclusive;

/// One of the numbers, for the tuner and for files.
pub struct Knob<'a> {
    pub name: &'static str,
    pub range: RangeInclusive<i32>,
    pub value: &'a mut i32,
}

macro_rules! knobs {
    ($($(#[$doc:meta])* $name:ident: $range:expr,)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct Pruning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Pruning {
            pub fn knobs(&mut self) -> Vec<Knob<'_>> {
                vec![$(Knob { name: stringify!($name), range: $range, value: &mut self.$name },)*]
            }
        }
    };
}

knobs! {
    /// The depth that making an open three uses up. A quiet move uses four.
    cost_of_three: 1..=8,
    cost_of_four: 1..=8,
    /// Of answering an open three.
    cost_of_block: 0..=6,
    /// Of a deep node for which the table has no move, since its order is poor.
    cost_of_no_hint: 0..=16,
    /// How far past the horizon an open three is still answered.
    overtime_for_blocks: 0..=24,
    /// An estimate this far above the window is believed.
    lead_margin: -100..=300,
    lead_margin_per_ply: 0..=160,
    /// And one this far below it.
    lag_margin: 0..=800,
    lag_margin_per_ply: 0..=400,
    /// How much less deep the search after a pass is.
    pass_reduction: 0..=32,
    pass_reduction_percent: 0..=100,
    /// How many moves are tried at the horizon.
    fewest_moves: 1..=16,
    /// How fast that grows with the depth.
    more_moves_by_depth: 0..=64,
    /// A move whose priority is this far behind the first one's is not tried.
    priority_cutoff: 0..=1600,
    priority_cutoff_per_ply: 0..=400,
    /// How much less deep a move is searched for coming late.
    reduction_by_rank: 0..=128,
    /// And for its priority being behind.
    reduction_by_priority: 0..=128,
    /// And for coming where the first move was expected to refute.
    reduction_when_refuting: 0..=12,
    root_reduction_by_rank: 0..=128,
    root_reduction_by_priority: 0..=128,
    /// The priority that a move gains by having refuted others before.
    history_weight: 0..=64,
    /// And by having refuted the last move that was tried at the same ply.
    killer_priority: 0..=800,
}

//! Nim's names, and its rules as the command line and the menu offer them.

use plytree_core::Options;
use rand::RngExt;

use crate::describe::{GameInfo, NumbersChoice, NumbersForm, RulesForm, Sample, Switch};
use crate::nim::rules::{MISERE, PILES, TAKE, Takes, commas};

/// The sizes that a new game of one pile is dealt from.
pub const CLASSIC_PILE: std::ops::RangeInclusive<u16> = 10..=20;
const TAKES: [&str; 7] = ["any", "1", "2", "3", "4", "5", "6"];

pub static INFO: GameInfo = GameInfo {
    sample: Some(Sample { start: "7", moves: "" }),
    flags: &[PILES.flag, TAKE.flag, MISERE.flag],
    rules_form: Some(RulesForm {
        button: ("Piles", 'p'),
        numbers: NumbersForm {
            switches: &[Switch { rule: MISERE, label: "Misère", key: 'm' }],
            picks: Some(("Take", &TAKES)),
            ..NumbersForm::new(&["Piles", "Each more by", "First pile"], [3, 1, 3])
        },
        of_numbers: options,
    }),
    deal: |options, rng| with_piles_unless_given(options, || vec![rng.random_range(CLASSIC_PILE)]),
    for_puzzles: |options| with_piles_unless_given(options, || vec![3, 5, 7]),
    ..GameInfo::titled("Nim")
};

fn with_piles_unless_given(options: Options, piles: impl FnOnce() -> Vec<u16>) -> Options {
    if PILES.is_given(&options) { options } else { PILES.set(options, &commas(&piles())) }
}

fn options(choice: NumbersChoice) -> Option<Options> {
    let [count, step, first] = choice.numbers;
    if first == 0 {
        return None;
    }
    let piles: Vec<u16> = (0..count).map(|pile| first.saturating_add(pile.saturating_mul(step))).collect();
    let takes = if choice.picked == 0 {
        Takes::Any
    } else {
        Takes::OneOf((1..TAKES.len() as u16).filter(|count| choice.picked >> count & 1 != 0).collect())
    };
    Some(TAKE.set(PILES.set(Options::new(), &commas(&piles)), &takes))
}

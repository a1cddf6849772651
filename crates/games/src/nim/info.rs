//! Nim's names, and its rules as the command line and the menu offer them.

use plytree_core::Options;
use rand::RngExt;
use rand::rngs::StdRng;

use crate::describe::{DialChoice, DialForm, Flag, GameInfo, RulesForm, Sample};

/// The sizes that a new game of one pile is dealt from.
pub const CLASSIC_PILE: std::ops::RangeInclusive<u16> = 10..=20;
const TAKES: [&str; 7] = ["any", "1", "2", "3", "4", "5", "6"];

pub static INFO: GameInfo = GameInfo {
    sample: Some(Sample { start: "7", moves: "" }),
    flags: &[
        Flag {
            is_start: true,
            ..Flag::with_value("piles", "3,4,5", "the piles to start from; POSITION is then moves")
        },
        Flag::with_value("take", "1,2|any", "what a turn may take [default: 1,2 for one pile, any for several]"),
        Flag::switch("misere", "whoever cannot move wins"),
    ],
    rules_form: Some(RulesForm {
        button: ("Piles", 'p'),
        dials: DialForm {
            switches: &[("Misère", 'm')],
            picks: Some(("Take", &TAKES)),
            ..DialForm::new(["Piles", "Each more by", "First pile"], [3, 1, 3])
        },
        options,
    }),
    deal,
    for_puzzles: |options| if options.get("piles").is_some() { options } else { options.with("piles", "3,5,7") },
    is_tall: true,
    ..GameInfo::titled("Nim")
};

/// Adds a pile to rules that came with none.
fn deal(options: Options, rng: &mut StdRng) -> Options {
    if options.get("piles").is_some() { options } else { options.with("piles", rng.random_range(CLASSIC_PILE)) }
}

fn commas(numbers: impl Iterator<Item = u32>) -> String {
    numbers.map(|number| number.to_string()).collect::<Vec<String>>().join(",")
}

fn options(choice: DialChoice) -> Option<Options> {
    let [piles, step, first] = choice.numbers.map(u32::from);
    let take = if choice.picked == 0 {
        "any".to_owned()
    } else {
        commas((1..TAKES.len() as u32).filter(|count| choice.picked >> count & 1 != 0))
    };
    let options = Options::new().with("piles", commas((0..piles).map(|pile| first + pile * step)));
    (first > 0).then(|| options.with("take", take).with("misere", choice.is_on(0)))
}

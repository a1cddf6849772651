//! The dials with which the menu offers each game's other rules.

use super::Kind;
use crate::Options;
use crate::scenes::Effect;
use crate::scenes::dialogs::{Choice, Dials};

const TAKES: [&str; 7] = ["any", "1", "2", "3", "4", "5", "6"];

fn commas(numbers: impl Iterator<Item = u32>) -> String {
    numbers.map(|number| number.to_string()).collect::<Vec<String>>().join(",")
}

fn nim_options(choice: Choice) -> Option<Options> {
    let [piles, step, first] = choice.numbers.map(u32::from);
    let take = if choice.picked == 0 {
        "any".to_owned()
    } else {
        commas((1..TAKES.len() as u32).filter(|count| choice.picked >> count & 1 != 0))
    };
    let options = Options::new().with("piles", commas((0..piles).map(|pile| first + pile * step)));
    (first > 0).then(|| options.with("take", take).with("misere", choice.is_on))
}

fn grid_options(choice: Choice) -> Option<Options> {
    let [columns, rows, line] = choice.numbers;
    let options = Options::new().with("size", format!("{columns}x{rows}")).with("line", line);
    Some(if choice.is_on { options.with("exact", true) } else { options })
}

impl Kind {
    pub fn dials(self) -> Dials {
        let options = if self == Kind::Nim { nim_options } else { grid_options };
        let describe = Box::new(move |choice: Choice| {
            let options = options(choice)?;
            Some((self.with_rules(&options)?, Effect::Deal(self as usize, options)))
        });
        let grid = ["Columns", "Rows", "In a row"];
        match self {
            Kind::Nim => Dials::new(["Piles", "Each more by", "First pile"], [3, 1, 3], "Play", describe)
                .with_switch("Misère", 'm')
                .with_picks("Take", &TAKES),
            Kind::TicTacToe => Dials::new(grid, [3, 3, 3], "Play", describe),
            Kind::ConnectFour => Dials::new(grid, [7, 6, 4], "Play", describe),
            Kind::Gomoku => Dials::new(grid, [15, 15, 5], "Play", describe).with_switch("Exactly", 'e'),
        }
    }
}

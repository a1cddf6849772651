//! The players, the rules and the estimate of a game of X and O.

use plytree_core::{Options, Player};

use crate::describe::{Evaluation, GameInfo, NumbersChoice, NumbersForm, RulesForm};
use crate::grid::GridRules;
use crate::mnk::column_letter;

const OPEN_LINES: Evaluation =
    Evaluation { name: "Open lines", words: "the lines still open to MAX, less those open to MIN" };
const THREATS: Evaluation =
    Evaluation { name: "Threats", words: "the lines that MAX needs one more cell for, less those of MIN" };
pub const EVALUATIONS: &[Evaluation] = &[OPEN_LINES, THREATS, Evaluation::WINS_ONLY];

pub const fn info(title: &'static str) -> GameInfo {
    GameInfo { is_personal: false, has_cells: true, ..GameInfo::titled(title) }
}

pub const fn rules_form(key: char, usual: [u16; 3]) -> RulesForm {
    let numbers = NumbersForm::new(&["Columns", "Rows", "In a row"], usual);
    RulesForm { button: ("Size", key), numbers, of_numbers: options }
}

fn options(choice: NumbersChoice) -> Option<Options> {
    let [columns, rows, line] = choice.numbers.map(|number| u8::try_from(number).ok());
    Some(GridRules { columns: columns?, rows: rows?, line: line? }.options())
}

/// `four in a row`.
pub fn in_a_row(line: u8) -> String {
    let words = ["one", "two", "three", "four", "five", "six"];
    let length = words.get(usize::from(line) - 1).map_or_else(|| line.to_string(), |&word| word.to_owned());
    format!("{length} in a row")
}

/// What an evaluation gives `player`, less what it gives the opponent. `mark` takes a column and a row.
pub fn estimate(
    evaluation: &Evaluation,
    [columns, rows, line]: [u8; 3],
    player: Player,
    mark: &dyn Fn(u8, u8) -> Option<Player>,
) -> i32 {
    let counts_threats = *evaluation == THREATS;
    if *evaluation == Evaluation::WINS_ONLY {
        return 0;
    }
    let columns = i32::from(columns);
    let rows = i32::from(rows);
    let last = i32::from(line) - 1;
    let mut count = 0;
    for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        for (across, up) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            if column + last * across < columns && (0..rows).contains(&(row + last * up)) {
                let cells = (0..=last).filter_map(|step| mark((column + step * across) as u8, (row + step * up) as u8));
                let (own, other) = cells.fold(
                    (0, 0),
                    |(own, other), side| if side == player { (own + 1, other) } else { (own, other + 1) },
                );
                let scores = |own: i32, other: i32| i32::from(other == 0 && (own == last || !counts_threats));
                count += scores(own, other) - scores(other, own);
            }
        }
    }
    count
}

/// `cell` counts from the bottom left, row by row.
pub fn cell_name(cell: u32, columns: u8) -> String {
    let columns = u32::from(columns);
    format!("{}{}", column_letter((cell % columns) as u8), cell / columns + 1)
}

//! The names and values of SGF's properties that both reading and writing need.

use plytree_core::Error;
use plytree_core::error::quoted;
use plytree_games::Mnk;
use plytree_games::mnk::Cell;

use crate::documents::gomoku_rules::WinRule;

pub(super) const COLOURS: [&str; 2] = ["B", "W"];
/// In the place of a point. The second is one on a board of 20 or more.
pub(super) const PASSES: [&str; 2] = ["", "tt"];
pub(super) const RULE: &str = "RU";

/// All other properties are the game itself or describe the file, and are written anew.
pub(super) fn is_annotation(name: &str) -> bool {
    !["B", "W", "AB", "AW", "AE", "PL", "GM", "SZ", "RU", "FF", "CA", "AP"].contains(&name)
}

/// As plytree writes it in `RU`.
pub(super) fn rule_name(rule: WinRule) -> &'static str {
    match rule {
        WinRule::Freestyle => "Freestyle",
        WinRule::Exact => "Standard",
        WinRule::Renju => "Renju",
        WinRule::Unstated | WinRule::Unknown => "",
    }
}

/// Whether a value of `RU` would not be written again from the rules alone, as an opening rule would not.
pub(super) fn says_more_than_the_rule(value: &str) -> bool {
    let name = value.split(" line ").next().unwrap_or_default();
    let own_names = [WinRule::Freestyle, WinRule::Exact, WinRule::Renju].map(rule_name);
    !name.is_empty() && !own_names.contains(&name)
}

pub(super) fn read_point(rules: &Mnk, point: &str) -> Result<Cell, Error> {
    if let &[column @ b'a'..=b'z', row @ b'a'..=b'z'] = point.to_ascii_lowercase().as_bytes() {
        let cell = Cell { column: column - b'a', row: (rules.rows() - 1).wrapping_sub(row - b'a') };
        if rules.has_cell(cell) {
            return Ok(cell);
        }
    }
    let last = write_point(rules, Cell { column: rules.columns() - 1, row: 0 });
    let hint = if PASSES.contains(&point) { ", and Gomoku has no pass" } else { "" };
    Err(Error::file(format!("{} is not a point: they run from aa to {last}{hint}", quoted(point))))
}

/// SGF counts its rows from the top.
pub(super) fn write_point(rules: &Mnk, cell: Cell) -> String {
    let column = char::from(b'a' + cell.column);
    let row = char::from(b'a' + (rules.rows() - 1 - cell.row));
    format!("{column}{row}")
}

//! The rules that the games of X and O have, each declared once.

use plytree_core::notation::{Rule, RuleValue};

pub const SIZE: Rule<Size> = Rule::with_value("size", "3x3", "Columns x rows");
pub const LINE: Rule<Length> = Rule::with_value("line", "3", "How many in a row win");
pub const EXACT: Rule<bool> = Rule::switch("exact", "a longer line does not win");
pub const RENJU: Rule<bool> = Rule::switch("renju", "X may not make an overline, a double four or a double three");
pub const SWAP2: Rule<bool> =
    Rule::switch("swap2", "in the window, one player places three stones and the other chooses a side");

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub columns: u8,
    pub rows: u8,
}

impl RuleValue for Size {
    const EXPECTED: &'static str = "columns x rows, such as 7x6";

    fn read(text: &str) -> Option<Size> {
        let (columns, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Some(Size { columns: u8::read(columns)?, rows: u8::read(rows)? })
    }

    fn write(&self) -> String {
        format!("{}x{}", self.columns, self.rows)
    }
}

/// How many marks make a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length(pub u8);

impl RuleValue for Length {
    const EXPECTED: &'static str = "a length such as 4";

    fn read(text: &str) -> Option<Length> {
        text.parse().ok().map(Length)
    }

    fn write(&self) -> String {
        self.0.to_string()
    }
}

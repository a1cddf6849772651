//! The cells of a grid that a program declares or prints as lists.

use plytree_core::Error;
use plytree_core::error::quoted;

use super::{Layout, Size, drawn};
use crate::literal::{Literal, OPENING, Program};

/// Everything in a text that is nothing but lists.
pub fn cells(text: &str) -> Option<Vec<String>> {
    let program = parse(text)?;
    let rows = rows_of(&program).ok()?;
    Some(rows.into_iter().flat_map(|row| row.cells).collect())
}

/// `None` unless the text begins as a list and is one of a program's.
pub(super) fn layouts(text: &str, size: Size) -> Option<Result<Vec<Layout>, Error>> {
    let rows = match rows_of(&parse(text)?) {
        Ok(rows) => rows,
        // A frame may be drawn in brackets too.
        Err(error) => return Some(drawn::layouts(text, size).map_err(|_| error)),
    };
    let is_flat =
        rows.len() == 1 || (size.columns > 1 && rows.iter().all(|row| row.cells.len() == 1 && !row.ends_in_comma));
    let width = if is_flat { size.area() } else { size.columns };
    let grid: Vec<Vec<String>> = rows.into_iter().map(|row| row.padded(width)).collect();
    let cells = match grid.concat() {
        cells if is_flat && cells.len() == size.area() => Ok(cells),
        // Each string is a row.
        cells if is_flat && cells.len() == size.rows => return Some(drawn::layouts(&cells.join("\n"), size)),
        _ if is_flat => return Some(drawn::layouts(text, size)),
        _ => size.fit(&grid),
    };
    let trimmed =
        |cells: Vec<String>| Layout::of(cells.iter().map(|cell| cell.trim_matches([' ', '\u{fe0f}'])).collect());
    Some(match cells {
        Ok(cells) => Ok(vec![trimmed(cells)]),
        // Such as `[X|O| ]`, a row to a line.
        Err(error) if text.lines().count() >= size.rows && size.rows > 1 => {
            drawn::layouts(text, size).map_err(|_| error)
        }
        Err(error) => Err(error),
    })
}

fn parse(text: &str) -> Option<Program<'_>> {
    let program = text.contains(OPENING).then(|| Program::parse(text).ok())??;
    let begins_with_list = program.statements().next()?.bracket().is_some();
    begins_with_list.then_some(program)
}

struct Row {
    cells: Vec<String>,
    ends_in_comma: bool,
}

impl Row {
    /// Java prints a blank cell as nothing at all, and most languages allow a last comma.
    fn padded(mut self, width: usize) -> Vec<String> {
        if self.ends_in_comma && self.cells.len() + 1 == width {
            self.cells.push(String::new());
        }
        self.cells
    }
}

fn rows_of(program: &Program) -> Result<Vec<Row>, Error> {
    let mut rows = Vec::new();
    for statement in program.statements() {
        add_rows(statement, &mut rows)?;
    }
    Ok(rows)
}

/// The innermost lists.
fn add_rows(list: Literal, rows: &mut Vec<Row>) -> Result<(), Error> {
    if list.bracket().is_none() {
        return Err(Error::position(format!("{} is in no row of the grid", quoted(list.source()))));
    }
    if list.items().any(|item| item.bracket().is_some()) {
        for item in list.items() {
            add_rows(item, rows)?;
        }
        return Ok(());
    }
    let mut cells: Vec<String> =
        list.items().map(|item| item.atom().unwrap_or(item.source().into()).into_owned()).collect();
    let ends_in_comma = list.fields().count() > cells.len();
    if cells.is_empty() {
        cells.push(String::new());
    }
    rows.push(Row { cells, ends_in_comma });
    Ok(())
}

//! Grids of X and O, however they are written. `listed` and `drawn` find the cells, `alphabet` lists what they may mean,
//! and the game keeps the readings that it can reach. Two such readings are refused.

mod aligned;
mod alphabet;
mod cuts;
mod drawn;
mod labels;
mod listed;
mod misfit;

pub(super) use labels::{Labels, Naming, column_naming};
use plytree_core::notation::read_player;
use plytree_core::words::plural;
use plytree_core::{Error, ErrorKind, Player};
use plytree_games::grid::rules::SIZE;
use plytree_games::grid::{Build, GridRules, PLAYERS};

use super::Reading;
use crate::notes::Notes;
use crate::tokens::{Kind, Row, Tokens};

type Marks = Vec<Option<Player>>;

#[derive(Clone, Copy)]
struct Size {
    columns: usize,
    rows: usize,
}

impl Size {
    fn area(self) -> usize {
        self.columns * self.rows
    }

    /// All the cells, if the rows are those of this board.
    fn fit(self, grid: &[Vec<String>]) -> Result<Vec<String>, Error> {
        let Size { columns, rows } = self;
        let width = grid.first().map_or(0, Vec::len);
        if grid.iter().all(|row| row.len() == width) && (width, grid.len()) != (columns, rows) {
            let before = format!("the grid is {width}x{}, but the board is {columns}x{rows}; ", grid.len());
            return Err(Error::about_option(ErrorKind::Position, before, SIZE.name(), " sets the board"));
        }
        match grid.iter().position(|row| row.len() != columns) {
            Some(index) => {
                let cells = plural(grid[index].len(), "cell");
                Err(Error::position(format!("row {} from the top has {cells}, not {columns}", index + 1)))
            }
            None => Ok(grid.concat()),
        }
    }

    fn refuse_flat(self, cells: usize) -> Error {
        let Size { columns, rows } = self;
        Error::position(format!("the grid has {}, but {columns}x{rows} has {}", plural(cells, "cell"), self.area()))
    }
}

/// One way to cut a text into cells.
#[derive(Default)]
struct Layout {
    /// In their written order. An empty text is an empty cell.
    cells: Vec<String>,
    labels: Labels,
    /// What a data set puts after the cells.
    class: Option<String>,
    /// One run of fields, as a data set has them.
    is_flat: bool,
    /// A program's list.
    is_listed: bool,
}

/// What the words and the moves round a grid depend on.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub marks: usize,
    pub black: Player,
    pub labels: Labels,
    /// It was written top row first.
    pub is_upright: bool,
}

/// The one position that the rows can mean. Discs fall if the game `has_gravity`.
pub(super) fn read<State>(
    rules: GridRules,
    rows: &[Row],
    turn: Option<Player>,
    build: Build<State>,
    has_gravity: bool,
) -> Result<Reading<State>, Error> {
    if let Some(reading) = in_strict_notation(rules, rows, turn, build) {
        return Ok(reading);
    }
    let size = Size { columns: rules.columns.into(), rows: rules.rows.into() };
    let (layouts, ending) = layouts_and_turn(rows, size)?;
    if turn.zip(ending).is_some_and(|(turn, ending)| turn != ending) {
        return Err(Error::position("the turn is given to both X and O"));
    }
    let mut found: Vec<(Marks, Reading<State>)> = Vec::new();
    let mut refusal = None;
    let mut unreachable = None;
    for layout in &layouts {
        let meanings = alphabet::meanings(&layout.cells, size.columns).unwrap_or_else(|error| {
            refusal.get_or_insert(error);
            Vec::new()
        });
        for meaning in meanings {
            let mut notes = Notes::default();
            let (marks, is_upright) = from_below(&meaning.marks, layout, size, has_gravity, &mut notes);
            let start = match build(&marks, turn.or(ending)) {
                Ok(start) => start,
                Err(error) => {
                    unreachable.get_or_insert(error);
                    continue;
                }
            };
            if let Some(legend) = meaning.legend {
                notes.assume(legend);
            }
            if let Some(class) = layout.class.as_ref().filter(|class| class.contains(char::is_numeric)) {
                notes.pass_over(class);
            }
            let count = marks.iter().flatten().count();
            let grid = Facts { marks: count, black: meaning.black, labels: layout.labels, is_upright };
            if found.iter().all(|(known, _)| *known != marks) {
                found.push((marks, Reading { start, moves: Vec::new(), grid: Some(grid), notes }));
            }
        }
    }
    if let [(one, _), (other, _), ..] = &found[..] {
        let written = |marks: &Marks| {
            rules.write(|column, row| marks[usize::from(row) * size.columns + usize::from(column)], None)
        };
        let (one, other) = (written(one), written(other));
        return Err(Error::position(format!(
            "the way it is written could make it {one} or {other}; write it with X, O and dots"
        )));
    }
    found.pop().map(|(_, reading)| reading).ok_or_else(|| unreachable.or(refusal).expect("there is a layout"))
}

/// A grid such as `XO./.X./..O` has one meaning, so the game's own parser spares trying every cut and alphabet.
fn in_strict_notation<State>(
    rules: GridRules,
    rows: &[Row],
    turn: Option<Player>,
    build: Build<State>,
) -> Option<Reading<State>> {
    let [row] = rows else { return None };
    let text = row.text();
    let has_only_strict_signs = text.bytes().all(|sign| matches!(sign, b'X' | b'O' | b'.' | b'/'));
    // With no dot, O could be the empty cell.
    if !has_only_strict_signs || !row.has(Kind::Slash) || !text.contains('.') {
        return None;
    }
    let start = rules.parse(&text, turn, build).ok()?;
    let marks = text.bytes().filter(u8::is_ascii_alphabetic).count();
    let facts = Facts { marks, black: Player::First, labels: Labels::default(), is_upright: true };
    Some(Reading { grid: Some(facts), ..Reading::of_moves(start, Vec::new()) })
}

/// At least one layout. A last lone x or o is a cell if the grid needs it, and otherwise the turn.
fn layouts_and_turn(rows: &[Row], size: Size) -> Result<(Vec<Layout>, Option<Player>), Error> {
    let layouts = |rows: &[Row]| {
        if listed::is_meant(rows, size) { listed::layouts(rows, size) } else { drawn::layouts(rows, size) }
    };
    let error = match layouts(rows) {
        Ok(layouts) => return Ok((layouts, None)),
        Err(error) => error,
    };
    let mut rows = rows.to_vec();
    let last = &mut rows.last_mut().expect("a grid has rows").tokens;
    while last.pop_if(|token| token.kind == Kind::Space).is_some() {}
    let player = last.pop().and_then(|word| read_player(PLAYERS, word.text));
    // What is left must be a whole row, or nothing.
    let has_gap = last.pop_if(|token| token.kind == Kind::Space).is_some();
    let stands_apart = last.is_empty() || (has_gap && last.items().concat().chars().count() >= size.columns);
    match layouts(&rows) {
        Ok(layouts) if player.is_some() && stands_apart => Ok((layouts, player)),
        _ => Err(error),
    }
}

/// The marks row by row from the bottom, and whether they were written from the top.
fn from_below(
    marks: &[Option<Player>],
    layout: &Layout,
    size: Size,
    has_gravity: bool,
    notes: &mut Notes,
) -> (Marks, bool) {
    let has = |signs: [&str; 2]| layout.cells.iter().any(|cell| signs.contains(&cell.as_str()));
    // The UCI data set goes column by column from the bottom, with b for a blank.
    if has_gravity && layout.is_flat && has(["b", "B"]) && !has(["r", "R"]) && !has(["w", "W"]) {
        let row = |row: usize| marks[row..].iter().step_by(size.rows).copied();
        return ((0..size.rows).flat_map(row).collect(), false);
    }
    let rests = |marks: &[Option<Player>]| {
        marks.iter().zip(&marks[size.columns..]).all(|(below, above)| below.is_some() || above.is_none())
    };
    let upright: Marks = marks.rchunks(size.columns).flatten().copied().collect();
    if has_gravity && layout.is_listed && !rests(&upright) && rests(marks) {
        notes.assume("Took the first row for the bottom one, since the discs rest on it.");
        return (marks.to_vec(), false);
    }
    (upright, true)
}

#[cfg(test)]
mod tests {
    use plytree_core::Options;
    use plytree_games::Mnk;

    use crate::Line;

    #[test]
    fn a_grid_in_the_strict_notation_is_read_as_it_is_when_drawn() {
        let options = Options::new().with("size", "3x2");
        for number in 0..3_usize.pow(6) {
            let cells: String = (0..6).map(|cell| ['X', 'O', '.'][number / 3_usize.pow(cell) % 3]).collect();
            let read = |gap: &str| Line::<Mnk>::read(&options, &[&cells[..3], &cells[3..]].join(gap)).ok();
            assert_eq!(read("/"), read("\n"), "{cells}");
        }
    }
}

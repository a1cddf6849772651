//! Grids of X and O as text, however they are drawn, and the flags that give their size.

use crate::error::quoted;
use crate::notation::read_player;
use crate::notation::text::{is_plain_word, plural, take_turn_phrase};
use crate::{Error, Options, Player};

type Row = Vec<Option<Player>>;

const BARS: [char; 2] = ['|', '│'];
const SEPARATORS: [char; 3] = [',', ';', '\t'];

pub(super) const PLAYERS: [&str; 2] = ["X", "O"];

#[derive(Clone, Copy)]
pub(super) struct GridRules {
    pub columns: u8,
    pub rows: u8,
    pub line: u8,
}

impl GridRules {
    /// These rules, with what `--size` and `--line` change. The game checks the limits.
    pub fn with_options(self, game: &str, options: &Options) -> Result<GridRules, Error> {
        options.allow_only(game, &["size", "line"])?;
        let number = |text: &str| text.trim().parse::<u32>().ok().map(|number| u8::try_from(number).unwrap_or(u8::MAX));
        let read_size = |size: &str| {
            let (columns, rows) = size.split_once(['x', 'X', '×']).unwrap_or((size, size));
            let unreadable =
                || format!("--size is columns x rows, such as {}x{}, not {}", self.columns, self.rows, quoted(size));
            number(columns).zip(number(rows)).ok_or_else(|| Error::rules(unreadable()))
        };
        let read_line = |line: &str| {
            line.parse()
                .map_err(|_| Error::rules(format!("--line is a length such as {}, not {}", self.line, quoted(line))))
        };
        let (columns, rows) = options.get("size").map_or(Ok((self.columns, self.rows)), read_size)?;
        Ok(GridRules { columns, rows, line: options.get("line").map_or(Ok(self.line), read_line)? })
    }

    pub fn options(self) -> Options {
        Options::new().with("size", format!("{}x{}", self.columns, self.rows)).with("line", self.line)
    }

    pub fn options_unlike(self, usual: GridRules) -> Options {
        let (all, usual) = (self.options(), usual.options());
        let unusual = all.iter().filter(|&(name, value)| usual.get(name) != Some(value));
        unusual.fold(Options::new(), |options, (name, value)| options.with(name, value))
    }

    /// The marks from the bottom row up, and who is to move if `turn` or the text says.
    pub fn read(self, text: &str, turn: Option<Player>) -> Result<(Row, Option<Player>), Error> {
        let (text, phrase) = take_turn_phrase(text);
        let name = |name: String| {
            read_player(PLAYERS, &name).ok_or_else(|| Error::position(format!("{} is not X or O", quoted(&name))))
        };
        let (marks, ending) = read_marks(&text, self.columns.into(), self.rows.into())?;
        let turns = [turn, phrase.map(name).transpose()?, ending];
        if Player::BOTH.iter().all(|&player| turns.contains(&Some(player))) {
            return Err(Error::position("the turn is given to both X and O"));
        }
        Ok((marks, turns.into_iter().flatten().next()))
    }

    fn row(self, row: u8, mark: &impl Fn(u8, u8) -> Option<Player>) -> Vec<&'static str> {
        (0..self.columns).map(|column| mark(column, row).map_or(".", |player| PLAYERS[player.index()])).collect()
    }

    /// On one line. `mark` takes a column and a row, and `turn` is given where the usual one would be wrong.
    pub fn write(self, mark: impl Fn(u8, u8) -> Option<Player>, turn: Option<Player>) -> String {
        let rows: Vec<String> = (0..self.rows).rev().map(|row| self.row(row, &mark).concat()).collect();
        rows.join("/")
            + &turn.map_or_else(String::new, |player| format!(" {}", PLAYERS[player.index()].to_ascii_lowercase()))
    }

    pub fn diagram(self, mark: impl Fn(u8, u8) -> Option<Player>, column_name: impl Fn(u8) -> String) -> String {
        let width = self.rows.to_string().len();
        let row = |row: u8| format!("{:>width$}  {}\n", row + 1, self.row(row, &mark).join(" "));
        let names: Vec<String> = (0..self.columns).map(column_name).collect();
        format!("{}{:width$}  {}", (0..self.rows).rev().map(row).collect::<String>(), "", names.join(" "))
    }
}

/// `Some(None)` is an empty cell.
pub(super) fn read_mark(c: char) -> Option<Option<Player>> {
    match c {
        'x' | 'X' | '×' => Some(Some(Player::First)),
        'o' | 'O' | '0' | '○' => Some(Some(Player::Second)),
        '.' | '-' | '_' | 'b' | 'B' | '·' => Some(None),
        _ => None,
    }
}

/// The marks from the bottom row up, and the side that an ending such as ` o` gives the turn.
fn read_marks(text: &str, columns: usize, rows: usize) -> Result<(Row, Option<Player>), Error> {
    // A last lone x or o is a cell if the grid needs it.
    read_rows(text, columns, rows).map(|marks| (marks, None)).or_else(|error| {
        let ending = text.trim_end().rsplit_once(char::is_whitespace);
        let turn = ending.and_then(|(_, word)| read_player(PLAYERS, word));
        match ending.filter(|_| turn.is_some()).map(|(grid, _)| read_rows(grid, columns, rows)) {
            Some(Ok(marks)) => Ok((marks, turn)),
            _ => Err(error),
        }
    })
}

fn read_rows(text: &str, columns: usize, rows: usize) -> Result<Row, Error> {
    let lines = text.split(['\n', '/']).filter(|line| !is_decoration(line, columns, rows));
    let read = |(index, line): (usize, &str)| {
        read_row(line, columns).map_err(|error| error.at(format!("row {} from the top", index + 1)))
    };
    let mut grid: Vec<Row> = lines.enumerate().map(read).collect::<Result<_, _>>()?;
    if let [all] = grid.as_slice() {
        if all.len() != columns * rows {
            return Err(Error::position(format!(
                "the grid has {}, but {columns}x{rows} has {}",
                plural(all.len(), "cell"),
                columns * rows
            )));
        }
        grid = all.chunks(columns).map(<[_]>::to_vec).collect();
    }
    let width = grid.first().map_or(0, Vec::len);
    if grid.iter().all(|row| row.len() == width) && (width, grid.len()) != (columns, rows) {
        let size = format!("{width}x{}", grid.len());
        return Err(Error::position(format!(
            "the grid is {size}, but the board is {columns}x{rows}; --size sets the board"
        )));
    }
    if let Some(index) = grid.iter().position(|row| row.len() != columns) {
        let cells = plural(grid[index].len(), "cell");
        return Err(Error::position(format!("row {} from the top has {cells}, not {columns}", index + 1)));
    }
    Ok(grid.into_iter().rev().flatten().collect())
}

/// Blank lines, rules between rows, and the letters or numbers of the columns.
fn is_decoration(line: &str, columns: usize, rows: usize) -> bool {
    let ink: String = line.chars().filter(|c| !c.is_whitespace()).collect();
    let dashes = ink.matches('-').count();
    let is_drawn = ink.chars().all(|c| "-+=|:".contains(c) || ('─'..='╿').contains(&c));
    let is_rule = is_drawn
        && (ink.contains(['+', '=', '─']) || (dashes > columns && dashes != columns * rows) || ink.contains("---|"));
    let labels: String = ink.to_ascii_lowercase().replace(BARS, "").replace(SEPARATORS, "");
    let letters: String = ('a'..='z').take(columns).collect();
    let numbers: String = (1..=columns).map(|number| number.to_string()).collect();
    ink.is_empty() || is_rule || labels == letters || labels == numbers
}

fn read_row(line: &str, columns: usize) -> Result<Row, Error> {
    let line = without_row_number(line);
    if !line.contains(BARS) && !line.contains(SEPARATORS) {
        return line.chars().filter(|&c| !is_padding(c)).map(read_cell).collect();
    }
    let mut fields: Vec<&str> =
        if line.contains(BARS) { line.split(BARS).collect() } else { line.split(SEPARATORS).collect() };
    fields.iter_mut().for_each(|field| *field = field.trim_matches(is_padding));
    // Data sets put a label after the cells.
    if fields.last().is_some_and(|field| is_plain_word(field)) {
        fields.pop();
    }
    if line.contains(BARS) && fields.len() == columns + 2 && fields[0].is_empty() && fields[columns + 1].is_empty() {
        fields = fields[1..=columns].to_vec();
    }
    // A separator may end the row.
    if fields.len() % columns == 1 && fields.last().is_some_and(|field| field.is_empty()) {
        fields.pop();
    }
    let mut row = Row::new();
    for field in fields {
        if field.is_empty() {
            row.push(None);
        }
        for c in field.chars().filter(|&c| !is_padding(c)) {
            row.push(read_cell(c)?);
        }
    }
    Ok(row)
}

fn without_row_number(line: &str) -> &str {
    let start = line.trim_start();
    let rest = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered =
        rest.len() < start.len() && !start.starts_with('0') && (rest.starts_with(' ') || rest.starts_with(BARS));
    if is_numbered { rest } else { line }
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || "[]\"'".contains(c)
}

fn read_cell(c: char) -> Result<Option<Player>, Error> {
    read_mark(c)
        .ok_or_else(|| Error::position(format!("{} is not X, O or a dot for an empty cell", quoted(&c.to_string()))))
}

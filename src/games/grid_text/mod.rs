//! Grids of X and O as text, however they are drawn, and the flags that give their size.

mod alphabet;
mod layout;

pub(super) use alphabet::read_mark;

use crate::error::quoted;
use crate::notation::read_player;
use crate::notation::text::take_turn_phrase;
use crate::{Error, Options, Player};

/// Makes a position of marks that are listed from the bottom row up, and of who is to move if that is said.
type Build<'a, State> = &'a dyn Fn(&[Option<Player>], Option<Player>) -> Result<State, Error>;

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

    /// The one position that a text can mean.
    pub fn read<State>(self, text: &str, turn: Option<Player>, build: Build<State>) -> Result<State, Error> {
        let (readings, turn) = self.readings(text, turn)?;
        let mut built: Vec<Result<State, Error>> = readings.iter().map(|marks| build(marks, turn)).collect();
        let reachable: Vec<usize> = (0..built.len()).filter(|&place| built[place].is_ok()).collect();
        match reachable[..] {
            [one, other, ..] => Err(self.ambiguity([&readings[one], &readings[other]])),
            _ => built.swap_remove(reachable.first().copied().unwrap_or(0)),
        }
    }

    fn ambiguity(self, readings: [&[Option<Player>]; 2]) -> Error {
        let place = |column: u8, row: u8| usize::from(row) * usize::from(self.columns) + usize::from(column);
        let [one, other] = readings.map(|marks| self.write(|column, row| marks[place(column, row)], None));
        Error::position(format!("its numbers could make it {one} or {other}; write it with X, O and dots"))
    }

    fn readings(self, text: &str, turn: Option<Player>) -> Result<(Vec<alphabet::Reading>, Option<Player>), Error> {
        let ((text, phrase), columns) = (take_turn_phrase(text), usize::from(self.columns));
        let name = |name: String| {
            read_player(PLAYERS, &name).ok_or_else(|| Error::position(format!("{} is not X or O", quoted(&name))))
        };
        let cells_of = |text| layout::cells(text, columns, self.rows.into());
        // A last lone x or o is a cell if the grid needs it, and otherwise the turn.
        let (cells, ending) = cells_of(&text).map(|cells| (cells, None)).or_else(|error| {
            let ending = text.trim_end().rsplit_once(char::is_whitespace);
            ending.and_then(|(grid, word)| Some((cells_of(grid).ok()?, Some(read_player(PLAYERS, word)?)))).ok_or(error)
        })?;
        let turns = [turn, phrase.map(name).transpose()?, ending];
        if Player::BOTH.iter().all(|&player| turns.contains(&Some(player))) {
            return Err(Error::position("the turn is given to both X and O"));
        }
        let upwards = |reading: alphabet::Reading| reading.rchunks(columns).flatten().copied().collect();
        Ok((
            alphabet::readings(&cells, columns)?.into_iter().map(upwards).collect(),
            turns.into_iter().flatten().next(),
        ))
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

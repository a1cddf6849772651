//! What the games of X and O share: the rules that give their size, and a grid in the strict notation.

pub mod rules;
pub(super) mod turns;

use plytree_core::error::quoted;
use plytree_core::notation::{read_player, read_turn};
use plytree_core::{Cause, Error, Options, Player};

use self::rules::{LINE, Length, SIZE, Size};

pub const PLAYERS: [&str; 2] = ["X", "O"];

/// Makes a position of marks that are listed from the bottom row up, and of who is to move if that is said.
pub type Build<'a, State> = &'a dyn Fn(&[Option<Player>], Option<Player>) -> Result<State, Error>;

#[derive(Clone, Copy)]
pub struct GridRules {
    pub columns: u8,
    pub rows: u8,
    pub line: u8,
}

impl GridRules {
    /// These rules, with what `--size` and `--line` change. The game checks the limits.
    pub fn with_options(self, game: &str, options: &Options) -> Result<GridRules, Error> {
        options.allow_only(game, &[SIZE.name(), LINE.name()])?;
        let Size { columns, rows } = SIZE.read(options)?.unwrap_or(self.size());
        let Length(line) = LINE.read(options)?.unwrap_or(Length(self.line));
        Ok(GridRules { columns, rows, line })
    }

    fn size(self) -> Size {
        Size { columns: self.columns, rows: self.rows }
    }

    pub fn options(self) -> Options {
        LINE.set(SIZE.set(Options::new(), &self.size()), &Length(self.line))
    }

    /// Only those that differ from the `usual` ones.
    pub fn options_unlike(self, usual: GridRules) -> Options {
        let mut options = Options::new();
        if self.size() != usual.size() {
            options = SIZE.set(options, &self.size());
        }
        if self.line != usual.line {
            options = LINE.set(options, &Length(self.line));
        }
        options
    }

    /// Reads what [`write`](GridRules::write) writes, in any letter case, and with or without its slashes.
    pub fn parse<State>(self, text: &str, turn: Option<Player>, build: Build<State>) -> Result<State, Error> {
        let refusal = || {
            let size = format!("{}x{}", self.columns, self.rows);
            Cause::NotAPosition(format!("{} is not {size} in X, O and dots, with / between rows", quoted(text)))
        };
        let (rows, turn) = match (text.split_once(' '), turn) {
            (None, _) => (text, turn),
            (Some((rows, name)), None) => (rows, Some(read_player(PLAYERS, name).ok_or_else(refusal)?)),
            (Some(_), Some(_)) => return Err(Cause::NotAPosition("the turn is given twice".to_owned()).into()),
        };
        let columns = usize::from(self.columns);
        let rows: Vec<&[u8]> = if rows.contains('/') {
            rows.split('/').map(str::as_bytes).collect()
        } else {
            rows.as_bytes().chunks(columns).collect()
        };
        let has_size = rows.len() == usize::from(self.rows) && rows.iter().all(|row| row.len() == columns);
        let mark = |cell: &u8| match cell.to_ascii_uppercase() {
            b'X' => Some(Some(Player::First)),
            b'O' => Some(Some(Player::Second)),
            b'.' => Some(None),
            _ => None,
        };
        let marks: Option<Vec<Option<Player>>> = rows.into_iter().rev().flatten().map(mark).collect();
        build(&marks.filter(|_| has_size).ok_or_else(refusal)?, turn)
    }

    /// A game's start: a grid, or with no text the empty board. `options` may say whose turn it is.
    pub fn parse_start<State>(self, options: &Options, text: &str, build: Build<State>) -> Result<State, Error> {
        let turn = read_turn(PLAYERS, options)?;
        if text.is_empty() {
            return build(&vec![None; usize::from(self.columns) * usize::from(self.rows)], turn);
        }
        self.parse(text, turn, build)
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

/// [`Setup::read_setup`](plytree_core::Setup::read_setup) for a game on a grid. A move has a digit, and a start has none.
pub fn read_setup<G: plytree_core::Setup>(options: &Options, text: &str) -> Result<(G, G::State, Vec<String>), Error> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let first_move = words.iter().take_while(|word| !word.contains(|c: char| c.is_ascii_digit())).count();
    let (position, moves) = words.split_at(first_move);
    let (game, start) = G::parse_setup(options, &position.join(" "))?;
    Ok((game, start, moves.iter().map(|&word| word.to_owned()).collect()))
}

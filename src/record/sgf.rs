//! Gomoku games in the Smart Game Format, with their variations. Comments and markup are skipped.

use std::iter::Peekable;
use std::str::CharIndices;

use super::save::{MOST_MOVES, Place};
use super::{Record, Save};
use crate::error::{place_in, quoted};
use crate::games::mnk::{Cell, Grid};
use crate::games::{Gomoku, Mnk};
use crate::notation::read_numbered_move;
use crate::tree::NodeId;
use crate::{Error, Game, Notation, Options, Player};

const COLOURS: [&str; 2] = ["B", "W"];

enum Token<'a> {
    Open,
    Close,
    Node,
    /// A property's name, and one of its values.
    Value(String, &'a str),
}

struct Tokens<'a> {
    text: &'a str,
    chars: Peekable<CharIndices<'a>>,
    name: String,
    /// In Chinese and Japanese encodings, the second byte of a character may look like `\` or `]`.
    has_byte_pairs: bool,
    /// Where the last token began.
    at: usize,
}

impl<'a> Tokens<'a> {
    fn new(text: &'a str, start: usize) -> Self {
        let declared = text.split_once("CA[").and_then(|(_, rest)| rest.split(']').next()).unwrap_or_default();
        let is_paired = ["gb", "jis", "big5"].iter().any(|name| declared.to_ascii_lowercase().contains(name));
        // Text that was not UTF-8 has been read a byte to a character.
        let has_byte_pairs = is_paired && text.chars().all(|c| c <= '\u{ff}');
        let mut chars = text.char_indices().peekable();
        while chars.next_if(|&(at, _)| at < start).is_some() {}
        Self { text, chars, name: String::new(), has_byte_pairs, at: start }
    }

    fn next(&mut self) -> Result<Option<Token<'a>>, Error> {
        while let Some((at, c)) = self.chars.next() {
            self.at = if c == '[' { self.at } else { at };
            match c {
                '(' | ')' | ';' => self.name.clear(),
                '[' if !self.name.is_empty() => return Ok(Some(Token::Value(self.name.clone(), self.value(at + 1)?))),
                _ if c.is_whitespace() => {}
                _ if c.is_ascii_alphabetic() => self.read_name(at),
                _ => return Err(Error::file(format!("{} is out of place", quoted(&c.to_string())))),
            }
            let token =
                [('(', Token::Open), (')', Token::Close), (';', Token::Node)].into_iter().find(|(mark, _)| *mark == c);
            if let Some((_, token)) = token {
                return Ok(Some(token));
            }
        }
        Ok(None)
    }

    /// Old files spell names out, as `AddBlack`, and only the capitals count.
    fn read_name(&mut self, start: usize) {
        let mut end = start + 1;
        while self.chars.next_if(|(_, c)| c.is_ascii_alphabetic()).is_some() {
            end += 1;
        }
        let capitals: String = self.text[start..end].chars().filter(char::is_ascii_uppercase).take(8).collect();
        self.name =
            if capitals.is_empty() { self.text[start..end.min(start + 8)].to_ascii_uppercase() } else { capitals };
    }

    fn value(&mut self, start: usize) -> Result<&'a str, Error> {
        while let Some((at, c)) = self.chars.next() {
            if c == ']' {
                return Ok(self.text[start..at].trim());
            } else if c == '\\' || (self.has_byte_pairs && c > '\u{80}') {
                self.chars.next();
            }
        }
        Err(Error::file(format!("the file is cut short in {}[", self.name)))
    }
}

/// A position in the game, and the place in the save where its next move goes.
#[derive(Clone)]
struct Branch {
    grid: Grid,
    place: Place,
}

/// What the nodes before the first move say.
#[derive(Default)]
struct Header<'a>(Vec<(String, &'a str)>);

impl Header<'_> {
    fn get(&self, wanted: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == wanted).map(|&(_, value)| value)
    }

    fn game(&self, flags: &Options) -> Result<Gomoku, Error> {
        let usual = if self.get("GM") == Some("1") { "19" } else { "15" };
        let size = self.get("SZ").unwrap_or(usual).replace(':', "x");
        let rule = self.get("RU").unwrap_or_default().to_ascii_lowercase();
        if rule.contains("renju") {
            return Err(Error::file("renju's forbidden moves are not supported; take out RU[…] to read it as Gomoku"));
        }
        let mut options = Options::new().with("size", size);
        if ["standard", "exact"].iter().any(|name| rule.starts_with(name)) {
            options = options.with("exact", true);
        }
        if let Some((_, line)) = rule.split_once("line ") {
            options = options.with("line", line);
        }
        Gomoku::from_file(&options, flags)
    }

    fn start(&self, rules: &Mnk, first_mover: Option<Player>) -> Result<Grid, Error> {
        let mut marks = vec![None; rules.area()];
        for (name, value) in &self.0 {
            let owners = [("AB", Some(Player::First)), ("AW", Some(Player::Second)), ("AE", None)];
            let Some((_, mark)) = owners.into_iter().find(|(setup, _)| setup == name) else { continue };
            let (one, other) = value.split_once(':').unwrap_or((value, value));
            let (one, other) = (read_point(rules, one)?, read_point(rules, other)?);
            for row in one.row.min(other.row)..=one.row.max(other.row) {
                let columns = one.column.min(other.column)..=one.column.max(other.column);
                columns.for_each(|column| marks[rules.index(Cell { column, row })] = mark);
            }
        }
        let is_named =
            |player: &Player| self.get("PL").is_some_and(|name| name.eq_ignore_ascii_case(COLOURS[player.index()]));
        rules.grid(&marks, first_mover.or(Player::BOTH.into_iter().find(is_named)))
    }
}

fn read_point(rules: &Mnk, point: &str) -> Result<Cell, Error> {
    let cell = match point.to_ascii_lowercase().as_bytes() {
        &[column @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Some(Cell { column: column - b'a', row: (rules.rows() - 1).wrapping_sub(row - b'a') })
        }
        _ => None,
    };
    let last = write_point(rules, Cell { column: rules.columns() - 1, row: 0 });
    let hint = if ["", "tt"].contains(&point) { ", and Gomoku has no pass" } else { "" };
    let refusal = || Error::file(format!("{} is not a point: they run from aa to {last}{hint}", quoted(point)));
    cell.filter(|&cell| rules.has_cell(cell)).ok_or_else(refusal)
}

fn write_point(rules: &Mnk, cell: Cell) -> String {
    [cell.column, rules.rows() - 1 - cell.row].map(|place| char::from(b'a' + place)).into_iter().collect()
}

#[derive(Default)]
struct Reader<'a> {
    header: Header<'a>,
    /// From the first move on: the rules, the save so far, and its start.
    begun: Option<(Gomoku, Save, Grid)>,
    /// Where the game stands. `None` is its start.
    branch: Option<Branch>,
    /// The same for each open bracket.
    outer: Vec<Option<Branch>>,
    moves: usize,
}

impl<'a> Reader<'a> {
    fn begin(&mut self, flags: &Options, mover: Option<Player>) -> Result<&mut (Gomoku, Save, Grid), Error> {
        if self.begun.is_none() {
            let game = self.header.game(flags)?;
            let start = self.header.start(&game.rules(), mover)?;
            self.begun =
                Some((game, Save::without_moves(game.name(), game.options(), game.write_position(&start)), start));
        }
        Ok(self.begun.as_mut().expect("it has just been set"))
    }

    fn take(&mut self, name: String, value: &'a str, flags: &Options) -> Result<(), Error> {
        let Some(mover) = Player::BOTH.into_iter().find(|player| COLOURS[player.index()] == name) else {
            let is_setup = ["AB", "AW", "AE"].contains(&name.as_str());
            if is_setup && (self.begun.is_some() || self.outer.len() > 1) {
                return Err(Error::file(format!(
                    "{name} changes the board during the game; only the start may be set up"
                )));
            } else if is_setup || ["GM", "SZ", "RU", "PL"].contains(&name.as_str()) {
                self.header.0.push((name, value));
            }
            return Ok(());
        };
        let branch = self.branch.take();
        let (game, save, start) = self.begin(flags, Some(mover))?;
        let Branch { grid, place } = branch.unwrap_or_else(|| Branch { grid: start.clone(), place: Place::START });
        let number = |error: Error| error.at(format!("move {}", place.ply + 1));
        let word = read_point(&game.rules(), value).map_err(number)?.to_string();
        let cell = read_numbered_move(game, &grid, &word, place.ply + 1)?;
        if game.to_move(&grid) != mover {
            return Err(number(Error::file(format!("it is {}'s turn, not {name}'s", COLOURS[mover.other().index()]))));
        }
        self.branch = Some(Branch { grid: game.play(&grid, cell), place: save.add_move(place, word) });
        Ok(())
    }

    fn read(mut self, tokens: &mut Tokens<'a>, flags: &Options) -> Result<Save, Error> {
        loop {
            match tokens.next()?.ok_or_else(|| Error::file("the file is cut short: a closing bracket is missing"))? {
                Token::Open => self.outer.push(self.branch.clone()),
                Token::Close => self.branch = self.outer.pop().flatten(),
                Token::Node => self.moves += 1,
                Token::Value(name, value) => self.take(name, value, flags)?,
            }
            if self.moves.max(self.outer.len()).max(self.header.0.len()) > MOST_MOVES {
                return Err(Save::too_long());
            } else if self.outer.is_empty() {
                break;
            }
        }
        let rest = &tokens.text[tokens.at + 1..];
        if Save::sgf_start(rest).is_some() || rest.trim_start().starts_with([';', '(', ')']) {
            return Err(Error::file("more follows the end of the game; put each game in a file of its own"));
        }
        Ok(self.begin(flags, None)?.1.clone())
    }
}

impl Save {
    /// Where a game begins, if the text has one. Mail and web pages put words above it.
    pub(crate) fn sgf_start(text: &str) -> Option<usize> {
        text.match_indices('(').map(|(at, _)| at).find(|&at| text[at + 1..].trim_start().starts_with(';'))
    }

    /// Reads a Gomoku game in SGF, with the cursor at the end of its main line.
    /// `flags` may give the rules that the file does not: `exact` and `line`.
    ///
    /// ```
    /// use plytree::{Options, games::Gomoku, record::Save};
    ///
    /// let save = Save::from_sgf("(;GM[4]SZ[15];B[hh](;W[ig])(;W[ih]))", &Options::new())?;
    /// assert_eq!(save.to_record::<Gomoku>()?.line().to_string(), "gomoku h8 i9");
    /// assert_eq!(Save::from_sgf(&save.to_sgf()?, &Options::new())?, save);
    /// # Ok::<(), plytree::Error>(())
    /// ```
    pub fn from_sgf(text: &str, flags: &Options) -> Result<Save, Error> {
        let start = Save::sgf_start(text).ok_or_else(|| Error::file("an SGF game begins with \"(;\""))?;
        let mut tokens = Tokens::new(text, start);
        Reader::default().read(&mut tokens, flags).map_err(|error| match error.kind() {
            crate::ErrorKind::Rules => error,
            _ => error.in_file(place_in(text, tokens.at)),
        })
    }

    /// A game of Gomoku in SGF, with every variation.
    pub fn to_sgf(&self) -> Result<String, Error> {
        let record: Record<Gomoku> = self.to_record()?;
        let (rules, history) = (record.game().rules(), record.history());
        let (columns, rows) = (rules.columns(), rules.rows());
        let size = if columns == rows { columns.to_string() } else { format!("{columns}:{rows}") };
        let line = if rules.line() == 5 { String::new() } else { format!(" line {}", rules.line()) };
        let rule = if rules.is_exact() { "Standard" } else { "Freestyle" };
        let mut text = format!("(;FF[4]GM[4]CA[UTF-8]AP[plytree]SZ[{size}]RU[{rule}{line}]");
        for player in Player::BOTH {
            let stones = rules.stones(record.start()).filter(|&(_, owner)| owner == player);
            let points: String = stones.map(|(cell, _)| format!("[{}]", write_point(&rules, cell))).collect();
            text += &if points.is_empty() { points } else { format!("A{}{points}", COLOURS[player.index()]) };
        }
        if *record.start() != rules.start() {
            text += &format!("PL[{}]", COLOURS[rules.to_move(record.start()).index()]);
        }
        // `None` closes a variation.
        let mut waiting: Vec<Option<NodeId>> = vec![None, Some(history.root())];
        while let Some(next) = waiting.pop() {
            let Some(id) = next else {
                text.push(')');
                continue;
            };
            if let Some((parent, cell)) = history.parent(id).zip(history[id].last_move) {
                let is_variation = history.children(parent).len() > 1;
                waiting.extend(is_variation.then_some(None));
                let colour = COLOURS[rules.to_move(&history[parent].state).index()];
                text += &format!("{};{colour}[{}]", if is_variation { "\n(" } else { "" }, write_point(&rules, cell));
            }
            waiting.extend(history.children(id).iter().rev().copied().map(Some));
        }
        Ok(text + "\n")
    }
}

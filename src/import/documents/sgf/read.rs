//! Follows an SGF game's tokens into a save.

use super::tokens::{Token, Tokens};
use super::{COLOURS, read_point, start_in};
use crate::games::mnk::{Cell, Grid};
use crate::games::{Gomoku, Mnk};
use crate::import::documents::gomoku_rules;
use crate::notation::read_numbered_move;
use crate::record::{MOST_MOVES, Place, Save};
use crate::{Error, Game, Notation, Options, Player};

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
        gomoku_rules::read(&options, flags)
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

/// What there is from the first move on.
struct Begun {
    game: Gomoku,
    start: Grid,
    save: Save,
}

#[derive(Default)]
pub(super) struct Reader<'a> {
    header: Header<'a>,
    begun: Option<Begun>,
    /// Where the game stands. `None` is its start.
    branch: Option<Branch>,
    /// The same for each open bracket.
    outer: Vec<Option<Branch>>,
    moves: usize,
}

impl<'a> Reader<'a> {
    fn begin(&mut self, flags: &Options, mover: Option<Player>) -> Result<&mut Begun, Error> {
        if self.begun.is_none() {
            let game = self.header.game(flags)?;
            let start = self.header.start(&game.rules(), mover)?;
            let save = Save::without_moves(game.name(), game.options(), game.write_position(&start));
            self.begun = Some(Begun { game, start, save });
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
        let Begun { game, start, save } = self.begin(flags, Some(mover))?;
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

    pub fn read(mut self, tokens: &mut Tokens<'a>, flags: &Options) -> Result<Save, Error> {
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
        if start_in(rest).is_some() || rest.trim_start().starts_with([';', '(', ')']) {
            return Err(Error::file("more follows the end of the game; put each game in a file of its own"));
        }
        Ok(self.begin(flags, None)?.save.clone())
    }
}

//! Gomoku in SGF: its rules, and its moves.

use plytree_core::{Error, Game, Options, Place, Player};
use plytree_games::Gomoku;
use plytree_games::grid::rules::{LINE, SIZE};
use plytree_games::mnk::Grid;

use super::header::Header;
use super::properties::{PASSES, read_point};
use super::recording::{Branch, Played, Recording, check_turn};
use super::tokens::Property;
use crate::documents::foreign::Foreign;
use crate::documents::gomoku_rules::{self, WinRule};
use crate::read_numbered_move;
use crate::record::Save;

/// By their numbers in `GM`, from 1.
const GAMES: [&str; 11] = [
    "Go",
    "Othello",
    "chess",
    "Gomoku",
    "nine men's morris",
    "backgammon",
    "Chinese chess",
    "shogi",
    "Lines of Action",
    "Ataxx",
    "Hex",
];

impl Header<'_> {
    /// `at` is set to the property that is at fault.
    fn check_is_gomoku(&mut self, at: &mut usize) -> Result<(), Error> {
        let game = self.get("GM").unwrap_or_default();
        if ["4", "gomoku"].contains(&game.to_ascii_lowercase().as_str()) {
            return Ok(());
        }
        // Editors of Go record Gomoku too, and some programs take 5 for five in a row. Morris has no such board.
        let may_be_gomoku = ["", "1"].contains(&game) || (game == "5" && self.get("SZ") == Some("15"));
        let number = |property: &Property| property.value.parse::<f64>().unwrap_or(0.0);
        let sign_of_go = self.others.iter().find(|property| match property.name.as_str() {
            "RU" => gomoku_rules::is_of_go(property.value),
            "KM" => number(property) != 0.0,
            "HA" => number(property) > 1.0,
            _ => false,
        });
        if let Some(property) = self.find("GM").filter(|_| !may_be_gomoku) {
            let name = game.parse::<usize>().ok().and_then(|number| GAMES.get(number.checked_sub(1)?));
            *at = property.at;
            let name = name.unwrap_or(&"another game");
            return Err(Error::file(format!(
                "{property} is {name}; only Gomoku, GM[4], and Othello, GM[2], are read from SGF"
            )));
        } else if let Some(property) = sign_of_go {
            *at = property.at;
            return Err(Error::file(format!("by its {property} this is a game of Go; if it is Gomoku, write GM[4]")));
        } else if let Ok(number) = game.parse::<usize>() {
            self.notes.push(format!("Passed over GM[{number}], which stands for {}.", GAMES[number - 1]));
        }
        Ok(())
    }

    fn rule(&mut self, flags: &Options, at: &mut usize) -> Result<WinRule, Error> {
        let Some(property) = self.find("RU").cloned() else { return Ok(WinRule::Unstated) };
        let refusal = match WinRule::named(property.value) {
            Ok(WinRule::Unknown) if !WinRule::among(flags).is_stated() => {
                format!("{property} is no rule that plytree knows")
            }
            Err(error) => format!("{property}: {error}"),
            Ok(rule) => {
                if !rule.is_stated()
                    || (rule == WinRule::Freestyle && matches!(WinRule::among(flags), WinRule::Exact | WinRule::Renju))
                {
                    self.notes.push(format!("Passed over {property}."));
                }
                return Ok(rule);
            }
        };
        *at = property.at;
        Err(Error::file(format!(
            "{refusal}; write RU[Freestyle] for five or more, RU[Standard] for exactly five, or RU[Renju]"
        )))
    }

    fn game(&mut self, flags: &Options, at: &mut usize) -> Result<(Gomoku, WinRule), Error> {
        self.check_is_gomoku(at)?;
        let rule = self.rule(flags, at)?;
        let usual = if self.get("GM") == Some("1") { "19" } else { "15" };
        let mut options = Options::new().with(SIZE.name(), self.get("SZ").unwrap_or(usual).replace(':', "x"));
        let named = self.find("RU").map(Property::simple_text).unwrap_or_default().to_ascii_lowercase();
        if let Some((_, line)) = named.split_once("line ").filter(|(before, _)| !before.ends_with("over")) {
            options = options.with(LINE.name(), line);
        }
        Ok((gomoku_rules::read(options, rule, flags)?, rule))
    }
}

impl Recording for Foreign {
    type Rules = Gomoku;

    fn begin(header: &mut Header, flags: &Options, mover: Option<Player>, at: &mut usize) -> Result<Foreign, Error> {
        let (game, rule) = header.game(flags, at)?;
        let rules = game.rules();
        let marks = header.marks(rules.grid_rules(), |point| read_point(&rules, point), |cell| cell.to_string())?;
        let mut begun = Foreign::new(game, rule, rules.grid(&marks, header.first_mover(mover)?)?);
        begun.notes = std::mem::take(&mut header.notes);
        Ok(begun)
    }

    fn rules(&self) -> &Gomoku {
        &self.game
    }

    fn start(&self) -> &Grid {
        &self.start
    }

    fn save(&mut self) -> &mut Save {
        &mut self.save
    }

    fn play(&mut self, branch: Branch<Grid>, played: Played) -> Result<Branch<Grid>, Error> {
        let Branch { state: grid, location, is_cut } = branch;
        let number = location.ply + 1;
        let cell = read_point(&self.game.rules(), played.point).map_err(|error| error.at(Place::Move(number)));
        let is_passed_over = if is_cut {
            self.dropped.later_moves += 1;
            true
        } else if cell.is_err() && PASSES.contains(&played.point) && played.is_past_main_line {
            self.dropped.passes += 1;
            true
        } else {
            played.mover == Player::First && self.ends_by_foul(&grid, location, cell.clone()?)
        };
        if is_passed_over {
            return Ok(Branch { state: grid, location, is_cut: true });
        }

        let word = cell?.to_string();
        let cell = read_numbered_move(&self.game, &grid, &word, number)?;
        check_turn(self.game.to_move(&grid), played.mover, number)?;
        let grid = self.game.play(&grid, cell);
        let location = self.save.add_move(location, word);
        if location.is_on_main_line() {
            self.end.clone_from(&grid);
        }
        Ok(Branch { state: grid, location, is_cut: false })
    }

    fn drop_comment(&mut self) {
        self.dropped.comments += 1;
    }

    fn pass_over(&mut self, text: &str) -> Result<(), Error> {
        Foreign::pass_over(self, text.lines())
    }
}

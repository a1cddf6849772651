//! The arguments that name a game, its rules and a position.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Args};

use super::given;
use crate::Options;
use crate::catalog::{GAMES, Kind};

#[derive(Args, Clone)]
pub struct Subject {
    /// nim, tictactoe, connect4 or gomoku, or a link. It may be left out when a file names it
    #[arg(index = 1, value_parser = GameName, hide_possible_values = true)]
    pub game: Option<String>,
    /// Moves ("b2 a1", 4453), a grid (XO./.X./..O), or Nim's piles (16)
    #[arg(index = 2)]
    pub position: Vec<String>,
    /// Read the position, a save, or an SGF or psq game from a file; - is standard input
    #[arg(long, value_name = "PATH")]
    pub file: Option<PathBuf>,
    /// Nim: the piles to start from; POSITION is then moves
    #[arg(long, value_name = "3,4,5", help_heading = "Rules")]
    piles: Option<String>,
    /// Nim: what a turn may take [default: 1,2 for one pile, any for several]
    #[arg(long, value_name = "1,2|any", help_heading = "Rules")]
    take: Option<String>,
    /// Nim: whoever cannot move wins
    #[arg(long, help_heading = "Rules")]
    misere: bool,
    /// Columns x rows [default: 3x3 for tic-tac-toe, 7x6 for Connect Four, 15x15 for Gomoku]
    #[arg(long, value_name = "3x3", help_heading = "Rules")]
    size: Option<String>,
    /// How many in a row win [default: 3 for tic-tac-toe, 4 for Connect Four, 5 for Gomoku]
    #[arg(long, value_name = "3", help_heading = "Rules")]
    line: Option<String>,
    /// Gomoku: a longer line does not win
    #[arg(long, help_heading = "Rules")]
    exact: bool,
    /// Who is to move in the grid or the piles: x, o, first or second
    #[arg(long, value_name = "PLAYER", help_heading = "Rules")]
    turn: Option<String>,
}

/// Any text, since a link or a tree may stand there too. A shell completes the games' names.
#[derive(Clone)]
struct GameName;

impl TypedValueParser for GameName {
    type Value = String;

    fn parse_ref(&self, command: &clap::Command, argument: Option<&Arg>, value: &OsStr) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(GAMES.iter().map(|entry| PossibleValue::new(entry.names[0]))))
    }
}

impl Subject {
    pub fn has_position(&self) -> bool {
        let is_whole_command = self.game.as_deref().is_some_and(|game| Kind::named(game).is_err());
        is_whole_command || self.file.is_some() || !self.position.is_empty() || self.piles.is_some()
    }

    pub fn options(&self) -> Options {
        let [misere, exact] = [self.misere, self.exact].map(|is_on| is_on.then(|| "true".to_owned()));
        given([
            ("piles", &self.piles),
            ("take", &self.take),
            ("misere", &misere),
            ("size", &self.size),
            ("line", &self.line),
            ("exact", &exact),
            ("turn", &self.turn),
        ])
    }
}

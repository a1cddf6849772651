//! The arguments that name a game, its rules and a position.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Args};
use plytree_core::Options;
use plytree_games::catalog::Kind;

use super::rules::RuleFlags;

#[derive(Args, Clone)]
pub struct Subject {
    #[arg(index = 1, value_parser = GameName, hide_possible_values = true)]
    #[arg(help = format!("{}, or a link. It may be left out when a file names it", Kind::choices()))]
    pub game: Option<String>,
    /// Moves ("b2 a1", 4453), a grid (XO./.X./..O), Nim's piles (16), or a graph's node (@17)
    #[arg(index = 2)]
    pub position: Vec<String>,
    /// Read the position, a save, a graph, or an SGF or psq game from a file; - is standard input
    #[arg(long, value_name = "PATH")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    /// Who is to move in the grid or the piles: x, o, first or second
    #[arg(long, value_name = "PLAYER", help_heading = "Rules")]
    turn: Option<String>,
}

/// Any text, since a link or a tree may stand there too. A shell completes the games' names.
#[derive(Clone)]
pub(super) struct GameName;

impl TypedValueParser for GameName {
    type Value = String;

    fn parse_ref(&self, command: &clap::Command, argument: Option<&Arg>, value: &OsStr) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Kind::ALL.iter().map(|kind| PossibleValue::new(kind.name()))))
    }
}

impl Subject {
    pub fn has_position(&self) -> bool {
        let is_whole_command = self.game.as_deref().is_some_and(|game| Kind::named(game).is_err());
        is_whole_command || self.file.is_some() || !self.position.is_empty() || self.rules.has_start
    }

    pub fn options(&self) -> Options {
        let options = self.rules.options.clone();
        match &self.turn {
            Some(turn) => options.with("turn", turn),
            None => options,
        }
    }
}

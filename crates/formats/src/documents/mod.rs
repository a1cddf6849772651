//! The texts that name their own game. A new kind is a file, and a line in [`DIALECTS`].

pub(super) mod collection;
mod command;
mod foreign;
mod gomoku_rules;
pub(super) mod graph;
pub(super) mod link;
mod psq;
mod save;
pub(super) mod sgf;

use foreign::Foreign;
use plytree_core::{Error, Options, Setup};
use plytree_games::Graph;

use crate::link::Link;
use crate::record::Save;

/// In the order in which they are asked. `None` is "not mine".
const DIALECTS: &[Dialect] = &[graph::find, save::find, sgf::find, psq::find, link::find, command::find];

type Dialect = fn(&Input) -> Result<Option<Document>, Error>;

pub struct Input<'a> {
    pub text: &'a str,
    /// The rules that were given beside it.
    pub flags: &'a Options,
    /// Those of the game on the table. A record that states no rule follows them.
    pub last_rules: &'a Options,
    pub is_game_name: fn(&str) -> bool,
}

/// A game that has been named, but whose moves are not yet checked.
#[derive(Clone, Debug)]
pub enum Document {
    Save(Box<Save>),
    Foreign(Box<Foreign>),
    Graph { rules: Options, position: String, notes: Vec<String> },
    Link(Link),
    Typed { game: String, options: Options, position: String },
}

impl Document {
    pub fn find(input: &Input) -> Result<Option<Document>, Error> {
        DIALECTS.iter().find_map(|dialect| dialect(input).transpose()).transpose()
    }

    /// No computer played a record's moves, and none should add to them.
    pub fn has_seats(&self) -> bool {
        matches!(self, Document::Save(_)) || matches!(self, Document::Foreign(foreign) if foreign.save.has_moves())
    }

    pub fn game(&self) -> &str {
        match self {
            Document::Save(save) => save.game(),
            Document::Foreign(foreign) => foreign.save.game(),
            Document::Graph { .. } => Graph::NAME,
            Document::Link(link) => &link.game,
            Document::Typed { game, .. } => game,
        }
    }
}

impl Input<'_> {
    fn refuse_flags(&self) -> Result<(), Error> {
        self.flags.iter().next().map_or(Ok(()), |(name, _)| {
            Err(Error::rules(format!("a save or a link has its own rules: leave out --{name}")))
        })
    }
}

//! Opens what plytree itself wrote as whichever game of the list it is. This reads the strict notation alone.

use plytree_core::{Error, Notation, Options};
use plytree_games::catalog::{AnyGame, Kind, Listed, Visitor};

use crate::Line;
use crate::link::Link;
use crate::record::{Record, Save};

/// Opens a record of one game of the list.
pub trait Open {
    /// A game with no moves yet, whose options say all about its start.
    fn set_up(self, options: Options) -> Result<Record<AnyGame>, Error>;

    fn linked(self, link: &Link) -> Result<Record<AnyGame>, Error>;

    fn saved(self, save: &Save) -> Result<Record<AnyGame>, Error>;
}

impl Open for Kind {
    fn set_up(self, options: Options) -> Result<Record<AnyGame>, Error> {
        self.linked(&Link { options, ..Link::default() })
    }

    fn linked(self, link: &Link) -> Result<Record<AnyGame>, Error> {
        let Line { game, start, .. } = self.visit(Start { options: &link.options, position: &link.start })?;
        Line::replay(game, start, link.move_words()).map(Record::from)
    }

    fn saved(self, save: &Save) -> Result<Record<AnyGame>, Error> {
        save.replay(|rules| self.visit(Rules(rules)), AnyGame::parse_position)
    }
}

struct Rules<'a>(&'a Options);

impl Visitor for Rules<'_> {
    type Output = Result<AnyGame, Error>;

    fn visit<G: Listed>(self) -> Self::Output {
        G::from_options(self.0).map(G::any)
    }
}

struct Start<'a> {
    options: &'a Options,
    position: &'a str,
}

impl Visitor for Start<'_> {
    type Output = Result<Line<AnyGame>, Error>;

    fn visit<G: Listed>(self) -> Self::Output {
        let (game, start) = G::parse_setup(self.options, self.position)?;
        Ok(Line { start: game.any_state(start), game: game.any(), moves: Vec::new() })
    }
}

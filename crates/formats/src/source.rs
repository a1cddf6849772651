//! A game that was brought, until its own types read it.

use plytree_core::{Error, Options, Place, Setup};
use plytree_games::Graph;
use plytree_games::catalog::{Kind, Listed, Visitor};

use super::documents::{Document, link};
use super::positions;
use crate::Line;
use crate::link::View;
use crate::record::{Record, Save};

/// A game that has been named, but whose moves are not yet checked.
#[derive(Clone, Debug)]
pub struct Source {
    pub kind: Kind,
    document: Document,
}

impl Source {
    pub fn typed(kind: Kind, options: Options, position: &str) -> Self {
        let position = position.to_owned();
        // A graph's moves may have any names, so nothing round them is taken for a title or a comment.
        let document = match kind.name() {
            Graph::NAME => Document::Graph { rules: options, position, notes: Vec::new() },
            game => Document::Typed { game: game.to_owned(), options, position },
        };
        Source { kind, document }
    }

    /// A graph's file has no position in it, so one may be given beside it.
    pub fn at(mut self, position: &str) -> Result<Self, Error> {
        match &mut self.document {
            _ if position.is_empty() => {}
            Document::Graph { position: own, .. } if own.is_empty() => position.clone_into(own),
            _ => return Err(Error::position("the file has a position of its own, so give none beside it")),
        }
        Ok(self)
    }

    pub(super) fn of(document: Document) -> Result<Self, Error> {
        let kind = Kind::named(document.game());
        match document {
            Document::Link(_) => {
                let source = kind.map(|kind| Source { kind, document });
                source.and_then(|source| source.check().map(|()| source)).map_err(damaged_link)
            }
            _ => Ok(Source { kind: kind.map_err(|error| error.in_file(Place::Field("game")))?, document }),
        }
    }

    /// Only a save or a record says who plays.
    pub fn has_seats(&self) -> bool {
        self.document.has_seats()
    }

    /// How a link asks for it to be shown, and the options of the search to step through.
    pub fn view(&self) -> (View, Options) {
        if let Document::Link(link) = &self.document { (link.view, link.search.clone()) } else { Default::default() }
    }

    /// How the text was taken and what was passed over, in whole sentences. None if its game refuses it.
    pub fn notes(&self) -> Vec<String> {
        match &self.document {
            Document::Typed { options, position, .. } => positions::notes(self.kind.name(), options, position),
            Document::Foreign(foreign) => foreign.notes.clone(),
            Document::Graph { notes, .. } => notes.clone(),
            _ => Vec::new(),
        }
    }

    /// `G` is the game of its [`kind`](Source::kind).
    pub fn record<G: Setup>(&self) -> Result<Record<G>, Error> {
        match &self.document {
            Document::Save(save) => save.replay_leniently(),
            Document::Foreign(foreign) => foreign.save.replay_leniently(),
            Document::Graph { rules, position, .. } => {
                let (game, start, moves) = G::read_setup(rules, position)?;
                Line::replay(game, start, moves.iter().map(String::as_str)).map(Record::from)
            }
            Document::Link(link) => link::line_of(link).map(Record::from),
            Document::Typed { options, position, .. } => Line::read(options, position).map(Record::from),
        }
    }
}

/// Whatever is wrong with a link is its own fault, and no flag's.
pub(super) fn damaged_link(error: Error) -> Error {
    Error::position(format!("the link is damaged: {error}"))
}

struct Strictly<'a>(&'a Source);

impl Visitor for Strictly<'_> {
    type Output = Result<Save, Error>;

    fn visit<G: Listed>(self) -> Self::Output {
        self.0.record::<G>().map(|record| Save::of(&record))
    }
}

impl Source {
    /// All of it in the strict notation, if its game can read it.
    pub fn to_save(&self) -> Result<Save, Error> {
        self.kind.visit(Strictly(self))
    }

    /// Refuses what its game cannot read.
    pub fn check(&self) -> Result<(), Error> {
        self.to_save().map(drop)
    }
}

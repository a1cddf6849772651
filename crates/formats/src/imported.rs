//! A game from a text, with the notes of how that was read.

use plytree_core::{Error, LinkDamage, Options, Place};
use plytree_games::catalog::{AnyGame, Kind, Listed, Visitor};

use crate::documents::{Document, link};
use crate::input_report::InputReport;
use crate::line::Line;
use crate::link::{Link, View};
use crate::notes::Notes;
use crate::record::{Record, Save};
use crate::typed;

/// A game that has been named. What is wrong with its position or moves comes out when its record is asked for.
#[derive(Clone, Debug)]
pub struct ImportedGame {
    pub kind: Kind,
    /// Only a save or a record says who plays.
    pub has_seats: bool,
    /// How a link asks for it to be shown.
    pub view: View,
    /// The options of the search that a link steps through.
    pub search: Options,
    pub notes: Notes,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    /// Its moves are not yet checked.
    Save(Box<Save>),
    /// A typed position or a link, as it was read.
    Line(Box<Result<Line<AnyGame>, Error>>),
    /// The rules of a file that defines its game. A position may still be given beside it, in that game's notation.
    Rules { rules: Options, position: String },
}

impl ImportedGame {
    fn new(kind: Kind, content: Content) -> Self {
        ImportedGame {
            kind,
            has_seats: false,
            view: View::default(),
            search: Options::new(),
            notes: Notes::default(),
            content,
        }
    }

    /// Reads what follows a game's name.
    pub fn typed(kind: Kind, options: Options, position: &str) -> Self {
        // A file may give its moves any names, so nothing round them is taken for a title or a comment.
        if kind.info().rules_come_from_file {
            return ImportedGame::new(kind, Content::Rules { rules: options, position: position.to_owned() });
        }
        let mut notes = Notes::default();
        let line = kind.visit(ReadTyped { options: &options, position, notes: &mut notes });
        let notes = if line.is_ok() { notes } else { Notes::default() };
        ImportedGame { notes, ..ImportedGame::new(kind, Content::Line(Box::new(line))) }
    }

    pub(crate) fn of(document: Document) -> Result<Self, Error> {
        let named = |game: &str| Kind::named(game).map_err(|error| error.in_file(Place::Field("game")));
        Ok(match document {
            Document::Save(save) => {
                ImportedGame { has_seats: true, ..ImportedGame::new(named(save.game())?, Content::Save(save)) }
            }
            Document::Record { save, notes } => {
                // No computer played a record's moves, and none should add to them.
                let has_seats = save.has_moves();
                ImportedGame { has_seats, notes, ..ImportedGame::new(named(save.game())?, Content::Save(save)) }
            }
            Document::Rules { game, rules, position, notes } => {
                ImportedGame { notes, ..ImportedGame::new(named(game)?, Content::Rules { rules, position }) }
            }
            Document::Link(link) => ImportedGame::linked(link).map_err(LinkDamage::around)?,
            Document::Typed { game, options, position } => ImportedGame::typed(named(&game)?, options, &position),
        })
    }

    fn linked(link: Link) -> Result<Self, Error> {
        let kind = Kind::named(&link.game)?;
        let line = kind.visit(ReadLink(&link))?;
        Ok(ImportedGame {
            view: link.view,
            search: link.search,
            ..ImportedGame::new(kind, Content::Line(Box::new(Ok(line))))
        })
    }

    /// A file that defines its game has no position in it, so one may be given beside it.
    pub fn at(mut self, position: &str) -> Result<Self, Error> {
        match &mut self.content {
            _ if position.is_empty() => {}
            Content::Rules { position: own, .. } if own.is_empty() => position.clone_into(own),
            _ => return Err(Error::position("the file has a position of its own, so give none beside it")),
        }
        Ok(self)
    }

    /// `G` is the game of its [`kind`](ImportedGame::kind).
    pub fn record<G: Listed>(&self) -> Result<Record<G>, Error> {
        match &self.content {
            Content::Save(save) => save.replay_leniently(),
            Content::Line(_) | Content::Rules { .. } => self.line().map(Record::from),
        }
    }

    /// The start of its [`record`](ImportedGame::record), and the moves up to the cursor.
    pub fn line<G: Listed>(&self) -> Result<Line<G>, Error> {
        match &self.content {
            Content::Save(save) => save.replay_leniently().map(|record| record.line()),
            Content::Line(read) => match &**read {
                Ok(line) => Ok(line.own()),
                Err(error) => Err(error.clone()),
            },
            Content::Rules { rules, position } => {
                let (game, start, moves) = G::read_setup(rules, position)?;
                Line::replay(game, start, moves.iter().map(String::as_str))
            }
        }
    }

    /// All of it in the strict notation, if its game can read it.
    pub fn to_save(&self) -> Result<Save, Error> {
        self.kind.visit(ToSave(self))
    }

    /// Of the position at its cursor.
    pub fn report(&self) -> Result<InputReport, Error> {
        self.kind.visit(Report(self))
    }

    /// Refuses what its game cannot read.
    pub fn check(&self) -> Result<(), Error> {
        match &self.content {
            Content::Line(read) if read.is_ok() => Ok(()),
            _ => self.to_save().map(drop),
        }
    }
}

struct ReadTyped<'a> {
    options: &'a Options,
    position: &'a str,
    notes: &'a mut Notes,
}

impl Visitor for ReadTyped<'_> {
    type Output = Result<Line<AnyGame>, Error>;

    fn visit<G: Listed>(self) -> Self::Output {
        typed::read::<G>(self.options, self.position, self.notes).map(Line::any)
    }
}

struct ReadLink<'a>(&'a Link);

impl Visitor for ReadLink<'_> {
    type Output = Result<Line<AnyGame>, Error>;

    fn visit<G: Listed>(self) -> Self::Output {
        link::line_of::<G>(self.0).map(Line::any)
    }
}

struct Report<'a>(&'a ImportedGame);

impl Visitor for Report<'_> {
    type Output = Result<InputReport, Error>;

    fn visit<G: Listed>(self) -> Self::Output {
        self.0.line::<G>().map(|line| InputReport::of_line(&line, &self.0.notes))
    }
}

struct ToSave<'a>(&'a ImportedGame);

impl Visitor for ToSave<'_> {
    type Output = Result<Save, Error>;

    fn visit<G: Listed>(self) -> Self::Output {
        self.0.record::<G>().map(|record| Save::of(&record))
    }
}

//! Turns a game's name or text into a scene, a picture or its rules in words.

use super::{GAMES, Kind, Source, Visitor};
use crate::boards::Board;
use crate::record::{Record, Seat};
use crate::scenes::table::{self, Table, seats_for_mover};
use crate::scenes::{Context, GameScene, Preview, Progress};
use crate::{Error, Options, Player};

#[derive(Clone, Debug)]
enum What {
    Deal(Kind, Options),
    Given(Source),
}

/// A game to put on the table.
#[derive(Clone, Debug)]
pub struct Opening {
    what: What,
    /// Seats that override the remembered or saved ones.
    pub seats: [Option<Seat>; 2],
}

impl Opening {
    /// A new game, which may be of a size chosen at random.
    pub fn deal(kind: Kind, options: Options) -> Opening {
        Opening { what: What::Deal(kind, options), seats: [None; 2] }
    }

    pub fn given(source: Source) -> Opening {
        Opening { what: What::Given(source), seats: [None; 2] }
    }

    pub fn kind(&self) -> Kind {
        match &self.what {
            What::Deal(kind, _) => *kind,
            What::Given(source) => source.kind,
        }
    }

    /// Checks all of it before anything on the screen changes.
    pub fn scene(&self, context: &mut Context) -> Result<Box<dyn GameScene>, Error> {
        self.kind().visit(MakeScene(self, context))
    }
}

struct MakeScene<'a>(&'a Opening, &'a mut Context);

impl Visitor for MakeScene<'_> {
    type Output = Result<Box<dyn GameScene>, Error>;

    fn visit<G: Board>(self) -> Self::Output {
        let MakeScene(opening, context) = self;
        let remembered = context.settings.seats_for(G::NAME);
        let (mut record, seats, progress): (Record<G>, [Seat; 2], Progress) = match &opening.what {
            What::Deal(kind, options) => {
                (Source::typed(*kind, G::deal(options, &mut context.rng), "").record()?, remembered, Progress::Fresh)
            }
            What::Given(source) => {
                let record: Record<G> = source.record()?;
                let is_open = record.game().outcome(record.state()).is_none();
                let seats = match source.has_seats() {
                    true => record.seats(),
                    false if opening.seats != [None; 2] => remembered,
                    // Two remembered computers would play the position away before it was seen.
                    false if is_open => {
                        let seats = if remembered.contains(&Seat::Human) { remembered } else { Seat::USUAL };
                        seats_for_mover(seats, record.game().to_move(record.state()))
                    }
                    // No computer played this game, and none should step in while it is gone through.
                    false => [Seat::Human; 2],
                };
                let progress = if record.history().node_count() > 1 { Progress::Played } else { Progress::SetUp };
                (record, seats, progress)
            }
        };
        for player in Player::BOTH {
            record.set_seat(player, opening.seats[player.index()].unwrap_or(seats[player.index()]));
        }
        Ok(Box::new(Table::new(record, progress, context)))
    }
}

/// A source's picture, its rules in a few words, and in full.
struct Describe<'a>(&'a Source);

impl Visitor for Describe<'_> {
    type Output = Result<(Preview, String, Vec<String>), Error>;

    fn visit<G: Board>(self) -> Self::Output {
        let record: Record<G> = self.0.record()?;
        Ok((table::preview(&record), record.game().summary(), record.game().explanation()))
    }
}

impl Source {
    pub fn preview(&self) -> Result<Preview, Error> {
        Ok(self.kind.visit(Describe(self))?.0)
    }
}

impl Kind {
    /// The start of a game with these rules, if it allows them.
    pub fn with_rules(self, options: &Options) -> Option<Preview> {
        let (preview, summary, _) = self.visit(Describe(&Source::typed(self, options.clone(), ""))).ok()?;
        Some(Preview { caption: summary, ..preview })
    }

    /// The game's card in the menu, and its rules.
    pub fn introduction(self) -> (Preview, Vec<String>) {
        let sample = Source::typed(self, Options::new(), GAMES[self as usize].sample);
        let (preview, summary, explanation) = self.visit(Describe(&sample)).expect("the catalog's samples are legal");
        (Preview { caption: summary, ..preview }, explanation)
    }
}

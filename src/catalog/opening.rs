//! Turns a game's name or text into a scene, a picture or its rules in words.

use super::{AnyGame, GAMES, Kind, OwnTree, Source};
use crate::boards::{Board, deal_pile};
use crate::lesson::{Method, nested};
use crate::notation::text::content_lines;
use crate::record::{Record, Save, Seat};
use crate::scenes::exercise::{self, Exercise};
use crate::scenes::table::{self, Table, seats_for_mover};
use crate::scenes::{Context, GameScene, Preview, Progress};
use crate::tree::numbers::NumberTree;
use crate::ui::{Action, Input};
use crate::{Error, Game, Options, Player};

#[derive(Clone, Debug)]
enum What {
    Game(Kind, Start),
    Tree(OwnTree, Progress),
}

#[derive(Clone, Debug)]
enum Start {
    Deal(Options),
    Given(Source),
}

/// A game, or a tree of numbers, to put on the table.
#[derive(Clone, Debug)]
pub struct Opening {
    what: What,
    /// Seats that override the remembered or saved ones.
    pub seats: [Option<Seat>; 2],
}

impl Opening {
    /// A new game, which may be of a size chosen at random.
    pub fn deal(kind: Kind, options: Options) -> Opening {
        Opening { what: What::Game(kind, Start::Deal(options)), seats: [None; 2] }
    }

    pub fn given(source: Source) -> Opening {
        Opening { what: What::Game(source.kind, Start::Given(source)), seats: [None; 2] }
    }

    pub fn tree(tree: OwnTree) -> Opening {
        Opening { what: What::Tree(tree, Progress::SetUp), seats: [None; 2] }
    }

    pub fn example_tree() -> Opening {
        Opening { what: What::Tree(OwnTree::plain(NumberTree::example()), Progress::Fresh), seats: [None; 2] }
    }

    pub fn saved(save: Save) -> Result<Opening, Error> {
        OwnTree::saved(&save)?.map_or_else(|| Source::saved(save).map(Opening::given), |tree| Ok(Opening::tree(tree)))
    }

    pub fn linked(address: &str) -> Result<Opening, Error> {
        OwnTree::linked(address)?
            .map_or_else(|| Source::linked(address).map(Opening::given), |tree| Ok(Opening::tree(tree)))
    }

    /// Whatever was pasted or dropped. `on_table` is the game there, if any, with its rules.
    pub fn read(text: &str, on_table: Option<(Option<Kind>, Options)>) -> Result<Opening, Error> {
        if let Some(tree) = OwnTree::named_in(text)? {
            return Ok(Opening::tree(tree));
        }
        if let Some(source) = Source::named_in(text, &Options::new())? {
            return Ok(Opening::given(source));
        }
        if content_lines(text).next().is_none() {
            return Err(Error::position("there is no position in it"));
        }
        let (game, method) = match on_table {
            Some((Some(kind), rules)) => (Some((kind, rules)), None),
            Some((None, rules)) => (None, Some(Method::default().with_options(&rules)?)),
            None => (None, None),
        };
        let tree =
            || Ok(Opening::tree(OwnTree { method: method.unwrap_or_default(), ..OwnTree::plain(nested::read(text)?) }));
        let guess = || Source::guess(text, game).map(Opening::given);
        // Programs write grids as nested lists too, of marks or of 0, 1 and 2.
        let could_be_grid = !text.contains(|c: char| ('3'..='9').contains(&c));
        match (nested::is_meant(text), could_be_grid) {
            _ if method.is_some() && text.contains(['[', '(']) => {
                tree().or_else(|error: Error| guess().ok().filter(|_| could_be_grid).ok_or(error))
            }
            (true, true) => guess().or_else(|error| tree().map_err(|_| error)),
            (true, false) => tree(),
            (false, _) => guess(),
        }
    }

    /// `None` for a tree of numbers.
    pub fn kind(&self) -> Option<Kind> {
        if let What::Game(kind, _) = self.what { Some(kind) } else { None }
    }

    pub fn preview(&self) -> Result<Preview, Error> {
        match &self.what {
            What::Game(kind, Start::Deal(options)) => Source::typed(*kind, options.clone(), "").preview(),
            What::Game(_, Start::Given(source)) => source.preview(),
            What::Tree(own, _) => Ok(exercise::preview(&own.tree, own.method)),
        }
    }

    /// Checks all of it before anything on the screen changes.
    pub fn scene(&self, context: &mut Context) -> Result<Box<dyn GameScene>, Error> {
        let (mut scene, is_quiz): (Box<dyn GameScene>, bool) = match &self.what {
            What::Game(kind, start) => (
                Box::new(table(*kind, start, self.seats, context)?),
                matches!(start, Start::Given(source) if source.is_quiz),
            ),
            What::Tree(own, progress) => {
                (Box::new(Exercise::new(own.tree.clone(), own.method, *progress)), own.is_quiz)
            }
        };
        if is_quiz {
            scene.update(&Input::Action(Action::Quiz), context);
        }
        Ok(scene)
    }
}

fn table(kind: Kind, start: &Start, chosen: [Option<Seat>; 2], context: &mut Context) -> Result<Table<AnyGame>, Error> {
    let remembered = context.settings.seats_for(kind.name());
    let (mut record, seats, progress): (Record<AnyGame>, [Seat; 2], Progress) = match start {
        Start::Deal(options) => {
            let options = if kind == Kind::Nim { deal_pile(options, &mut context.rng) } else { options.clone() };
            (Source::typed(kind, options, "").any_record()?, remembered, Progress::Fresh)
        }
        Start::Given(source) => {
            let record = source.any_record()?;
            let is_open = record.game().outcome(record.state()).is_none();
            let seats = match source.has_seats() {
                true => record.seats(),
                false if chosen != [None; 2] => remembered,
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
        record.set_seat(player, chosen[player.index()].unwrap_or(seats[player.index()]));
    }
    Ok(Table::new(record, progress, context))
}

impl Source {
    pub fn preview(&self) -> Result<Preview, Error> {
        Ok(table::preview(&self.any_record()?))
    }
}

/// A game's picture, with its rules in a few words.
fn card(record: &Record<AnyGame>) -> Preview {
    Preview { caption: record.game().summary(), ..table::preview(record) }
}

impl Kind {
    /// The start of a game with these rules, if it allows them.
    pub fn with_rules(self, options: &Options) -> Option<Preview> {
        Source::typed(self, options.clone(), "").any_record().ok().map(|record| card(&record))
    }

    /// The game's card in the menu, and its rules.
    pub fn introduction(self) -> (Preview, Vec<String>) {
        let sample = Source::typed(self, Options::new(), GAMES[self as usize].sample);
        let record = sample.any_record().expect("the catalog's samples are legal");
        (card(&record), record.game().explanation())
    }
}

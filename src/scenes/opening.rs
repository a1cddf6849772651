//! What is about to be put on the table. It is read from the strict notation alone, and checked before the screen changes.

use plytree_core::tree::numbers::NumberTree;
use plytree_core::{Error, Game, Notation, Options, Player};
use plytree_formats::Open;
use plytree_formats::link::{Link, View};
use plytree_formats::record::{Record, Save, Seat};
use plytree_games::catalog::{AnyGame, Kind};
use plytree_games::describe::Flag;
use plytree_teach::quiz::Work;
use plytree_teach::{Material, Method};

use super::dialogs::Choice;
use super::exercise::{self, Exercise};
use super::puzzles::Series;
use super::table::{self, Sequel, Table, seats_for_mover};
use super::{Context, GameScene, Preview, Progress};
use crate::jobs::{ImportedSave, Offered};

#[derive(Clone, Debug)]
enum Content {
    /// A new game, which may be of a size chosen at random.
    Deal(Kind, Options),
    Game {
        record: Box<Record<AnyGame>>,
        has_seats: bool,
    },
    Puzzle(Box<Record<AnyGame>>, Series),
    Tree {
        material: Material,
        method: Method,
        work: Box<Work>,
        progress: Progress,
    },
    /// The games of a file that has several.
    OneOf(Vec<Offered>),
}

/// A game, or a tree of numbers.
#[derive(Clone, Debug)]
pub struct Opening {
    content: Content,
    /// Seats that override the remembered or saved ones.
    pub seats: [Option<Seat>; 2],
    pub(crate) view: View,
    /// Of a game's search, where the view is of its steps.
    search: Options,
    /// What the user is told of how it was read.
    pub(crate) notes: Vec<String>,
    /// A hand-in is shown with its marks, which are only for whoever has its set.
    pub(crate) is_marked: bool,
}

fn is_tree(name: &str) -> bool {
    name.eq_ignore_ascii_case(NumberTree::NAME)
}

fn not_chosen() -> Error {
    Error::file("choose one of its games first")
}

impl Opening {
    fn of(content: Content) -> Opening {
        Opening {
            content,
            seats: [None; 2],
            view: View::default(),
            search: Options::new(),
            notes: Vec::new(),
            is_marked: false,
        }
    }

    pub(super) fn game(record: Record<AnyGame>, has_seats: bool) -> Opening {
        Opening::of(Content::Game { record: Box::new(record), has_seats })
    }

    pub fn deal(kind: Kind, options: Options) -> Opening {
        Opening::of(Content::Deal(kind, options))
    }

    pub(super) fn puzzle(record: Record<AnyGame>, series: Series) -> Opening {
        Opening::of(Content::Puzzle(Box::new(record), series))
    }

    pub fn tree(material: Material, method: Method) -> Opening {
        Opening::of(Content::Tree { material, method, work: Box::default(), progress: Progress::SetUp })
    }

    pub fn example_tree() -> Opening {
        let material = Material::of_tree(&NumberTree::example()).expect("the example is a good tree");
        Opening::of(Content::Tree {
            material,
            method: Method::default(),
            work: Box::default(),
            progress: Progress::Fresh,
        })
    }

    #[must_use]
    pub(crate) fn seen_as(self, view: View, search: Options) -> Opening {
        Opening { view, search, ..self }
    }

    pub fn saved(save: &Save) -> Result<Opening, Error> {
        Opening::of_save(save, true)
    }

    pub fn imported(imported: &ImportedSave) -> Result<Opening, Error> {
        let opening = Opening::of_save(&imported.save.0, imported.has_seats)?;
        let view = View { is_quiz: imported.view.is_quiz || opening.view.is_quiz, ..imported.view };
        Ok(Opening { notes: imported.notes.clone(), ..opening.seen_as(view, imported.search.to_options()) })
    }

    pub fn one_of(games: Vec<Offered>) -> Opening {
        Opening::of(Content::OneOf(games))
    }

    /// What must be asked before anything goes on the table.
    pub(crate) fn choice(&self) -> Option<Choice> {
        if let Content::OneOf(games) = &self.content { Some(Choice::new(games.clone(), self.seats)) } else { None }
    }

    /// Who played, when and with what result, if a record says so.
    pub(super) fn heading(&self) -> Option<String> {
        if let Content::Game { record, .. } = &self.content { table::heading(record) } else { None }
    }

    fn of_save(save: &Save, has_seats: bool) -> Result<Opening, Error> {
        if is_tree(save.game()) {
            let tree =
                NumberTree::parse_version(save.start(), save.version).map_err(|error| error.in_file("\"start\""))?;
            return Opening::searched(&tree, save.rules()).map_err(|error| error.in_file("\"rules\""));
        }
        let kind = Kind::named(save.game()).map_err(|error| error.in_file("\"game\""))?;
        Ok(Opening::game(kind.saved(save)?, has_seats))
    }

    fn searched(tree: &NumberTree, search: &Options) -> Result<Opening, Error> {
        let material = Material::of_tree(tree)?;
        let (method, work) = (material.method(search)?, Work::of(tree, search)?);
        let progress = if work.answers.is_empty() { Progress::SetUp } else { Progress::Played };
        let view = View { is_quiz: search.switch("quiz")?, ..View::default() };
        Ok(Opening { view, ..Opening::of(Content::Tree { material, method, work: Box::new(work), progress }) })
    }

    /// The set that this is a hand-in for.
    pub(crate) fn handed_in_set(&self) -> Option<String> {
        let Content::Tree { work, .. } = &self.content else { return None };
        work.assignment.as_ref().filter(|_| work.is_handed_in).map(|assignment| assignment.set.clone())
    }

    pub fn linked(address: &str) -> Result<Opening, Error> {
        let link = Link::parse(address)?;
        let opening = match is_tree(&link.game) && link.moves.is_empty() && link.options == Options::new() {
            true => Opening::searched(&NumberTree::parse_version(&link.start, link.tree_version())?, &link.search)?,
            false => Opening::game(Kind::named(&link.game)?.linked(&link)?, false),
        };
        Ok(opening.seen_as(link.view, link.search))
    }

    pub fn preview(&self) -> Result<Preview, Error> {
        match &self.content {
            Content::Deal(kind, options) => Ok(table::preview(&kind.set_up(options.clone())?)),
            Content::Game { record, .. } | Content::Puzzle(record, _) => Ok(table::preview(record)),
            Content::Tree { material, method, work, .. } => Ok(exercise::preview_with_work(material, *method, work)),
            Content::OneOf(_) => Err(not_chosen()),
        }
    }

    pub fn into_scene(self, context: &mut Context) -> Result<Box<dyn GameScene>, Error> {
        let seated = |mut record: Record<AnyGame>, seats: [Seat; 2]| {
            for player in Player::BOTH {
                record.set_seat(player, self.seats[player.index()].unwrap_or(seats[player.index()]));
            }
            record
        };
        let mut scene: Box<dyn GameScene> = match self.content {
            Content::Deal(kind, options) => {
                let is_start = |flag: &Flag| flag.is_start && options.get(flag.name).is_some();
                let keeps_start = kind.info().flags.iter().any(is_start);
                let record = kind.set_up((kind.info().deal)(options, &mut context.rng))?;
                let record = seated(record, context.settings.seats_for(kind.name()));
                let sequel = Sequel { seats: Some(record.seats()), start: keeps_start.then(|| record.start().clone()) };
                context.settings.shows_tree = false;
                let table = Table::new(record, Progress::Fresh, context).followed_by(sequel);
                table.set_draft_aside(&mut context.settings);
                Box::new(table)
            }
            Content::Game { record, has_seats } => {
                let remembered = context.settings.seats.get(record.game().name()).copied().unwrap_or(Seat::USUAL);
                let seats = match has_seats {
                    true => record.seats(),
                    false if self.seats != [None; 2] => remembered,
                    false => seats_for_position(&record, remembered),
                };
                let record = seated(*record, seats);
                let progress = if record.history().node_count() > 1 { Progress::Played } else { Progress::SetUp };
                // New keeps the players on the table. But a finished game that was pasted has none, and those of
                // Retry are not the user's choice.
                let next_seats = if has_seats || self.seats != [None; 2] {
                    (!record.is_unscored).then(|| table::first_seats(&record))
                } else {
                    record.game().outcome(record.state()).is_none().then(|| with_a_human(remembered))
                };
                context.settings.shows_tree |= !has_seats;
                let table =
                    Table::new(record, progress, context).followed_by(Sequel { seats: next_seats, start: None });
                Box::new(if has_seats { table.resumed(&context.settings) } else { table })
            }
            Content::Puzzle(record, series) => {
                let seats = seats_for_mover(Seat::USUAL, record.game().to_move(record.state()));
                context.settings.shows_tree = false;
                Box::new(Table::new(seated(*record, seats), Progress::Fresh, context).posed_in(series))
            }
            Content::Tree { material, method, work, progress } => {
                Box::new(Exercise::new(material, method, *work, progress, self.is_marked))
            }
            Content::OneOf(_) => return Err(not_chosen()),
        };
        scene.show(self.view, &self.search, context)?;
        Ok(scene)
    }
}

fn seats_for_position(record: &Record<AnyGame>, remembered: [Seat; 2]) -> [Seat; 2] {
    // No computer played this game, and none should step in while it is gone through.
    if record.game().outcome(record.state()).is_some() {
        return [Seat::Human; 2];
    }
    seats_for_mover(with_a_human(remembered), record.game().to_move(record.state()))
}

/// Two remembered computers would play a position away before it was seen.
fn with_a_human(remembered: [Seat; 2]) -> [Seat; 2] {
    if remembered.contains(&Seat::Human) { remembered } else { Seat::USUAL }
}

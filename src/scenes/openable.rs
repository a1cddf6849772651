//! A game or a tree that is ready to be opened. It is read from the strict notation alone, and checked before the screen changes.

use plytree_core::tree::numbers::NumberTree;
use plytree_core::{Error, Game, Notation, Options, Player};
use plytree_formats::Open;
use plytree_formats::link::{Link, View};
use plytree_formats::log::{ImportedLog, SearchLog};
use plytree_formats::record::{Record, Save, Seat};
use plytree_games::catalog::{AnyGame, Kind};
use plytree_games::describe::Flag;
use plytree_teach::log::JudgedLog;
use plytree_teach::quiz::Work;
use plytree_teach::{Lesson, Method, Problem};

use super::dialogs::Choice;
use super::exercise::{self, Exercise};
use super::game::{self, GameScreen, NextGame, seats_for_mover};
use super::puzzles::PuzzleSource;
use super::replay::Replay;
use super::settings::{Id, Owner};
use super::{Context, GameScene, Preview, Progress};
use crate::jobs::{ImportedSave, Offered};

#[derive(Clone, Debug)]
enum Content {
    /// A new game, which may be of a size chosen at random.
    Deal {
        kind: Kind,
        options: Options,
    },
    Game {
        record: Box<Record<AnyGame>>,
        has_seats: bool,
    },
    Puzzle {
        record: Box<Record<AnyGame>>,
        series: PuzzleSource,
    },
    Tree {
        lesson: Box<Lesson>,
        progress: Progress,
    },
    /// Of a log.
    Replay(Problem),
    /// The games of a file that has several.
    OneOf(Vec<Offered>),
}

/// A game, a tree of numbers, or a log.
#[derive(Clone, Debug)]
pub struct Openable {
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

fn is_log(name: &str) -> bool {
    name.eq_ignore_ascii_case(SearchLog::NAME)
}

fn not_chosen() -> Error {
    Error::file("choose one of its games first")
}

impl Openable {
    fn of(content: Content) -> Openable {
        Openable {
            content,
            seats: [None; 2],
            view: View::default(),
            search: Options::new(),
            notes: Vec::new(),
            is_marked: false,
        }
    }

    pub(super) fn game(record: Record<AnyGame>, has_seats: bool) -> Openable {
        Openable::of(Content::Game { record: Box::new(record), has_seats })
    }

    pub fn deal(kind: Kind, options: Options) -> Openable {
        Openable::of(Content::Deal { kind, options })
    }

    pub(super) fn puzzle(record: Record<AnyGame>, series: PuzzleSource) -> Openable {
        Openable::of(Content::Puzzle { record: Box::new(record), series })
    }

    /// `problem` is that of a tree of numbers.
    pub fn tree(problem: Problem, method: Method) -> Openable {
        let tree = problem.tree().cloned().unwrap_or_else(NumberTree::example);
        Openable::lesson(Lesson { tree, problem, method, work: Work::default(), shows_quiz: false })
    }

    pub fn lesson(lesson: Lesson) -> Openable {
        let progress = if lesson.work.answers.is_empty() { Progress::SetUp } else { Progress::Played };
        let view = View { is_quiz: lesson.shows_quiz, ..View::default() };
        Openable { view, ..Openable::of(Content::Tree { lesson: Box::new(lesson), progress }) }
    }

    pub fn log(source: ImportedLog) -> Result<Openable, Error> {
        let view = source.view;
        Ok(Openable { view, ..Openable::of(Content::Replay(Problem::of_log(JudgedLog::of(source)?))) })
    }

    pub fn example_tree() -> Openable {
        let lesson = Lesson::new(NumberTree::example(), Method::default()).expect("the example is a good tree");
        Openable::of(Content::Tree { lesson: Box::new(lesson), progress: Progress::Fresh })
    }

    #[must_use]
    pub(crate) fn seen_as(self, view: View, search: Options) -> Openable {
        Openable { view, search, ..self }
    }

    pub fn saved(save: &Save) -> Result<Openable, Error> {
        Openable::of_save(save, true)
    }

    pub fn imported(imported: &ImportedSave) -> Result<Openable, Error> {
        let openable = Openable::of_save(&imported.save.0, imported.has_seats)?;
        let view = View { is_quiz: imported.view.is_quiz || openable.view.is_quiz, ..imported.view };
        Ok(Openable { notes: imported.notes.sentences(), ..openable.seen_as(view, imported.search.to_options()) })
    }

    pub fn one_of(games: Vec<Offered>) -> Openable {
        Openable::of(Content::OneOf(games))
    }

    /// What must be asked before anything is opened.
    pub(crate) fn choice(&self) -> Option<Choice> {
        if let Content::OneOf(games) = &self.content { Some(Choice::new(games.clone(), self.seats)) } else { None }
    }

    pub(super) fn as_record(&self) -> Option<&Record<AnyGame>> {
        if let Content::Game { record, .. } = &self.content { Some(record) } else { None }
    }

    pub(super) fn as_lesson(&self) -> Option<&Lesson> {
        if let Content::Tree { lesson, .. } = &self.content { Some(lesson) } else { None }
    }

    /// Who played, when and with what result, if a record says so.
    pub(super) fn heading(&self) -> Option<String> {
        game::heading(self.as_record()?)
    }

    fn of_save(save: &Save, has_seats: bool) -> Result<Openable, Error> {
        if is_tree(save.game()) {
            return Ok(Openable::lesson(Lesson::from_save(save)?));
        }
        if is_log(save.game()) {
            return Openable::log(ImportedLog::from_save(save)?);
        }
        let kind = Kind::named(save.game()).map_err(|error| error.in_file("\"game\""))?;
        Ok(Openable::game(kind.saved(save)?, has_seats))
    }

    /// The set that this is a hand-in for.
    pub(crate) fn handed_in_set(&self) -> Option<String> {
        let work = &self.as_lesson()?.work;
        work.assignment.as_ref().filter(|_| work.is_handed_in).map(|assignment| assignment.set.clone())
    }

    pub fn linked(address: &str) -> Result<Openable, Error> {
        let link = Link::parse(address)?;
        let openable = if is_tree(&link.game) && link.moves.is_empty() && link.options == Options::new() {
            Openable::lesson(Lesson::from_link(&link)?)
        } else if is_log(&link.game) {
            Openable::log(ImportedLog::from_link(&link)?)?
        } else {
            Openable::game(Kind::named(&link.game)?.linked(&link)?, false)
        };
        Ok(openable.seen_as(link.view, link.search))
    }

    pub fn preview(&self) -> Result<Preview, Error> {
        match &self.content {
            Content::Deal { kind, options } => Ok(game::preview(&kind.set_up(options.clone())?)),
            Content::Game { record, .. } | Content::Puzzle { record, .. } => Ok(game::preview(record)),
            Content::Tree { lesson, .. } => {
                Ok(exercise::preview_with_work(&lesson.problem, lesson.method, &lesson.work))
            }
            Content::Replay(problem) => Ok(Replay::preview_of(problem)),
            Content::OneOf(_) => Err(not_chosen()),
        }
    }

    pub fn into_scene(self, context: &mut Context) -> Result<Box<dyn GameScene>, Error> {
        let chosen_seats = self.seats;
        let mut view = self.view;
        // Whoever brings a finished game wants to know how it went.
        if let Content::Game { record, has_seats: false } = &self.content
            && record.game().outcome(record.state()).is_some()
            && !view.is_embedded
        {
            view.review.get_or_insert(View::KEY_MOVE);
        }
        let mut scene: Box<dyn GameScene> = match self.content {
            Content::Deal { kind, options } => Box::new(deal(kind, options, chosen_seats, context)?),
            Content::Game { record, has_seats: true } => Box::new(resume(*record, chosen_seats, context)),
            Content::Game { record, has_seats: false } => Box::new(open_position(*record, chosen_seats, context)),
            Content::Puzzle { mut record, series } => {
                let seats = seats_for_mover(Seat::USUAL, record.game().to_move(record.state()));
                fill_seats(&mut record, chosen_seats, seats);
                context.settings.shows_tree = false;
                Box::new(GameScreen::puzzle(*record, series, context))
            }
            Content::Tree { lesson, progress } => Box::new(Exercise::open(*lesson, progress, self.is_marked)),
            Content::Replay(problem) => Box::new(Replay::open(problem)),
            Content::OneOf(_) => return Err(not_chosen()),
        };
        scene.show(view, &self.search, context)?;
        Ok(scene)
    }
}

/// Those that the user gave with the game, as on the command line.
type ChosenSeats = [Option<Seat>; 2];

fn fill_seats(record: &mut Record<AnyGame>, chosen: ChosenSeats, otherwise: [Seat; 2]) {
    for player in Player::BOTH {
        record.set_seat(player, chosen[player.index()].unwrap_or(otherwise[player.index()]));
    }
}

fn progress_of(record: &Record<AnyGame>) -> Progress {
    if record.history().node_count() > 1 { Progress::Played } else { Progress::SetUp }
}

/// New keeps the players of a game, but those of Retry are not the user's choice.
fn seats_to_keep(record: &Record<AnyGame>) -> Option<[Seat; 2]> {
    if record.is_unscored { None } else { Some(game::first_seats(record)) }
}

fn deal(
    kind: Kind,
    options: Options,
    chosen: ChosenSeats,
    context: &mut Context,
) -> Result<GameScreen<AnyGame>, Error> {
    let sets_start = |flag: &Flag| flag.is_start && options.get(flag.name).is_some();
    let keeps_start = kind.info().flags.iter().any(sets_start);
    let dealt_options = (kind.info().deal)(options, &mut context.rng);
    let mut record = kind.set_up(dealt_options)?;
    fill_seats(&mut record, chosen, context.settings.seats_for(kind.name()));
    let next_game = NextGame { seats: Some(record.seats()), start: keeps_start.then(|| record.start().clone()) };
    context.settings.shows_tree = false;
    Ok(GameScreen::new_game(record, next_game, context))
}

/// For a game that says who plays it.
fn resume(mut record: Record<AnyGame>, chosen: ChosenSeats, context: &mut Context) -> GameScreen<AnyGame> {
    let saved_seats = record.seats();
    fill_seats(&mut record, chosen, saved_seats);
    let progress = progress_of(&record);
    let next_game = NextGame { seats: seats_to_keep(&record), start: None };
    GameScreen::new(record, progress, context).followed_by(next_game).resumed(context)
}

/// For one that does not. It opens in Tree, unless it is finished.
fn open_position(mut record: Record<AnyGame>, chosen: ChosenSeats, context: &mut Context) -> GameScreen<AnyGame> {
    let remembered = context.settings.seats.get(record.game().name()).copied().unwrap_or(Seat::USUAL);
    let next_seats = if chosen == [None; 2] {
        let seats = seats_for_position(&record, remembered);
        fill_seats(&mut record, chosen, seats);
        // A finished game has no players for New to keep.
        record.game().outcome(record.state()).is_none().then(|| with_a_human(remembered))
    } else {
        fill_seats(&mut record, chosen, remembered);
        seats_to_keep(&record)
    };
    let progress = progress_of(&record);
    let id = Id::of_game(&record);
    if progress == Progress::Played && context.settings.owners.get(id).is_none() && Owner::by_seats(&record).is_some() {
        context.settings.owners.set(id, Owner::Unasked);
    }
    context.settings.shows_tree = true;
    GameScreen::new(record, progress, context).followed_by(NextGame { seats: next_seats, start: None })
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

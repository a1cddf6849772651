//! Finds the next puzzle, among games that the computer plays or the user's own, and opens it.

mod mistakes;

use std::rc::Rc;

pub use mistakes::Mistakes;
use mistakes::{Next, OwnMove};
use plytree_core::{Error, Game, Options, Player};
use plytree_draw::theme::{INK, MUTED};
use plytree_draw::{Align, Style};
use plytree_formats::Open;
use plytree_formats::record::Record;
use plytree_games::catalog::{AnyGame, Kind};
use plytree_games::describe::wording::player_name;
use plytree_tasks::puzzles::{self, FEWEST_PLIES, MOST_USUAL_PLIES};
use plytree_tasks::review;
use rand::RngExt;

use super::dialogs::Sheet;
use super::settings::{Id, Owner};
use super::{Context, Effect, Openable, Preview, Scene, Settings, game};
use crate::jobs::{Answer, Searches, Task};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame, Input, ViewAction};

const SHEET: Sheet = Sheet { width: 380.0, height: 84.0 };
const QUESTION_SHEET: Sheet = Sheet { width: 380.0, height: 320.0 };
/// A streak of so many makes the wins two moves longer.
const PUZZLES_PER_STEP: usize = 2;
/// How many of a game's moves are analysed at a time.
const MOVES_AHEAD: usize = 4;

/// Where the puzzles come from.
#[derive(Clone, Debug)]
pub enum PuzzleSource {
    Generated { kind: Kind, rules: Options },
    Mistakes(Box<Mistakes>),
}

/// The answer to whose a game was.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Claim(Owner);

impl ViewAction for Claim {}

pub struct PuzzleDialog {
    source: PuzzleSource,
    searches: Option<Searches<AnyGame>>,
    task: Task,
    stage: Stage,
}

enum Stage {
    Searching,
    /// Which side of this game was the user's.
    Asking(Rc<Record<AnyGame>>, Preview),
    Found(Record<AnyGame>),
    DeadEnd(DeadEnd),
}

/// Why there is no puzzle.
enum DeadEnd {
    Rules(Error),
    NoneFound,
    NoOwnGames,
    NoMoreMistakes,
}

impl DeadEnd {
    fn sentence(&self) -> String {
        match self {
            DeadEnd::Rules(error) => error.to_string(),
            DeadEnd::NoneFound => "No puzzle was found under these rules.".to_owned(),
            DeadEnd::NoOwnGames => "Play a game first. Your mistakes in it will become puzzles.".to_owned(),
            DeadEnd::NoMoreMistakes => {
                "There are no more mistakes with a short reason in your recent and saved games.".to_owned()
            }
        }
    }
}

fn searches_for<'a>(
    searches: &'a mut Option<Searches<AnyGame>>,
    game: &AnyGame,
    context: &mut Context,
) -> &'a mut Searches<AnyGame> {
    if let Some(mut other) = searches.take_if(|searches| searches.game() != game) {
        other.want(Vec::new(), 0.0, &mut context.jobs);
    }
    searches.get_or_insert_with(|| Searches::new(game.clone()))
}

fn generate(
    kind: Kind,
    rules: Options,
    task: Task,
    searches: &mut Option<Searches<AnyGame>>,
    context: &mut Context,
) -> Stage {
    let start = match kind.set_up((kind.info().for_puzzles)(rules)) {
        Ok(start) => start,
        Err(error) => return Stage::DeadEnd(DeadEnd::Rules(error)),
    };
    let game = start.game();
    let state = start.state();
    let searches = searches_for(searches, game, context);
    searches.want(vec![(state, task)], 0.0, &mut context.jobs);
    if !searches.is_finished(state, task) {
        return Stage::Searching;
    }
    let Some(line) = searches.puzzle() else { return Stage::DeadEnd(DeadEnd::NoneFound) };
    Stage::Found(Record::new(game.clone(), line.iter().fold(state.clone(), |state, &mv| game.play(&state, mv))))
}

fn find_mistake(mistakes: &mut Mistakes, searches: &mut Option<Searches<AnyGame>>, context: &mut Context) -> Stage {
    loop {
        match mistakes.next(&context.settings) {
            Next::Ask(record) => return Stage::Asking(record.clone(), game::preview(&record)),
            Next::Repeat(own) => return Stage::Found(mistakes.set(own)),
            Next::Nothing if mistakes.game_count() == 0 => return Stage::DeadEnd(DeadEnd::NoOwnGames),
            Next::Nothing => return Stage::DeadEnd(DeadEnd::NoMoreMistakes),
            Next::Examine => {}
        }
        let OwnMove { game, before, mv } = &mistakes.waiting()[0];
        let searches = searches_for(searches, game, context);
        let after = game.play(before, *mv);
        let mut wanted = vec![(before, Task::Analyze)];
        if review::judge(searches, before, &after).is_mistake() {
            wanted.extend([(&after, Task::Explain), (before, Task::Explain)]);
        }
        if wanted.iter().any(|&(state, task)| !searches.is_finished(state, task)) {
            wanted.extend(mistakes.waiting().iter().take(MOVES_AHEAD).map(|own| (&own.before, Task::Analyze)));
            searches.want(wanted, 0.0, &mut context.jobs);
            return Stage::Searching;
        }
        let makes_puzzle = puzzles::is_worth_practising(searches, before, *mv);
        if let Some(own) = mistakes.take_waiting().filter(|_| makes_puzzle) {
            return Stage::Found(mistakes.set(own));
        }
    }
}

impl PuzzleDialog {
    pub fn new(source: PuzzleSource, context: &mut Context) -> PuzzleDialog {
        let steps = (context.settings.streak / PUZZLES_PER_STEP).min(MOST_USUAL_PLIES as usize) as u32;
        let plies = (FEWEST_PLIES + 2 * steps).min(MOST_USUAL_PLIES);
        let task = Task::FindPuzzle { plies, seed: context.rng.random() };
        let mut dialog = PuzzleDialog { source, searches: None, task, stage: Stage::Searching };
        dialog.carry_on(context);
        dialog
    }

    fn carry_on(&mut self, context: &mut Context) {
        self.stage = match &mut self.source {
            PuzzleSource::Generated { kind, rules } => {
                generate(*kind, rules.clone(), self.task, &mut self.searches, context)
            }
            PuzzleSource::Mistakes(mistakes) => find_mistake(mistakes, &mut self.searches, context),
        };
        if let Stage::Found(record) = &self.stage {
            context.open(Openable::puzzle(record.clone(), self.source.clone()));
        }
        if !matches!(self.stage, Stage::Searching) {
            self.rest(context);
        }
    }
}

fn draw_question(game: &AnyGame, preview: &Preview, frame: &mut Frame) {
    let question = "Which side was yours?";
    let caption = format!("{}: {}.", preview.title, preview.caption);
    let mut area = QUESTION_SHEET.open(question, frame);
    let side = |player: Player, key: char| Button::new(player_name(game, player), key, Claim(Owner::Side(player)));
    let answers = [
        side(Player::First, '1'),
        side(Player::Second, '2'),
        Button::new("Both", 'b', Claim(Owner::Both)),
        Button::new("Neither", 'n', Claim(Owner::Neither)),
    ];
    widgets::fill_row(&answers, area.cut_bottom(frame.screen.control_height()), frame);
    frame.fitted_paragraph(&mut area.cut_top(38.0), Style::regular(14.0, MUTED), &caption);
    (preview.picture)(area.inset(0.0, 2.0 * GAP), frame);
    frame.status = format!("{question} {caption}");
}

impl Scene for PuzzleDialog {
    fn update(&mut self, input: &Input, context: &mut Context) {
        if let (Some(Claim(owner)), Stage::Asking(record, _)) = (input.action(), &self.stage) {
            context.settings.owners.set(Id::of_game(record), owner);
            self.carry_on(context);
        }
    }

    fn receive(&mut self, answer: &Answer, context: &mut Context) {
        let failure = self.searches.as_mut().and_then(|searches| searches.receive(answer));
        if let Some(cause) = failure {
            context.effects.push(Effect::Alert(format!("The search failed: {cause}")));
        }
        if matches!(self.stage, Stage::Searching) {
            self.carry_on(context);
        }
    }

    fn rest(&mut self, context: &mut Context) {
        if let Some(searches) = &mut self.searches {
            searches.want(Vec::new(), 0.0, &mut context.jobs);
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let title = match &self.source {
            PuzzleSource::Generated { .. } => "Puzzles",
            PuzzleSource::Mistakes(_) => "Your mistakes",
        };
        let text = match (&self.stage, &self.source) {
            (Stage::Asking(record, preview), _) => return draw_question(record.game(), preview, frame),
            (Stage::DeadEnd(dead_end), _) => dead_end.sentence(),
            (_, PuzzleSource::Generated { .. }) => "Looking for a puzzle…".to_owned(),
            (_, PuzzleSource::Mistakes(mistakes)) => {
                format!("Going through your games: {} of {}…", mistakes.games_begun(), mistakes.game_count())
            }
        };
        let mut area = SHEET.open(title, frame);
        area.cut_top(10.0);
        frame.paragraph(&mut area, Align::Left, Style::regular(15.0, INK), &text);
        frame.status = text;
    }
}

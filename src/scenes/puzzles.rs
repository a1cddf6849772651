//! Finds the next puzzle, among games that the computer plays or the user's own, and opens it.

use std::rc::Rc;

use plytree_core::{Error, Game, Options};
use plytree_draw::theme::INK;
use plytree_draw::{Align, Style};
use plytree_formats::Open;
use plytree_formats::record::{Record, Save, Seat};
use plytree_games::catalog::{AnyGame, AnyState, Kind};
use plytree_tasks::puzzles::{FEWEST_PLIES, MOST_USUAL_PLIES};
use rand::RngExt;

use super::dialogs::Sheet;
use super::{Context, Effect, Openable, Scene, Settings};
use crate::jobs::{Answer, Searches, Task};
use crate::ui::{Frame, Input};

const SHEET: Sheet = Sheet { width: 380.0, height: 84.0 };
/// A streak of so many makes the wins two moves longer.
const PUZZLES_PER_STEP: usize = 2;
/// How many of a game's moves are analysed at a time.
const MOVES_AHEAD: usize = 4;

/// Where the puzzles come from.
#[derive(Clone, Debug)]
pub enum PuzzleSource {
    Generated {
        kind: Kind,
        rules: Options,
    },
    /// The moves that the user made, the latest first, and how many of them have been looked at.
    Mistakes {
        moves: Rc<[OwnMove]>,
        next: usize,
    },
}

#[derive(Debug)]
pub struct OwnMove {
    game: AnyGame,
    before: AnyState,
    after: AnyState,
}

impl PuzzleSource {
    pub fn mistakes_in(saves: Vec<Save>) -> PuzzleSource {
        let mut moves: Vec<OwnMove> = Vec::new();
        for record in saves.iter().filter_map(|save| Kind::named(save.game()).and_then(|kind| kind.saved(save)).ok()) {
            let game = record.game();
            let history = record.history();
            for node in history.ancestors(record.ahead().last().unwrap_or(record.cursor())) {
                let Some(before) = history.parent(node).map(|parent| history[parent].state.clone()) else { continue };
                if record.seats()[game.to_move(&before).index()] == Seat::Human {
                    moves.push(OwnMove { game: game.clone(), before, after: history[node].state.clone() });
                }
            }
        }
        PuzzleSource::Mistakes { moves: moves.into(), next: 0 }
    }
}

pub struct PuzzleDialog {
    source: PuzzleSource,
    searches: Option<Searches<AnyGame>>,
    task: Task,
    dead_end: Option<DeadEnd>,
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
            DeadEnd::NoMoreMistakes => "There are no more proven mistakes in your recent and saved games.".to_owned(),
        }
    }
}

impl PuzzleDialog {
    pub fn new(source: PuzzleSource, context: &mut Context) -> PuzzleDialog {
        let steps = (context.settings.streak / PUZZLES_PER_STEP).min(MOST_USUAL_PLIES as usize) as u32;
        let plies = (FEWEST_PLIES + 2 * steps).min(MOST_USUAL_PLIES);
        let task = Task::FindPuzzle { plies, seed: context.rng.random() };
        let mut dialog = PuzzleDialog { source, searches: None, task, dead_end: None };
        dialog.carry_on(context);
        dialog
    }

    fn searches_for(&mut self, game: &AnyGame, context: &mut Context) -> &mut Searches<AnyGame> {
        if let Some(mut other) = self.searches.take_if(|searches| searches.game() != game) {
            other.want(Vec::new(), 0.0, &mut context.jobs);
        }
        self.searches.get_or_insert_with(|| Searches::new(game.clone()))
    }

    fn carry_on(&mut self, context: &mut Context) {
        let found = match self.source.clone() {
            PuzzleSource::Generated { kind, rules } => self.generate(kind, rules, context),
            PuzzleSource::Mistakes { moves, next } => self.find_mistake(&moves, next, context),
        };
        match found {
            Ok(None) => return,
            Ok(Some(record)) => context.open(Openable::puzzle(record, self.source.clone())),
            Err(dead_end) => self.dead_end = Some(dead_end),
        }
        self.rest(context);
    }

    fn generate(
        &mut self,
        kind: Kind,
        rules: Options,
        context: &mut Context,
    ) -> Result<Option<Record<AnyGame>>, DeadEnd> {
        let start = kind.set_up((kind.info().for_puzzles)(rules)).map_err(DeadEnd::Rules)?;
        let game = start.game();
        let state = start.state();
        let task = self.task;
        let searches = self.searches_for(game, context);
        searches.want(vec![(state, task)], 0.0, &mut context.jobs);
        if !searches.is_finished(state, task) {
            return Ok(None);
        }
        let line = searches.puzzle().ok_or(DeadEnd::NoneFound)?;
        Ok(Some(Record::new(game.clone(), line.iter().fold(state.clone(), |state, &mv| game.play(&state, mv)))))
    }

    fn find_mistake(
        &mut self,
        moves: &Rc<[OwnMove]>,
        first: usize,
        context: &mut Context,
    ) -> Result<Option<Record<AnyGame>>, DeadEnd> {
        for (place, OwnMove { game, before, after }) in moves.iter().enumerate().skip(first) {
            self.source = PuzzleSource::Mistakes { moves: moves.clone(), next: place };
            let searches = self.searches_for(game, context);
            if !searches.is_finished(before, Task::Analyze) {
                let ahead = moves[place..].iter().take(MOVES_AHEAD).take_while(|own| own.game == *game);
                searches.want(ahead.map(|own| (&own.before, Task::Analyze)).collect(), 0.0, &mut context.jobs);
                return Ok(None);
            }
            if searches.judge(before, after).is_worth_practising() {
                self.source = PuzzleSource::Mistakes { moves: moves.clone(), next: place + 1 };
                return Ok(Some(Record::new(game.clone(), before.clone())));
            }
        }
        Err(if moves.is_empty() { DeadEnd::NoOwnGames } else { DeadEnd::NoMoreMistakes })
    }
}

impl Scene for PuzzleDialog {
    fn update(&mut self, _input: &Input, _context: &mut Context) {}

    fn receive(&mut self, answer: &Answer, context: &mut Context) {
        let failure = self.searches.as_mut().and_then(|searches| searches.receive(answer));
        if let Some(cause) = failure {
            context.effects.push(Effect::Alert(format!("The search failed: {cause}")));
        }
        if self.dead_end.is_none() {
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
            PuzzleSource::Mistakes { .. } => "Your mistakes",
        };
        let text = match &self.source {
            _ if let Some(dead_end) = &self.dead_end => dead_end.sentence(),
            PuzzleSource::Generated { .. } => "Looking for a puzzle…".to_owned(),
            PuzzleSource::Mistakes { moves, next } => format!("Going through your moves: {next} of {}…", moves.len()),
        };
        let mut area = SHEET.open(title, frame);
        area.cut_top(10.0);
        frame.paragraph(&mut area, Align::Left, Style::regular(15.0, INK), &text);
        frame.status = text;
    }
}

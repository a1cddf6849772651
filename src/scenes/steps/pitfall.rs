//! Finds a position in which a search that stops short, or samples, picks a move that is proven wrong, and opens its steps there.

use plytree_core::search::Verdict;
use plytree_core::words::plural;
use plytree_core::{Error, Game, Options};
use plytree_draw::theme::INK;
use plytree_draw::{Align, Style};
use plytree_formats::Open;
use plytree_formats::link::View;
use plytree_formats::record::Record;
use plytree_games::catalog::{AnyGame, AnyState, Kind};
use plytree_games::describe::Described;
use plytree_tasks::puzzles::MOST_USUAL_PLIES;
use plytree_teach::{GamePosition, Keep, Method, Problem, Trace, options};
use rand::RngExt;

use crate::jobs::{Answer, Searches, Task};
use crate::scenes::dialogs::Sheet;
use crate::scenes::{Context, Openable, Scene, Settings};
use crate::ui::{Frame, Input};

const SHEET: Sheet = Sheet { width: 380.0, height: 100.0 };
/// Each is a puzzle: a position in which only one move wins.
const MOST_TRIES: usize = 24;

/// A puzzle that is being tried, and the finished search of it.
struct Trial {
    state: AnyState,
    problem: Problem,
    trace: Trace,
}

pub struct PitfallFinder {
    game: AnyGame,
    start: AnyState,
    method: Method,
    searches: Searches<AnyGame>,
    /// The puzzle that is being sought.
    task: Task,
    trial: Option<Trial>,
    tries: usize,
    /// The game screen has a game with moves in it.
    pub replaces_game: bool,
}

impl PitfallFinder {
    pub fn new(name: &str, rules: Options, method: Method, context: &mut Context) -> Result<PitfallFinder, Error> {
        let kind = Kind::named(name)?;
        let record = kind.set_up((kind.info().for_puzzles)(rules))?;
        let game = record.game().clone();
        let start = record.state().clone();
        let task = next_puzzle(method, context);
        let mut finder = PitfallFinder {
            searches: Searches::new(game.clone()),
            game,
            start,
            method,
            task,
            trial: None,
            tries: 0,
            replaces_game: false,
        };
        finder.carry_on(context);
        Ok(finder)
    }

    fn carry_on(&mut self, context: &mut Context) {
        while self.tries < MOST_TRIES {
            let state = self.trial.as_ref().map_or(&self.start, |trial| &trial.state);
            let task = if self.trial.is_some() { Task::Analyze } else { self.task };
            self.searches.want(vec![(state, task)], context.settings.thinking_seconds(), &mut context.jobs);
            if !self.searches.is_finished(state, task) {
                return;
            }
            if self.trial.is_none()
                && let Some(line) = self.searches.puzzle()
            {
                let state = line.iter().fold(self.start.clone(), |state, &mv| self.game.play(&state, mv));
                let problem = Problem::of_game(GamePosition::new(&self.game, &state, crate::boards::portrait));
                let method = super::options::within_reach(&problem, self.method);
                let trace = Trace::new(&problem.search_tree(method), method, Keep::CurrentLine).at(Trace::END);
                self.trial = Some(Trial { state, problem, trace });
                continue;
            }
            if let Some(opening) = self.pitfall() {
                context.open(opening);
                break;
            }
            // Rules with no puzzle at all are not asked again.
            self.tries = if self.trial.take().is_some() { self.tries + 1 } else { MOST_TRIES };
            self.task = next_puzzle(self.method, context);
        }
        self.rest(context);
    }

    fn pitfall(&self) -> Option<Openable> {
        let game = &self.game;
        let Trial { state, problem, trace } = self.trial.as_ref()?;
        let name = |mv| game.move_names(&game.play(state, mv), mv, game.to_move(state)).swap_remove(0);
        let chosen = trace.best_moves().into_iter().next()?;
        let next = game.play(state, game.moves(state).into_iter().find(|&mv| name(mv) == chosen)?);
        let judgement = self.searches.judge(state, &next);
        let best = *self.searches.best_moves(state)?.first()?;
        if !judgement.is_turning_point() {
            return None;
        }
        let fate = if judgement.after.verdict() == Some(Verdict::Draw) { "only draws" } else { "loses" };
        let view = View { step: Some(View::LAST_STEP), ..View::default() };
        let mut opening = Openable::game(Record::new(game.clone(), state.clone()), false)
            .seen_as(view, problem.options(trace.method()));
        opening.notes = vec![format!("This search chooses {chosen}, which {fate}. {} wins.", name(best))];
        if self.replaces_game {
            opening.notes.push("Last game, in the Play view's menu, brings your own back.".to_owned());
        }
        Some(opening)
    }
}

/// One whose win lies beyond the search's depth.
fn next_puzzle(method: Method, context: &mut Context) -> Task {
    let depth =
        method.depth.filter(|_| method.uses(&options::DEPTH)).map_or(4, |depth| depth.min(MOST_USUAL_PLIES as usize));
    Task::FindPuzzle { plies: ((depth as u32 + 3) | 1).min(MOST_USUAL_PLIES), seed: context.rng.random() }
}

impl Scene for PitfallFinder {
    fn update(&mut self, _input: &Input, _context: &mut Context) {}

    fn receive(&mut self, answer: &Answer, context: &mut Context) {
        self.searches.receive(answer);
        self.carry_on(context);
    }

    fn rest(&mut self, context: &mut Context) {
        self.searches.want(Vec::new(), 0.0, &mut context.jobs);
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let mut area = SHEET.open("Where it fails", frame);
        frame.status = match self.tries {
            MOST_TRIES => {
                "No position was found in which this search is proven to go wrong. Try less depth, or fewer iterations."
                    .to_owned()
            }
            tries => {
                format!("Trying it on positions in which only one move wins. It has passed {}…", plural(tries, "test"))
            }
        };
        area.cut_top(10.0);
        frame.canvas.paragraph(&mut area, Align::Left, Style::regular(15.0, INK), &frame.status);
    }
}

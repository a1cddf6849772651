//! The table's teaching modes: the steps of a search, the review, and puzzles.

use plytree_core::{Error, Options, Player};
use plytree_formats::record::Seat;
use plytree_games::catalog::Kind;
use plytree_teach::{GameSubject, Material, value_for_max};

use super::puzzle::PuzzleAction;
use super::review::Review;
use super::{Mode, Table, seats_for_mover};
use crate::boards::Board;
use crate::jobs::Task;
use crate::scenes::puzzles::{Series, Setter};
use crate::scenes::steps::{Exact, FindPitfall, PitfallFinder, PositionSteps};
use crate::scenes::{Command, Context, Effect, Progress};
use crate::ui::Input;

impl<G: Board> Table<G> {
    pub(super) fn review(&self) -> Option<Mode<G>> {
        Review::new(&self.play).map(|review| Mode::Review(Box::new(review)))
    }

    /// `None` once the game is over.
    pub(super) fn steps(&self, search: &Options) -> Result<Option<Mode<G>>, Error> {
        let Some(_) = self.play.seat() else { return Ok(None) };
        let material =
            Material::of_game(GameSubject::new(self.game(), self.play.record.state(), crate::boards::portrait));
        material.method(search).map(|method| Some(Mode::Steps(Box::new(PositionSteps::new(material, method)))))
    }

    /// The next of a series, or else one with this game's rules.
    pub(super) fn set_puzzle(&self, series: Option<Series>, context: &mut Context) {
        let own = || Kind::named(self.game().name()).ok().map(|kind| Series::Generated(kind, self.game().options()));
        if let Some(setter) = series.or_else(own).map(|series| Setter::new(series, context)) {
            context.show(setter);
        }
    }

    /// Goes on after `moves` against the top level, with the user on one side.
    fn try_out(&mut self, moves: &[G::Move], user: Player, context: &mut Context) {
        context.settings.shows_tree = false;
        self.play.referee.call_off();
        self.play_on(moves, context);
        self.play.reseat(seats_for_mover(Seat::USUAL, user), context);
    }

    pub(super) fn is_in_lesson(&self) -> bool {
        matches!(self.mode, Mode::Steps(_) | Mode::Review(_) | Mode::Puzzle(_))
    }

    pub(super) fn update_lesson(&mut self, input: &Input, context: &mut Context) {
        match &mut self.mode {
            _ if input.is(Command::Back) => self.mode = Mode::Game,
            _ if let Some(action) = input.action() => self.act_on_table(action, context),
            Mode::Steps(position) if input.is(FindPitfall) => {
                let game = self.play.record.game();
                match PitfallFinder::new(game.name(), game.options(), position.steps.method(), context) {
                    Ok(mut finder) => {
                        finder.replaces_game = self.play.progress == Progress::Played;
                        context.show(finder);
                    }
                    Err(error) => context.effects.push(Effect::Alert(error.to_string())),
                }
            }
            Mode::Steps(steps) => steps.update(input, context),
            Mode::Review(review) => {
                if let Some((line, user)) = review.update(input, &self.oracle) {
                    self.try_out(&line, user, context);
                }
            }
            Mode::Puzzle(puzzle) if input.is(PuzzleAction::PlayIt) => {
                let line: Vec<G::Move> = self.play.record.line().moves.into_iter().chain(puzzle.tried).collect();
                self.try_out(&line, self.play.mover(), context);
            }
            Mode::Puzzle(puzzle) if input.is(PuzzleAction::Next) => {
                let series = puzzle.series.clone();
                self.set_puzzle(series, context);
            }
            Mode::Puzzle(puzzle) => puzzle.update(input, &mut self.play, &mut context.settings),
            _ => {}
        }
    }

    /// Asks for what the lesson needs, and for nothing else: the computer's move waits.
    pub(super) fn ask_for_lesson(&mut self, context: &mut Context) {
        let questions = match &mut self.mode {
            Mode::Review(review) => {
                self.oracle.prove_back(&review.states, &review.moves);
                review.go_to_deciding_move(&self.oracle);
                review.wants(&self.oracle)
            }
            Mode::Puzzle(puzzle) => {
                puzzle.keep_streak(&self.play.record, &self.oracle, &mut context.settings);
                puzzle.wants(&self.play.record, &self.oracle)
            }
            Mode::Steps(position) if position.steps.method().algorithm.is_sampling => {
                let state = self.play.record.state();
                let exact = self.oracle.value(state).and_then(|value| value_for_max(value, position.steps.method()));
                let is_sought = exact.is_none() && !self.oracle.is_finished(state, Task::Analyze);
                position.steps.solved = if is_sought { Exact::Sought } else { Exact::Found(exact) };
                is_sought.then(|| (state.clone(), Task::Analyze)).into_iter().collect()
            }
            _ => Vec::new(),
        };
        let wanted = questions.iter().map(|(state, task)| (state, *task)).collect();
        self.oracle.want(wanted, context.settings.thinking_seconds(), &mut context.jobs);
    }
}

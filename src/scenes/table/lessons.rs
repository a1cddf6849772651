//! The table's teaching modes: the steps of a search, the review, and "find the best move".

use super::puzzle::{Puzzle, PuzzleAction};
use super::review::{Review, ReviewAction};
use super::{Mode, Table, TableAction};
use crate::boards::Board;
use crate::jobs::Task;
use crate::lesson::GameSubject;
use crate::record::Seat;
use crate::scenes::steps::PositionSteps;
use crate::scenes::{Command, Context, Effect};
use crate::search::Level;
use crate::ui::{Button, Input};

impl<G: Board> Table<G> {
    pub(super) fn lesson_buttons(&self) -> [Button; 3] {
        let (has_moves, goes_on) = (self.play.record.history().node_count() > 1, self.play.seat().is_some());
        [
            Button::new("Review", 'y', TableAction::Review).enabled(has_moves),
            Button::new("Steps", 'a', TableAction::Steps).enabled(goes_on),
            Button::new("Quiz", 'q', TableAction::Quiz).enabled(goes_on),
        ]
    }

    pub(super) fn review(&self) -> Option<Mode<G>> {
        Review::new(&self.play).map(|review| Mode::Review(Box::new(review)))
    }

    pub(super) fn steps(&self) -> Option<Mode<G>> {
        self.play.seat()?;
        let subject = GameSubject::new(self.game(), self.play.record.state());
        Some(Mode::Steps(Box::new(PositionSteps::new(subject, self.game().info().title))))
    }

    pub(super) fn puzzle(&self) -> Option<Mode<G>> {
        self.play.seat().map(|_| Mode::Puzzle(Puzzle { tried: None, shows_answer: false }))
    }

    pub(super) fn is_in_lesson(&self) -> bool {
        matches!(self.mode, Mode::Steps(_) | Mode::Review(_) | Mode::Puzzle(_))
    }

    pub(super) fn update_lesson(&mut self, input: &Input, context: &mut Context) {
        match &mut self.mode {
            _ if input.is(Command::Back) => self.mode = Mode::Play,
            Mode::Steps(steps) => steps.update(input, context),
            Mode::Review(review) if input.is(ReviewAction::Retry) => {
                let line = review.retry_line().to_vec();
                self.play_on(&line, context);
                self.play.record.set_seat(self.play.mover(), Seat::Human);
                self.play.record.set_seat(self.play.mover().other(), Seat::Computer(Level::Perfect));
                context.effects.push(Effect::Changed);
            }
            Mode::Review(review) => review.update(input, &self.oracle),
            Mode::Puzzle(puzzle) if input.is(PuzzleAction::PlayIt) => {
                let line: Vec<G::Move> = self.play.record.line().moves.into_iter().chain(puzzle.tried).collect();
                self.play_on(&line, context);
            }
            Mode::Puzzle(puzzle) => puzzle.update(input, &mut self.play),
            _ => {}
        }
    }

    /// Asks for what the lesson needs, and for nothing else: the computer's move waits.
    pub(super) fn ask_for_lesson(&mut self, context: &mut Context) {
        let states = match &mut self.mode {
            Mode::Review(review) => {
                self.oracle.prove_back(&review.states, &review.moves);
                review.go_to_first_turning_point(&self.oracle);
                review.wants(&self.oracle)
            }
            Mode::Puzzle(puzzle) => puzzle.wants(self.play.record.state(), &self.oracle),
            _ => Vec::new(),
        };
        let wanted = states.iter().map(|state| (state, Task::Analyze)).collect();
        self.oracle.want(wanted, context.settings.thinking_seconds(), &mut context.jobs);
    }
}

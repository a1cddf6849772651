//! The table's teaching modes: the steps of a search, the review, and "find the best move".

use super::puzzle::Puzzle;
use super::review::Review;
use super::{Mode, Table};
use crate::boards::Board;
use crate::lesson::GameSubject;
use crate::record::Seat;
use crate::scenes::steps::PositionSteps;
use crate::scenes::{Context, Effect};
use crate::search::Level;
use crate::search::job::Task;
use crate::ui::{Action, Button, Input};

impl<G: Board> Table<G> {
    pub(super) fn lesson_buttons(&self) -> [Button; 3] {
        let (has_moves, goes_on) = (self.play.record.history().node_count() > 1, self.play.seat().is_some());
        [
            Button::new("Review", 'y', Action::Review).enabled(has_moves),
            Button::new("Steps", 'a', Action::Steps).enabled(goes_on),
            Button::new("Quiz", 'q', Action::Quiz).enabled(goes_on),
        ]
    }

    pub(super) fn begin_lesson(&mut self, action: Action) {
        let (record, goes_on) = (&self.play.record, self.play.seat().is_some());
        let mode = match action {
            Action::Review => Review::new(&self.play).map(|review| Mode::Review(Box::new(review))),
            Action::Steps if goes_on => Some(Mode::Steps(Box::new(PositionSteps::new(
                GameSubject::new(record.game(), record.state()),
                record.game().manner().title,
            )))),
            _ => goes_on.then_some(Mode::Puzzle(Puzzle { tried: None, shows_answer: false })),
        };
        mode.into_iter().for_each(|mode| self.mode = mode);
    }

    pub(super) fn is_in_lesson(&self) -> bool {
        matches!(self.mode, Mode::Steps(_) | Mode::Review(_) | Mode::Puzzle(_))
    }

    pub(super) fn update_lesson(&mut self, input: &Input, context: &mut Context) {
        let action = if let Input::Action(action) = *input { Some(action) } else { None };
        let mut line = self.play.record.line().moves;
        match (&mut self.mode, action) {
            (_, Some(Action::Back)) => self.mode = Mode::Play,
            (Mode::Steps(steps), _) => steps.update(input, context),
            (Mode::Review(review), Some(Action::PlayFromHere)) => {
                line = review.retry_line().to_vec();
                self.play_on(&line, context);
                self.play.record.set_seat(self.play.mover(), Seat::Human);
                self.play.record.set_seat(self.play.mover().other(), Seat::Computer(Level::Perfect));
                context.effects.push(Effect::Changed);
            }
            (Mode::Review(review), _) => review.update(action, &self.oracle),
            (Mode::Puzzle(puzzle), Some(Action::Spot(spot))) => {
                puzzle.tried = self.play.record.game().pick(self.play.record.state(), spot).ok().or(puzzle.tried);
            }
            (Mode::Puzzle(_), Some(Action::Aim(aim))) => self.play.aim = Some(aim),
            (Mode::Puzzle(puzzle), Some(Action::Hint)) => {
                *puzzle = Puzzle { tried: None, shows_answer: !puzzle.shows_answer }
            }
            (Mode::Puzzle(puzzle), Some(Action::Confirm)) => {
                line.extend(puzzle.tried);
                self.play_on(&line, context);
            }
            _ => {}
        }
    }

    /// Asks for what the lesson needs, and for nothing else: the computer's move waits.
    pub(super) fn ask_for_lesson(&mut self, context: &mut Context) {
        let states = match &mut self.mode {
            Mode::Review(review) => {
                self.oracle.prove_back(&review.states, &review.moves);
                review.update(None, &self.oracle);
                review.wants(&self.oracle)
            }
            Mode::Puzzle(puzzle) => puzzle.wants(self.play.record.state(), &self.oracle),
            _ => Vec::new(),
        };
        self.oracle.want(states.iter().map(|state| (state, Task::Analyze)).collect(), context);
    }
}

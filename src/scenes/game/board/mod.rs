//! What Play and Tree share: the board on which the game is played, with its message, its controls and its moves.

mod action;
pub mod buttons;
pub mod controls;
mod message;
pub mod move_list;
pub mod players;
mod swap2;

pub use action::GameAction;

use plytree_draw::Rect;
use plytree_games::describe::Sketch;

use super::session::Session;
use super::status::{ProofProgress, Status};
use crate::boards::{Board, BoardAction, BoardView, Shows};
use crate::jobs::Task;
use crate::scenes::Settings;
use crate::ui::{Frame, TreeAction, progress};

/// A search that ends sooner shows no progress bar.
const QUIET_SECONDS: f64 = 0.3;

pub struct LiveBoard<'a, G: Board> {
    pub session: &'a Session<G>,
    pub settings: &'a Settings,
    pub shows_values: bool,
}

impl<G: Board> LiveBoard<'_, G> {
    fn needs_values(&self) -> bool {
        self.shows_values || self.session.overlay.shows_hint
    }

    /// What the searches should find out about the position, the most pressing first.
    pub fn questions(&self, has_room_for_reason: bool) -> Vec<(G::State, Task)> {
        let state = self.session.state();
        let mut tasks = Vec::new();
        if let Some(task) = self.session.computer_task() {
            tasks.push(task);
        }
        if self.needs_values() {
            tasks.push(Task::Analyze);
            if self.session.game().is_beyond_solving() && !self.session.searches.is_proven(state) {
                tasks.push(Task::Prove);
            }
            match self.session.searches.follow_up(state) {
                Some(Task::Explain) if !(self.shows_values && has_room_for_reason) => {}
                Some(task) => tasks.push(task),
                None => {}
            }
        }
        tasks.into_iter().map(|task| (state.clone(), task)).collect()
    }

    pub fn status(&self, frame: &Frame) -> Status {
        let mut status = message::status(self.session);
        let keeps_user_waiting = frame.now >= self.session.last_change().time + QUIET_SECONDS;
        if keeps_user_waiting
            && self.needs_values()
            && let Some((proven, all)) = self.session.searches.progress(self.session.state())
        {
            status.progress = Some(ProofProgress { proven, all });
        }
        status
    }

    pub fn draw(&self, area: Rect, sketch: Option<&Sketch>, frame: &mut Frame) {
        let LiveBoard { session, settings, shows_values } = *self;
        let game = session.game();
        let state = session.state();
        let searches = &session.searches;

        let guess = searches.guess(state);
        let best_moves = searches.best_moves(state).filter(|best| !best.is_empty()).unwrap_or(guess.as_slice());
        let perspective = session.perspective();
        let label = |mv: G::Move| {
            if !shows_values {
                return None;
            }
            perspective.best_label(searches, &game.play(state, mv), Some(session.mover()))
        };
        let change = session.last_change();
        let motion = if change.is_move { progress(change.time, frame.now) } else { 1.0 };
        frame.is_moving |= motion < 1.0;
        let preview = match frame.hovered() {
            Some(TreeAction::Node(id)) => session.explorer.move_at(id),
            _ => hovered_move(session, frame),
        };

        let view = BoardView {
            played: &session.record().line().moves,
            last_move: session.last_move().map(|mv| (mv, motion)),
            label: &label,
            hints: if session.overlay.shows_hint { best_moves } else { &[] },
            preview,
            aim: session.overlay.aim,
            sketch,
            shows: Shows {
                moves: !session.swap2().is_choosing(),
                theory: shows_values,
                numbers: settings.shows_numbers,
                threats: settings.shows_threats,
            },
            ..BoardView::bare(session.record().start(), state)
        };
        game.draw(&view, area, frame);
    }
}

/// The move on the board that the pointer or the focus is on, unless the computer is about to make its own.
pub fn hovered_move<G: Board>(session: &Session<G>, frame: &Frame) -> Option<G::Move> {
    let BoardAction::Spot(spot) = frame.hovered()? else { return None };
    if session.computer_task().is_some() {
        return None;
    }
    session.game().pick(session.state(), spot).ok()
}

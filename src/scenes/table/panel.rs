//! The board with its message, as each view of a game has them.

use plytree_draw::Rect;
use plytree_games::describe::Sketch;

use super::Table;
use super::status::Status;
use crate::boards::{Board, BoardAction, BoardView, Shows};
use crate::scenes::Settings;
use crate::ui::{Frame, Screen, TreeAction, progress};

const CONTROLS_WIDTH: f32 = 340.0;
const QUIET_SECONDS: f64 = 0.3;

/// The parts of a card with a board on it.
pub(super) struct Panel {
    pub message: Rect,
    pub board: Rect,
    pub controls: Rect,
}

impl Panel {
    /// `more_words` is the message's height beyond the usual, and `controls` is theirs.
    pub fn of(card: Rect, more_words: f32, controls: f32, screen: Screen) -> Panel {
        let mut area = card.inset(screen.padding(), if screen.is_compact() { 6.0 } else { 14.0 });
        let message = Status::height(screen.is_compact()) + more_words;
        let board_if_stacked = (area.h - message - controls).min(area.w);
        let board_if_beside = (area.w - CONTROLS_WIDTH).min(area.h);
        if board_if_beside > board_if_stacked {
            let side = area.cut_right(CONTROLS_WIDTH);
            let mut side = side.at_most(side.w, message + controls + 12.0);
            area.cut_right(screen.padding());
            return Panel { message: side.cut_top(message), board: area, controls: side.cut_bottom(controls) };
        }
        let (message, controls) = (area.cut_top(message), area.cut_bottom(controls));
        area.cut_bottom(if screen.is_compact() { 0.0 } else { 8.0 });
        Panel { message, board: area, controls }
    }
}

impl<G: Board> Table<G> {
    pub(super) fn status(&self, settings: &Settings, frame: &Frame) -> Status {
        Status { progress: self.proving(settings, frame), ..Status::of(&self.play, &self.oracle) }
    }

    /// How far the values of the moves have come, once they keep the user waiting.
    fn proving(&self, settings: &Settings, frame: &Frame) -> Option<(usize, usize)> {
        let is_late = frame.now >= self.play.changed_at + QUIET_SECONDS;
        self.oracle
            .progress(self.play.record.state())
            .filter(|_| is_late && (self.shows_values(settings) || self.play.wants_hint))
    }

    /// The move that the pointer or the focus is on, on the board or in the tree.
    pub(super) fn preview_move(&self, frame: &Frame) -> Option<G::Move> {
        match frame.hovered() {
            Some(TreeAction::Node(id)) => self.explorer.move_at(id),
            _ => self.hovered_on_board(frame),
        }
    }

    pub(super) fn hovered_on_board(&self, frame: &Frame) -> Option<G::Move> {
        let BoardAction::Spot(spot) = frame.hovered()? else { return None };
        self.game().pick(self.play.record.state(), spot).ok().filter(|_| self.play.computer_task().is_none())
    }

    pub(super) fn draw_board(&self, area: Rect, sketch: Option<&Sketch>, settings: &Settings, frame: &mut Frame) {
        let (play, voice) = (&self.play, self.voice());
        let (game, state) = (play.record.game(), play.record.state());
        let guess = self.oracle.guess(state);
        let hints = self.oracle.best_moves(state).filter(|best| !best.is_empty()).unwrap_or(guess.as_slice());
        let shows_values = self.shows_values(settings);
        let label = |mv: G::Move| {
            shows_values.then(|| voice.best_label(&self.oracle, &game.play(state, mv), Some(play.mover()))).flatten()
        };
        let part = if play.was_played { progress(play.changed_at, frame.now) } else { 1.0 };
        frame.is_moving |= part < 1.0;
        let view = BoardView {
            played: &play.record.line().moves,
            last_move: play.last_move().map(|mv| (mv, part)),
            label: &label,
            hints: if play.wants_hint { hints } else { &[] },
            preview: self.preview_move(frame),
            aim: play.aim,
            sketch,
            shows: Shows {
                moves: !play.swap2.is_choosing(),
                theory: shows_values,
                numbers: settings.shows_numbers,
                threats: settings.shows_threats,
            },
            ..BoardView::bare(play.record.start(), state)
        };
        game.draw(&view, area, frame);
    }
}

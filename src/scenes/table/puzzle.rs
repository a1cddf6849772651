//! "Find the best move": the position with its values hidden, and a verdict on each try.

use super::panel::Panel;
use super::play::Play;
use super::status::Status;
use crate::boards::{Board, BoardAction, BoardView, Shows, side_name};
use crate::jobs::Oracle;
use crate::lesson::review::{self, LINE_PLIES};
use crate::record::Record;
use crate::scenes::Command;
use crate::scenes::bar::{self, Bar};

use crate::search::{Value, Verdict};
use crate::ui::theme::{ALERT, HINT};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame, Input, Key, ViewAction};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PuzzleAction {
    ToggleAnswer,
    PlayIt,
}

impl ViewAction for PuzzleAction {}

pub(super) struct Puzzle<G: Board> {
    pub tried: Option<G::Move>,
    pub shows_answer: bool,
}

impl<G: Board> Puzzle<G> {
    /// The position, and the line that answers the move that was tried.
    pub fn wants(&self, state: &G::State, oracle: &Oracle<G>) -> Vec<G::State> {
        let line = self.tried.into_iter().flat_map(|mv| oracle.line(state, mv, LINE_PLIES)).map(|(_, state)| state);
        [state.clone()].into_iter().chain(line).collect()
    }

    pub fn update(&mut self, input: &Input, play: &mut Play<G>) {
        match input.action() {
            Some(BoardAction::Spot(spot)) => {
                self.tried = play.record.game().pick(play.record.state(), spot).ok().or(self.tried);
            }
            Some(BoardAction::Aim(aim)) => play.aim = Some(aim),
            _ if input.is(PuzzleAction::ToggleAnswer) => {
                *self = Puzzle { tried: None, shows_answer: !self.shows_answer }
            }
            _ => {}
        }
    }

    /// With the cells that it names.
    fn verdict(&self, record: &Record<G>, oracle: &Oracle<G>) -> (Status, Vec<u32>) {
        let (game, state) = (record.game(), record.state());
        let status = match (self.tried, oracle.best_moves(state)) {
            (None, _) if !self.shows_answer => Status::new(
                "Find the best move",
                format!("{} is to move. Win soonest, or else hold out.", side_name(game, game.to_move(state))),
            ),
            (_, None) => Status::new("Searching…", ""),
            (_, Some([])) => Status::new("Not proven", "This position is too big to solve in the time allowed."),
            (None, Some(best)) => Status::new(
                "The answer",
                format!("Best: {}.", review::spoken(game, state, &best[..best.len().min(8)], "or")),
            ),
            (Some(mv), Some(best)) => {
                let line = oracle.line(state, mv, LINE_PLIES + 1);
                let judgement = oracle.judge(state, &line[0].1);
                // Where the distances are only limits, any proven win is right.
                let is_open = judgement.before.within().is_some();
                let (headline, headline_color) = match best.len() {
                    _ if is_open && judgement.after.verdict() == Some(Verdict::Win) => {
                        ("Right: it wins by force".to_owned(), HINT)
                    }
                    _ if is_open && judgement.before.verdict() == Some(Verdict::Loss) => {
                        ("Every move loses here".to_owned(), HINT)
                    }
                    _ if judgement.after == Value::Unknown => ("Not proven: another move is".to_owned(), ALERT),
                    _ if judgement.is_turning_point() => {
                        (format!("No: it {}", judgement.words().to_lowercase()), ALERT)
                    }
                    _ if !best.contains(&mv) && judgement.after.verdict() == Some(Verdict::Win) => {
                        ("It wins, but not soonest".to_owned(), ALERT)
                    }
                    _ if !best.contains(&mv) => ("No: another move is better".to_owned(), ALERT),
                    1 => ("Right: the one best move".to_owned(), HINT),
                    count => (format!("Right: one of {count} best moves"), HINT),
                };
                let why = review::why(
                    game,
                    state,
                    mv,
                    judgement,
                    &line[1..].iter().map(|&(mv, _)| mv).collect::<Vec<G::Move>>(),
                );
                // A wrong try must not give the answer away.
                let is_telling =
                    matches!(why.cause, review::Cause::MissesWin | review::Cause::MustBlock | review::Cause::Theory)
                        && !best.contains(&mv);
                let (detail, cells) =
                    if is_telling { ("Try another.".to_owned(), Vec::new()) } else { (why.sentence, why.cells) };
                return (Status { headline_color, ..Status::new(headline, detail) }, cells);
            }
        };
        (status, Vec::new())
    }

    pub fn draw(&self, play: &Play<G>, oracle: &Oracle<G>, preview: Option<G::Move>, frame: &mut Frame) {
        let record = &play.record;
        let (game, state) = (record.game(), record.state());
        let screen = frame.screen;
        let (back, share) =
            (Some(Button::new("Back", Key::Escape, Command::Back)), Button::new("Share", 'u', Command::Share));
        Bar {
            back,
            title: "Quiz",
            subtitle: game.info().title,
            optional: vec![bar::help_button()],
            fixed: vec![share],
        }
        .draw(frame);
        let card = bar::body(screen).at_most(super::LONE_CARD_WIDTH, screen.size.y);
        widgets::card(card, frame);
        let Panel { message, board, mut controls } = Panel::of(card, screen.control_height() + GAP, screen);
        let (status, lit) = self.verdict(record, oracle);
        status.draw(message, frame);
        let best = oracle.best_moves(state).filter(|_| self.shows_answer).unwrap_or_default();
        let (preview, shows) = (self.tried.or(preview), Shows { moves: true, ..Shows::default() });
        let view = BoardView {
            hints: best,
            preview,
            lit: &lit,
            aim: play.aim,
            shows,
            ..BoardView::bare(record.start(), state)
        };
        game.draw(&view, board, frame);
        let buttons = [
            Button::new("Show the answer", 'h', PuzzleAction::ToggleAnswer).switch(self.shows_answer),
            Button::new("Play it", Key::Enter, PuzzleAction::PlayIt).enabled(self.tried.is_some()),
        ];
        widgets::fill_row(&buttons, controls.cut_bottom(screen.control_height()), frame);
    }
}

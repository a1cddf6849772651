//! A puzzle: the position with its values hidden, and a verdict on each try with its reason.

use plytree_core::search::{Value, Verdict};
use plytree_draw::theme::{ALERT, HINT};
use plytree_formats::record::Record;
use plytree_games::describe::{Sketch, side_name, wording};
use plytree_tasks::reason::Kind;
use plytree_tasks::review::{self, LINE_PLIES};

use super::panel::Panel;
use super::play::Play;
use super::status::Status;
use crate::boards::{Board, BoardAction, BoardView, Shows};
use crate::jobs::{Oracle, Task};
use crate::scenes::bar::{self, Bar};
use crate::scenes::puzzles::Series;
use crate::scenes::{Command, Settings};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame, Input, Key, ViewAction};

/// For a reason, beyond what a game's message has.
const MORE_WORDS: f32 = 44.0;
const CARD_HEIGHT: f32 = 250.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PuzzleAction {
    ToggleAnswer,
    PlayIt,
    Next,
}

impl ViewAction for PuzzleAction {}

pub(super) struct Puzzle<G: Board> {
    /// `None` for a position of the game on the table.
    pub series: Option<Series>,
    pub tried: Option<G::Move>,
    shows_answer: bool,
    /// Only the first try counts for the streak.
    first_try: Option<G::Move>,
    is_counted: bool,
}

/// `None` until the position has been searched. Where the distances are only limits, any proven win is right.
fn is_right<G: Board>(record: &Record<G>, mv: G::Move, oracle: &Oracle<G>) -> Option<bool> {
    let (state, best) = (record.state(), oracle.best_moves(record.state()).filter(|best| !best.is_empty())?);
    let judgement = oracle.judge(state, &record.game().play(state, mv));
    Some(
        best.contains(&mv)
            || (judgement.before.within().is_some() && judgement.after.verdict() == judgement.before.verdict()),
    )
}

impl<G: Board> Puzzle<G> {
    pub fn new(series: Option<Series>) -> Self {
        Puzzle { series, tried: None, shows_answer: false, first_try: None, is_counted: false }
    }

    /// The move that was tried, or else the answer if that was asked for.
    fn shown(&self, state: &G::State, oracle: &Oracle<G>) -> Option<G::Move> {
        self.tried.or_else(|| oracle.best_moves(state).filter(|_| self.shows_answer)?.first().copied())
    }

    /// The position, and what answers the move that was tried.
    pub fn wants(&self, record: &Record<G>, oracle: &Oracle<G>) -> Vec<(G::State, Task)> {
        let state = record.state();
        let next = self.shown(state, oracle).map(|mv| record.game().play(state, mv));
        let reason =
            next.filter(|next| oracle.follow_up(next) == Some(Task::Explain)).map(|next| (next, Task::Explain));
        let line = self.tried.into_iter().flat_map(|mv| oracle.line(state, mv, LINE_PLIES)).map(|(_, state)| state);
        [state.clone()].into_iter().chain(line).map(|state| (state, Task::Analyze)).chain(reason).collect()
    }

    pub fn keep_streak(&mut self, record: &Record<G>, oracle: &Oracle<G>, settings: &mut Settings) {
        if let Some(is_right) = self.first_try.filter(|_| !self.is_counted).and_then(|mv| is_right(record, mv, oracle))
        {
            (self.is_counted, settings.streak) = (true, if is_right { settings.streak.saturating_add(1) } else { 0 });
        }
    }

    pub fn update(&mut self, input: &Input, play: &mut Play<G>, settings: &mut Settings) {
        match input.action() {
            Some(BoardAction::Spot(spot)) => {
                self.tried = play.record.game().pick(play.record.state(), spot).ok().or(self.tried);
                (self.first_try, self.shows_answer, play.aim) = (self.first_try.or(self.tried), false, None);
            }
            Some(BoardAction::Aim(aim)) => play.aim = Some(aim),
            _ if input.is(PuzzleAction::ToggleAnswer) => {
                (self.tried, self.shows_answer) = (None, !self.shows_answer);
                if !std::mem::replace(&mut self.is_counted, true) {
                    settings.streak = 0;
                }
            }
            _ => {}
        }
    }

    /// The try as the first ghost move, with the reason that follows it and that reason in words.
    fn reason(&self, record: &Record<G>, oracle: &Oracle<G>) -> Option<(Sketch, String)> {
        let (game, state, mv) = (record.game(), record.state(), self.shown(record.state(), oracle)?);
        let next = game.play(state, mv);
        let reason = oracle.reason(&next).filter(|reason| reason.kind != Kind::Theory)?;
        let mut sketch = reason.sketch(game, &next);
        sketch.ghosts.insert(0, (game.cell_of(state, mv)?, game.to_move(state)));
        Some((sketch, reason.in_full()))
    }

    fn question(record: &Record<G>, oracle: &Oracle<G>) -> Status {
        let name = side_name(record.game(), record.game().to_move(record.state()));
        let value = oracle.value(record.state()).unwrap_or(Value::Unknown);
        let goal = match value.verdict() {
            Some(Verdict::Win) => {
                let detail = format!("{name} is to move. Find the best move. The number counts both sides' moves.");
                return Status::new(format!("Win in {}", wording::distance(value)), detail);
            }
            Some(Verdict::Draw) => " Keep the draw.",
            Some(Verdict::Loss) => " Hold out for as long as you can.",
            None => "",
        };
        Status::new("Find the best move", format!("{name} is to move.{goal}"))
    }

    /// With the cells that it names.
    fn verdict(&self, record: &Record<G>, oracle: &Oracle<G>) -> (Status, Vec<u32>) {
        let (game, state) = (record.game(), record.state());
        let status = match (self.tried, oracle.best_moves(state)) {
            (None, _) if !self.shows_answer => Self::question(record, oracle),
            (_, None) => Status::new("Searching…", ""),
            (_, Some([])) => Status::new("Not proven", "This position is too big to solve in the time allowed."),
            (None, Some(best)) => Status::new(
                "The answer",
                format!("Best: {}.", review::spoken(game, state, &best[..best.len().min(8)], "or")),
            ),
            (Some(mv), Some(best)) => {
                let line = oracle.line(state, mv, LINE_PLIES + 1);
                let judgement = oracle.judge(state, &line[0].1);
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
                        (format!("No: it {}", judgement.words().to_ascii_lowercase()), ALERT)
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

    pub fn draw(
        &self,
        play: &Play<G>,
        oracle: &Oracle<G>,
        preview: Option<G::Move>,
        settings: &Settings,
        frame: &mut Frame,
    ) {
        let (record, screen) = (&play.record, frame.screen);
        let (game, state) = (record.game(), record.state());
        let back = match self.series {
            Some(_) => Button::new("Menu", Key::Escape, Command::Menu),
            None => Button::new("Back", Key::Escape, Command::Back),
        };
        let name = if matches!(self.series, Some(Series::Mistakes(..))) { "Your game" } else { "Puzzle" };
        Bar {
            back: Some(back),
            title: &format!("{name} · streak {}", settings.streak),
            subtitle: &format!("{}, {}", game.info().title, game.summary()),
            optional: vec![Button::new("Share", 'u', Command::Share)],
            fixed: vec![Button::new("•••", Key::Function(2), Command::More).named("More")],
        }
        .draw(frame);
        let Panel { message, board, mut controls } = draw_card(frame);
        let ((mut status, lit), reason) = (self.verdict(record, oracle), self.reason(record, oracle));
        if let Some((_, words)) = &reason {
            status.detail = if self.shows_answer { format!("{} {words}", status.detail) } else { words.clone() };
        }
        status.draw(message, frame);
        let best = oracle.best_moves(state).filter(|_| self.shows_answer).unwrap_or_default();
        let view = BoardView {
            hints: if reason.is_some() { &[] } else { best },
            preview: if reason.is_some() { None } else { self.tried.or(preview) },
            lit: if reason.is_some() { &[] } else { &lit },
            sketch: reason.as_ref().map(|(sketch, _)| sketch),
            aim: play.aim,
            shows: Shows { moves: true, ..Shows::default() },
            ..BoardView::bare(record.start(), state)
        };
        game.draw(&view, board, frame);
        let is_solved = self.tried.and_then(|mv| is_right(record, mv, oracle)) == Some(true);
        let next = Button::new("Next", 'n', PuzzleAction::Next).named("Next puzzle");
        let buttons = [
            Button::new("Answer", 'h', PuzzleAction::ToggleAnswer).named("Show the answer").switch(self.shows_answer),
            Button::new("Play it out", Key::Enter, PuzzleAction::PlayIt).enabled(self.tried.is_some()),
            if is_solved { next.primary() } else { next },
        ];
        widgets::fill_row(&buttons, controls.cut_bottom(screen.control_height()), frame);
    }
}

/// On a wide screen the words have a card beside the board, as in the other views.
fn draw_card(frame: &mut Frame) -> Panel {
    let (screen, controls) = (frame.screen, frame.screen.control_height() + GAP);
    let Some((board, column)) = bar::board_and_column(screen) else {
        widgets::card(bar::body(screen), frame);
        return Panel::of(bar::body(screen), MORE_WORDS, controls, screen);
    };
    let card = column.at_most(column.w, CARD_HEIGHT);
    widgets::card(card, frame);
    let mut message = card.inset(screen.padding(), screen.padding());
    Panel { controls: message.cut_bottom(controls), message, board }
}

//! A puzzle: the position with its values hidden, and a verdict on each try with its reason.

mod feedback;

use feedback::Feedback;

use plytree_formats::link::Link;
use plytree_games::describe::Sketch;
use plytree_tasks::reason::Kind;
use plytree_tasks::review::LINE_PLIES;

use crate::boards::{Board, BoardAction, BoardView, Shows};
use crate::jobs::Task;
use crate::scenes::bar::{self, Bar, SideBySide};
use crate::scenes::game::board::{controls, hovered_move};
use crate::scenes::game::controller::{Controller, Mode};
use crate::scenes::game::panel::Panel;
use crate::scenes::game::session::Session;
use crate::scenes::keys::KeyHelp;
use crate::scenes::puzzles::{PuzzleDialog, PuzzleSource};
use crate::scenes::{Command, Context, Settings};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame, Input, Key, ViewAction};

/// For a reason, beyond what a game's message has.
const EXTRA_MESSAGE_HEIGHT: f32 = 44.0;
const CARD_HEIGHT: f32 = 250.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum PuzzleAction {
    ToggleAnswer,
    PlayItOut,
    Next,
}

impl ViewAction for PuzzleAction {}

pub struct PuzzleMode<G: Board> {
    /// `None` for a position of the user's game.
    series: Option<PuzzleSource>,
    tried: Option<G::Move>,
    /// The move that is being made ready, as the board numbers it.
    aim: Option<u32>,
    shows_answer: bool,
    /// Only the first try counts for the streak.
    first_try: Option<G::Move>,
    is_counted: bool,
}

/// Why the move on the board wins or loses.
struct Explanation {
    /// That move is its first ghost.
    sketch: Sketch,
    words: String,
}

impl<G: Board> PuzzleMode<G> {
    pub fn new(series: Option<PuzzleSource>) -> Self {
        PuzzleMode { series, tried: None, aim: None, shows_answer: false, first_try: None, is_counted: false }
    }

    fn try_spot(&mut self, spot: u32, session: &Session<G>) {
        if let Ok(mv) = session.game().pick(session.state(), spot) {
            self.tried = Some(mv);
            self.first_try.get_or_insert(mv);
        }
        self.shows_answer = false;
        self.aim = None;
    }

    /// A puzzle counts once.
    fn count(&mut self, is_solved: bool, settings: &mut Settings) {
        if !self.is_counted {
            self.is_counted = true;
            settings.streak = if is_solved { settings.streak.saturating_add(1) } else { 0 };
        }
    }

    fn find_next(&self, session: &Session<G>, context: &mut Context) {
        match &self.series {
            Some(series) => {
                let finder = PuzzleDialog::new(series.clone(), context);
                context.show(finder);
            }
            None => controls::find_puzzle(session.game(), context),
        }
    }

    /// The best moves, if they were asked for.
    fn answer<'a>(&self, session: &'a Session<G>) -> &'a [G::Move] {
        if self.shows_answer { session.searches.best_moves(session.state()).unwrap_or_default() } else { &[] }
    }

    /// The move that was tried, or else the answer.
    fn shown_move(&self, session: &Session<G>) -> Option<G::Move> {
        self.tried.or_else(|| self.answer(session).first().copied())
    }

    fn explain(&self, session: &Session<G>) -> Option<Explanation> {
        let game = session.game();
        let mv = self.shown_move(session)?;
        let next = game.play(session.state(), mv);
        let reason = session.searches.reason(&next).filter(|reason| reason.kind != Kind::Theory)?;
        let mut sketch = reason.sketch(game, &next);
        sketch.ghosts.insert(0, (game.cell_of(session.state(), mv)?, session.mover()));
        Some(Explanation { sketch, words: reason.in_full() })
    }

    fn draw_bar(&self, game: &G, settings: &Settings, frame: &mut Frame) {
        let back = match self.series {
            Some(_) => Button::new("Menu", Key::Escape, Command::Menu),
            None => Button::new("Back", Key::Escape, Command::Back),
        };
        let name = if matches!(self.series, Some(PuzzleSource::Mistakes { .. })) { "Your game" } else { "Puzzle" };
        Bar {
            back: Some(back),
            title: &format!("{name} · streak {}", settings.streak),
            subtitle: &format!("{}, {}", game.info().title, game.summary()),
            optional: vec![bar::share_button()],
            fixed: vec![bar::more_button()],
        }
        .draw(frame);
    }

    fn buttons(&self, session: &Session<G>) -> [Button; 3] {
        let is_solved = self.tried.and_then(|mv| feedback::is_right(session, mv)) == Some(true);
        let next = Button::new("Next", 'n', PuzzleAction::Next).named("Next puzzle");
        [
            Button::new("Answer", 'h', PuzzleAction::ToggleAnswer).named("Show the answer").switch(self.shows_answer),
            Button::new("Play it out", Key::Enter, PuzzleAction::PlayItOut).enabled(self.tried.is_some()),
            if is_solved { next.primary() } else { next },
        ]
    }
}

impl<G: Board> Controller<G> for PuzzleMode<G> {
    fn mode(&self) -> Mode {
        Mode::Puzzle
    }

    fn update(&mut self, input: &Input, session: &mut Session<G>, context: &mut Context) -> Option<Mode> {
        match input.action() {
            Some(BoardAction::Spot(spot)) => self.try_spot(spot, session),
            Some(BoardAction::Aim(aim)) => self.aim = Some(aim),
            _ => {}
        }
        match input.action()? {
            PuzzleAction::ToggleAnswer => {
                self.tried = None;
                self.shows_answer = !self.shows_answer;
                self.count(false, &mut context.settings);
            }
            PuzzleAction::Next => self.find_next(session, context),
            PuzzleAction::PlayItOut => {
                let mut moves = session.record().line().moves;
                moves.push(self.tried?);
                session.practise_from(&moves, session.mover(), context);
                return Some(Mode::Play);
            }
        }
        None
    }

    /// Asks about the position, and about what answers the move that was tried.
    fn advance(&mut self, session: &mut Session<G>, context: &mut Context) {
        if let Some(is_right) = self.first_try.and_then(|mv| feedback::is_right(session, mv)) {
            self.count(is_right, &mut context.settings);
        }
        let state = session.state();
        let mut questions = vec![(state.clone(), Task::Analyze)];
        if let Some(mv) = self.tried {
            for (_, later) in session.searches.line(state, mv, LINE_PLIES) {
                questions.push((later, Task::Analyze));
            }
        }
        if let Some(mv) = self.shown_move(session) {
            let next = session.game().play(state, mv);
            if session.searches.follow_up(&next) == Some(Task::Explain) {
                questions.push((next, Task::Explain));
            }
        }
        session.ask(&questions, context);
    }

    fn draw(&self, session: &Session<G>, settings: &Settings, frame: &mut Frame) {
        self.draw_bar(session.game(), settings, frame);
        let Panel { message, board, mut controls } = draw_card(frame);
        let Feedback { mut status, cells } = match self.tried {
            Some(mv) => Feedback::on_try(session, mv),
            None if self.shows_answer => Feedback::answer(session),
            None => Feedback::question(session),
        };
        let mut view = BoardView {
            aim: self.aim,
            shows: Shows { moves: true, ..Shows::default() },
            ..BoardView::bare(session.record().start(), session.state())
        };
        let explanation = self.explain(session);
        if let Some(Explanation { sketch, words }) = &explanation {
            status.detail = if self.shows_answer { format!("{} {words}", status.detail) } else { words.clone() };
            view.sketch = Some(sketch);
        } else {
            view.hints = self.answer(session);
            view.preview = self.tried.or(hovered_move(session, frame));
            view.lit = &cells;
        }
        status.draw(message, frame);
        session.game().draw(&view, board, frame);
        widgets::fill_row(&self.buttons(session), controls.cut_bottom(frame.screen.control_height()), frame);
    }

    fn adapt_file_command(&self, button: Button) -> Option<Button> {
        // The tree would show the answer.
        if button.action.is(Command::Export) { None } else { Some(button) }
    }

    fn key_help(&self) -> Vec<KeyHelp> {
        vec![("H, N", "Show the answer, the next puzzle"), ("Enter", "Play your try out")]
    }

    fn describe_in(&self, link: &mut Link) {
        link.view.is_quiz = true;
    }
}

/// On a wide screen the words have a card beside the board, as in the other modes.
fn draw_card(frame: &mut Frame) -> Panel {
    let screen = frame.screen;
    let controls_height = screen.control_height() + GAP;
    let Some(SideBySide { board, column }) = bar::board_and_column(screen) else {
        widgets::card(bar::body(screen), frame);
        return Panel::of(bar::body(screen), EXTRA_MESSAGE_HEIGHT, controls_height, screen);
    };
    let card = column.at_most(column.w, CARD_HEIGHT);
    widgets::card(card, frame);
    let mut message = card.inset(screen.padding(), screen.padding());
    let controls = message.cut_bottom(controls_height);
    Panel { message, board, controls }
}

//! A puzzle: the position with its values hidden, and a verdict on each try with its reason.

mod feedback;
mod mark;

use feedback::Feedback;
use mark::Mark;

use plytree_formats::link::Link;
use plytree_tasks::puzzles;
use plytree_tasks::review::{self, LINE_PLIES};

use crate::boards::{Board, BoardAction, BoardView, Shows};
use crate::jobs::Task;
use crate::scenes::bar::{self, Bar, SideBySide};
use crate::scenes::game::board::{GameAction, controls, hovered_move};
use crate::scenes::game::controller::{Controller, Mode};
use crate::scenes::game::panel::Panel;
use crate::scenes::game::session::{Origin, Practice, Session};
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
}

impl ViewAction for PuzzleAction {}

pub struct PuzzleMode<G: Board> {
    /// `None` for a position of the user's game.
    series: Option<PuzzleSource>,
    /// What the user played here in a game of their own.
    mistake: Option<G::Move>,
    tried: Option<G::Move>,
    /// The move that is being made ready, as the board numbers it.
    aim: Option<u32>,
    shows_answer: bool,
    /// Only the first try counts.
    first_try: Option<G::Move>,
    counted: Option<Mark>,
}

impl<G: Board> PuzzleMode<G> {
    pub fn new(series: Option<PuzzleSource>, session: &Session<G>) -> Self {
        let played = if let Some(PuzzleSource::Mistakes(mistakes)) = &series { mistakes.played() } else { None };
        let mistake = played.and_then(|index| session.game().moves(session.state()).get(index).copied());
        PuzzleMode { series, mistake, tried: None, aim: None, shows_answer: false, first_try: None, counted: None }
    }

    fn try_spot(&mut self, spot: u32, session: &Session<G>) {
        if let Ok(mv) = session.game().pick(session.state(), spot) {
            self.tried = Some(mv);
            self.first_try.get_or_insert(mv);
        }
        self.shows_answer = false;
        self.aim = None;
    }

    fn count(&mut self, mark: Mark, session: &Session<G>, settings: &mut Settings) {
        if self.counted.is_none() {
            self.counted = Some(mark);
            mark.count(session, settings);
        }
    }

    fn mark(&self, mv: Option<G::Move>, session: &Session<G>) -> Option<Mark> {
        Mark::of(session, mv?, self.mistake)
    }

    fn find_next(&self, session: &Session<G>, context: &mut Context) {
        let Some(mut series) = self.series.clone() else { return controls::find_puzzle(session.game(), context) };
        if let (PuzzleSource::Mistakes(mistakes), Some(Mark::Wrong)) = (&mut series, self.counted) {
            mistakes.note_miss();
        }
        let finder = PuzzleDialog::new(series, context);
        context.show(finder);
    }

    /// The best moves, or for a mistake in an unproven position a guess.
    fn answer(&self, session: &Session<G>) -> Vec<G::Move> {
        match self.mistake {
            Some(played) => review::better_moves(&session.searches, session.state(), played),
            None => session.searches.best_moves(session.state()).unwrap_or_default().to_vec(),
        }
    }

    /// The move on the board: the one that was tried, or else the answer. Where only the user's mistake has a short
    /// reason, that shows what the answer avoids.
    fn shown_move(&self, session: &Session<G>) -> Option<G::Move> {
        if !self.shows_answer {
            return self.tried;
        }
        let best = *self.answer(session).first()?;
        let has_short_win = puzzles::has_short_win(&session.searches, session.state());
        Some(self.mistake.filter(|_| !has_short_win).unwrap_or(best))
    }

    fn feedback(&self, session: &Session<G>) -> Feedback {
        match (self.tried, self.mistake) {
            (Some(mv), _) => Feedback::on_try(session, mv, self.mark(self.tried, session), self.mistake),
            _ if self.shows_answer => Feedback::answer(session, &self.answer(session), self.shown_move(session)),
            (None, Some(played)) => Feedback::question_on_mistake(session, played),
            (None, None) => Feedback::question(session),
        }
    }

    /// `None` where there would be nothing to play, and until the line to follow is known.
    fn play_out(&self, session: &Session<G>) -> Option<Practice<G>> {
        let mv = self.shown_move(session)?;
        let next = session.game().play(session.state(), mv);
        if session.game().outcome(&next).is_some() || session.searches.awaits_reason(&next) {
            return None;
        }
        let mut moves = session.record().line().moves;
        moves.push(mv);
        Some(match session.searches.reason(&next) {
            Some(reason) => Practice::along(Origin::Puzzle, moves, session.mover(), reason, session.record()),
            None => Practice::free(Origin::Puzzle, moves, session.mover()),
        })
    }

    fn draw_bar(&self, game: &G, settings: &Settings, frame: &mut Frame) {
        let back = match self.series {
            Some(_) => Button::new("Menu", Key::Escape, Command::Menu),
            None => Button::new("Back", Key::Escape, Command::Back),
        };
        let name = if matches!(self.series, Some(PuzzleSource::Mistakes(_))) { "Your game" } else { "Puzzle" };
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
        let is_solved = self.mark(self.tried, session).is_some_and(|mark| mark != Mark::Wrong);
        let next = Button::new("Next", 'n', GameAction::NextPuzzle).named("Next puzzle");
        [
            Button::new("Answer", 'h', PuzzleAction::ToggleAnswer).named("Show the answer").switch(self.shows_answer),
            Button::new("Play it out", Key::Enter, PuzzleAction::PlayItOut).enabled(self.play_out(session).is_some()),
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
        if input.is(GameAction::NextPuzzle) {
            self.find_next(session, context);
        }
        match input.action()? {
            PuzzleAction::ToggleAnswer => {
                self.tried = None;
                self.shows_answer = !self.shows_answer;
                self.count(Mark::Wrong, session, &mut context.settings);
            }
            PuzzleAction::PlayItOut => {
                session.practise(self.play_out(session)?, context);
                return Some(Mode::Play);
            }
        }
        None
    }

    /// Asks about the position, and about what answers the move that was tried.
    fn advance(&mut self, session: &mut Session<G>, context: &mut Context) {
        if let Some(mark) = self.mark(self.first_try, session) {
            self.count(mark, session, &mut context.settings);
        }
        let state = session.state();
        let mut questions = vec![(state.clone(), Task::Analyze)];
        if let Some(mv) = self.tried {
            for (_, later) in session.searches.line(state, mv, LINE_PLIES) {
                questions.push((later, Task::Analyze));
            }
        }
        let uncounted = self.first_try.filter(|_| self.counted.is_none());
        let mut explained = Vec::from_iter(self.mistake.map(|_| state.clone()));
        explained.extend(
            self.shown_move(session)
                .into_iter()
                .chain(uncounted)
                .chain(self.mistake)
                .map(|mv| session.game().play(state, mv)),
        );
        for state in explained {
            if session.searches.follow_up(&state) == Some(Task::Explain) {
                questions.push((state.clone(), Task::Explain));
            }
            questions.push((state, Task::Analyze));
        }
        session.ask(&questions, context);
    }

    fn draw(&self, session: &Session<G>, settings: &Settings, frame: &mut Frame) {
        self.draw_bar(session.game(), settings, frame);
        let Panel { message, board, mut controls } = draw_card(frame);
        let Feedback { status, cells, mut sketch } = self.feedback(session);
        // The puzzle's position stays on the board, so that another move can be tried.
        if let Some(mv) = self.shown_move(session) {
            sketch.put_first(session.game(), session.state(), mv);
        }
        let has_ghosts = !sketch.ghosts.is_empty();
        let answer = if self.shows_answer && !has_ghosts { self.answer(session) } else { Vec::new() };
        let view = BoardView {
            aim: self.aim,
            shows: Shows { moves: true, ..Shows::default() },
            sketch: Some(&sketch),
            hints: &answer,
            preview: if has_ghosts { None } else { self.tried.or(hovered_move(session, frame)) },
            lit: &cells,
            ..BoardView::bare(session.record().start(), session.state())
        };
        if self.play_out(session).is_some() {
            frame.bind('p', PuzzleAction::PlayItOut);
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
        vec![("H, N", "Show the answer, the next puzzle"), ("P, Enter", "Play your try out")]
    }

    fn explanation(&self, session: &Session<G>) -> Vec<String> {
        let about = "Click the move that you think best. Only your first try at a position counts for the streak. A miss \
                     ends it, and so does Answer. Play it out goes on from your try, against the computer.";
        [vec![about.to_owned()], session.game().explanation()].concat()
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

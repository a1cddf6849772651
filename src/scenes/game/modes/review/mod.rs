//! Review: what each move of the game did to the result, why, and how it could be punished.

mod action;
mod chart;
mod sheet;
mod view;

use action::ReviewAction;

use plytree_tasks::review::{self, Judgement, LINE_PLIES};

use crate::boards::Board;
use crate::jobs::{Searches, Task};
use crate::scenes::game::controller::{Controller, Mode};
use crate::scenes::game::session::Session;
use crate::scenes::game::tabs::TabBar;
use crate::scenes::keys::{self, KeyHelp};
use crate::scenes::{Context, Settings};
use crate::ui::{Button, Frame, Input, Key, Screen, Side};

const KEY_HELP: [KeyHelp; 6] = [
    ("←, →, N", "An earlier move, a later one, the next turning point"),
    ("↓, ↑", "Step through the refutation"),
    ("B", "Put a better move in its place"),
    ("P, Enter", "Play it out, retry from before this move"),
    ("T", "The tree"),
    keys::EXPORT,
];

pub struct ReviewMode<G: Board> {
    moves: Vec<G::Move>,
    /// One more than the moves.
    states: Vec<G::State>,
    /// The index of the move on show.
    selected: usize,
    /// The better move is on the board in its place.
    shows_better: bool,
    /// How many moves of perfect play follow on the board.
    replies: usize,
    /// Until the user chooses a move, the deciding one is selected.
    user_has_chosen: bool,
}

/// A move, and the position after it.
struct Step<G: Board> {
    mv: G::Move,
    state: G::State,
}

/// The position on the board, and the moves from the start to it.
struct Shown<G: Board> {
    moves: Vec<G::Move>,
    state: G::State,
}

impl<G: Board> ReviewMode<G> {
    /// `None` if no move has been made.
    pub fn new(session: &Session<G>) -> Option<Self> {
        let record = session.record();
        let history = record.history();
        let end = record.ahead().last().unwrap_or(record.cursor());
        let mut moves = Vec::new();
        let mut states = vec![record.start().clone()];
        for node in history.path(end) {
            moves.push(history[node].last_move?);
            states.push(history[node].state.clone());
        }
        let selected = moves.len().checked_sub(1)?;
        Some(ReviewMode { moves, states, selected, shows_better: false, replies: 0, user_has_chosen: false })
    }

    /// `None` while a search may still change it.
    fn judgement(&self, index: usize, searches: &Searches<G>) -> Option<Judgement> {
        review::settled_judgement(searches, &self.states[index], &self.states[index + 1])
    }

    fn better_moves(&self, searches: &Searches<G>) -> Vec<G::Move> {
        review::better_moves(searches, &self.states[self.selected], self.moves[self.selected])
    }

    /// The selected move or the better one, then up to `replies` moves of perfect play.
    fn line(&self, replies: usize, searches: &Searches<G>) -> Vec<Step<G>> {
        let first = match self.better_moves(searches).first() {
            Some(&better) if self.shows_better => better,
            _ => self.moves[self.selected],
        };
        let line = searches.line(&self.states[self.selected], first, replies);
        line.into_iter().map(|(mv, state)| Step { mv, state }).collect()
    }

    fn shown(&self, searches: &Searches<G>) -> Shown<G> {
        let mut moves = self.moves[..self.selected].to_vec();
        let mut state = self.states[self.selected].clone();
        for step in self.line(self.replies, searches) {
            moves.push(step.mv);
            state = step.state;
        }
        Shown { moves, state }
    }

    /// The most pressing first.
    fn questions(&self, searches: &Searches<G>) -> Vec<(G::State, Task)> {
        let mut questions = Vec::new();
        let shown = self.shown(searches).state;
        if let Some(task) = searches.follow_up(&shown) {
            questions.push((shown, task));
        }
        for state in &self.states {
            if searches.follow_up(state) == Some(Task::Estimate) {
                questions.push((state.clone(), Task::Estimate));
            }
        }
        questions.push((self.states[self.selected].clone(), Task::Analyze));
        for step in self.line(self.replies.max(LINE_PLIES + 1), searches) {
            questions.push((step.state, Task::Analyze));
        }
        // Late positions are cheap, and help with the early ones.
        for state in self.states.iter().rev() {
            questions.push((state.clone(), Task::Analyze));
        }
        questions
    }

    fn first_marked_from(&self, first: usize, searches: &Searches<G>) -> Option<usize> {
        (first..self.moves.len()).find(|&index| self.judgement(index, searches).is_some_and(Judgement::is_marked))
    }

    /// The last one before the selected move.
    fn earlier_turning_point(&self, searches: &Searches<G>) -> Option<usize> {
        (0..self.selected).rfind(|&index| self.judgement(index, searches).is_some_and(Judgement::is_turning_point))
    }

    fn select(&mut self, index: usize) {
        self.selected = index.min(self.moves.len() - 1);
        self.shows_better = false;
        self.replies = 0;
    }
}

impl<G: Board> Controller<G> for ReviewMode<G> {
    fn mode(&self) -> Mode {
        Mode::Review
    }

    fn update(&mut self, input: &Input, session: &mut Session<G>, context: &mut Context) -> Option<Mode> {
        let action = input.action()?;
        let searches = &session.searches;
        self.user_has_chosen = true;
        match action {
            ReviewAction::Earlier => self.select(self.selected.saturating_sub(1)),
            ReviewAction::Later => self.select(self.selected + 1),
            ReviewAction::GoTo(index) => self.select(index),
            ReviewAction::NextTurningPoint => {
                let later = self.first_marked_from(self.selected + 1, searches);
                self.select(later.or_else(|| self.first_marked_from(0, searches)).unwrap_or(self.selected));
            }
            ReviewAction::Reply => self.replies = self.line(self.replies + 1, searches).len() - 1,
            ReviewAction::TakeBack => self.replies = self.replies.saturating_sub(1),
            ReviewAction::ToggleBetter => {
                self.shows_better = !self.shows_better;
                self.replies = 0;
            }
            ReviewAction::Retry => {
                let user = session.game().to_move(&self.states[self.selected]);
                session.practise_from(&self.moves[..self.selected], user, context);
                return Some(Mode::Play);
            }
            ReviewAction::PlayItOut => {
                let shown = self.shown(searches);
                let loser = searches.reason(&shown.state)?.winner.other();
                session.practise_from(&shown.moves, loser, context);
                return Some(Mode::Play);
            }
        }
        None
    }

    fn advance(&mut self, session: &mut Session<G>, context: &mut Context) {
        session.searches.prove_back(&self.states, &self.moves);
        if !self.user_has_chosen
            && let Some(index) = review::deciding_move(&session.searches, &self.states)
        {
            self.selected = index;
        }
        session.ask(&self.questions(&session.searches), context);
    }

    fn draw(&self, session: &Session<G>, settings: &Settings, frame: &mut Frame) {
        TabBar { mode: Mode::Review, subtitle: &session.game().summary(), extra: None }.draw(session, frame);
        view::draw(self, session, settings, frame);
    }

    fn commands(&self, session: &Session<G>, _settings: &Settings, _screen: Screen) -> Vec<Button> {
        let searches = &session.searches;
        let is_mistake = self.judgement(self.selected, searches).is_some_and(Judgement::is_marked);
        let reply = if is_mistake && !self.shows_better { "Refutation" } else { "Best reply" };
        let has_reply = self.line(self.replies + 1, searches).len() > self.replies + 1;
        let has_marked = self.first_marked_from(0, searches).is_some();
        let has_better = !self.better_moves(searches).is_empty();
        vec![
            Button::new("Turning point", 'n', ReviewAction::NextTurningPoint).enabled(has_marked),
            Button::new("Better move", 'b', ReviewAction::ToggleBetter).switch(self.shows_better).enabled(has_better),
            Button::new(reply, Key::Arrow(Side::Down), ReviewAction::Reply).enabled(has_reply),
            Button::new("Take back", Key::Arrow(Side::Up), ReviewAction::TakeBack).enabled(self.replies > 0),
        ]
    }

    fn key_help(&self) -> Vec<KeyHelp> {
        KEY_HELP.to_vec()
    }
}

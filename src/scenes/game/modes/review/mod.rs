//! Review: which move of the game lost and why, and what each of the others did to the result.

mod account;
mod action;
mod chart;
mod comparison;
mod sheet;
mod view;

use action::ReviewAction;
use comparison::Comparison;

use plytree_formats::Line;
use plytree_formats::link::{Link, View};
use plytree_tasks::review::{self, Finding, Highlights, Judgement, LINE_PLIES};

use crate::boards::Board;
use crate::jobs::{Searches, Task};
use crate::scenes::game::controller::{Controller, Mode};
use crate::scenes::game::session::{Origin, Practice, Session};
use crate::scenes::game::tabs::TabBar;
use crate::scenes::keys::{self, KeyHelp};
use crate::scenes::{Context, Settings};
use crate::ui::{Button, Frame, Input, Screen};

const KEY_HELP: [KeyHelp; 6] = [
    ("←, →", "An earlier move, a later one"),
    ("K, N", "The key move, the next turning point"),
    ("Space, ↓, ↑", "Watch the reason beside the better move, or step through it"),
    ("P, Enter", "Play it out, retry from before this move"),
    ("T", "The tree"),
    keys::EXPORT,
];

const EXPLANATION: [&str; 3] = [
    "A review opens at the key move: the loser's mistake that has most to teach. A game is often lost earlier, for a \
     reason too deep to see, and the review then names that move too.",
    "On the board the mistake has a red ring, and a better move a green one. Dashed discs are the moves to come, and \
     faint ones only use up cells. A star is where the winner would complete the yellow line.",
    "The chart has a bar for each move, on the side of whoever wins with perfect play. The key move has its number in red. \
     A move with ! changed the result, one with ? may have, and one with a dot is a lesser mistake. Click a bar to go there.",
];
const MOST_BETTER_MOVES: usize = 4;

pub struct ReviewMode<G: Board> {
    moves: Vec<G::Move>,
    /// One more than the moves.
    states: Vec<G::State>,
    /// The moves as a link has them. The game's own link stops at its cursor.
    linked_moves: String,
    /// One for each move.
    findings: Vec<Finding>,
    highlights: Highlights,
    /// The index of the move on show.
    selected: usize,
    /// Until the user chooses a move, the key move is selected.
    user_has_chosen: bool,
    /// While there is one, it has the whole view.
    comparison: Option<Comparison>,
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
        Some(ReviewMode {
            selected: moves.len().checked_sub(1)?,
            linked_moves: Line::new(record.game().clone(), record.start().clone(), moves.clone()).link().moves,
            moves,
            states,
            findings: Vec::new(),
            highlights: Highlights::default(),
            user_has_chosen: false,
            comparison: None,
        })
    }

    /// `number` is as a link has it.
    pub fn opened_at(mut self, number: u32) -> Self {
        if number != View::KEY_MOVE {
            self.select(number as usize - 1);
        }
        self
    }

    /// `None` while a search may still change it.
    fn judgement(&self, index: usize, searches: &Searches<G>) -> Option<Judgement> {
        review::settled_judgement(searches, &self.states[index], &self.states[index + 1])
    }

    fn before(&self) -> &G::State {
        &self.states[self.selected]
    }

    fn after(&self) -> &G::State {
        &self.states[self.selected + 1]
    }

    fn played(&self) -> G::Move {
        self.moves[self.selected]
    }

    fn better_moves(&self, searches: &Searches<G>) -> Vec<G::Move> {
        let mut better = review::better_moves(searches, self.before(), self.played());
        better.truncate(MOST_BETTER_MOVES);
        better
    }

    /// The most pressing first.
    fn questions(&self, searches: &Searches<G>) -> Vec<(G::State, Task)> {
        let mut questions = Vec::new();
        if let Some(task) = searches.follow_up(self.after()) {
            questions.push((self.after().clone(), task));
        }
        if self.comparison.is_some() {
            for track in comparison::tracks(self, searches) {
                questions.extend(track.questions(searches));
            }
        }
        for state in &self.states {
            if searches.follow_up(state) == Some(Task::Estimate) {
                questions.push((state.clone(), Task::Estimate));
            }
        }
        questions.push((self.before().clone(), Task::Analyze));
        for &index in &self.highlights.open {
            questions.push((self.states[index + 1].clone(), Task::Explain));
        }
        for (_, state) in searches.line(self.before(), self.played(), LINE_PLIES + 1) {
            questions.push((state, Task::Analyze));
        }
        // Late positions are cheap, and help with the early ones.
        for state in self.states.iter().rev() {
            questions.push((state.clone(), Task::Analyze));
        }
        questions
    }

    fn first_marked_from(&self, first: usize) -> Option<usize> {
        (first..self.findings.len()).find(|&index| self.findings[index].judgement.is_marked())
    }

    fn select(&mut self, index: usize) {
        self.selected = index.min(self.moves.len() - 1);
        self.user_has_chosen = true;
        self.comparison = None;
    }

    /// From before the selected move. A lone human keeps their side.
    fn retry(&self, session: &Session<G>) -> Practice<G> {
        let user = session.perspective().you.unwrap_or(session.game().to_move(self.before()));
        Practice::free(Origin::Review, self.moves[..self.selected].to_vec(), user)
    }

    /// From after the selected move. The user takes the side that loses, or else the one that made it.
    fn play_out(&self, session: &Session<G>) -> Practice<G> {
        let moves = self.moves[..=self.selected].to_vec();
        match session.searches.reason(self.after()) {
            Some(reason) => Practice::along(Origin::Review, moves, reason.winner.other(), reason, session.record()),
            None => Practice::free(Origin::Review, moves, session.game().to_move(self.before())),
        }
    }
}

impl<G: Board> Controller<G> for ReviewMode<G> {
    fn mode(&self) -> Mode {
        Mode::Review
    }

    fn update(&mut self, input: &Input, session: &mut Session<G>, context: &mut Context) -> Option<Mode> {
        let action = input.action()?;
        self.user_has_chosen = true;
        match action {
            ReviewAction::Earlier => self.select(self.selected.saturating_sub(1)),
            ReviewAction::Later => self.select(self.selected + 1),
            ReviewAction::GoTo(index) => self.select(index),
            ReviewAction::GoToKeyMove => self.select(self.highlights.key_move.unwrap_or(self.selected)),
            ReviewAction::NextTurningPoint => {
                let later = self.first_marked_from(self.selected + 1);
                self.select(later.or_else(|| self.first_marked_from(0)).unwrap_or(self.selected));
            }
            ReviewAction::Watch | ReviewAction::StepOn | ReviewAction::StepBack => {
                let tracks = comparison::tracks(self, &session.searches);
                self.comparison.get_or_insert_default().update(action, &tracks, context.now);
            }
            ReviewAction::StopWatching => self.comparison = None,
            ReviewAction::Retry => {
                self.comparison = None;
                session.practise(self.retry(session), context);
                return Some(Mode::Play);
            }
            ReviewAction::PlayItOut => {
                self.comparison = None;
                session.practise(self.play_out(session), context);
                return Some(Mode::Play);
            }
        }
        None
    }

    fn advance(&mut self, session: &mut Session<G>, context: &mut Context) {
        session.searches.prove_back(&self.states, &self.moves);
        let searches = &session.searches;
        let played = self.states.iter().zip(&self.moves);
        self.findings = played.map(|(state, &mv)| review::finding(searches, state, mv)).collect();
        self.highlights = Highlights::of(&self.findings);
        if !self.user_has_chosen {
            self.selected = self.highlights.key_move.unwrap_or(self.selected);
        }
        if let Some(mut comparison) = self.comparison {
            comparison.advance(&comparison::tracks(self, searches), context.now);
            self.comparison = Some(comparison);
        }
        session.ask(&self.questions(&session.searches), context);
    }

    fn draw(&self, session: &Session<G>, settings: &Settings, frame: &mut Frame) {
        TabBar { mode: Mode::Review, subtitle: &session.game().summary(), extra: None }.draw(session, frame);
        match self.comparison {
            Some(comparison) => comparison.draw(self, session, settings, frame),
            None => view::draw(self, session, settings, frame),
        }
    }

    fn commands(&self, _session: &Session<G>, _settings: &Settings, _screen: Screen) -> Vec<Button> {
        let has_marked = self.first_marked_from(0).is_some();
        vec![
            Button::new("Key move", 'k', ReviewAction::GoToKeyMove),
            Button::new("Turning point", 'n', ReviewAction::NextTurningPoint).enabled(has_marked),
        ]
    }

    fn key_help(&self) -> Vec<KeyHelp> {
        KEY_HELP.to_vec()
    }

    fn explanation(&self, _session: &Session<G>) -> Vec<String> {
        EXPLANATION.map(str::to_owned).to_vec()
    }

    fn describe_in(&self, link: &mut Link) {
        link.moves.clone_from(&self.linked_moves);
        link.view.review = Some(if self.user_has_chosen { self.selected as u32 + 1 } else { View::KEY_MOVE });
    }
}

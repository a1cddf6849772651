//! Goes through a game: what each move did to the result, why, and how it could be punished.

use super::chart::{Entry, Sheet};
use super::play::Play;
use crate::boards::{Board, BoardView, Shows};
use crate::jobs::Oracle;
use crate::lesson::review::{self, Cause, Judgement, LINE_PLIES};
use crate::scenes::Settings;
use crate::scenes::voice::Voice;
use crate::ui::{Frame, Input, Tone, ViewAction};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ReviewAction {
    Earlier,
    Later,
    GoTo(usize),
    NextTurningPoint,
    /// One more move of perfect play.
    Reply,
    TakeBack,
    ToggleBetter,
    Retry,
}

impl ViewAction for ReviewAction {}

pub(super) struct Review<G: Board> {
    game: G,
    pub moves: Vec<G::Move>,
    /// One more than the moves.
    pub states: Vec<G::State>,
    /// The place of the move on show.
    at: usize,
    /// The better move is on the board in its place.
    shows_better: bool,
    /// How many moves of perfect play follow on the board.
    ahead: usize,
    /// Until the user chooses a move, it goes to the first turning point.
    is_steered: bool,
}

impl<G: Board> Review<G> {
    /// `None` if no move has been made.
    pub fn new(play: &Play<G>) -> Option<Self> {
        let (record, history) = (&play.record, play.record.history());
        let nodes = history.path(record.ahead().last().unwrap_or(record.cursor()));
        let moves: Vec<G::Move> = nodes.iter().filter_map(|&id| history[id].last_move).collect();
        let states = [history.root()].iter().chain(&nodes).map(|&id| history[id].state.clone()).collect();
        let at = moves.len().checked_sub(1)?;
        Some(Self { game: record.game().clone(), moves, states, at, shows_better: false, ahead: 0, is_steered: false })
    }

    /// The moves before the one on show.
    pub fn retry_line(&self) -> &[G::Move] {
        &self.moves[..self.at]
    }

    fn judgement(&self, place: usize, oracle: &Oracle<G>) -> Judgement {
        oracle.judge(&self.states[place], &self.states[place + 1])
    }

    /// The best moves, if the one on show is not among them.
    fn better(&self, oracle: &Oracle<G>) -> Vec<G::Move> {
        let judgement = self.judgement(self.at, oracle);
        if let Some(guess) = oracle.guess(&self.states[self.at]).filter(|_| judgement.is_suspect()) {
            return vec![guess];
        }
        oracle
            .best_moves(&self.states[self.at])
            .filter(|best| !best.contains(&self.moves[self.at]) && judgement.can_be_bettered())
            .unwrap_or_default()
            .to_vec()
    }

    /// The move on show or the better one, then up to `length` moves of perfect play, each with the position after it.
    fn line(&self, length: usize, oracle: &Oracle<G>) -> Vec<(G::Move, G::State)> {
        let first = self.better(oracle).first().copied().filter(|_| self.shows_better).unwrap_or(self.moves[self.at]);
        oracle.line(&self.states[self.at], first, length)
    }

    /// The positions to analyse, the most pressing first. Late ones are cheap, and help with the early ones.
    pub fn wants(&self, oracle: &Oracle<G>) -> Vec<G::State> {
        let line = self.line(self.ahead.max(LINE_PLIES + 1), oracle).into_iter().map(|(_, state)| state);
        [self.states[self.at].clone()].into_iter().chain(line).chain(self.states.iter().rev().cloned()).collect()
    }

    fn turning_point_from(&self, first: usize, oracle: &Oracle<G>) -> Option<usize> {
        (first..self.moves.len()).find(|&place| self.judgement(place, oracle).is_marked())
    }

    /// Does nothing once the user has chosen a move.
    pub fn go_to_first_turning_point(&mut self, oracle: &Oracle<G>) {
        if !self.is_steered {
            self.at = self.turning_point_from(0, oracle).unwrap_or(self.at);
        }
    }

    fn go_to(&mut self, place: usize) {
        self.at = place.min(self.moves.len() - 1);
        (self.shows_better, self.ahead) = (false, 0);
    }

    pub fn update(&mut self, input: &Input, oracle: &Oracle<G>) {
        let Input::Action(action) = input else { return };
        self.is_steered = true;
        match action.get() {
            Some(ReviewAction::Earlier) => self.go_to(self.at.saturating_sub(1)),
            Some(ReviewAction::Later) => self.go_to(self.at + 1),
            Some(ReviewAction::GoTo(place)) => self.go_to(place),
            Some(ReviewAction::NextTurningPoint) => {
                let next = self.turning_point_from(self.at + 1, oracle).or_else(|| self.turning_point_from(0, oracle));
                self.go_to(next.unwrap_or(self.at));
            }
            Some(ReviewAction::Reply) => self.ahead = self.line(self.ahead + 1, oracle).len() - 1,
            Some(ReviewAction::TakeBack) => self.ahead = self.ahead.saturating_sub(1),
            Some(ReviewAction::ToggleBetter) => (self.shows_better, self.ahead) = (!self.shows_better, 0),
            Some(ReviewAction::Retry) | None => self.go_to(self.at),
        }
    }

    pub fn draw(&self, oracle: &Oracle<G>, settings: &Settings, frame: &mut Frame) {
        let (game, voice) = (&self.game, Voice::new(&self.game, [crate::record::Seat::Human; 2]));
        let name =
            |state: &G::State, mv: G::Move| game.move_names(state, mv, game.to_move(state).other()).swap_remove(0);
        let entry = |place: usize| {
            let (state, judgement) = (&self.states[place + 1], self.judgement(place, oracle));
            Entry {
                name: format!("{}. {}", place + 1, name(state, self.moves[place])),
                tone: oracle
                    .value(state)
                    .map_or(Tone::Plain, |value| voice.label(value, game.to_move(state), false).tone),
                judgement,
            }
        };
        let (line, better) = (self.line(self.ahead.max(LINE_PLIES) + 1, oracle), self.better(oracle));
        let ahead = self.ahead.min(line.len() - 1);
        let (mv, state) = &line[ahead];
        let before = ahead.checked_sub(1).map_or(&self.states[self.at], |place| &line[place].1);
        let judgement = oracle.judge(before, state);
        let replies: Vec<G::Move> = line[ahead + 1..].iter().map(|&(mv, _)| mv).collect();
        let why = review::why(game, before, *mv, judgement, &replies);
        let is_own = ahead == 0 && *mv == self.moves[self.at];
        let played: Vec<String> = line[..=ahead].iter().map(|(mv, state)| name(state, *mv)).collect();
        let hints = if is_own && !game.info().is_personal { &better[..] } else { &[] };
        let moves: Vec<G::Move> =
            self.retry_line().iter().copied().chain(line[..=ahead].iter().map(|&(mv, _)| mv)).collect();
        let view = BoardView {
            played: &moves,
            last_move: Some((*mv, 1.0)),
            hints,
            lit: &why.cells,
            shows: Shows {
                moves: false,
                theory: true,
                numbers: settings.shows_numbers,
                threats: settings.shows_threats,
            },
            ..BoardView::bare(&self.states[0], state)
        };
        let sheet = Sheet {
            title: game.info().title,
            players: game.info().short_names,
            entries: (0..self.moves.len()).map(entry).collect(),
            at: self.at,
            variation: (!is_own).then(|| played[played.len().saturating_sub(4)..].join(", ")),
            value: oracle
                .value(state)
                .filter(|_| why.cause != Cause::Value)
                .map(|value| voice.label(value, game.to_move(state), false).wordings.swap_remove(0)),
            sentence: why.sentence,
            better: (!better.is_empty())
                .then(|| review::spoken(game, &self.states[self.at], &better[..better.len().min(4)], "or")),
            shows_better: self.shows_better,
            can_step: [ahead > 0, ahead + 1 < line.len()],
        };
        let board = sheet.draw(frame);
        // This board is only looked at.
        let (regions, keys) = (frame.regions.len(), frame.keys.len());
        game.draw(&view, board, frame);
        frame.regions.truncate(regions);
        frame.keys.truncate(keys);
    }
}

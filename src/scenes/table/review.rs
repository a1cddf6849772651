//! Goes through a game: what each move did to the result, why, and how it could be punished.

use plytree_core::Player;
use plytree_core::game::author;
use plytree_draw::Tone;
use plytree_formats::record::Seat;
use plytree_games::describe::wording;
use plytree_tasks::reason::Kind;
use plytree_tasks::review::{self, Cause, Judgement, LINE_PLIES};

use super::chart::Entry;
use super::play::Play;
use super::review_sheet::Sheet;
use crate::boards::{Board, BoardView, Shows};
use crate::jobs::{Oracle, Task};
use crate::scenes::Settings;
use crate::scenes::voice::Voice;
use crate::ui::{Button, Frame, Input, Key, Side, ViewAction};

/// A win that is further away seldom has a reason that a board can show.
const FARTHEST_IN_SIGHT: u32 = 21;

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
    /// The loser tries any defence.
    PlayItOut,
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
    /// Until the user chooses a move, it goes to the deciding one.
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

    /// `None` while a search may still change it.
    fn judgement(&self, place: usize, oracle: &Oracle<G>) -> Option<Judgement> {
        let judgement = oracle.judge(&self.states[place], &self.states[place + 1]);
        let is_settled = |state: &G::State| oracle.is_proven(state) || oracle.is_finished(state, Task::Analyze);
        self.states[place..=place + 1].iter().all(is_settled).then_some(judgement)
    }

    /// The best moves, if the one on show is not among them.
    fn better(&self, oracle: &Oracle<G>) -> Vec<G::Move> {
        let Some(judgement) = self.judgement(self.at, oracle) else { return Vec::new() };
        if let Some(guess) = oracle.guess(&self.states[self.at]).filter(|_| judgement.is_marked()) {
            return Some(guess).filter(|&guess| guess != self.moves[self.at]).into_iter().collect();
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

    /// The moves from the start to the position on the board, and that position.
    fn on_board(&self, oracle: &Oracle<G>) -> (Vec<G::Move>, G::State) {
        let line = self.line(self.ahead, oracle);
        let moves = self.moves[..self.at].iter().copied().chain(line.iter().map(|&(mv, _)| mv)).collect();
        (moves, line[line.len() - 1].1.clone())
    }

    /// The most pressing first. Late positions are cheap, and help with the early ones.
    pub fn wants(&self, oracle: &Oracle<G>) -> Vec<(G::State, Task)> {
        let shown = self.on_board(oracle).1;
        let line = self.line(self.ahead.max(LINE_PLIES + 1), oracle).into_iter().map(|(_, state)| state);
        let states = [self.states[self.at].clone()].into_iter().chain(line).chain(self.states.iter().rev().cloned());
        let estimates = self.states.iter().filter(|state| oracle.follow_up(state) == Some(Task::Estimate));
        let first = oracle.follow_up(&shown).map(|task| (shown, task));
        let estimates = estimates.map(|state| (state.clone(), Task::Estimate));
        first.into_iter().chain(estimates).chain(states.map(|state| (state, Task::Analyze))).collect()
    }

    fn turning_point_from(&self, first: usize, oracle: &Oracle<G>) -> Option<usize> {
        (first..self.moves.len()).find(|&place| self.judgement(place, oracle).is_some_and(Judgement::is_marked))
    }

    /// The last of the moves before `end` that passes a test.
    fn last_before(&self, end: usize, test: fn(Judgement) -> bool, oracle: &Oracle<G>) -> Option<usize> {
        (0..end).rfind(|&place| self.judgement(place, oracle).is_some_and(test))
    }

    /// To the last move that changed the result. If its loss is out of sight, to the last that brought it nearer.
    /// It does nothing once the user has chosen a move.
    pub fn go_to_deciding_move(&mut self, oracle: &Oracle<G>) {
        if self.is_steered {
            return;
        }
        let last = |test: fn(Judgement) -> bool| self.last_before(self.moves.len(), test, oracle);
        let decisive = last(|judgement| judgement.is_turning_point() || judgement.is_suspect());
        let is_far = |&place: &usize| {
            oracle.value(&self.states[place + 1]).and_then(|value| value.plies()) > Some(FARTHEST_IN_SIGHT)
        };
        let plainer = decisive.filter(is_far).and_then(|_| last(Judgement::hastens_loss));
        self.at = decisive.max(plainer).or_else(|| last(Judgement::is_doubtful)).unwrap_or(self.at);
    }

    fn go_to(&mut self, place: usize) {
        self.at = place.min(self.moves.len() - 1);
        (self.shows_better, self.ahead) = (false, 0);
    }

    /// Where the user wants to play on: the moves that lead there, and the user's side.
    pub fn update(&mut self, input: &Input, oracle: &Oracle<G>) -> Option<(Vec<G::Move>, Player)> {
        let Input::Action(action) = input else { return None };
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
            Some(ReviewAction::Retry) => {
                return Some((self.moves[..self.at].to_vec(), self.game.to_move(&self.states[self.at])));
            }
            Some(ReviewAction::PlayItOut) => {
                let (moves, state) = self.on_board(oracle);
                return oracle.reason(&state).map(|reason| (moves, reason.winner.other()));
            }
            None => {}
        }
        None
    }

    /// For the More menu.
    pub fn commands(&self, oracle: &Oracle<G>) -> Vec<Button> {
        let is_refuted = self.judgement(self.at, oracle).is_some_and(Judgement::is_marked) && !self.shows_better;
        let goes_on = self.line(self.ahead + 1, oracle).len() > self.ahead + 1;
        vec![
            Button::new("Turning point", 'n', ReviewAction::NextTurningPoint)
                .enabled(self.turning_point_from(0, oracle).is_some()),
            Button::new("Better move", 'b', ReviewAction::ToggleBetter)
                .switch(self.shows_better)
                .enabled(!self.better(oracle).is_empty()),
            Button::new(
                if is_refuted { "Refutation" } else { "Best reply" },
                Key::Arrow(Side::Down),
                ReviewAction::Reply,
            )
            .enabled(goes_on),
            Button::new("Take back", Key::Arrow(Side::Up), ReviewAction::TakeBack).enabled(self.ahead > 0),
        ]
    }

    fn name(&self, state: &G::State, mv: G::Move) -> String {
        self.game.move_names(state, mv, author(&self.game, mv, state)).swap_remove(0)
    }

    fn entry(&self, place: usize, oracle: &Oracle<G>) -> Entry {
        let (state, voice) = (&self.states[place + 1], Voice::new(&self.game, [Seat::Human; 2]));
        let mover = self.game.to_move(state);
        Entry {
            name: format!("{}. {}", place + 1, self.name(state, self.moves[place])),
            tone: oracle.value(state).map_or(Tone::Plain, |value| voice.label(value, mover, None).tone),
            chance: oracle.chance(state).map(|chance| if mover == Player::First { chance } else { 100 - chance }),
            judgement: self.judgement(place, oracle),
        }
    }

    pub fn draw(&self, oracle: &Oracle<G>, settings: &Settings, frame: &mut Frame) {
        let (game, voice) = (&self.game, Voice::new(&self.game, [Seat::Human; 2]));
        let (line, better) = (self.line(self.ahead.max(LINE_PLIES) + 1, oracle), self.better(oracle));
        let ahead = self.ahead.min(line.len() - 1);
        let (mv, state) = &line[ahead];
        let before = ahead.checked_sub(1).map_or(&self.states[self.at], |place| &line[place].1);
        let judgement = oracle.judge(before, state);
        let replies: Vec<G::Move> = line[ahead + 1..].iter().map(|&(mv, _)| mv).collect();
        let why = review::why(game, before, *mv, judgement, &replies);
        let is_own = ahead == 0 && *mv == self.moves[self.at];
        let played: Vec<String> = line[..=ahead].iter().map(|(mv, state)| self.name(state, *mv)).collect();
        let reason = oracle.reason(state);
        let drawn = reason.filter(|reason| reason.kind != Kind::Theory);
        let sketch = drawn.map(|reason| reason.sketch(game, state));
        let estimate = judgement.estimate(game.players()[game.to_move(before).index()]);
        let is_shown = matches!(why.cause, Cause::AllowsTwoThreats | Cause::MakesTwoThreats | Cause::StacksThreats);
        let is_told =
            (why.cause != Cause::Value && !(is_shown && drawn.is_some())) || (drawn.is_none() && estimate.is_none());
        let since = self.last_before(self.at, Judgement::is_turning_point, oracle);
        let since = since.filter(|_| is_own && judgement.hastens_loss());
        let since = since.map(|place| format!("Against perfect play, move {} had lost already.", place + 1));
        let sentences = [is_told.then_some(why.sentence), drawn.map(|reason| reason.sentence.clone()), estimate, since];
        let value = oracle.value(state).filter(|_| oracle.is_proven(state));
        let sheet = Sheet {
            players: wording::short_names(game),
            entries: (0..self.moves.len()).map(|place| self.entry(place, oracle)).collect(),
            at: self.at,
            variation: (!is_own).then(|| played[played.len().saturating_sub(4)..].join(", ")),
            headline: drawn
                .map(|reason| reason.headline.clone())
                .or_else(|| value.map(|value| voice.label(value, game.to_move(state), None).wordings.swap_remove(0))),
            sentences: sentences.into_iter().flatten().collect(),
            better: (!better.is_empty())
                .then(|| review::spoken(game, &self.states[self.at], &better[..better.len().min(4)], "or")),
            can_play_out: reason.is_some(),
        };
        let board = sheet.draw(frame);
        let view = BoardView {
            played: &self.on_board(oracle).0,
            last_move: Some((*mv, 1.0)),
            // The reason is enough for one board.
            hints: if is_own && sketch.is_none() && game.info().has_cells { &better } else { &[] },
            lit: if sketch.is_none() { &why.cells } else { &[] },
            sketch: sketch.as_ref(),
            shows: Shows {
                moves: false,
                theory: game.info().is_personal,
                numbers: settings.shows_numbers,
                threats: settings.shows_threats && sketch.is_none(),
            },
            ..BoardView::bare(&self.states[0], state)
        };
        frame.inert(|frame| game.draw(&view, board, frame));
    }
}

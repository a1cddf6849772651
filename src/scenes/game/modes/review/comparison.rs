//! Plays what follows a move, a step at a time, beside what follows the better one.

use plytree_core::search::{Score, Value};
use plytree_draw::theme::{INK, MUTED};
use plytree_draw::{Rect, Style};
use plytree_games::describe::{Sketch, side_name, side_within_sentence, wording};
use plytree_tasks::reason::{Kind, Reason};
use plytree_tasks::review;

use super::action::ReviewAction;
use super::{ReviewMode, account, view};
use crate::boards::{Badge, Board, BoardView};
use crate::jobs::{Searches, Task};
use crate::scenes::game::passage::{self, Paragraph};
use crate::scenes::game::session::Session;
use crate::scenes::{Settings, bar};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame, Key, Side, progress};

const SECONDS_PER_STEP: f64 = 0.8;
/// Of best play, where no reason gives the moves.
const BEST_PLAY_PLIES: usize = 8;
const WIDEST_BUTTONS: f32 = 520.0;

/// A move, and what it leads to.
pub struct Track<G: Board> {
    badge: Option<Badge>,
    /// The first is the move itself. Each comes with the position after it.
    steps: Vec<(G::Move, G::State)>,
    /// The steps after the first are its moves.
    reason: Option<Reason<G::Move>>,
    /// A search is still to make it longer.
    is_growing: bool,
}

impl<G: Board> Track<G> {
    fn new(badge: Option<Badge>, before: &G::State, mv: G::Move, searches: &Searches<G>) -> Self {
        let game = searches.game();
        let next = game.play(before, mv);
        let reason = searches.reason(&next).filter(|reason| !matches!(reason.kind, Kind::Line | Kind::Theory));
        let Some(reason) = reason else {
            let steps = searches.line(before, mv, BEST_PLAY_PLIES);
            let end = &steps[steps.len() - 1].1;
            let is_open = steps.len() <= BEST_PLAY_PLIES && game.outcome(end).is_none() && !searches.is_analysed(end);
            return Track { badge, is_growing: is_open, steps, reason: None };
        };
        let mut steps = vec![(mv, next)];
        for mv in reason.moves() {
            steps.push((mv, game.play(&steps[steps.len() - 1].1, mv)));
        }
        Track { badge, steps, reason: Some(reason.clone()), is_growing: false }
    }

    pub fn questions(&self, searches: &Searches<G>) -> Vec<(G::State, Task)> {
        let (_, first) = &self.steps[0];
        let mut questions = Vec::from_iter(searches.follow_up(first).map(|task| (first.clone(), task)));
        if self.reason.is_none() {
            questions.extend(self.steps.iter().map(|(_, state)| (state.clone(), Task::Analyze)));
        }
        questions
    }

    fn title(&self, before: &G::State, game: &G) -> String {
        let name = side_name(game, game.to_move(before));
        let mv = review::spoken(game, before, &[self.steps[0].0], "");
        if self.badge == Some(Badge::Better) {
            format!("{name} could have played {mv}")
        } else {
            format!("{name} played {mv}")
        }
    }

    /// What has just happened on its board.
    fn news(&self, step: usize, game: &G) -> String {
        let (mv, state) = &self.steps[step];
        let Some((_, before)) = step.checked_sub(1).map(|earlier| &self.steps[earlier]) else { return String::new() };
        let news = format!(
            "Step {step}: {} {}.",
            side_within_sentence(game, game.to_move(before)),
            game.describe_move(state, *mv)
        );
        match Score::at_end(game, state) {
            Some(score) => format!("{news} {}.", wording::of_position(game, state, Value::Exact(score))),
            None => news,
        }
    }
}

/// That of the selected move, and that of a better one if there is any.
pub fn tracks<G: Board>(mode: &ReviewMode<G>, searches: &Searches<G>) -> Vec<Track<G>> {
    let is_mistake = review::judge(searches, mode.before(), mode.after()).is_mistake();
    let mut tracks = vec![Track::new(is_mistake.then_some(Badge::Mistake), mode.before(), mode.played(), searches)];
    if let Some(&better) = mode.better_moves(searches).first() {
        tracks.push(Track::new(Some(Badge::Better), mode.before(), better, searches));
    }
    tracks
}

fn last_step<G: Board>(tracks: &[Track<G>]) -> usize {
    tracks.iter().map(|track| track.steps.len() - 1).max().unwrap_or(0)
}

#[derive(Clone, Copy, Default)]
pub struct Comparison {
    /// How many moves have followed the first.
    step: usize,
    /// When that step was taken.
    since: f64,
    is_playing: bool,
}

impl Comparison {
    pub fn update<G: Board>(&mut self, action: ReviewAction, tracks: &[Track<G>], now: f64) {
        let last = last_step(tracks);
        let was_playing = self.is_playing;
        self.is_playing = false;
        match action {
            ReviewAction::StepBack => self.step = self.step.saturating_sub(1),
            ReviewAction::StepOn if self.step < last => self.take_step(now),
            ReviewAction::Watch if !was_playing => {
                let step = if self.step >= last { 0 } else { self.step };
                let since = if step == self.step && step > 0 { now - SECONDS_PER_STEP } else { now };
                *self = Comparison { step, since, is_playing: true };
            }
            _ => {}
        }
    }

    pub fn advance<G: Board>(&mut self, tracks: &[Track<G>], now: f64) {
        let has_more = self.step < last_step(tracks);
        self.is_playing &= has_more || tracks.iter().any(|track| track.is_growing);
        if self.is_playing && has_more && now >= self.since + SECONDS_PER_STEP {
            self.take_step(now);
        }
    }

    fn take_step(&mut self, now: f64) {
        self.step += 1;
        self.since = now;
    }

    pub fn draw<G: Board>(self, mode: &ReviewMode<G>, session: &Session<G>, settings: &Settings, frame: &mut Frame) {
        let screen = frame.screen;
        let tracks = tracks(mode, &session.searches);
        frame.is_moving |= self.is_playing;
        frame.bind(Key::Arrow(Side::Left), ReviewAction::StepBack);
        frame.bind(Key::Arrow(Side::Right), ReviewAction::StepOn);

        let mut area = bar::body(screen);
        let row = area.cut_bottom(screen.control_height() + screen.margin()).cut_bottom(screen.control_height());
        widgets::fill_row(&self.buttons(last_step(&tracks)), row.at_most(WIDEST_BUTTONS, row.h), frame);
        let cards: Vec<Rect> = if area.w > area.h {
            area.columns(tracks.len(), screen.margin()).collect()
        } else {
            area.rows(tracks.len(), GAP).collect()
        };
        for (track, card) in tracks.iter().zip(cards) {
            widgets::card(card, frame);
            let mut area = card.inset(screen.padding(), screen.padding() * 0.6);
            let words = area.cut_top(if screen.is_compact() { 52.0 } else { 84.0 });
            self.draw_words(track, mode, &session.searches, words, frame);
            self.draw_board(track, mode, session.game(), settings, area, frame);
        }
    }

    fn buttons(self, last: usize) -> [Button; 4] {
        let play = if self.is_playing {
            "Pause"
        } else if self.step >= last {
            "Again"
        } else {
            "Go on"
        };
        [
            Button::new("Back to the review", Key::Escape, ReviewAction::StopWatching),
            Button::new("←", Key::Arrow(Side::Up), ReviewAction::StepBack).named("A step back").enabled(self.step > 0),
            Button::new(play, ' ', ReviewAction::Watch).primary(),
            Button::new("→", Key::Arrow(Side::Down), ReviewAction::StepOn).named("A step on").enabled(self.step < last),
        ]
    }

    fn draw_words<G: Board>(
        self,
        track: &Track<G>,
        mode: &ReviewMode<G>,
        searches: &Searches<G>,
        area: Rect,
        frame: &mut Frame,
    ) {
        let game = searches.game();
        let before = mode.before();
        let title = track.title(before, game);
        let gain =
            account::gain(review::judge(searches, before, mode.after())).filter(|_| track.badge == Some(Badge::Better));
        let headline = gain.or_else(|| account::headline(&track.steps[0].1, searches)).unwrap_or_default();
        let news = track.news(self.step.min(track.steps.len() - 1), game);
        let [small, large] = if frame.screen.is_compact() { [13.0, 14.0] } else { [15.0, 21.0] };
        let paragraphs = [
            Paragraph::new(&title, Style::bold(small, track.badge.map_or(MUTED, Badge::color))).with_badge(track.badge),
            Paragraph::new(&headline, Style::bold(large, INK)),
            Paragraph::new(&news, Style::regular(small, MUTED)),
        ];
        passage::draw(&paragraphs, area, frame);
        frame.status = format!("{} {title}. {headline}. {news}", frame.status).trim().to_owned();
    }

    fn draw_board<G: Board>(
        self,
        track: &Track<G>,
        mode: &ReviewMode<G>,
        game: &G,
        settings: &Settings,
        area: Rect,
        frame: &mut Frame,
    ) {
        let step = self.step.min(track.steps.len() - 1);
        let (first, root) = &track.steps[0];
        let (mv, state) = &track.steps[step];
        let motion = if step == self.step { progress(self.since, frame.now) } else { 1.0 };
        frame.is_moving |= motion < 1.0;

        let mut sketch =
            track.reason.as_ref().map_or_else(Sketch::default, |reason| reason.sketch_after(game, root, step));
        let cell = game.cell_of(mode.before(), *first);
        sketch.mistake = cell.filter(|_| track.badge == Some(Badge::Mistake));
        sketch.better.extend(cell.filter(|_| track.badge == Some(Badge::Better)));
        let mut played = mode.moves[..mode.selected].to_vec();
        played.extend(track.steps[..=step].iter().map(|(mv, _)| *mv));
        let view = BoardView {
            played: &played,
            last_move: Some((*mv, motion)),
            sketch: Some(&sketch),
            shows: view::shows(game, settings),
            ..BoardView::bare(&mode.states[0], state)
        };
        frame.inert(|frame| game.draw(&view, area, frame));
    }
}

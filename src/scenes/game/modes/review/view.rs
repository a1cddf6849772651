//! Fills a review's sheet, and draws its board.

use plytree_core::Player;
use plytree_draw::Tone;
use plytree_games::describe::{Sketch, wording};
use plytree_tasks::review::{self, Cause, Why};

use super::ReviewMode;
use super::account::Account;
use super::chart::{Chart, Entry};
use super::sheet::Sheet;
use crate::boards::{Board, BoardView, Shows};
use crate::jobs::Searches;
use crate::scenes::Settings;
use crate::scenes::game::session::Session;
use crate::scenes::perspective::Perspective;
use crate::ui::Frame;

pub fn draw<G: Board>(mode: &ReviewMode<G>, session: &Session<G>, settings: &Settings, frame: &mut Frame) {
    let game = session.game();
    let searches = &session.searches;
    let why = review::explain(searches, mode.before(), mode.played());
    let account = Account::of(mode, &why, searches);
    let is_mistake = account.is_mistake;
    let sheet = Sheet {
        chart: Chart {
            players: wording::short_names(game),
            entries: (0..mode.moves.len()).map(|index| entry(mode, index, searches)).collect(),
            selected: mode.selected,
            key_move: mode.highlights.key_move.filter(|&index| mode.findings[index].judgement.is_mistake()),
            turning_point: mode.highlights.turning_point,
            first_explained: mode.highlights.first_explained,
        },
        tally: Player::BOTH.map(|side| review::tally(wording::short_names(game)[side.index()], side, &mode.findings)),
        account,
        // It waits for the line that it is to follow.
        can_play_out: game.outcome(mode.after()).is_none() && !searches.awaits_reason(mode.after()),
        can_watch: game.outcome(mode.after()).is_none() || !mode.better_moves(searches).is_empty(),
    };
    let board = sheet.draw(frame);

    let mut sketch = sketch(mode, &why, searches);
    let is_bare = sketch == Sketch::default();
    if is_mistake {
        sketch.mistake = game.cell_of(mode.before(), mode.played());
    }
    sketch.better.extend(mode.better_moves(searches).into_iter().filter_map(|mv| game.cell_of(mode.before(), mv)));
    let view = BoardView {
        played: &mode.moves[..=mode.selected],
        last_move: Some((mode.played(), 1.0)),
        sketch: Some(&sketch),
        // A reason is enough for one board, unless the sentence names a prize or a win that was missed.
        lit: if is_bare || matches!(why.cause, Cause::Prize | Cause::MissesWin) { &why.cells } else { &[] },
        shows: Shows { threats: is_bare && settings.shows_threats, ..shows(game, settings) },
        ..BoardView::bare(&mode.states[0], mode.after())
    };
    frame.inert(|frame| game.draw(&view, board, frame));
}

pub fn shows<G: Board>(game: &G, settings: &Settings) -> Shows {
    Shows { moves: false, theory: game.info().is_personal, numbers: settings.shows_numbers, threats: false }
}

/// Of the reason, or else of the best play that the sentence of why names.
fn sketch<G: Board>(mode: &ReviewMode<G>, why: &Why<G>, searches: &Searches<G>) -> Sketch {
    match searches.drawn_reason(mode.after()) {
        Some(reason) => reason.sketch.clone(),
        None if searches.awaits_reason(mode.after()) => Sketch::default(),
        None if why.cause == Cause::Value => Sketch::of_line(searches.game(), mode.after(), &why.moves),
        None => Sketch::default(),
    }
}

fn entry<G: Board>(mode: &ReviewMode<G>, index: usize, searches: &Searches<G>) -> Entry {
    let game = searches.game();
    let state = &mode.states[index + 1];
    let mover = game.to_move(state);
    let margin = searches.value(state).and_then(|value| value.at_latest()?.margin());
    let name = game.move_names(state, mode.moves[index], game.to_move(&mode.states[index])).swap_remove(0);
    Entry {
        name: format!("{}. {name}", index + 1),
        tone: searches
            .value(state)
            .map_or(Tone::Plain, |value| Perspective::neutral(game).label(state, value, None).tone),
        margin: margin.filter(|_| game.has_margins()).map(i32::abs),
        estimate: searches.estimate(state).map(|estimate| estimate.seen_by(mover == Player::First)),
        judgement: mode.judgement(index, searches),
    }
}

//! Chooses what a review says of the move on the board, and draws that board.

use plytree_core::Player;
use plytree_core::search::Estimate;
use plytree_draw::Tone;
use plytree_games::describe::wording;
use plytree_tasks::reason::{Kind, Reason};
use plytree_tasks::review::{self, Cause, Why};

use super::chart::Entry;
use super::sheet::Sheet;
use super::{ReviewMode, Step};
use crate::boards::{Board, BoardView, Shows};
use crate::scenes::Settings;
use crate::scenes::game::session::Session;
use crate::scenes::perspective::Perspective;
use crate::ui::Frame;

/// Of a variation, and of the better moves.
const MOST_NAMED_MOVES: usize = 4;

pub fn draw<G: Board>(mode: &ReviewMode<G>, session: &Session<G>, settings: &Settings, frame: &mut Frame) {
    let game = session.game();
    let searches = &session.searches;
    let line = mode.line(mode.replies, searches);
    let depth = line.len() - 1;
    let Step { mv, state } = &line[depth];
    let before = if depth == 0 { &mode.states[mode.selected] } else { &line[depth - 1].state };
    let is_games_move = depth == 0 && *mv == mode.moves[mode.selected];

    let judgement = searches.judge(before, state);
    let why = review::explain(searches, before, *mv);
    let drawn_reason = searches.reason(state).filter(|reason| reason.kind != Kind::Theory);
    let estimate = judgement.estimate(game.players()[game.to_move(before).index()]);
    let mut sentences = sentences(&why, drawn_reason, estimate);
    if is_games_move
        && judgement.hastens_loss()
        && let Some(index) = mode.earlier_turning_point(searches)
    {
        sentences.push(format!("Against perfect play, move {} had lost already.", index + 1));
    }

    let better = mode.better_moves(searches);
    let named_better = &better[..better.len().min(MOST_NAMED_MOVES)];
    let sheet = Sheet {
        players: wording::short_names(game),
        entries: (0..mode.moves.len()).map(|index| entry(mode, index, session)).collect(),
        selected: mode.selected,
        variation: (!is_games_move).then(|| last_moves_in_words(game, &mode.states[mode.selected], &line)),
        headline: drawn_reason.map(|reason| reason.headline.clone()).or_else(|| value_in_words(session, state)),
        sentences,
        better: (!better.is_empty()).then(|| review::spoken(game, &mode.states[mode.selected], named_better, "or")),
        can_play_out: searches.reason(state).is_some(),
    };
    let board = sheet.draw(frame);

    let played = mode.shown(searches).moves;
    let sketch = drawn_reason.map(|reason| reason.sketch(game, state));
    let mut view = BoardView {
        played: &played,
        last_move: Some((*mv, 1.0)),
        sketch: sketch.as_ref(),
        shows: Shows { moves: false, theory: game.info().is_personal, numbers: settings.shows_numbers, threats: false },
        ..BoardView::bare(&mode.states[0], state)
    };
    // A reason is enough for one board, unless the sentence names a prize.
    if sketch.is_none() || why.cause == Cause::Prize {
        view.lit = &why.cells;
        view.shows.threats = settings.shows_threats;
        if is_games_move && game.info().has_cells && sketch.is_none() {
            view.hints = &better;
        }
    }
    frame.inert(|frame| game.draw(&view, board, frame));
}

/// The short sentence of why is left out where the reason or the estimate says the same.
fn sentences<G: Board>(why: &Why<G>, reason: Option<&Reason<G::Move>>, estimate: Option<String>) -> Vec<String> {
    let is_repeated = match why.cause {
        Cause::Value => reason.is_some() || estimate.is_some(),
        Cause::AllowsTwoThreats | Cause::MakesTwoThreats | Cause::StacksThreats => reason.is_some(),
        _ => false,
    };
    let mut sentences = Vec::new();
    if !is_repeated {
        sentences.push(why.sentence.clone());
    }
    // One prize is enough to be told of.
    if let Some(reason) = reason.filter(|reason| why.cause != Cause::Prize || reason.kind != Kind::Prize) {
        sentences.push(reason.sentence.clone());
    }
    if let Some(estimate) = estimate {
        sentences.push(estimate);
    }
    sentences
}

fn value_in_words<G: Board>(session: &Session<G>, state: &G::State) -> Option<String> {
    let game = session.game();
    if let Some(Estimate::Margin(margin)) = session.searches.estimate(state) {
        return Some(wording::of_estimate(game, margin, game.to_move(state)));
    }
    let value = session.searches.value(state).filter(|_| session.searches.is_proven(state))?;
    Some(Perspective::neutral(game).label(state, value, None).wordings.swap_remove(0))
}

fn move_name<G: Board>(game: &G, before: &G::State, mv: G::Move, after: &G::State) -> String {
    game.move_names(after, mv, game.to_move(before)).swap_remove(0)
}

fn last_moves_in_words<G: Board>(game: &G, start: &G::State, line: &[Step<G>]) -> String {
    let mut names = Vec::new();
    let mut before = start;
    for step in line {
        names.push(move_name(game, before, step.mv, &step.state));
        before = &step.state;
    }
    names[names.len().saturating_sub(MOST_NAMED_MOVES)..].join(", ")
}

fn entry<G: Board>(mode: &ReviewMode<G>, index: usize, session: &Session<G>) -> Entry {
    let game = session.game();
    let searches = &session.searches;
    let state = &mode.states[index + 1];
    let mover = game.to_move(state);
    let margin = searches.value(state).and_then(|value| value.at_latest()?.margin());
    Entry {
        name: format!("{}. {}", index + 1, move_name(game, &mode.states[index], mode.moves[index], state)),
        tone: searches
            .value(state)
            .map_or(Tone::Plain, |value| Perspective::neutral(game).label(state, value, None).tone),
        margin: margin.filter(|_| game.has_margins()).map(i32::abs),
        estimate: searches.estimate(state).map(|estimate| estimate.seen_by(mover == Player::First)),
        judgement: mode.judgement(index, searches),
    }
}

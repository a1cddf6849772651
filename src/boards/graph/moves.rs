//! A node's moves as buttons, a page at a time.

use plytree_core::{Game, Notation};
use plytree_draw::theme::{BORDER, CARD, HINT, INK, MUTED};
use plytree_draw::{Align, Paint, Rect, Style, Tone};
use plytree_games::Graph;

use super::clicks::{Clicks, PER_CLICK};
use crate::boards::{BoardAction, BoardView};
use crate::ui::{Button, Frame, Role};

const HEIGHT: f32 = 46.0;
const SPACING: f32 = 6.0;
const NARROWEST: f32 = 104.0;
const WIDEST: f32 = 220.0;
/// The aim of the first page. No spot is so high, so a page is never taken for a move that is being made ready.
pub(super) const FIRST_PAGE: u32 = 1 << 24;

pub(super) fn draw(game: &Graph, view: &BoardView<Graph>, clicks: &Clicks, area: Rect, frame: &mut Frame) {
    let all = game.moves(view.state);
    let edges: Vec<u32> = all.iter().copied().filter(|&edge| clicks.allows(edge)).collect();
    let style = Style::bold(14.0, INK);
    let wanted =
        edges.iter().take(50).map(|&edge| style.width(&game.write_move(edge)) + 16.0).fold(NARROWEST, f32::max);
    let fitting = |room: f32, each: f32| (((room + SPACING) / (each + SPACING)) as usize).max(1);
    let columns = fitting(area.w, wanted).min(edges.len().max(1));
    let most_rows = fitting(area.h, HEIGHT);
    let rows = edges.len().div_ceil(columns).clamp(1, most_rows);
    // On a page, the last place is for the way to the next.
    let per_page = if edges.len() > columns * rows { (columns * rows - 1).max(1) } else { edges.len().max(1) };
    let pages = edges.len().div_ceil(per_page).max(1);
    let hinted = edges.iter().position(|edge| view.hints.contains(edge)).map(|place| place / per_page);
    let page = view
        .aim
        .filter(|&aim| aim < PER_CLICK)
        .map(|aim| aim.saturating_sub(FIRST_PAGE) as usize)
        .or(hinted)
        .unwrap_or(0)
        % pages;
    let block = area.at_most(columns as f32 * wanted.max(WIDEST), rows as f32 * (HEIGHT + SPACING) - SPACING);
    let mut places = block.rows(rows, SPACING).flat_map(|row| row.columns(columns, SPACING));
    for (&edge, place) in edges.iter().skip(page * per_page).take(per_page).zip(&mut places) {
        // A node's edges have numbers in a row.
        draw_move(game, view, edge, BoardAction::Spot(edge - all[0]), place, frame);
    }
    if let Some(place) = places.last().filter(|_| pages > 1) {
        let next = BoardAction::Aim(FIRST_PAGE + page as u32 + 1);
        Button::keyless(format!("{}/{pages} →", page + 1), next).named("More moves").draw(place, frame);
    }
}

fn draw_move(game: &Graph, view: &BoardView<Graph>, edge: u32, action: BoardAction, place: Rect, frame: &mut Frame) {
    let name = game.write_move(edge);
    let offer = view.offer(edge);
    let mover = Tone::Of(game.to_move(view.state));
    let paint = match &offer {
        _ if view.preview == Some(edge) => Paint::fill(mover.pale()).with_rim(2.0, mover.strong()),
        Some(offer) if offer.is_hinted => Paint::fill(CARD).with_rim(2.5, HINT),
        _ => Paint::fill(CARD).with_rim(1.0, BORDER),
    };
    frame.rect(place, 8.0, paint);
    let mut lines = place.inset(4.0, 6.0);
    if let Some(offer) = &offer {
        offer.draw_value_below(&mut lines, frame);
        frame.region(place, Role::Move, offer.name(&name), action);
    }
    frame.text(lines, Align::Centre, Style::bold(14.0, if offer.is_some() { INK } else { MUTED }), &name);
}

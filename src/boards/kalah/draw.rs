//! Draws Kalah's board at any size, with its seeds as they are sown.

use std::f32::consts::PI;

use plytree_core::words::plural;
use plytree_core::{Game, Notation, Player};
use plytree_draw::theme::{CARD, HINT, INK, LIT, MUTED, STONE, STONE_RIM};
use plytree_draw::{Align, Canvas, Paint, Point, Rect, Style, Tone, point};
use plytree_games::describe::wording::short_names;
use plytree_games::describe::{Reasons, Sketch};
use plytree_games::kalah::{Kalah, Seeds};

use super::layout::Layout;
use crate::boards::{Badge, BoardAction, BoardView, Offer};
use crate::ui::{Frame, Role};

/// As on a sunflower, so that a heap of any size is even and keeps its seeds where they were.
const GOLDEN_ANGLE: f32 = PI * (3.0 - 2.236_068);
/// In smaller pits a seed is a speck.
const SMALLEST_SOWN_PIT: f32 = 13.0;

fn seed_radius(layout: Layout) -> f32 {
    layout.size * 0.075
}

/// A big heap is packed more tightly.
fn seed_at(layout: Layout, place: u32, seed: u32, seeds: u32) -> Point {
    let heap = layout.heap(place).inset(1.7 * seed_radius(layout), 1.7 * seed_radius(layout));
    let room = if layout.is_store(place) { 30 } else { 13 };
    let distance = ((seed as f32 + 0.45) / seeds.max(room) as f32).sqrt() / 2.0;
    let angle = seed as f32 * GOLDEN_ANGLE + place as f32;
    heap.centre() + point(angle.cos() * heap.w, angle.sin() * heap.h) * distance
}

fn draw_seed(layout: Layout, at: Point, frame: &mut Canvas) {
    frame.ellipse(Rect::square(at, seed_radius(layout)), Paint::fill(INK.faded(0.78)));
}

/// `counts` has the seeds in each [place](Kalah::place). Where they are counted and room is short, the number stands in for them.
fn draw_places(game: &Kalah, layout: Layout, counts: &[u32], is_counted: bool, frame: &mut Canvas) {
    frame.rect(layout.board(), layout.size * 0.55, Paint::fill(STONE).with_rim(1.5, STONE_RIM));
    for (place, &seeds) in (0..).zip(counts) {
        let tone = Tone::Of(game.owner_and_pit(place).0);
        let rim = (layout.size * 0.025).max(1.0);
        frame.rect(layout.hollow(place), layout.size * 0.45, Paint::fill(tone.pale()).with_rim(rim, tone.strong()));
        if !is_counted || layout.counts_beside() {
            (0..seeds).for_each(|seed| draw_seed(layout, seed_at(layout, place, seed, seeds), frame));
        }
        if is_counted {
            let size = layout.size * if layout.is_store(place) || !layout.counts_beside() { 0.34 } else { 0.2 };
            let style = Style::bold(size.max(12.0).floor(), tone.strong());
            let area = layout.count(place);
            frame.fitting_text(area.at_most(area.w, style.size), Align::Centre, style, &[seeds.to_string()]);
        }
    }
}

/// The board with each pit's number, and each store's player.
pub(super) fn draw_named(game: &Kalah, layout: Layout, counts: &[u32], frame: &mut Canvas) {
    draw_places(game, layout, counts, true, frame);
    for place in 0..counts.len() as u32 {
        let (owner, pit) = game.owner_and_pit(place);
        let name =
            if layout.is_store(place) { short_names(game)[owner.index()].to_owned() } else { game.write_move(pit) };
        let area = layout.number(place);
        frame.fitting_text(area, Align::Centre, Style::regular(13.0, MUTED), &[name]);
    }
}

/// The seeds in each place while a move is `part` of the way done, and the places between which one is in the air.
fn while_sowing(game: &Kalah, before: &Seeds, pit: u8, part: f32) -> (Vec<u32>, [u32; 2]) {
    let path = game.path(before, pit);
    let from = game.place(game.to_move(before), pit);
    let sown = ((part * path.len() as f32) as usize).min(path.len() - 1);
    let mut counts = game.rows(before).concat();
    counts[from as usize] = (path.len() - sown - 1) as u32;
    for &place in &path[..sown] {
        counts[place as usize] += 1;
    }
    (counts, [from, path[sown]])
}

fn draw_ring(layout: Layout, place: u32, paint: Paint, frame: &mut Canvas) {
    frame.rect(layout.hollow(place).inset(-2.0, -2.0), layout.size * 0.47, paint);
}

fn draw_offer(layout: Layout, place: u32, mover: Player, offer: &Offer, frame: &mut Frame) {
    let color = if offer.is_hinted { HINT } else { Tone::Of(mover).strong() };
    draw_ring(layout, place, Paint::rim(if offer.is_hinted { 5.0 } else { 3.5 }, color), frame);
    if let Some(label) = &offer.label {
        let area = layout.value(place);
        frame.rect(area, 6.0, Paint::fill(label.tone.pale()).with_rim(1.0, label.tone.strong()));
        let wordings = &label.wordings[label.wordings.len().saturating_sub(2)..];
        frame.fitting_text(area.inset(1.0, 0.0), Align::Centre, Style::bold(12.0, label.tone.text()), wordings);
    }
}

/// The moves to come are numbered beside their pits, since those have seeds in them.
fn draw_sketch(layout: Layout, sketch: &Sketch, frame: &mut Frame) {
    for star in &sketch.stars {
        draw_ring(layout, star.cell, Paint::rim(4.0, LIT), frame);
    }
    for (badge, place) in Badge::all_in(sketch) {
        draw_ring(layout, place, Paint::rim(4.0, badge.color()), frame);
        let hollow = layout.hollow(place);
        badge.draw(point(hollow.right() - 3.0, hollow.y + 3.0), (layout.size * 0.15).clamp(7.0, 13.0), frame);
    }
    let numbered = || sketch.ghosts.iter().filter(|ghost| ghost.number > 0);
    for ghost in numbered() {
        let turns = numbered().filter(|other| other.cell == ghost.cell);
        let turns: Vec<String> = turns.map(|other| other.number.to_string()).collect();
        if turns[0] == ghost.number.to_string() {
            let area = layout.value(ghost.cell);
            let color = Tone::Of(ghost.player).strong();
            frame.uncover(area);
            frame.rect(area, area.h / 2.0, Paint::fill(color));
            frame.fitting_text(
                area,
                Align::Centre,
                Style::bold(13.0, CARD),
                &[format!("step {}", turns.join(", ")), turns.join(",")],
            );
        }
    }
}

pub(super) fn board(game: &Kalah, view: &BoardView<Kalah>, area: Rect, frame: &mut Frame) {
    let seeds = view.state;
    let mover = game.to_move(seeds);
    let layout = Layout::with_words(*game, area);
    let counts = game.rows(seeds).concat();
    match view.before_last_move(game).zip(view.last_move) {
        Some((before, (pit, part))) if part < 1.0 => {
            let (counts, [from, to]) = while_sowing(game, &before, pit, part);
            draw_named(game, layout, &counts, frame);
            let flown = (part * game.path(&before, pit).len() as f32).fract();
            draw_seed(layout, layout.heap(from).centre().towards(layout.heap(to).centre(), flown), frame);
        }
        last => {
            draw_named(game, layout, &counts, frame);
            if let Some((before, (pit, _))) = last {
                draw_ring(layout, game.place(game.to_move(&before), pit), Paint::rim(2.0, INK), frame);
            }
        }
    }
    // Each place that a move would sow gets a faint seed, and the last one a ring.
    let path = view.preview.map_or_else(Vec::new, |pit| game.path(seeds, pit));
    for &place in &path {
        let count = counts[place as usize];
        let at = seed_at(layout, place, count, count + 1);
        frame.ellipse(Rect::square(at, seed_radius(layout)), Paint::fill(Tone::Of(mover).strong()));
    }
    let moves = game.moves(seeds);
    for (place, &count) in (0..).zip(&counts) {
        let (owner, pit) = game.owner_and_pit(place);
        let action = BoardAction::Spot(place);
        if let Some(offer) =
            Some(pit).filter(|pit| owner == mover && moves.contains(pit)).and_then(|pit| view.offer(pit))
        {
            draw_offer(layout, place, mover, &offer, frame);
            frame.region(layout.target(place), Role::Move, offer.name(&format!("Pit {}", pit + 1)), action);
            frame.bind(char::from(b'1' + pit), action);
        } else if view.shows.moves && !moves.is_empty() {
            frame.region(layout.target(place), Role::Aside, describe(game, place, count), action);
        }
    }
    for &place in view.lit.iter().chain(path.last()) {
        draw_ring(layout, place, Paint::rim(4.0, LIT), frame);
    }
    view.sketch.inspect(|sketch| draw_sketch(layout, sketch, frame));
}

pub(super) fn describe(game: &Kalah, place: u32, seeds: u32) -> String {
    format!("{}, {}", game.cell_name(place), plural(seeds, "seed"))
}

/// Where seeds would be specks, each pit is a bar, and the stores are counted above and below.
pub(super) fn small(game: &Kalah, seeds: &Seeds, area: Rect, frame: &mut Canvas) {
    let layout = Layout::bare(*game, area);
    let rows = game.rows(seeds);
    if layout.size >= SMALLEST_SOWN_PIT {
        return draw_places(game, layout, &rows.concat(), layout.counts_beside(), frame);
    }
    let mut bars = area.at_most(area.w, 110.0);
    let count_room = if area.h >= 44.0 { 13.0 } else { 0.0 };
    let stores = [bars.cut_bottom(count_room), bars.cut_top(count_room)];
    let middle = bars.centre().y;
    let fullest =
        rows.iter().flat_map(|row| &row[..row.len() - 1]).fold(2 * u32::from(game.seeds()), |most, &pit| most.max(pit));
    for player in Player::BOTH {
        let color = Tone::Of(player).strong();
        let is_first = player == Player::First;
        for (column, slot) in (0..game.pits()).zip(bars.columns(game.pits().into(), 1.5)) {
            let pit = if is_first { column } else { game.pits() - 1 - column };
            let height = ((bars.h / 2.0 - 1.0) * f32::from(seeds.pit(player, pit)) / fullest as f32).max(1.0);
            let top = if is_first { middle + 1.0 } else { middle - 1.0 - height };
            let opacity = if seeds.pit(player, pit) == 0 { 0.3 } else { 1.0 };
            frame.rect(Rect { y: top, h: height, ..slot }, 1.0, Paint::fill(color.faded(opacity)));
        }
        if count_room > 0.0 {
            frame.fitting_text(
                stores[player.index()],
                Align::Centre,
                Style::bold(12.0, color),
                &[seeds.store(player).to_string()],
            );
        }
    }
}

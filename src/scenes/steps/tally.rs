//! How a search compares: bars of the leaves read, a table of its rounds, or a chart of its estimate.

use plytree_core::Player;
use plytree_core::tree::numbers::Number;
use plytree_core::words::grouped;
use plytree_draw::theme::{BORDER, HINT, INK, MUTED};
use plytree_draw::{Align, Paint, Point, Rect, Style, Tone, point};
use plytree_teach::{Estimate, LeafCount, Round, Tally, exact_value_words};

use super::{Exact, Steps};
use crate::ui::Frame;

const HEADING: Style = Style::bold(13.0, MUTED);
const TEXT: Style = Style::regular(13.0, INK);
const SMALL: Style = Style::regular(12.0, MUTED);
const HEADING_HEIGHT: f32 = 22.0;
const ROW: f32 = 20.0;
const TALLEST: f32 = 190.0;

/// Takes its room from the bottom of `area`, and leaves at least `kept`.
pub(super) fn draw(steps: &Steps, area: &mut Rect, kept: f32, frame: &mut Frame) {
    let playback = &steps.playback;
    let most = (area.h - kept).min(TALLEST);
    let mut room = |height: f32| area.cut_bottom(height.min(most)).inset(6.0, 2.0);
    match (playback.trace.tally(), playback.ahead().tally()) {
        (Tally::Rounds(done), Tally::Rounds(all)) => {
            draw_rounds(done, room(HEADING_HEIGHT + ROW * (all.len() + 1) as f32 + 6.0), frame)
        }
        (Tally::Estimates(so_far), Tally::Estimates(all)) => draw_chart(so_far, all, steps, room(TALLEST), frame),
        _ => {
            let counts = playback.leaf_counts();
            draw_bars(&counts, room(HEADING_HEIGHT + ROW * counts.len() as f32 + 6.0), frame);
        }
    }
}

fn draw_bars(counts: &[LeafCount], mut area: Rect, frame: &mut Frame) {
    frame.text(area.cut_top(HEADING_HEIGHT), Align::Left, HEADING, "Leaves read in the whole search");
    let most = counts.iter().map(|search| search.count.so_far).max().unwrap_or(0).max(1);
    let number_width = (Style::bold(13.0, INK).width(&format!("≈{}", grouped(most))) + 8.0).max(86.0);
    for &LeafCount { name, count, is_own, is_estimate } in counts {
        let mut row = area.cut_top(ROW);
        frame.text(row.cut_left(108.0), Align::Left, TEXT, name);
        let bar = row.cut_left(((row.w - number_width) * count.so_far as f32 / most as f32).max(2.0));
        frame.rect(bar.inset(0.0, 4.0), 3.0, Paint::fill(if is_own { INK } else { Tone::Draw.strong() }));
        row.cut_left(6.0);
        let about = if is_estimate { "≈" } else { "" };
        let more = if count.is_final { "" } else { "+" };
        frame.text(row, Align::Left, Style::bold(13.0, INK), &format!("{about}{}{more}", grouped(count.so_far)));
    }
}

/// The latest that there is room for.
fn draw_rounds(rounds: &[Round], mut area: Rect, frame: &mut Frame) {
    frame.text(area.cut_top(HEADING_HEIGHT), Align::Left, HEADING, "Leaves read in each round");
    let shown = ((area.h / ROW) as usize).saturating_sub(1).min(rounds.len());
    let mut line = |cells: [String; 4], style: Style| {
        let mut row = area.cut_top(ROW);
        for (cell, share) in cells.iter().zip([0.16, 0.24, 0.42, 1.0]) {
            frame.text(row.cut_left(row.w * share), Align::Right, style, cell);
        }
    };
    line(["Depth", "Value", "Best first", "Unordered"].map(str::to_owned), SMALL);
    for round in &rounds[rounds.len() - shown..] {
        line(
            [round.depth.to_string(), round.value.to_string(), grouped(round.leaves), grouped(round.unordered_leaves)],
            TEXT,
        );
    }
}

/// Its scale is that of the whole search, so that nothing moves.
fn draw_chart(so_far: &[Estimate], all: &[Estimate], steps: &Steps, mut area: Rect, frame: &mut Frame) {
    let exact = match steps.exact() {
        Exact::Sought => None,
        Exact::Found(exact) => exact,
    };
    let words = if matches!(steps.exact(), Exact::Sought) { "Solving…".to_owned() } else { exact_value_words(exact) };
    let mut heading = area.cut_top(HEADING_HEIGHT);
    let estimate =
        so_far.last().map_or_else(String::new, |latest| format!(" {}", Number::to_places(latest.mean.into(), 2)));
    let color = Tone::Of(Player::First).strong();
    let width = frame.text(heading, Align::Left, Style { color, ..HEADING }, &format!("Estimate{estimate}"));
    heading.cut_left(width + 8.0);
    let brief = exact.map_or_else(|| "Exact: not known".to_owned(), |exact| format!("Exact: {exact}"));
    frame.fitting_text(heading, Align::Right, Style { color: HINT, ..HEADING }, &[words, brief]);
    let exact = exact.map(|exact| exact.to_f64() as f32);
    let values = || all.iter().map(|estimate| estimate.mean).chain(exact);
    let mut low = values().fold(f32::MAX, f32::min);
    let mut high = values().fold(f32::MIN, f32::max);
    if high - low <= 0.01 {
        high = low + 0.5;
        low -= 0.5;
    }
    let iterations = steps.method().iterations;
    frame.text(area.cut_bottom(16.0), Align::Right, SMALL, &format!("over {} iterations", grouped(iterations)));
    if area.h < 28.0 || all.is_empty() {
        return;
    }
    let ends = [high, low].map(|end| Number::to_places(end.into(), 2).to_string());
    let mut scale = area.cut_left(ends.iter().map(|end| SMALL.width(end)).fold(0.0, f32::max).min(80.0) + 6.0);
    frame.text(scale.cut_top(14.0), Align::Left, SMALL, &ends[0]);
    frame.text(scale.cut_bottom(14.0), Align::Left, SMALL, &ends[1]);
    frame.rect(area, 4.0, Paint::rim(1.0, BORDER));
    let plot = area.inset(4.0, 7.0);
    let at =
        |part: f32, value: f32| point(plot.x + plot.w * part, plot.bottom() - plot.h * (value - low) / (high - low));
    // Dashes tell the exact value from the estimate without their colours.
    if let Some(exact) = exact {
        for dash in (0..24u8).map(f32::from) {
            frame.line(at(dash / 24.0, exact), at((dash + 0.55) / 24.0, exact), 2.0, HINT);
        }
    }
    let place = |estimate: &Estimate| at(estimate.iterations as f32 / iterations as f32, estimate.mean);
    let points: Vec<Point> = so_far.iter().map(place).collect();
    for pair in points.windows(2) {
        frame.line(pair[0], pair[1], 2.0, color);
    }
    if let Some(&last) = points.last() {
        frame.ellipse(Rect::square(last, 3.5), Paint::fill(color));
    }
}

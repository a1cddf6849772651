//! Draws a reason on a board of cells: numbered ghost moves, stars with their lines, a mistake and a better move.

use std::f32::consts::TAU;

use plytree_draw::theme::{CARD, LIT};
use plytree_draw::{Align, Color, Paint, Point, Rect, Shape, Style, Tone, point};
use plytree_games::describe::{Ghost, Sketch};

use crate::boards::Badge;
use crate::ui::Frame;

const DASHES: u8 = 14;

fn on_circle(centre: Point, radius: f32, turns: f32) -> Point {
    centre + point((turns * TAU).sin(), -(turns * TAU).cos()) * radius
}

fn draw_star(at: Point, radius: f32, color: Color, frame: &mut Frame) {
    // Each triangle has two tips and the inner corner across from them, so that they overlap and leave no seam.
    for turns in (0..5u8).map(|tip| f32::from(tip) / 5.0) {
        let corners = [(radius, turns), (radius, turns + 0.4), (radius * 0.382, turns + 0.7)];
        frame.shapes.push(Shape::Triangle {
            corners: corners.map(|(radius, turns)| on_circle(at, radius, turns)),
            paint: Paint::fill(color),
        });
    }
}

/// A faint one is a pale disc, and any other a dashed ring.
fn draw_ghost(ghost: &Ghost, at: Point, radius: f32, frame: &mut Frame) {
    let color = Tone::Of(ghost.player).strong();
    frame.uncover(Rect::square(at, radius));
    frame.ellipse(Rect::square(at, radius), Paint::fill(CARD));
    if ghost.is_faint || ghost.number == 0 {
        frame.ellipse(Rect::square(at, radius), Paint::fill(color.faded(if ghost.is_faint { 0.24 } else { 0.85 })));
        return;
    }
    let width = (radius * 0.1).max(1.4);
    for turns in (0..DASHES).map(|dash| f32::from(dash) / f32::from(DASHES)) {
        let [from, to] = [turns, turns + 0.4 / f32::from(DASHES)].map(|turns| on_circle(at, radius - width, turns));
        frame.line(from, to, width, color);
    }
}

fn draw_number(ghost: &Ghost, at: Point, radius: f32, frame: &mut Frame) {
    let tone = Tone::Of(ghost.player);
    let style = if ghost.is_faint {
        Style::regular((radius * 0.55).clamp(12.0, 20.0).round(), tone.text())
    } else {
        // A star's line passes behind it.
        frame.ellipse(Rect::square(at, radius * 0.55), Paint::fill(CARD));
        Style::bold((radius * 0.9).clamp(12.0, 30.0).round(), tone.strong())
    };
    frame.fitting_text(Rect::square(at, radius.max(6.0)), Align::Centre, style, &[ghost.number.to_string()]);
}

fn draw_badged_ring(badge: Badge, at: Point, radius: f32, frame: &mut Frame) {
    let width = (radius * 0.14).clamp(2.0, 5.0);
    frame.ellipse(Rect::square(at, radius + width + 1.0), Paint::rim(width + 2.0, CARD));
    frame.ellipse(Rect::square(at, radius + width), Paint::rim(width, badge.color()));
    badge.draw(on_circle(at, radius + width, 0.125), (radius * 0.33).clamp(6.0, 14.0), frame);
}

/// `centre` gives the place of a cell, and `radius` is that of a mark in it.
pub fn draw(sketch: &Sketch, centre: &dyn Fn(u32) -> Point, radius: f32, frame: &mut Frame) {
    for ghost in &sketch.ghosts {
        draw_ghost(ghost, centre(ghost.cell), radius, frame);
    }
    for line in &sketch.blocked {
        frame.line(centre(line.first), centre(line.last), (radius * 0.1).max(1.5), LIT.faded(0.85));
    }
    for line in sketch.stars.iter().filter_map(|star| star.line) {
        frame.line(centre(line.first), centre(line.last), (radius * 0.26).max(3.0), LIT.faded(0.85));
    }
    for ghost in sketch.ghosts.iter().filter(|ghost| ghost.number > 0) {
        draw_number(ghost, centre(ghost.cell), radius, frame);
    }
    for star in &sketch.stars {
        let at = centre(star.cell);
        // A prize is ringed, since its cell has a number or a disc.
        if star.line.is_none() {
            frame.ellipse(Rect::square(at, radius + 2.0), Paint::rim(3.5, LIT));
            continue;
        }
        frame.uncover(Rect::square(at, radius));
        draw_star(at, (radius * 0.8).max(radius.min(9.0)), Tone::Of(star.player).strong(), frame);
    }
    for (badge, cell) in Badge::all_in(sketch) {
        draw_badged_ring(badge, centre(cell), radius, frame);
    }
}

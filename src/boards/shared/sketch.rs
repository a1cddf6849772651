//! Draws a reason on a board of cells: numbered ghost moves, and stars where a line would be completed or a prize taken.

use std::f32::consts::TAU;

use plytree_draw::theme::{CARD, LIT};
use plytree_draw::{Align, Color, Paint, Point, Rect, Shape, Style, Tone, point};
use plytree_games::describe::Sketch;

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

fn draw_ghost(at: Point, radius: f32, number: usize, color: Color, frame: &mut Frame) {
    frame.ellipse(Rect::square(at, radius), Paint::fill(CARD));
    let width = (radius * 0.1).max(1.4);
    for turns in (0..DASHES).map(|dash| f32::from(dash) / f32::from(DASHES)) {
        let [from, to] = [turns, turns + 0.4 / f32::from(DASHES)].map(|turns| on_circle(at, radius - width, turns));
        frame.line(from, to, width, color);
    }
    let style = Style::bold((radius * 0.9).clamp(12.0, 30.0).round(), color);
    frame.fitting_text(Rect::square(at, radius.max(6.0)), Align::Centre, style, &[number.to_string()]);
}

/// `centre` gives the place of a cell, and `radius` is that of a mark in it.
pub fn draw(sketch: &Sketch, centre: &dyn Fn(u32) -> Point, radius: f32, frame: &mut Frame) {
    for (&(cell, player), number) in sketch.ghosts.iter().zip(1..) {
        frame.uncover(Rect::square(centre(cell), radius));
        draw_ghost(centre(cell), radius, number, Tone::Of(player).strong(), frame);
    }
    for &cell in &sketch.stars {
        // The move that takes a prize keeps its number.
        if sketch.ghosts.iter().any(|&(ghost, _)| ghost == cell) {
            frame.ellipse(Rect::square(centre(cell), radius + 2.0), Paint::rim(3.5, LIT));
            continue;
        }
        frame.uncover(Rect::square(centre(cell), radius));
        draw_star(centre(cell), (radius * 0.7).max(radius.min(9.0)), Tone::Of(sketch.winner).strong(), frame);
    }
}

//! A diagram on a page of its own, fitted to a width.

use plytree_core::Error;
use plytree_core::words::grouped;

use crate::diagram::{Arrangement, Diagram, Look};
use crate::theme::{INK, MUTED};
use crate::{Align, Canvas, Point, Rect, Shape, Style, point};

pub(super) const MARGIN: f32 = 20.0;
/// A small tree is spread out to about this size.
const USUAL_ROOM: Point = point(880.0, 420.0);
const SLIDE: Point = point(1280.0, 720.0);
/// At 8 points to 12 pixels, a page with a tree this wide is A4 on its side.
const WIDEST_SPREAD: f32 = 1110.0;
const NARROWEST: f32 = 520.0;
/// A tree that would be wider lies sideways, to be scrolled like a text, and any picture that is longer comes with a warning.
const LONGEST_SIDE: f32 = 2600.0;
const LONGEST_EDGE: f32 = 90.0;
/// Above a tree that lies sideways.
const ROW_NAMES_HEIGHT: f32 = 22.0;

/// What the user asks of a picture's shape.
#[derive(Clone, Copy, Default)]
pub struct Fitting {
    /// The most pixels.
    pub width: Option<f32>,
    pub is_sideways: bool,
}

/// The room that the rows' names take.
fn beside(diagram: &Diagram, look: Look) -> Point {
    match look.is_sideways {
        _ if diagram.rows.is_empty() => Point::default(),
        true => point(0.0, ROW_NAMES_HEIGHT),
        false => point(diagram.row_names_width(), 0.0),
    }
}

impl Fitting {
    /// Text is never shrunk, so a tree that no look fits into the width is refused.
    pub(super) fn arrange(self, diagram: &Diagram) -> Result<Arrangement, Error> {
        let inside = |width: f32, look: Look| width - 2.0 * MARGIN - beside(diagram, look).x;
        let arranged = |look: Look| {
            let most = inside(self.width.unwrap_or(SLIDE.x), look);
            let room = if diagram.graph.is_some() {
                point(most, SLIDE.y - 150.0)
            } else if look.is_tight {
                point(most.min(WIDEST_SPREAD), SLIDE.y - 150.0)
            } else {
                point(most.min(USUAL_ROOM.x), USUAL_ROOM.y)
            };
            diagram.arrange_as(look, room, LONGEST_EDGE)
        };
        let width = |arranged: &Arrangement| (arranged.size.x + 2.0 * MARGIN + beside(diagram, arranged.look).x).ceil();
        let upright = match diagram.graph {
            Some(_) => Look::default(),
            None => diagram.look_within(inside(self.width.unwrap_or(SLIDE.x), Look::TIGHT)).unwrap_or(Look::TIGHT),
        };
        let (upright, sideways) = (arranged(upright), arranged(Look::SIDEWAYS));
        let most = self.width.unwrap_or(LONGEST_SIDE);
        let excess = |arranged: &Arrangement| (arranged.size.x / SLIDE.x).max(arranged.size.y / SLIDE.y).max(1.0);
        let suits_sideways =
            diagram.graph.is_some() && excess(&sideways) < excess(&upright) && width(&sideways) <= most;
        let is_sideways =
            self.is_sideways || suits_sideways || (width(&upright) > most && width(&sideways) < width(&upright));
        let chosen = if is_sideways { sideways } else { upright };
        if self.width.is_some_and(|most| width(&chosen) > most) {
            let needed = grouped(width(&chosen));
            return Err(Error::rules(format!(
                "this picture needs a width of {needed} pixels; give that, or leave out levels with --depth"
            )));
        }
        Ok(chosen)
    }
}

/// Shapes on white, in pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub(super) title: String,
    pub(super) size: Point,
    /// Where the diagram's corner is.
    pub(super) origin: Point,
    pub(super) shapes: Vec<Shape>,
}

impl Page {
    pub(super) fn of(diagram: &Diagram, arrangement: &Arrangement, fitting: Fitting) -> Page {
        let (names, mut canvas) = (beside(diagram, arrangement.look), Canvas::default());
        let narrowest = fitting.width.map_or(NARROWEST, |most| NARROWEST.min(most - 2.0 * MARGIN));
        let width = ((arrangement.size.x + names.x).max(narrowest) + 2.0 * MARGIN).ceil();
        let mut area = Rect::new(MARGIN, MARGIN, width - 2.0 * MARGIN, arrangement.size.y + 2000.0);
        canvas.paragraph(&mut area, Align::Centre, Style::bold(17.0, INK), &diagram.title);
        canvas.paragraph(&mut area, Align::Centre, Style::regular(14.0, MUTED), &diagram.subtitle);
        area.cut_top(14.0);
        let room = area.cut_top(names.y + arrangement.size.y + 16.0);
        let origin = point(room.x + names.x + (room.w - names.x - arrangement.size.x) / 2.0, room.y + names.y);
        diagram.draw_rows(arrangement, origin, room, &mut canvas);
        diagram.draw(arrangement, origin, room, &mut canvas);
        let mut caption = area.at_most(760.0, area.h);
        canvas.paragraph(&mut caption, Align::Centre, Style::regular(14.0, INK), &diagram.caption);
        Page {
            title: diagram.title.clone(),
            size: point(width, (caption.y + MARGIN).ceil()),
            origin,
            shapes: canvas.shapes,
        }
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        self.shapes
            .iter()
            .filter_map(|shape| if let Shape::Text(text) = shape { Some(text.text.as_str()) } else { None })
    }

    pub(super) fn size_warning(&self) -> Option<String> {
        let [width, height] = [self.size.x, self.size.y].map(grouped);
        (self.size.x.max(self.size.y) > LONGEST_SIDE).then(|| {
            format!("At {width} × {height} pixels this is too big for a slide or a page. Leave out levels, or merge or fold a game's positions.")
        })
    }
}

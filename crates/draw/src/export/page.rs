//! A diagram on a page of its own, fitted to a width.

use plytree_core::Error;
use plytree_core::ErrorKind;
use plytree_core::words::grouped;

use crate::diagram::{Arrangement, Density, Diagram};
use crate::theme::{INK, MUTED};
use crate::{Align, Canvas, Point, Rect, Shape, Style, Text, point};

pub(super) const MARGIN: f32 = 20.0;
/// A small tree is spread out to about this size.
const USUAL_ROOM: Point = point(880.0, 420.0);
pub(super) const SLIDE: Point = point(1280.0, 720.0);
/// What a slide keeps for the title and the caption.
const TEXTS_HEIGHT: f32 = 150.0;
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
fn row_names_size(diagram: &Diagram, density: Density) -> Point {
    if diagram.rows.is_empty() {
        Point::default()
    } else if density.is_sideways {
        point(0.0, ROW_NAMES_HEIGHT)
    } else {
        point(diagram.row_names_width(), 0.0)
    }
}

fn page_width(diagram: &Diagram, arrangement: &Arrangement) -> f32 {
    (arrangement.size.x + 2.0 * MARGIN + row_names_size(diagram, arrangement.density).x).ceil()
}

impl Fitting {
    /// What the margins and the rows' names leave of the page.
    fn inner_width(self, diagram: &Diagram, density: Density) -> f32 {
        self.width.unwrap_or(SLIDE.x) - 2.0 * MARGIN - row_names_size(diagram, density).x
    }

    fn arrange_as(self, diagram: &Diagram, density: Density) -> Arrangement {
        let width = self.inner_width(diagram, density);
        let room = if diagram.graph.is_some() {
            point(width, SLIDE.y - TEXTS_HEIGHT)
        } else if density.is_tight {
            point(width.min(WIDEST_SPREAD), SLIDE.y - TEXTS_HEIGHT)
        } else {
            point(width.min(USUAL_ROOM.x), USUAL_ROOM.y)
        };
        diagram.arrange_as(density, room, LONGEST_EDGE)
    }

    fn upright_density(self, diagram: &Diagram) -> Density {
        if diagram.graph.is_some() {
            return Density::default();
        }
        diagram.density_within(self.inner_width(diagram, Density::TIGHT)).unwrap_or(Density::TIGHT)
    }

    fn upright_or_sideways(self, diagram: &Diagram) -> Arrangement {
        let sideways = self.arrange_as(diagram, Density::SIDEWAYS);
        if self.is_sideways {
            return sideways;
        }
        let upright = self.arrange_as(diagram, self.upright_density(diagram));
        let most = self.width.unwrap_or(LONGEST_SIDE);
        let upright_width = page_width(diagram, &upright);
        let sideways_width = page_width(diagram, &sideways);

        let suits_a_slide_better =
            diagram.graph.is_some() && sideways.overflow(SLIDE) < upright.overflow(SLIDE) && sideways_width <= most;
        let saves_needed_width = upright_width > most && sideways_width < upright_width;
        if suits_a_slide_better || saves_needed_width { sideways } else { upright }
    }

    /// Text is never shrunk, so a tree that no density fits into the width is refused.
    pub(super) fn arrange(self, diagram: &Diagram) -> Result<Arrangement, Error> {
        let chosen = self.upright_or_sideways(diagram);
        let needed = page_width(diagram, &chosen);
        if self.width.is_some_and(|most| needed > most) {
            let needed = grouped(needed);
            let advice = format!("this picture needs a width of {needed} pixels; give that, or leave out levels with ");
            return Err(Error::about_option(ErrorKind::Rules, advice, "depth", ""));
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
        let names = row_names_size(diagram, arrangement.density);
        let narrowest = fitting.width.map_or(NARROWEST, |most| NARROWEST.min(most - 2.0 * MARGIN));
        let width = ((arrangement.size.x + names.x).max(narrowest) + 2.0 * MARGIN).ceil();
        let mut area = Rect::new(MARGIN, MARGIN, width - 2.0 * MARGIN, arrangement.size.y + 2000.0);

        let mut canvas = Canvas::default();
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

    pub(super) fn texts(&self) -> impl Iterator<Item = &Text> {
        self.shapes.iter().filter_map(|shape| match shape {
            Shape::Text(text) => Some(text),
            _ => None,
        })
    }

    pub(super) fn size_warning(&self) -> Option<String> {
        if self.size.x.max(self.size.y) <= LONGEST_SIDE {
            return None;
        }
        let width = grouped(self.size.x);
        let height = grouped(self.size.y);
        Some(format!(
            "At {width} × {height} pixels this is too big for a slide or a page. \
             Leave out levels, or merge or fold a game's positions."
        ))
    }
}

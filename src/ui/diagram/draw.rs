//! Paints a diagram. Shapes, strokes and words say everything that the colours do.

use super::{Arrangement, Diagram, Edge, Figure, LINE, NOTE, Outline, ROW_NAMES, SMALL_VALUE, VALUE, Weight};
use crate::tree::NodeId;
use crate::ui::theme::{ALERT, CARD, FAINT, INK, MUTED};
use crate::ui::{Align, Frame, Paint, Point, Rect, Shape, Style, Tone, point};

const DASH: f32 = 9.0;
const MOST_DASHES: f32 = 60.0;

impl Arrangement {
    /// A figure's outline, with the diagram's corner at `origin`.
    pub fn place(&self, id: NodeId, origin: Point) -> Rect {
        let place = self.places[id.index()];
        Rect { x: place.x + origin.x, y: place.y + origin.y, ..place }
    }
}

impl Diagram {
    /// The ends of the edge into a figure.
    fn edge(&self, id: NodeId, arrangement: &Arrangement, origin: Point) -> Option<(Point, Point)> {
        let (parent, margins) =
            (self.tree.parent(id)?, |id: NodeId| self.margins(&self.tree[id], arrangement.has_notes_below));
        let (from, to) = (arrangement.place(parent, origin), arrangement.place(id, origin));
        Some((point(from.centre().x, from.bottom() + margins(parent).1), point(to.centre().x, to.y - margins(id).0)))
    }

    /// Where the edge into a figure is struck through when it is cut.
    pub fn cut_point(&self, id: NodeId, arrangement: &Arrangement, origin: Point) -> Option<Point> {
        self.edge(id, arrangement, origin).map(|(from, to)| from.towards(to, 0.68))
    }

    /// Writes the rows' names down the left of `area`.
    pub fn draw_rows(&self, arrangement: &Arrangement, origin: Point, area: Rect, frame: &mut Frame) {
        for (name, y) in self.rows.iter().zip(&arrangement.rows) {
            let place = Rect::new(area.x, origin.y + y - LINE / 2.0, ROW_NAMES, LINE);
            if area.encloses(place) {
                frame.text(place, Align::Left, Style::bold(12.0, MUTED), name);
            }
        }
    }

    /// Draws what lies in `sight`.
    pub fn draw(&self, arrangement: &Arrangement, origin: Point, sight: Rect, frame: &mut Frame) {
        let ids: Vec<NodeId> = self.tree.walk(self.tree.root()).collect();
        for &id in &ids {
            let Some((from, to)) = self.edge(id, arrangement, origin) else { continue };
            if Rect::new(from.x.min(to.x) - 12.0, from.y, (to.x - from.x).abs() + 24.0, to.y - from.y).overlaps(sight) {
                draw_edge(&self.tree[id], from, to, frame);
            }
            if let Some(at) = self.cut_point(id, arrangement, origin).filter(|_| self.tree[id].edge == Edge::Cut) {
                for shift in [point(0.0, -3.5), point(0.0, 3.5)] {
                    frame.line(at + shift + point(-7.0, 2.5), at + shift + point(7.0, -2.5), 2.5, ALERT);
                }
            }
        }
        for id in ids.into_iter().filter(|&id| arrangement.place(id, origin).inset(-200.0, -60.0).overlaps(sight)) {
            draw_outline(&self.tree[id], arrangement.place(id, origin), frame);
            draw_words(&self.tree[id], arrangement.place(id, origin), arrangement.has_notes_below, frame);
        }
    }
}

fn draw_edge(figure: &Figure, from: Point, to: Point, frame: &mut Frame) {
    match figure.edge {
        Edge::Plain => frame.line(from, to, 1.5, if figure.weight == Weight::Faint { FAINT } else { MUTED }),
        Edge::Strong => frame.line(from, to, 3.0, INK),
        Edge::Dashed | Edge::Cut => {
            let dashes = ((to - from).length() / DASH).clamp(2.0, MOST_DASHES).round();
            for dash in (0..dashes as u32).map(|dash| dash as f32) {
                frame.line(
                    from.towards(to, (dash + 0.25) / dashes),
                    from.towards(to, (dash + 0.7) / dashes),
                    1.5,
                    FAINT,
                );
            }
        }
    }
}

fn draw_outline(figure: &Figure, place: Rect, frame: &mut Frame) {
    let rim = if figure.tone == Tone::Draw { INK } else { figure.tone.strong() };
    let paint = match figure.weight {
        _ if figure.is_wrong[0] => Paint::fill(CARD).with_rim(3.0, ALERT),
        Weight::Faint => Paint::fill(CARD).with_rim(1.5, FAINT),
        Weight::Plain => Paint::fill(figure.tone.pale()).with_rim(1.8, rim),
        Weight::Current => Paint::fill(figure.tone.pale()).with_rim(3.6, rim),
    };
    let (middle, bottom) = (place.centre().x, place.bottom());
    match &figure.outline {
        Outline::Round => frame.rect(place, place.h / 2.0, paint),
        Outline::Up => frame.shapes.push(Shape::Triangle(
            [point(middle, place.y), point(place.right(), bottom), point(place.x, bottom)],
            paint,
        )),
        Outline::Down => frame.shapes.push(Shape::Triangle(
            [point(place.x, place.y), point(place.right(), place.y), point(middle, bottom)],
            paint,
        )),
        Outline::Board(portrait) => {
            frame.rect(place, 8.0, paint);
            (portrait.picture)(place.inset(7.0, 7.0), frame);
            if figure.weight == Weight::Faint {
                frame.rect(place.inset(3.0, 3.0), 6.0, Paint::fill(CARD.faded(0.55)));
            }
        }
        Outline::None => {}
    }
}

fn draw_words(figure: &Figure, place: Rect, has_notes_below: bool, frame: &mut Frame) {
    let line = |y: f32| Rect::around(point(place.centre().x, y), 2000.0, LINE);
    let (value_y, bottom) = match figure.outline {
        Outline::Up => (place.bottom() - 12.0, place.bottom()),
        Outline::Down => (place.y + 12.0, place.bottom()),
        Outline::Board(_) => (place.bottom() + 10.0, place.bottom() + LINE + 3.0),
        Outline::Round | Outline::None => (place.centre().y, place.bottom()),
    };
    let value = if place.h < 30.0 { SMALL_VALUE } else { VALUE };
    let color = if figure.weight == Weight::Faint { MUTED } else { INK };
    frame.text(line(place.y - 9.0), Align::Centre, Style { color, ..NOTE }, &figure.name);
    frame.text(
        line(value_y),
        Align::Centre,
        Style { color, is_bold: figure.weight != Weight::Faint, ..value },
        &figure.value,
    );
    for ((note, row), &is_wrong) in figure.notes.iter().zip([0.0, LINE]).zip(&figure.is_wrong[1..]) {
        let style = if is_wrong { Style::bold(12.0, ALERT) } else { NOTE };
        if has_notes_below {
            frame.text(line(bottom + 9.0 + row), Align::Centre, style, note);
        } else {
            frame.text(
                Rect::new(place.right() + 4.0, place.centre().y - LINE + row, 2000.0, LINE),
                Align::Left,
                style,
                note,
            );
        }
    }
}

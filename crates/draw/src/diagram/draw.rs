//! Paints a diagram. Shapes, strokes and words say everything that the colours do.

use plytree_core::tree::NodeId;

use super::arrange::{LABEL_PLACE, TWIG};
use super::{Arrangement, Diagram, Edge, Fault, Figure, LINE, Look, Outline, ROW_NAME, SMALL_NOTE, VALUE, Weight};
use crate::theme::{ALERT, CARD, FAINT, HINT, INK, MUTED};
use crate::{Align, Canvas, Color, Paint, Point, Rect, Shape, Style, Tone, point};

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
    /// A figure's outline with its words.
    fn bounds(&self, id: NodeId, arrangement: &Arrangement, origin: Point) -> (Point, Rect) {
        let (figure, place) = (&self.tree[id], arrangement.place(id, origin));
        let (at, mut reach) = (place.centre(), self.reach(figure, arrangement.look));
        // Its edges cross the room that is kept for words, until there are some.
        if figure.value.is_empty() && figure.notes.is_empty() && !self.has_column(id, arrangement.look) {
            (reach.right, reach.below) = (place.w / 2.0, place.h / 2.0);
        }
        (at, Rect::new(at.x - reach.left, at.y - reach.above, reach.left + reach.right, reach.above + reach.below))
    }

    /// The ends of an edge between two figures.
    pub fn ends(&self, from: NodeId, to: NodeId, arrangement: &Arrangement, origin: Point) -> (Point, Point) {
        let ((start, first), (end, second)) =
            (self.bounds(from, arrangement, origin), self.bounds(to, arrangement, origin));
        // Between lanes an edge leaves a little ahead of the middle, and arrives a little behind it.
        let shift = if arrangement.has_lanes { 9.0 } else { 0.0 };
        match (arrangement.look.is_sideways != arrangement.has_lanes, start.x < end.x, start.y < end.y) {
            (true, true, _) => (point(first.right(), start.y + shift), point(second.x, end.y - shift)),
            (true, false, _) => (point(first.x, start.y + shift), point(second.right(), end.y - shift)),
            (false, _, true) => (point(start.x + shift, first.bottom()), point(end.x - shift, second.y)),
            (false, _, false) => (point(start.x + shift, first.y), point(end.x - shift, second.bottom())),
        }
    }

    /// The ends of the edge into a figure. In a column it is only the twig.
    fn edge(&self, id: NodeId, arrangement: &Arrangement, origin: Point) -> Option<(Point, Point)> {
        let (parent, place) = (self.tree.parent(id).filter(|_| self.graph.is_none())?, arrangement.place(id, origin));
        Some(match self.has_column(parent, arrangement.look) {
            true => (point(place.x - TWIG + 1.0, place.centre().y), point(place.x, place.centre().y)),
            false => self.ends(parent, id, arrangement, origin),
        })
    }

    /// Where the edge into a figure is struck through when it is cut.
    pub fn cut_point(&self, id: NodeId, arrangement: &Arrangement, origin: Point) -> Option<Point> {
        let (from, to) = self.edge(id, arrangement, origin)?;
        Some(from.towards(to, if self.tree[id].label.is_empty() && (to - from).length() > TWIG { 0.68 } else { 0.34 }))
    }

    /// Writes the rows' names down the left of `area`, or along its top beside a tree that lies sideways.
    pub fn draw_rows(&self, arrangement: &Arrangement, origin: Point, area: Rect, canvas: &mut Canvas) {
        for (name, &at) in self.rows.iter().zip(&arrangement.rows) {
            let place = Rect::new(area.x, origin.y + at - LINE / 2.0, self.row_names_width(), LINE);
            if arrangement.look.is_sideways {
                canvas.text(
                    Rect::around(point(origin.x + at, area.y + LINE / 2.0), 200.0, LINE),
                    Align::Centre,
                    ROW_NAME,
                    name,
                );
            } else if area.encloses(place) {
                canvas.text(place, Align::Left, ROW_NAME, name);
            }
        }
    }

    /// Draws what lies in `sight`.
    pub fn draw(&self, arrangement: &Arrangement, origin: Point, sight: Rect, canvas: &mut Canvas) {
        let ids: Vec<NodeId> = self.tree.walk(self.tree.root()).collect();
        let is_seen = |(from, to): &(Point, Point)| {
            Rect::around(from.towards(*to, 0.5), (to.x - from.x).abs() + 24.0, (to.y - from.y).abs() + 24.0)
                .overlaps(sight)
        };
        for is_lit in [false, true] {
            let edges = self
                .graph
                .iter()
                .flat_map(|graph| graph.edges.iter().zip(&arrangement.bends).map(|edge| (graph.lit, edge)));
            for (lit, (&(from, to, _), bends)) in
                edges.filter(|(lit, ((from, to, _), _))| is_lit == [Some(*from), Some(*to)].contains(lit))
            {
                let (start, end) = self.ends(from, to, arrangement, origin);
                let way: Vec<Point> =
                    [start].into_iter().chain(bends.iter().map(|&bend| bend + origin)).chain([end]).collect();
                if way.windows(2).any(|part| is_seen(&(part[0], part[1]))) {
                    draw_arrow(
                        &way,
                        if is_lit { (2.5, INK) } else { (1.2, if lit.is_some() { FAINT } else { MUTED }) },
                        canvas,
                    );
                }
            }
        }
        let edges = ids.iter().filter_map(|&id| Some((id, self.edge(id, arrangement, origin).filter(is_seen)?)));
        let edges: Vec<(NodeId, (Point, Point))> = edges.collect();
        // From the last, so that a trunk's strong part lies over what goes on below it.
        for &(id, (from, to)) in edges.iter().rev() {
            if let Some(parent) = self.tree.parent(id).filter(|&parent| self.has_column(parent, arrangement.look)) {
                let top = point(from.x, self.bounds(parent, arrangement, origin).1.bottom());
                draw_edge(&self.tree[id], top, from, canvas);
            }
            draw_edge(&self.tree[id], from, to, canvas);
        }
        for (id, (from, to)) in edges {
            let figure = &self.tree[id];
            // Until a node has words, a stem joins it to its column.
            if figure.value.is_empty() && figure.notes.is_empty() && self.has_column(id, arrangement.look) {
                let ((at, bounds), leaf) = (self.bounds(id, arrangement, origin), self.tree.children(id)[0]);
                let foot = point(arrangement.place(leaf, origin).x - TWIG + 1.0, bounds.bottom());
                draw_edge(&self.tree[leaf], point(at.x, arrangement.place(id, origin).bottom()), foot, canvas);
            }
            if let Some(at) = self.cut_point(id, arrangement, origin).filter(|_| figure.edge == Edge::Cut) {
                let half = point(7.0, -2.5) * if (to - from).length() > TWIG { 1.0 } else { 0.6 };
                [point(0.0, -3.5), point(0.0, 3.5)]
                    .into_iter()
                    .for_each(|shift| canvas.line(at + shift - half, at + shift + half, 2.5, ALERT));
            }
            if !figure.label.is_empty() {
                let place = Rect::around(from.towards(to, LABEL_PLACE), SMALL_NOTE.width(&figure.label) + 4.0, LINE);
                canvas.rect(place, 4.0, Paint::fill(CARD));
                canvas.text(place, Align::Centre, SMALL_NOTE, &figure.label);
            }
        }
        for id in ids.into_iter().filter(|&id| arrangement.place(id, origin).inset(-200.0, -60.0).overlaps(sight)) {
            draw_outline(&self.tree[id], arrangement.place(id, origin), canvas);
            draw_words(&self.tree[id], arrangement.place(id, origin), arrangement.look, canvas);
        }
    }
}

fn draw_arrow(way: &[Point], (width, color): (f32, Color), canvas: &mut Canvas) {
    let [.., from, to] = *way else { return };
    let back = (from - to) * (8.0 / (to - from).length().max(1.0));
    let aside = point(back.y, -back.x) * 0.4;
    way[..way.len() - 1].windows(2).for_each(|part| canvas.line(part[0], part[1], width, color));
    canvas.line(from, to + back, width, color);
    canvas.shapes.push(Shape::Triangle([to, to + back + aside, to + back - aside], Paint::fill(color)));
}

fn draw_edge(figure: &Figure, from: Point, to: Point, canvas: &mut Canvas) {
    let mut dashed = |width: f32, color: Color| {
        let dashes = ((to - from).length() / DASH).clamp(1.0, MOST_DASHES).round();
        for dash in (0..dashes as u32).map(|dash| dash as f32) {
            canvas.line(
                from.towards(to, (dash + 0.25) / dashes),
                from.towards(to, (dash + 0.7) / dashes),
                width,
                color,
            );
        }
    };
    match figure.edge {
        Edge::Dashed | Edge::Cut => dashed(1.5, FAINT),
        Edge::Random => dashed(2.5, INK),
        Edge::Plain => canvas.line(from, to, 1.5, if figure.weight == Weight::Faint { FAINT } else { MUTED }),
        Edge::Strong => canvas.line(from, to, 3.0, INK),
        Edge::Best => canvas.line(from, to, 4.0, HINT),
    }
}

fn draw_outline(figure: &Figure, place: Rect, canvas: &mut Canvas) {
    let rim = if figure.tone == Tone::Draw { INK } else { figure.tone.strong() };
    let paint = match figure.weight {
        _ if figure.faults[0] == Some(Fault::New) => Paint::fill(CARD).with_rim(3.0, ALERT),
        _ if figure.faults[0].is_some() => Paint::fill(CARD).with_rim(1.5, ALERT.faded(0.5)),
        Weight::Faint => Paint::fill(CARD).with_rim(1.5, FAINT),
        Weight::Plain => Paint::fill(figure.tone.pale()).with_rim(1.8, rim),
        Weight::Current => Paint::fill(figure.tone.pale()).with_rim(3.6, rim),
    };
    let (middle, bottom) = (place.centre().x, place.bottom());
    match &figure.outline {
        Outline::Round => canvas.rect(place, place.h / 2.0, paint),
        Outline::Square | Outline::Card => canvas.rect(place, 5.0, paint),
        Outline::Ring => {
            canvas.ellipse(place, paint);
            canvas.ellipse(place.inset(5.0, 5.0), Paint::rim(1.0, paint.rim.map_or(INK, |(_, color)| color)));
        }
        Outline::Up => canvas.shapes.push(Shape::Triangle(
            [point(middle, place.y), point(place.right(), bottom), point(place.x, bottom)],
            paint,
        )),
        Outline::Down => canvas.shapes.push(Shape::Triangle(
            [point(place.x, place.y), point(place.right(), place.y), point(middle, bottom)],
            paint,
        )),
        Outline::Board(portrait) => {
            canvas.rect(place, 8.0, paint);
            (portrait.picture)(place.inset(super::BOARD_MARGIN, super::BOARD_MARGIN), canvas);
            if figure.weight == Weight::Faint {
                canvas.rect(place.inset(3.0, 3.0), 6.0, Paint::fill(CARD.faded(0.55)));
            }
        }
        Outline::None => {}
    }
}

fn draw_words(figure: &Figure, place: Rect, look: Look, canvas: &mut Canvas) {
    let line = |y: f32| Rect::around(point(place.centre().x, y), 2000.0, LINE);
    if matches!(figure.outline, Outline::Card) {
        let lines = [(&figure.name, SMALL_NOTE), (&figure.value, VALUE)].into_iter();
        for ((text, style), row) in lines.chain(figure.notes.iter().map(|note| (note, SMALL_NOTE))).zip(0u8..) {
            canvas.text(line(place.y + 12.0 + f32::from(row) * (LINE + 1.0)), Align::Centre, style, text);
        }
        return;
    }
    let value_y = match figure.outline {
        _ if look.has_value_below(figure) => place.bottom() + 10.0,
        Outline::Up => place.bottom() - 12.0,
        Outline::Down => place.y + 12.0,
        _ => place.centre().y,
    };
    let color = if figure.weight == Weight::Faint { MUTED } else { INK };
    canvas.text(line(place.y - 9.0), Align::Centre, Style { color, ..look.note_style() }, &figure.name);
    let style = Style { color, is_bold: figure.weight != Weight::Faint, ..look.value_style(figure) };
    canvas.text(line(value_y), Align::Centre, style, &figure.value);
    for (row, (note, fault)) in figure.notes.iter().zip(&figure.faults[1..]).enumerate() {
        let style = match fault {
            Some(Fault::New) => Style::bold(12.0, ALERT),
            Some(Fault::Following) => Style::regular(12.0, ALERT),
            None => look.note_style(),
        };
        let (area, align) =
            (look.note_place(figure, place, row), if look.has_notes_below { Align::Centre } else { Align::Left });
        canvas.text(
            if look.has_notes_below { line(area.centre().y) } else { Rect { w: 2000.0, ..area } },
            align,
            style,
            &look.note_text(note),
        );
    }
}

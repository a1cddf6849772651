//! Paints a diagram. Shapes, strokes and words say everything that the colours do.

use super::edges::Edges;
use super::{Arrangement, Density, Diagram, Fault, Figure, LINE, Outline, ROW_NAME, SMALL_NOTE, VALUE, Weight};
use crate::theme::{ALERT, CARD, FAINT, INK, MUTED};
use crate::{Align, Canvas, Paint, Point, Rect, Style, Tone, point};

/// The arrangement has made room for a figure's words, so they are given so much that none is elided.
const AMPLE_WIDTH: f32 = 2000.0;

impl Diagram {
    /// Writes the rows' names down the left of `area`, or along its top beside a tree that lies sideways.
    pub fn draw_rows(&self, arrangement: &Arrangement, origin: Point, area: Rect, canvas: &mut Canvas) {
        for (name, &middle) in self.rows.iter().zip(&arrangement.rows) {
            if arrangement.density.is_sideways {
                let place = Rect::around(point(origin.x + middle, area.y + LINE / 2.0), 200.0, LINE);
                canvas.text(place, Align::Centre, ROW_NAME, name);
            } else {
                let place = Rect::new(area.x, origin.y + middle - LINE / 2.0, self.row_names_width(), LINE);
                if area.encloses(place) {
                    canvas.text(place, Align::Left, ROW_NAME, name);
                }
            }
        }
    }

    /// Draws what lies in `sight`.
    pub fn draw(&self, arrangement: &Arrangement, origin: Point, sight: Rect, canvas: &mut Canvas) {
        Edges { diagram: self, arrangement, origin }.draw(sight, canvas);
        for id in self.tree.walk(self.tree.root()) {
            let place = arrangement.place(id, origin);
            let with_words = place.inset(-200.0, -60.0);
            if with_words.overlaps(sight) {
                draw_outline(&self.tree[id], place, arrangement.density, canvas);
                draw_words(&self.tree[id], place, arrangement.density, canvas);
            }
        }
    }
}

fn outline_paint(figure: &Figure) -> Paint {
    let rim = if figure.tone == Tone::Draw { INK } else { figure.tone.strong() };
    match (figure.faults[0], figure.weight) {
        (Some(Fault::New), _) => Paint::fill(CARD).with_rim(3.0, ALERT),
        (Some(Fault::Following), _) => Paint::fill(CARD).with_rim(1.5, ALERT.faded(0.5)),
        (None, Weight::Faint) => Paint::fill(CARD).with_rim(1.5, FAINT),
        (None, Weight::Plain) => Paint::fill(figure.tone.pale()).with_rim(1.8, rim),
        (None, Weight::Current) => Paint::fill(figure.tone.pale()).with_rim(3.6, rim),
    }
}

fn draw_outline(figure: &Figure, place: Rect, density: Density, canvas: &mut Canvas) {
    let paint = outline_paint(figure);
    let middle = place.centre().x;
    match &figure.outline {
        Outline::Round => canvas.rect(place, place.h / 2.0, paint),
        Outline::Square | Outline::Card => canvas.rect(place, 5.0, paint),
        Outline::Ring => {
            let color = paint.rim.map_or(INK, |rim| rim.color);
            canvas.ellipse(place, paint);
            canvas.ellipse(place.inset(5.0, 5.0), Paint::rim(1.0, color));
        }
        Outline::Up => {
            let base = place.bottom();
            canvas.triangle([point(middle, place.y), point(place.right(), base), point(place.x, base)], paint);
        }
        Outline::Down => {
            let base = place.y;
            canvas.triangle([point(place.x, base), point(place.right(), base), point(middle, place.bottom())], paint);
        }
        Outline::Board(portrait) => {
            canvas.rect(place, 8.0, paint);
            (portrait.picture)(place.inset(density.board_margin(), density.board_margin()), canvas);
            if figure.weight == Weight::Faint {
                canvas.rect(place.inset(3.0, 3.0), 6.0, Paint::fill(CARD.faded(0.55)));
            }
        }
        Outline::None => {}
    }
    if figure.is_closed {
        canvas.plus_badge(point(place.right() + 1.0, place.y + 7.0), 6.5, figure.tone);
    }
}

/// One line at the height `y`, centred on a figure's outline.
fn write_centred(place: Rect, y: f32, style: Style, text: &str, canvas: &mut Canvas) {
    let line = Rect::around(point(place.centre().x, y), AMPLE_WIDTH, LINE);
    canvas.text(line, Align::Centre, style, text);
}

fn draw_card_words(figure: &Figure, place: Rect, canvas: &mut Canvas) {
    let y = |row: usize| place.y + 12.0 + row as f32 * (LINE + 1.0);
    write_centred(place, y(0), SMALL_NOTE, &figure.name, canvas);
    write_centred(place, y(1), VALUE, &figure.value, canvas);
    for (row, note) in figure.notes.iter().enumerate() {
        write_centred(place, y(2 + row), SMALL_NOTE, note, canvas);
    }
}

fn draw_words(figure: &Figure, place: Rect, density: Density, canvas: &mut Canvas) {
    if matches!(figure.outline, Outline::Card) {
        draw_card_words(figure, place, canvas);
        return;
    }
    let is_faint = figure.weight == Weight::Faint;
    let color = if is_faint { MUTED } else { INK };
    if density.has_name_above(figure) {
        write_centred(place, place.y - 9.0, Style { color, ..density.note_style() }, &figure.name, canvas);
    }

    let value_y = match figure.outline {
        _ if density.has_value_below(figure) => place.bottom() + 10.0,
        Outline::Up => place.bottom() - 12.0,
        Outline::Down => place.y + 12.0,
        _ => place.centre().y,
    };
    let value_style = Style { color, is_bold: !is_faint, ..density.value_style(figure) };
    write_centred(place, value_y, value_style, &figure.value, canvas);
    draw_notes(figure, place, density, canvas);
}

fn draw_notes(figure: &Figure, place: Rect, density: Density, canvas: &mut Canvas) {
    for (row, (note, fault)) in figure.notes.iter().zip(&figure.faults[1..]).enumerate() {
        let style = match fault {
            Some(Fault::New) => Style::bold(12.0, ALERT),
            Some(Fault::Following) => Style::regular(12.0, ALERT),
            None => density.note_style(),
        };
        let area = density.note_place(figure, place, row);
        let text = density.note_text(note);
        if density.has_notes_below {
            write_centred(place, area.centre().y, style, &text, canvas);
        } else {
            canvas.text(Rect { w: AMPLE_WIDTH, ..area }, Align::Left, style, &text);
        }
    }
}

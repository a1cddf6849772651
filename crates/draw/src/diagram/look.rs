//! How big a figure is and where its words go, in a roomy picture and in a narrow one.

use super::{Diagram, Figure, LINE, NOTE, Outline, SMALL_NOTE, SMALL_VALUE, VALUE};
use crate::{Point, Rect, Style, point};

/// What a diagram gives up to fit its room.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub has_notes_below: bool,
    pub has_small_leaves: bool,
    /// Inner nodes are small signs above their words, and a node's leaves stand in a column.
    pub is_tight: bool,
    /// The root is on the left.
    pub is_sideways: bool,
}

impl Look {
    const ROOMY: Look = Look { has_notes_below: false, has_small_leaves: false, is_tight: false, is_sideways: false };
    pub const TIGHT: Look = Look { has_notes_below: true, has_small_leaves: true, is_tight: true, is_sideways: false };
    pub const SIDEWAYS: Look = Look { has_small_leaves: true, is_sideways: true, ..Look::ROOMY };
    /// From the widest to the narrowest.
    pub const UPRIGHT: [Look; 5] = [
        Look::ROOMY,
        Look { has_small_leaves: true, ..Look::ROOMY },
        Look { has_notes_below: true, ..Look::ROOMY },
        Look { is_tight: false, ..Look::TIGHT },
        Look::TIGHT,
    ];

    pub fn has_value_below(self, figure: &Figure) -> bool {
        match figure.outline {
            Outline::Board(_) => true,
            Outline::Up | Outline::Down | Outline::Ring => self.is_tight,
            _ => false,
        }
    }

    pub fn is_small(self, figure: &Figure) -> bool {
        self.is_tight || (self.has_small_leaves && matches!(figure.outline, Outline::Round))
    }

    pub(super) fn value_style(self, figure: &Figure) -> Style {
        if self.is_small(figure) { SMALL_VALUE } else { VALUE }
    }

    pub(super) fn note_style(self) -> Style {
        if self.is_tight { SMALL_NOTE } else { NOTE }
    }

    /// Of one of a figure's notes, beside or below its outline.
    pub fn note_place(self, figure: &Figure, outline: Rect, row: usize) -> Rect {
        let (width, down) = (self.note_style().width(&self.note_text(&figure.notes[row])), row as f32 * LINE);
        let value = if self.has_value_below(figure) { LINE + 3.0 } else { 0.0 };
        match self.has_notes_below {
            true => Rect::around(point(outline.centre().x, outline.bottom() + value + 9.0 + down), width, LINE),
            false => Rect::new(outline.right() + 4.0, outline.centre().y - LINE + down, width, LINE),
        }
    }

    pub fn note_text(self, note: &str) -> String {
        if self.is_tight { note.replace(" = ", " ") } else { note.to_owned() }
    }
}

/// How far a figure and its words reach from its centre.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub left: f32,
    pub right: f32,
    pub above: f32,
    pub below: f32,
}

impl Reach {
    /// Towards its siblings on each side.
    pub fn across(self, look: Look) -> (f32, f32) {
        if look.is_sideways { (self.above, self.below) } else { (self.left, self.right) }
    }

    /// Towards its parent, and towards its children.
    pub fn along(self, look: Look) -> (f32, f32) {
        if look.is_sideways { (self.left, self.right) } else { (self.above, self.below) }
    }
}

impl Diagram {
    pub(super) fn outline_size(&self, figure: &Figure, look: Look) -> Point {
        let value = look.value_style(figure).width(&figure.value);
        match figure.outline {
            Outline::Round if look.is_tight => point((value + 7.0).max(22.0), 22.0),
            Outline::Round if look.has_small_leaves => point((value + 5.0).max(24.0), 24.0),
            Outline::Round | Outline::None => point((value + 14.0).max(38.0), 38.0),
            Outline::Up | Outline::Down if look.is_tight => point(24.0, 19.0),
            Outline::Ring if look.is_tight => point(20.0, 20.0),
            Outline::Up | Outline::Down => point((self.widest_value * 1.6 + 26.0).max(value * 1.4), 48.0),
            Outline::Ring => point((self.widest_value.max(value) + 22.0).max(48.0), 48.0),
            Outline::Square => point(self.widest_value.max(value) + 16.0, 34.0),
            Outline::Card => {
                let lines = figure.notes.iter().chain([&figure.name]).map(|line| SMALL_NOTE.width(line));
                point(lines.fold(value, f32::max).max(42.0) + 7.0, 4.0 * LINE + 12.0)
            }
            Outline::Board(_) => point(1.0, 1.0) * (super::BOARD + 2.0 * super::BOARD_MARGIN),
        }
    }

    fn notes_width(&self, figure: &Figure, look: Look) -> f32 {
        let kept = match figure.keeps_room_for_notes {
            false => 0.0,
            true if look.is_tight => self.widest_value * 0.84 + 14.0,
            true => self.widest_value * 0.93 + 28.0,
        };
        let margin = if look.is_tight { 0.0 } else { 3.0 };
        figure.notes.iter().map(|note| look.note_style().width(&look.note_text(note)) + margin).fold(kept, f32::max)
    }

    pub(super) fn reach(&self, figure: &Figure, look: Look) -> Reach {
        let half = self.outline_size(figure, look) * 0.5;
        let mut reach = Reach { left: half.x, right: half.x, above: half.y, below: half.y };
        if matches!(figure.outline, Outline::Card) {
            return reach;
        }
        let (notes, mut width) = (self.notes_width(figure, look), 2.0 * half.x);
        if !figure.name.is_empty() {
            width = width.max(look.note_style().width(&figure.name) + 2.0);
            reach.above += LINE + 2.0;
        }
        if look.has_value_below(figure) {
            let kept = if look.is_tight { self.widest_value * 0.86 + 11.0 } else { 0.0 };
            width = width.max(look.value_style(figure).width(&figure.value)).max(kept);
            reach.below += LINE + 3.0;
        }
        if notes > 0.0 && look.has_notes_below {
            width = width.max(notes);
            reach.below += 2.0 * LINE + 2.0;
        } else if notes > 0.0 {
            reach = Reach {
                right: half.x + 3.0 + notes,
                above: reach.above.max(LINE),
                below: reach.below.max(LINE),
                ..reach
            };
        }
        Reach { left: width / 2.0, right: reach.right.max(width / 2.0), ..reach }
    }
}

//! How big a figure is and where its words go, in a roomy picture and in a narrow one.

use super::{
    BOARD, BOARD_MARGIN, Diagram, Figure, LINE, LONG_BLANK, NOTE, Outline, SMALL_BOARD, SMALL_BOARD_MARGIN, SMALL_NOTE,
    SMALL_VALUE, VALUE,
};
use crate::{Point, Rect, Style, point};

/// What a diagram gives up to fit its room.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Density {
    pub has_notes_below: bool,
    pub has_small_leaves: bool,
    /// Inner nodes are small signs above their words, and a node's leaves stand in a column.
    pub is_tight: bool,
    /// A graph's boards are small and have no names, and its edges are short.
    pub has_small_boards: bool,
    /// The root is on the left.
    pub is_sideways: bool,
}

impl Density {
    const ROOMY: Density = Density {
        has_notes_below: false,
        has_small_leaves: false,
        is_tight: false,
        has_small_boards: false,
        is_sideways: false,
    };
    pub const TIGHT: Density =
        Density { has_notes_below: true, has_small_leaves: true, is_tight: true, ..Density::ROOMY };
    pub const SMALL_BOARDS: Density = Density { has_small_boards: true, ..Density::ROOMY };
    pub const SIDEWAYS: Density = Density { has_small_leaves: true, is_sideways: true, ..Density::ROOMY };
    /// From the widest to the narrowest.
    pub const UPRIGHT: [Density; 5] = [
        Density::ROOMY,
        Density { has_small_leaves: true, ..Density::ROOMY },
        Density { has_notes_below: true, ..Density::ROOMY },
        Density { is_tight: false, ..Density::TIGHT },
        Density::TIGHT,
    ];

    /// From an upright diagram's coordinates to this one's, or back.
    pub(super) fn turn(self, at: Point) -> Point {
        if self.is_sideways { point(at.y, at.x) } else { at }
    }

    pub fn has_value_below(self, figure: &Figure) -> bool {
        match figure.outline {
            Outline::Board(_) => true,
            Outline::Up | Outline::Down | Outline::Ring => self.is_tight,
            _ => false,
        }
    }

    pub fn is_small(self, figure: &Figure) -> bool {
        self.is_tight || self.has_small_boards || (self.has_small_leaves && matches!(figure.outline, Outline::Round))
    }

    pub(super) fn has_name_above(self, figure: &Figure) -> bool {
        !figure.name.is_empty() && !self.has_small_boards
    }

    pub(super) fn board_margin(self) -> f32 {
        if self.has_small_boards { SMALL_BOARD_MARGIN } else { BOARD_MARGIN }
    }

    pub(super) fn value_style(self, figure: &Figure) -> Style {
        if self.is_small(figure) { SMALL_VALUE } else { VALUE }
    }

    pub(super) fn note_style(self) -> Style {
        if self.is_tight { SMALL_NOTE } else { NOTE }
    }

    /// Of one of a figure's notes, beside or below its outline.
    pub fn note_place(self, figure: &Figure, outline: Rect, row: usize) -> Rect {
        let width = self.note_width(&figure.notes[row]);
        let down = row as f32 * LINE;
        if self.has_notes_below {
            let value = if self.has_value_below(figure) { LINE + 3.0 } else { 0.0 };
            Rect::around(point(outline.centre().x, outline.bottom() + value + 9.0 + down), width, LINE)
        } else {
            Rect::new(outline.right() + 4.0, outline.centre().y - LINE + down, width, LINE)
        }
    }

    fn note_width(self, note: &str) -> f32 {
        self.note_style().width(&self.note_text(note))
    }

    pub fn note_text(self, note: &str) -> String {
        if self.is_tight { note.replace(" = ", " ").replace(LONG_BLANK, "___") } else { note.to_owned() }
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
    /// As if the diagram were upright: left and right are towards its siblings, and above is towards its parent.
    pub fn upright(self, density: Density) -> Reach {
        if density.is_sideways {
            Reach { left: self.above, right: self.below, above: self.left, below: self.right }
        } else {
            self
        }
    }

    pub fn max(self, other: Reach) -> Reach {
        Reach {
            left: self.left.max(other.left),
            right: self.right.max(other.right),
            above: self.above.max(other.above),
            below: self.below.max(other.below),
        }
    }

    pub fn around(self, centre: Point) -> Rect {
        Rect::new(centre.x - self.left, centre.y - self.above, self.left + self.right, self.above + self.below)
    }
}

impl Diagram {
    pub(crate) fn outline_size(&self, figure: &Figure, density: Density) -> Point {
        let value = density.value_style(figure).width(&figure.value);
        match figure.outline {
            Outline::Round if density.is_tight => point((value + 7.0).max(22.0), 22.0),
            Outline::Round if density.has_small_leaves => point((value + 5.0).max(24.0), 24.0),
            Outline::Round | Outline::None => point((value + 14.0).max(38.0), 38.0),
            Outline::Up | Outline::Down if density.is_tight => point(24.0, 19.0),
            Outline::Ring if density.is_tight => point(20.0, 20.0),
            Outline::Up | Outline::Down => point((self.widest_value * 1.6 + 26.0).max(value * 1.4), 48.0),
            Outline::Ring => point((self.widest_value.max(value) + 22.0).max(48.0), 48.0),
            Outline::Square => point(self.widest_value.max(value) + 16.0, 34.0),
            Outline::Card => {
                let lines = figure.notes.iter().chain([&figure.name]).map(|line| SMALL_NOTE.width(line));
                point(lines.fold(value, f32::max).max(42.0) + 7.0, 4.0 * LINE + 12.0)
            }
            Outline::Board(_) if density.has_small_boards => point(1.0, 1.0) * (SMALL_BOARD + 2.0 * SMALL_BOARD_MARGIN),
            Outline::Board(_) => point(1.0, 1.0) * (BOARD + 2.0 * BOARD_MARGIN),
        }
    }

    fn notes_width(&self, figure: &Figure, density: Density) -> f32 {
        let kept = if !figure.keeps_room_for_notes {
            0.0
        } else if density.is_tight {
            self.widest_value * 0.84 + 14.0
        } else {
            self.widest_value * 0.93 + 28.0
        };
        let margin = if density.is_tight { 0.0 } else { 3.0 };
        figure.notes.iter().map(|note| density.note_width(note) + margin).fold(kept, f32::max)
    }

    pub(super) fn reach(&self, figure: &Figure, density: Density) -> Reach {
        let half = self.outline_size(figure, density) * 0.5;
        let mut reach = Reach { left: half.x, right: half.x, above: half.y, below: half.y };
        if matches!(figure.outline, Outline::Card) {
            return reach;
        }
        let mut width = 2.0 * half.x;
        if density.has_name_above(figure) {
            width = width.max(density.note_style().width(&figure.name) + 2.0);
            reach.above += LINE + 2.0;
        }
        if density.has_value_below(figure) {
            let kept = if self.graph.is_some() {
                self.widest_value * density.value_style(figure).size / VALUE.size
            } else if density.is_tight {
                self.widest_value * 0.86 + 11.0
            } else {
                0.0
            };
            width = width.max(density.value_style(figure).width(&figure.value)).max(kept);
            reach.below += LINE + 3.0;
        }
        let notes = self.notes_width(figure, density);
        if notes > 0.0 && density.has_notes_below {
            width = width.max(notes);
            reach.below += 2.0 * LINE + 2.0;
        } else if notes > 0.0 {
            reach.right = half.x + 3.0 + notes;
            reach.above = reach.above.max(LINE);
            reach.below = reach.below.max(LINE);
        }
        Reach { left: width / 2.0, right: reach.right.max(width / 2.0), ..reach }
    }
}

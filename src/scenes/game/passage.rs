//! Paragraphs of several styles in one column, which shrink together until they fit.

use plytree_draw::{Align, Rect, Style, point};

use crate::boards::Badge;
use crate::ui::Frame;

const SMALLEST_TEXT: f32 = 12.0;
const MOST_SHRINKING: u8 = 8;
/// Without it, the last line of a paragraph may not seem to fit.
const ROUNDING: f32 = 0.1;
const BADGE_ROOM: f32 = 22.0;

pub struct Paragraph {
    text: String,
    style: Style,
    badge: Option<Badge>,
    /// Above it, at the full size.
    space: f32,
}

impl Paragraph {
    pub fn new(text: &str, style: Style) -> Paragraph {
        Paragraph { text: text.to_owned(), style, badge: None, space: 0.0 }
    }

    pub fn with_badge(self, badge: Option<Badge>) -> Paragraph {
        Paragraph { badge, ..self }
    }

    pub fn below(self, space: f32) -> Paragraph {
        Paragraph { space, ..self }
    }

    fn style(&self, shrinking: u8) -> Style {
        Style { size: (self.style.size - f32::from(shrinking)).max(SMALLEST_TEXT), ..self.style }
    }

    fn space(&self, shrinking: u8) -> f32 {
        (self.space - 2.0 * f32::from(shrinking)).max(0.0)
    }

    fn indent(&self) -> f32 {
        if self.badge.is_some() { BADGE_ROOM } else { 0.0 }
    }

    fn height(&self, width: f32, shrinking: u8) -> f32 {
        let style = self.style(shrinking);
        let lines = style.wrap(&self.text, width - self.indent(), usize::MAX).len();
        self.space(shrinking) + lines as f32 * style.line_height()
    }
}

fn height(paragraphs: &[Paragraph], width: f32, shrinking: u8) -> f32 {
    paragraphs.iter().map(|paragraph| paragraph.height(width, shrinking) + ROUNDING).sum()
}

/// What they need in the smallest text.
pub fn least_height(paragraphs: &[Paragraph], width: f32) -> f32 {
    height(paragraphs, width, MOST_SHRINKING) + ROUNDING
}

pub fn draw(paragraphs: &[Paragraph], mut area: Rect, frame: &mut Frame) {
    let fits = |&shrinking: &u8| height(paragraphs, area.w, shrinking) <= area.h;
    let shrinking = (0..MOST_SHRINKING).find(fits).unwrap_or(MOST_SHRINKING);
    for paragraph in paragraphs {
        let style = paragraph.style(shrinking);
        let mut block = area.cut_top(paragraph.height(area.w, shrinking) + ROUNDING);
        block.cut_top(paragraph.space(shrinking));
        let margin = block.cut_left(paragraph.indent());
        if let Some(badge) = paragraph.badge.filter(|_| block.h >= style.line_height()) {
            badge.draw(point(margin.x + 8.5, margin.y + style.line_height() / 2.0), 8.5, frame);
        }
        frame.paragraph(&mut block, Align::Left, style, &paragraph.text);
    }
}

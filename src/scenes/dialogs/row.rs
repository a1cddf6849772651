//! One game in a list of games.

use plytree_draw::theme::{ALERT, BORDER, CARD, HOVER, INK, MUTED};
use plytree_draw::{Align, Color, Paint, Rect, Style};

use crate::scenes::Preview;
use crate::ui::widgets::GAP;
use crate::ui::{Action, Frame, Role};

/// With the gap below it.
pub const HEIGHT: f32 = 66.0;

pub struct Row<'a> {
    pub name: &'a str,
    pub name_color: Color,
    /// A few words at the right end.
    pub aside: &'a str,
    /// Or why the game cannot be opened.
    pub preview: &'a Result<Preview, String>,
    pub is_selected: bool,
    pub action: Action,
}

impl Row<'_> {
    /// Takes its room off the top of `list`.
    pub fn draw(self, list: &mut Rect, frame: &mut Frame) {
        let row = list.cut_top(HEIGHT).cut_top(HEIGHT - GAP);
        let fill = Paint::fill(if frame.hover.as_ref() == Some(&self.action) { HOVER } else { CARD });
        frame.rect(row, 8.0, if self.is_selected { fill.with_rim(2.0, INK) } else { fill.with_rim(1.0, BORDER) });
        let mut area = row.inset(10.0, 7.0);
        let picture = area.cut_left(area.h);
        area.cut_left(12.0);
        let (about, color) = match self.preview {
            Ok(preview) => {
                (preview.picture)(picture, frame);
                (format!("{}: {}", preview.title, preview.caption), MUTED)
            }
            Err(cause) => {
                frame.text(picture, Align::Centre, Style::bold(21.0, ALERT), "!");
                (format!("Cannot be opened: {cause}"), ALERT)
            }
        };
        frame.region(row, Role::Button, format!("{}, {about}", self.name), self.action);
        let mut first = area.cut_top(area.h / 2.0);
        let aside = Style::regular(12.0, MUTED);
        frame.text(first.cut_right(aside.width(self.aside) + GAP), Align::Right, aside, self.aside);
        frame.text(first, Align::Left, Style::bold(15.0, self.name_color), self.name);
        let style = Style::regular(13.0, color);
        // The picture names the game where there is no room to.
        let brief = self.preview.as_ref().ok().filter(|_| style.width(&about) > area.w);
        frame.text(area, Align::Left, style, brief.map_or(&about, |preview| &preview.caption));
    }
}

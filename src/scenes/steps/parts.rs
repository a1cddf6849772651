//! The cards of a lesson: the tree with its sentence, the controls under it, and the algorithm beside it.

use plytree_draw::theme::INK;
use plytree_draw::{Align, Color, Rect, Style};

use crate::scenes::Command;
use crate::scenes::bar::{self, Bar};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame, Key, Screen};

const SIDE_WIDTH: f32 = 344.0;

/// What is said under the tree.
pub struct Message {
    pub text: String,
    pub color: Color,
}

pub struct Parts {
    pub card: Rect,
    /// Above the tree, where there is room for it.
    pub tools: Option<Rect>,
    pub canvas: Rect,
    pub words: Rect,
    pub controls: Rect,
    /// On a small screen it is on a tab of its own, in the place of all the rest.
    pub side: Rect,
}

impl Parts {
    /// `is_presenting` leaves the tree alone on the screen.
    pub fn of(screen: Screen, has_tools: bool, is_presenting: bool) -> Parts {
        let mut card = bar::body(screen);
        let row = screen.control_height();
        let is_alone = screen.has_tabs() || is_presenting;
        let side = if is_alone { card } else { card.cut_right(SIDE_WIDTH + screen.margin()).cut_right(SIDE_WIDTH) };
        let padding = if is_presenting { 10.0 } else { screen.padding() };
        let mut area = card.inset(padding, if screen.is_compact() { 6.0 } else { 14.0 });
        let tools = (has_tools && !is_presenting && card.h >= 400.0).then(|| area.cut_top(row + GAP).cut_top(row));
        let controls = area.cut_bottom(if area.w < 560.0 { 2.0 * row + GAP } else { row });
        let words = area.cut_bottom(if area.w < 480.0 {
            92.0
        } else if card.h < 400.0 {
            52.0
        } else {
            66.0
        });
        Parts { card, tools, canvas: area, words: words.inset(0.0, 2.0), controls, side }
    }

    /// The tree gives way, if the text would not fit in a size that is easy to read.
    pub fn with_room_for(mut self, text: &str) -> Parts {
        let style = Style::regular(if self.card.h < 600.0 { 12.0 } else { 14.0 }, INK);
        let needed = style.wrap(text, self.words.w, usize::MAX).len() as f32 * style.line_height() + 1.0;
        let taken = self.canvas.cut_bottom((needed - self.words.h).max(0.0)).h;
        self.words = Rect { y: self.words.y - taken, h: self.words.h + taken, ..self.words };
        self
    }

    /// Writes a sentence as large as fits, and under it what else there is room for.
    pub fn say(&self, message: &Message, aside: &str, frame: &mut Frame) {
        let sentence = message.text.as_str();
        let mut area = self.words;
        let height = |size: f32, text: &str, area: Rect| {
            let style = Style::regular(size, INK);
            style.wrap(text, area.w, usize::MAX).len() as f32 * style.line_height()
        };
        let below = height(12.0, aside, area);
        let is_slide = self.side == self.card && area.w >= 900.0;
        let size = [18.0, 15.0, 14.0, 13.0]
            .into_iter()
            .skip(usize::from(!is_slide))
            .find(|&size| height(size, sentence, area) + below <= area.h);
        frame.paragraph(&mut area, Align::Left, Style::regular(size.unwrap_or(12.0), message.color), sentence);
        if below <= area.h {
            frame.paragraph(&mut area, Align::Left, Style::regular(12.0, plytree_draw::theme::MUTED), aside);
        }
        frame.status = sentence.to_owned();
    }

    pub fn draw_tools(&self, buttons: &[Button], frame: &mut Frame) {
        if let Some(row) = self.tools {
            widgets::fill_row(buttons, row.at_most(widgets::row_width(buttons, frame.screen) + 120.0, row.h), frame);
        }
    }
}

/// `commands` are shown as far as there is room, and all their keys work.
pub fn draw_bar(back: Button, subtitle: &str, side_button: Button, commands: Vec<Button>, frame: &mut Frame) {
    for button in &commands {
        button.bind(frame);
    }
    let fixed = vec![side_button, Button::new("More", Key::Function(2), Command::More)];
    Bar { back: Some(back), title: "Search, step by step", subtitle, optional: commands, fixed }.draw(frame);
}

//! A short message over the scene. It has no timer, so it never keeps the window awake.

use plytree_draw::theme::{ALERT, CARD, INK};
use plytree_draw::{Align, Paint, Rect, Shape, Style};

use crate::ui::{Button, Frame, Inert, Role};

const STYLE: Style = Style::regular(14.0, CARD);
const SECONDS_TO_READ: f64 = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    News,
    /// How a text was read.
    Notes,
    Alert,
}

pub struct Notice {
    pub text: String,
    pub topic: Topic,
    /// A way out of the trouble.
    pub offer: Option<Button>,
    pub since: f64,
}

impl Notice {
    pub fn new(topic: Topic, text: String, since: f64) -> Notice {
        Notice { text, topic, offer: None, since }
    }

    /// Good news goes at the first event after it has been read. Anything else waits for a click or a key.
    pub fn is_stale(&self, now: f64) -> bool {
        self.topic == Topic::News && now > self.since + SECONDS_TO_READ
    }

    pub fn draw(&self, frame: &mut Frame) {
        let screen = frame.screen;
        let widest = (screen.size.x - 44.0).min(620.0);
        let lines = STYLE.wrap(&self.text, widest, if self.topic == Topic::Notes { 14 } else { 6 });
        let width = lines.iter().map(|line| STYLE.width(line)).fold(0.0, f32::max);
        let offer_height = self.offer.as_ref().map_or(0.0, |_| screen.control_height() + 8.0);
        let height = lines.len() as f32 * STYLE.line_height() + 26.0 + offer_height;
        let lowest = screen.size.y - height - 6.0;
        // In a dialog that fills the screen, the buttons are at the top and the bottom.
        let is_low = |shape: &Shape| matches!(shape, Shape::Text(text) if text.bounds.bottom() > lowest - 14.0);
        let fills_screen = frame.shapes[frame.top_layer..].iter().any(is_low);
        let top = match &frame.field {
            Some((field, ..)) => (field.bottom() + 80.0).min(lowest),
            None if frame.top_layer > 0 && fills_screen => (screen.size.y - height) / 2.0,
            None if frame.top_layer > 0 => lowest,
            None if screen.is_compact() => screen.control_height() + 14.0,
            None => lowest,
        };
        let card = Rect::new((screen.size.x - width) / 2.0 - 16.0, top, width + 32.0, height);
        frame.uncover(card);
        frame.rect(card, 10.0, Paint::fill(if self.topic == Topic::Alert { ALERT } else { INK }).with_rim(2.0, CARD));
        let mut area = card.inset(8.0, 13.0);
        for line in &lines {
            frame.text(area.cut_top(STYLE.line_height()), Align::Centre, STYLE, line);
        }
        frame.region(card, Role::Aside, &self.text, Inert);
        if let Some(offer) = &self.offer {
            offer.draw(area.cut_bottom(screen.control_height()).at_most(140.0, screen.control_height()), frame);
        }
    }
}

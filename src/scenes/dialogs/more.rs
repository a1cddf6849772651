//! Every command as a button, for windows too small to show them all.

use super::Sheet;
use crate::scenes::{Context, Effect, Scene, Settings};
use crate::ui::widgets::GAP;
use crate::ui::{Button, Frame, Input};

pub struct More(pub Vec<Button>);

impl Scene for More {
    fn update(&mut self, input: &Input, context: &mut Context) {
        if let Input::Action(action) = input
            && self.0.iter().any(|button| button.action == *action)
        {
            context.effects.extend([Effect::Close, Effect::Forward(action.clone())]);
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let columns = if frame.screen.size.x < 600.0 {
            2
        } else if frame.screen.size.y < 440.0 {
            4
        } else {
            3
        };
        let rows = self.0.len().div_ceil(columns);
        let area =
            Sheet { width: 190.0 * columns as f32, height: rows as f32 * (44.0 + GAP) - GAP }.open("More", frame);
        let places = area.rows(rows, GAP).flat_map(|row| row.columns(columns, GAP));
        self.0.iter().zip(places).for_each(|(button, place)| button.draw(place, frame));
    }
}

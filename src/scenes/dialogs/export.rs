//! Chooses a picture and its format.

use super::Sheet;
use crate::export::Format;
use crate::scenes::{Context, Effect, Exhibit, Scene, Settings};
use crate::ui::theme::INK;
use crate::ui::widgets;
use crate::ui::{Action, Align, Button, Frame, Input, Style};

const ROW: f32 = 82.0;

pub struct Export(pub Vec<Exhibit>);

impl Scene for Export {
    fn update(&mut self, input: &Input, context: &mut Context) {
        let Input::Action(Action::Choose(index)) = *input else { return };
        let (Some(exhibit), format) = (self.0.get(index / Format::ALL.len()), Format::ALL[index % Format::ALL.len()])
        else {
            return;
        };
        context.effects.extend(match format.render(&exhibit.diagram) {
            Ok(content) => {
                vec![Effect::Close, Effect::HandOver(format!("{}.{}", exhibit.file_name, format.extension()), content)]
            }
            Err(error) => vec![Effect::Alert(format!("Cannot export: {error}."))],
        });
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let mut area = Sheet { width: 440.0, height: ROW * self.0.len() as f32 }.open("Export", frame);
        for (exhibit, first) in self.0.iter().zip((0..).step_by(Format::ALL.len())) {
            let mut row = area.cut_top(ROW);
            frame.text(row.cut_top(32.0), Align::Left, Style::regular(15.0, INK), exhibit.title);
            let button = |(index, format): (usize, Format)| {
                let button = Button::new(format.name(), char::from(b'1' + index as u8), Action::Choose(index));
                button.named(format!("{} as {}", exhibit.title, format.name()))
            };
            let buttons: Vec<Button> = (first..).zip(Format::ALL).map(button).collect();
            widgets::fill_row(&buttons, row.cut_top(frame.screen.control_height()), frame);
        }
    }
}

//! Chooses a picture and its format.

use super::Sheet;
use crate::export::Format;
use crate::scenes::{Context, Effect, Exhibit, Scene, Settings};
use crate::ui::theme::INK;
use crate::ui::widgets;
use crate::ui::{Action, Align, Button, Frame, Input, Style};

const ROW: f32 = 82.0;

pub struct Export {
    pub exhibits: Vec<Exhibit>,
    /// The game itself, if it can be written so.
    pub sgf: Option<String>,
}

impl Scene for Export {
    fn update(&mut self, input: &Input, context: &mut Context) {
        if let (Input::Action(Action::Download), Some(sgf)) = (input, &self.sgf) {
            context
                .effects
                .extend([Effect::Close, Effect::HandOver("gomoku.sgf".to_owned(), sgf.clone().into_bytes())]);
        }
        let Input::Action(Action::Choose(index)) = *input else { return };
        let (Some(exhibit), format) =
            (self.exhibits.get(index / Format::ALL.len()), Format::ALL[index % Format::ALL.len()])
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
        let mut area = Sheet { width: 440.0, height: ROW * (self.exhibits.len() + self.sgf.iter().len()) as f32 }
            .open("Export", frame);
        if self.sgf.is_some() {
            let mut row = area.cut_bottom(ROW);
            frame.text(row.cut_top(32.0), Align::Left, Style::regular(15.0, INK), "The game, with its variations");
            Button::new("SGF", 's', Action::Download)
                .draw(row.cut_top(frame.screen.control_height()).cut_left(100.0), frame);
        }
        for (exhibit, first) in self.exhibits.iter().zip((0..).step_by(Format::ALL.len())) {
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

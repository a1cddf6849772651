//! Chooses a picture and its format.

use plytree_core::Error;
use plytree_draw::export::{Format, MOST_NODES, too_many_nodes};
use plytree_draw::theme::INK;
use plytree_draw::{Align, Style};
use plytree_formats::record::Save;

use super::Sheet;
use crate::jobs::{Answer, Conversion, Finding, JobId, PlainSave};
use crate::scenes::{Context, Effect, Exhibit, Scene, Settings};
use crate::ui::{Button, Frame, Input, ViewAction, widgets};

const ROW: f32 = 82.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum ExportAction {
    /// An exhibit's place, and a format.
    Picture(usize, Format),
    Sgf,
}

impl ViewAction for ExportAction {}

/// The job that writes what was chosen, and the file's name.
type Order = (Conversion, String);

pub struct Export {
    exhibits: Vec<Exhibit>,
    /// The game itself, if it can be written in SGF.
    sgf: Option<Save>,
    /// The job that is writing a file, and that file's name.
    writing: Option<(JobId, String)>,
}

impl Export {
    pub fn new(exhibits: Vec<Exhibit>, sgf: Option<Save>) -> Export {
        Export { exhibits, sgf, writing: None }
    }

    fn order(&self, action: ExportAction) -> Option<Result<Order, Error>> {
        Some(match action {
            ExportAction::Sgf => {
                let save = self.sgf.clone()?;
                let name = format!("{}.sgf", save.game());
                Ok((Conversion::ExportSgf(PlainSave(Box::new(save))), name))
            }
            ExportAction::Picture(place, format) => {
                let exhibit = self.exhibits.get(place)?;
                let name = format!("{}.{}", exhibit.file_name, format.extension());
                match exhibit.diagram.tree.node_count() {
                    ..=MOST_NODES => Ok((Conversion::ExportPicture(format, exhibit.diagram.to_json()), name)),
                    _ => Err(too_many_nodes()),
                }
            }
        })
    }
}

fn refusal(cause: &str) -> Effect {
    Effect::Alert(format!("Cannot export: {cause}."))
}

impl Scene for Export {
    fn update(&mut self, input: &Input, context: &mut Context) {
        match input.action().and_then(|action| self.order(action)) {
            Some(Ok((conversion, name))) => self.writing = Some((context.jobs.convert(conversion), name)),
            Some(Err(error)) => context.effects.push(refusal(&error.to_string())),
            None => {}
        }
    }

    fn receive(&mut self, answer: &Answer, context: &mut Context) {
        let Some((_, name)) = self.writing.take_if(|(id, ..)| *id == answer.id) else { return };
        match &answer.finding {
            Finding::File(content, warnings) => context
                .effects
                .extend([Effect::Close, Effect::HandOver(vec![(name, content.clone())], warnings.clone())]),
            Finding::Failed(cause) => context.effects.push(refusal(cause)),
            _ => {}
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let mut area = Sheet { width: 440.0, height: ROW * (self.exhibits.len() + self.sgf.iter().len()) as f32 }
            .open("Export", frame);
        if self.sgf.is_some() {
            let mut row = area.cut_bottom(ROW);
            frame.text(row.cut_top(32.0), Align::Left, Style::regular(15.0, INK), "The game, with its variations");
            Button::new("SGF", 's', ExportAction::Sgf)
                .draw(row.cut_top(frame.screen.control_height()).cut_left(100.0), frame);
        }
        for (place, exhibit) in self.exhibits.iter().enumerate() {
            let mut row = area.cut_top(ROW);
            frame.text(row.cut_top(32.0), Align::Left, Style::regular(15.0, INK), exhibit.title);
            let button = |(index, format): (usize, Format)| {
                let button =
                    Button::new(format.name(), char::from(b'1' + index as u8), ExportAction::Picture(place, format));
                button.named(format!("{} as {}", exhibit.title, format.name()))
            };
            let buttons: Vec<Button> = (place * Format::ALL.len()..).zip(Format::ALL).map(button).collect();
            widgets::fill_row(&buttons, row.cut_top(frame.screen.control_height()), frame);
        }
    }
}

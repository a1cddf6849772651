//! Chooses a picture and its format.

use plytree_draw::export::{Format, MOST_NODES, too_many_nodes};
use plytree_draw::theme::INK;
use plytree_draw::{Align, Style};
use plytree_formats::record::Save;

use super::Sheet;
use crate::jobs::{Answer, Conversion, Finding, JobId, PlainSave};
use crate::scenes::{Context, Effect, ExportPicture, Scene, Settings};
use crate::ui::{Button, Frame, Input, ViewAction, widgets};

const ROW: f32 = 82.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum ExportAction {
    Picture { index: usize, format: Format },
    Sgf,
}

impl ViewAction for ExportAction {}

/// A file that is being written.
struct Writing {
    job: JobId,
    name: String,
}

pub struct Export {
    pictures: Vec<ExportPicture>,
    /// The game itself, if it can be written in SGF.
    sgf: Option<Save>,
    writing: Option<Writing>,
}

impl Export {
    pub fn new(pictures: Vec<ExportPicture>, sgf: Option<Save>) -> Export {
        Export { pictures, sgf, writing: None }
    }

    fn write(&mut self, conversion: Conversion, name: String, context: &mut Context) {
        self.writing = Some(Writing { job: context.jobs.convert(conversion), name });
    }

    fn write_sgf(&mut self, context: &mut Context) {
        let Some(save) = self.sgf.clone() else { return };
        let name = format!("{}.sgf", save.game());
        self.write(Conversion::ExportSgf(PlainSave(Box::new(save))), name, context);
    }

    fn write_picture(&mut self, index: usize, format: Format, context: &mut Context) {
        let Some(picture) = self.pictures.get(index) else { return };
        if picture.diagram.tree.node_count() > MOST_NODES {
            context.effects.push(refusal(&too_many_nodes().to_string()));
            return;
        }
        let name = format!("{}.{}", picture.file_name, format.extension());
        self.write(Conversion::ExportPicture { format, diagram: picture.diagram.to_json() }, name, context);
    }
}

fn refusal(cause: &str) -> Effect {
    Effect::Alert(format!("Cannot export: {cause}."))
}

impl Scene for Export {
    fn update(&mut self, input: &Input, context: &mut Context) {
        match input.action() {
            Some(ExportAction::Sgf) => self.write_sgf(context),
            Some(ExportAction::Picture { index, format }) => self.write_picture(index, format, context),
            None => {}
        }
    }

    fn receive(&mut self, answer: &Answer, context: &mut Context) {
        let Some(Writing { name, .. }) = self.writing.take_if(|writing| writing.job == answer.id) else { return };
        match &answer.finding {
            Finding::File { content, warnings } => context.effects.extend([
                Effect::Close,
                Effect::HandOver { files: vec![(name, content.clone())], warnings: warnings.clone() },
            ]),
            Finding::Failed(cause) => context.effects.push(refusal(cause)),
            _ => {}
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let rows = self.pictures.len() + usize::from(self.sgf.is_some());
        let mut area = Sheet { width: 440.0, height: ROW * rows as f32 }.open("Export", frame);
        if self.sgf.is_some() {
            let mut row = area.cut_bottom(ROW);
            frame.text(row.cut_top(32.0), Align::Left, Style::regular(15.0, INK), "The game, with its variations");
            Button::new("SGF", 's', ExportAction::Sgf)
                .draw(row.cut_top(frame.screen.control_height()).cut_left(100.0), frame);
        }
        let mut keys = '1'..;
        let mut pdf_keys = 'p'..;
        for (index, picture) in self.pictures.iter().enumerate() {
            let mut row = area.cut_top(ROW);
            frame.text(row.cut_top(32.0), Align::Left, Style::regular(15.0, INK), picture.title);
            let mut buttons = Vec::new();
            for format in Format::ALL {
                let key = if format == Format::Pdf { pdf_keys.next() } else { keys.next() }.unwrap_or_default();
                let button = Button::new(format.name(), key, ExportAction::Picture { index, format });
                buttons.push(button.named(format!("{} as {}", picture.title, format.name())));
            }
            widgets::fill_row(&buttons, row.cut_top(frame.screen.control_height()), frame);
        }
    }
}

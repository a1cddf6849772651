//! Fills the marks into a gradebook that was dropped on them: asks for the column, and what it is out of.

use plytree_core::words::capitalised;
use plytree_draw::Style;
use plytree_draw::theme::{ALERT, MUTED};
use plytree_formats::roster::gradebook::Earned;

use super::{Marks, More, Question, Sheet};
use crate::jobs::{Answer, Bytes, ClassFinding, Conversion, Finding, GradebookOrder, JobId, MarkColumn};
use crate::scenes::{Command, Context, Effect, Scene, Settings};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Chord, Frame, Input, Key, TextField, ViewAction};

const ADVICE: &str = "Choose the column for the marks, or type the heading of a new one. All else stays as it is.";
const USUAL_POINTS: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum GradebookAction {
    ListColumns,
    Choose(usize),
    AskPoints,
    SetPoints(f64),
    Fill,
}

impl ViewAction for GradebookAction {}

pub struct GradebookForm {
    file_name: String,
    content: Bytes,
    columns: Vec<MarkColumn>,
    earned: Vec<Earned>,
    heading: TextField,
    points: f64,
    filling: Option<JobId>,
    refusal: Option<String>,
}

impl GradebookForm {
    pub fn new(file_name: String, content: Bytes, columns: Vec<MarkColumn>, earned: Vec<Earned>) -> GradebookForm {
        let heading = TextField::new("");
        GradebookForm {
            file_name,
            content,
            columns,
            earned,
            heading,
            points: USUAL_POINTS,
            filling: None,
            refusal: None,
        }
    }

    fn press(&mut self, action: GradebookAction, context: &mut Context) {
        self.refusal = None;
        match action {
            GradebookAction::ListColumns => {
                let button = |(place, column): (usize, &MarkColumn)| {
                    Button::keyless(&column.heading, GradebookAction::Choose(place))
                };
                context.show(More::new("The marks go in", self.columns.iter().enumerate().map(button).collect()));
            }
            GradebookAction::Choose(place) => {
                let Some(column) = self.columns.get(place) else { return };
                self.heading = TextField::new(&column.heading);
                self.points = column.points.filter(|&points| points > 0.0).unwrap_or(self.points);
            }
            GradebookAction::AskPoints => {
                let answer = |text: &str| match text.trim().replace(',', ".").parse() {
                    Ok(points) if points > 0.0 => Ok(Effect::Forward(GradebookAction::SetPoints(points).into())),
                    _ => Err("That is no number above 0.".to_owned()),
                };
                let advice = "Type what a sheet with no mistake earns.".to_owned();
                context.show(Question::new("Points".to_owned(), advice, &self.points.to_string(), Box::new(answer)));
            }
            GradebookAction::SetPoints(points) => self.points = points,
            GradebookAction::Fill => {
                let order = GradebookOrder {
                    content: self.content.clone(),
                    column: self.heading.text(),
                    points: self.points,
                    earned: self.earned.clone(),
                };
                self.filling = Some(context.jobs.convert(Conversion::FillGradebook(Box::new(order))));
            }
        }
    }
}

impl Scene for GradebookForm {
    fn update(&mut self, input: &Input, context: &mut Context) {
        match input.action() {
            Some(action) => self.press(action, context),
            None => self.heading.update(input),
        }
    }

    fn receive(&mut self, answer: &Answer, context: &mut Context) {
        if self.filling.take_if(|job| *job == answer.id).is_none() {
            return;
        }
        match &answer.finding {
            Finding::Class(ClassFinding::Filled { content, report }) => {
                let sections = report.iter().map(|section| (section.heading.clone(), section.text.clone()));
                context.effects.push(Effect::Close);
                context.show(Marks::new("The gradebook", sections.collect()));
                let files = vec![(self.file_name.clone(), content.clone())];
                context.effects.push(Effect::HandOver { files, warnings: Vec::new() });
            }
            Finding::Failed(cause) => self.refusal = Some(format!("{}.", capitalised(cause))),
            _ => {}
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let step = frame.screen.control_height() + GAP;
        let mut area = Sheet { width: 460.0, height: 2.0 * step + 64.0 }.open("Fill in the gradebook", frame);
        let mut row = || area.cut_bottom(step).cut_bottom(step - GAP);
        let is_ready = self.filling.is_none() && !self.heading.text().trim().is_empty();
        let buttons = [
            Button::keyless("Column", GradebookAction::ListColumns).opener().enabled(!self.columns.is_empty()),
            Button::keyless(format!("Out of {}", self.points), GradebookAction::AskPoints),
            Button::new("Fill it in", Key::Enter, GradebookAction::Fill).primary().enabled(is_ready),
        ];
        widgets::fill_row(&buttons, row(), frame);
        self.heading.draw(row(), frame);
        frame.bind(Chord::ctrl('v'), Command::Paste);
        let text = self.refusal.as_deref().unwrap_or(ADVICE);
        frame.fitted_paragraph(
            &mut area,
            Style::regular(14.0, if self.refusal.is_some() { ALERT } else { MUTED }),
            text,
        );
        frame.status = text.to_owned();
    }
}

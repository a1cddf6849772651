//! Texts under headings, in pages: what a record says of a move and of its game, or the marks of a class.

use plytree_draw::theme::{INK, MUTED};
use plytree_draw::{Align, Style};

use super::Sheet;
use crate::scenes::{Context, Scene, Settings};
use crate::ui::widgets::{GAP, Pager};
use crate::ui::{Frame, Input, Screen};

const SHEET: Sheet = Sheet { width: 520.0, height: 480.0 };
const BODY: Style = Style::regular(15.0, INK);
const HEADING: Style = Style::bold(13.0, MUTED);

struct Line {
    style: Style,
    text: String,
}

impl Line {
    const BLANK: Line = Line { style: BODY, text: String::new() };
}

fn lines_per_page(screen: Screen) -> usize {
    let room = SHEET.content(screen).h - screen.control_height() - GAP;
    ((room / BODY.line_height()) as usize).max(2)
}

pub struct Comments {
    title: &'static str,
    /// Each with its heading.
    sections: Vec<(String, String)>,
    pager: Pager,
}

impl Comments {
    pub fn new(sections: Vec<(String, String)>) -> Self {
        Self::titled("Comments", sections)
    }

    pub fn titled(title: &'static str, sections: Vec<(String, String)>) -> Self {
        Self { title, sections, pager: Pager::default() }
    }

    fn typeset(&self, screen: Screen) -> Vec<Line> {
        let width = SHEET.content(screen).w;
        let per_page = lines_per_page(screen);
        let mut lines = Vec::new();
        for (heading, text) in &self.sections {
            // A heading is neither right below other text, nor the last line of a page.
            if lines.len() % per_page != 0 {
                lines.push(Line::BLANK);
            }
            if lines.len() % per_page == per_page - 1 {
                lines.push(Line::BLANK);
            }
            lines.push(Line { style: HEADING, text: heading.clone() });
            for paragraph in text.lines() {
                let wrapped = BODY.wrap(paragraph, width, usize::MAX);
                if wrapped.is_empty() {
                    lines.push(Line::BLANK);
                }
                lines.extend(wrapped.into_iter().map(|text| Line { style: BODY, text }));
            }
        }
        lines
    }
}

impl Scene for Comments {
    fn update(&mut self, input: &Input, context: &mut Context) {
        let lines = self.typeset(context.screen);
        self.pager.turn(input, lines.len().div_ceil(lines_per_page(context.screen)));
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let lines = self.typeset(frame.screen);
        let per_page = lines_per_page(frame.screen);
        let height = if lines.len() > per_page { SHEET.height } else { lines.len() as f32 * BODY.line_height() };
        let mut area = Sheet { height, ..SHEET }.open(self.title, frame);
        for Line { style, text } in &lines[self.pager.range(lines.len(), per_page)] {
            frame.text(area.cut_top(BODY.line_height()), Align::Left, *style, text);
            frame.status = format!("{} {text}", frame.status);
        }
        self.pager.draw(lines.len().div_ceil(per_page), area.cut_bottom(frame.screen.control_height()), frame);
    }
}

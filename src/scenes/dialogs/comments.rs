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

    /// Every line, and how many go on a page.
    fn typeset(&self, screen: Screen) -> (Vec<(Style, String)>, usize) {
        let (area, mut lines) = (SHEET.content(screen), Vec::new());
        let per_page = (((area.h - screen.control_height() - GAP) / BODY.line_height()) as usize).max(2);
        for (heading, text) in &self.sections {
            // A heading is neither the last line of a page, nor right below other text.
            let used = lines.len() % per_page;
            let spaces = if used + 2 == per_page { 2 } else { 1 };
            lines.extend(std::iter::repeat_n((BODY, String::new()), if used == 0 { 0 } else { spaces }));
            lines.push((HEADING, heading.clone()));
            for paragraph in text.lines() {
                let wrapped = BODY.wrap(paragraph, area.w, usize::MAX);
                lines.extend(wrapped.is_empty().then(|| (BODY, String::new())));
                lines.extend(wrapped.into_iter().map(|line| (BODY, line)));
            }
        }
        (lines, per_page)
    }
}

impl Scene for Comments {
    fn update(&mut self, input: &Input, context: &mut Context) {
        let (lines, per_page) = self.typeset(context.screen);
        self.pager.turn(input, lines.len().div_ceil(per_page));
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let (lines, per_page) = self.typeset(frame.screen);
        let height = if lines.len() > per_page { SHEET.height } else { lines.len() as f32 * BODY.line_height() };
        let mut area = Sheet { height, ..SHEET }.open(self.title, frame);
        for (style, line) in &lines[self.pager.range(lines.len(), per_page)] {
            frame.text(area.cut_top(BODY.line_height()), Align::Left, *style, line);
            frame.status = format!("{} {line}", frame.status);
        }
        self.pager.draw(lines.len().div_ceil(per_page), area.cut_bottom(frame.screen.control_height()), frame);
    }
}

//! One student's page: who it is for, the task, a QR code of the link, and the tree.

use nanoserde::{DeJson, SerJson};
use plytree_core::Error;
use plytree_draw::diagram::{Arrangement, Density, Diagram};
use plytree_draw::export::pdf::{Document, Run};
use plytree_draw::font::font_needed_for;
use plytree_draw::theme::{INK, MUTED};
use plytree_draw::{Align, Canvas, Color, Point, Rect, Style, point};
use qrcodegen::{QrCode, QrCodeEcc};

use crate::quiz::Assignment;

/// In points, like all lengths here but a diagram's.
const MARGIN: f32 = 22.0;
/// Points to a pixel. The least makes a diagram's smallest text 8 points, and more leaves more room to write.
const SCALES: [f32; 5] = [1.15, 1.0, 0.88, 0.76, 0.67];
const HEADING_HEIGHT: f32 = 112.0;
/// A third of a millimetre, which a phone's camera still reads.
const SMALLEST_MODULE: f32 = 0.95;
const NAME: Style = Style::bold(17.0, INK);
const ABOUT: Style = Style::regular(11.0, MUTED);
const TASK: Style = Style::regular(11.0, INK);
const TITLE: Style = Style::bold(11.0, INK);
const BLACK: Color = Color([0, 0, 0, 255]);

#[derive(Clone, Copy, Debug, PartialEq, SerJson, DeJson)]
pub enum Paper {
    A4,
    Letter,
}

impl Paper {
    /// On its side.
    fn size(self) -> Point {
        if self == Paper::A4 { point(841.89, 595.28) } else { point(792.0, 612.0) }
    }
}

pub(super) struct QrPicture {
    /// The dark modules.
    runs: Vec<Run>,
    modules_per_side: f32,
}

impl QrPicture {
    pub fn of(link: &str) -> Result<QrPicture, Error> {
        let code = QrCode::encode_text(link, QrCodeEcc::Low).map_err(|_| too_big())?;
        let side = code.size();
        let is_dark: Vec<bool> = (0..side * side).map(|place| code.get_module(place % side, place / side)).collect();
        Ok(QrPicture { runs: Run::all_in(&is_dark, side as usize), modules_per_side: side as f32 })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Heading<'a> {
    pub assignment: &'a Assignment,
    /// What tells the student from a namesake, if the roster has it.
    pub id: &'a str,
    /// It follows the number of the sheet and the set.
    pub more: &'a str,
    pub code: Option<&'a QrPicture>,
}

impl Heading<'_> {
    /// No sheet is made with a question mark in the place of a letter.
    pub fn check_letters(&self) -> Result<(), Error> {
        let Assignment { title, name, .. } = self.assignment;
        for text in [title, name, self.id] {
            if let Some(lost) = NAME.first_undrawable(text) {
                return Err(Error::file(format!("\"{text}\" cannot be printed, since {}", font_needed_for(lost))));
            }
        }
        Ok(())
    }

    /// Takes its lines off the top of `area`.
    fn write(&self, diagram: &Diagram, area: &mut Rect, words: &mut Canvas) {
        let Assignment { title, name, student, set } = self.assignment;
        words.paragraph(area, Align::Left, TITLE, title);
        let who = if self.id.is_empty() { name.clone() } else { format!("{name} · {}", self.id) };
        let size = (NAME.size * area.w / NAME.width(&who).max(1.0) * 0.95).clamp(10.0, NAME.size);
        words.paragraph(area, Align::Left, Style { size, ..NAME }, &who);
        let about = format!("{} · sheet {student} of set {set}{}", diagram.title, self.more);
        words.paragraph(area, Align::Left, ABOUT, &about);
        area.cut_top(6.0);
        words.paragraph(area, Align::Left, TASK, &diagram.caption);
    }
}

fn too_big() -> Error {
    Error::rules("trees of this size do not go on a page with text of 8 points; give less depth or branching")
}

struct Fitted {
    arrangement: Arrangement,
    /// In the diagram's pixels.
    room: Point,
    scale: f32,
}

/// As large as it can be, and tight only if no scale will do without.
fn fit(diagram: &Diagram, area: Rect) -> Option<Fitted> {
    for may_be_tight in [false, true] {
        for scale in SCALES {
            let room = point(area.w / scale - diagram.row_names_width(), area.h / scale);
            let Some(density) =
                diagram.density_within(room.x).filter(|&density| may_be_tight || density != Density::TIGHT)
            else {
                continue;
            };
            let arrangement = diagram.arrange_as(density, room, 110.0);
            if arrangement.size.y <= room.y + 0.5 {
                return Some(Fitted { arrangement, room, scale });
            }
        }
    }
    None
}

pub(super) fn add(document: &mut Document, heading: &Heading, diagram: &Diagram, paper: Paper) -> Result<(), Error> {
    let mut area = Rect::new(0.0, 0.0, paper.size().x, paper.size().y).inset(MARGIN, MARGIN);
    let side = heading.code.map_or(0.0, |code| (code.modules_per_side * SMALLEST_MODULE).max(HEADING_HEIGHT - 16.0));
    let mut top = area;
    let corner = top.cut_right(side + 16.0).cut_right(side);
    let mut words = Canvas::default();
    heading.write(diagram, &mut top, &mut words);
    area.cut_top((side + 16.0).max(top.y - area.y + 8.0));

    let Fitted { arrangement, room, scale } = fit(diagram, area).ok_or_else(too_big)?;
    let mut picture = Canvas::default();
    let sight = Rect::new(0.0, 0.0, area.w / scale, area.h / scale);
    let origin = point(diagram.row_names_width() + (room.x - arrangement.size.x) / 2.0, 0.0);
    diagram.draw_rows(&arrangement, origin, sight, &mut picture);
    diagram.draw(&arrangement, origin, sight, &mut picture);

    document.add_page(paper.size(), |page| {
        if let Some(code) = heading.code {
            page.draw_runs(&code.runs, point(corner.x, corner.y), side / code.modules_per_side, BLACK);
        }
        page.draw(&words.shapes, Point::default(), 1.0);
        page.draw(&picture.shapes, point(area.x, area.y), scale);
    });
    Ok(())
}

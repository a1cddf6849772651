//! A class set's files: the worksheets, the answers, the links and the marks.

use nanoserde::{DeJson, SerJson};
use plytree_core::Error;
use plytree_core::words::plural;
use plytree_draw::diagram::{Arrangement, Density, Diagram};
use plytree_draw::export::pdf::{Document, PdfPage};
use plytree_draw::theme::{INK, MUTED};
use plytree_draw::{Align, Canvas, Point, Rect, Style, point};
use qrcodegen::{QrCode, QrCodeEcc};

use crate::class::{Marks, Plan, SetLinks, Sheet, late_sheets};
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
/// Without it Excel takes a CSV file for Latin-1.
const BYTE_ORDER_MARK: &str = "\u{feff}";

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

pub struct File {
    pub name: String,
    pub content: Vec<u8>,
}

pub struct Files {
    pub contents: Vec<File>,
    pub warnings: Vec<String>,
    pub links: SetLinks,
}

struct QrPicture {
    /// The dark modules, by column, row and length.
    runs: Vec<[i32; 3]>,
    modules_per_side: f32,
}

impl QrPicture {
    fn of(link: &str) -> Result<QrPicture, Error> {
        let code = QrCode::encode_text(link, QrCodeEcc::Low).map_err(|_| too_big())?;
        let mut runs = Vec::new();
        for row in 0..code.size() {
            let mut column = 0;
            while column < code.size() {
                let length = (column..code.size()).take_while(|&next| code.get_module(next, row)).count() as i32;
                if length > 0 {
                    runs.push([column, row, length]);
                }
                column += length + 1;
            }
        }
        Ok(QrPicture { runs, modules_per_side: code.size() as f32 })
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

/// `more` follows the number of the sheet and the set.
fn page(sheet: &Sheet, diagram: &Diagram, more: &str, code: &QrPicture, paper: Paper) -> Result<PdfPage, Error> {
    let mut canvas = PdfPage::new(paper.size());
    let mut words = Canvas::default();
    let mut area = Rect::new(0.0, 0.0, paper.size().x, paper.size().y).inset(MARGIN, MARGIN);
    let side = (code.modules_per_side * SMALLEST_MODULE).max(HEADING_HEIGHT - 16.0);
    let mut heading = area;
    let corner = heading.cut_right(side + 16.0).cut_right(side);
    canvas.draw_runs(&code.runs, point(corner.x, corner.y), side / code.modules_per_side);
    let Assignment { name, student, set } = &sheet.assignment;
    let size = (NAME.size * heading.w / NAME.width(name).max(1.0) * 0.95).clamp(10.0, NAME.size);
    words.paragraph(&mut heading, Align::Left, Style { size, ..NAME }, name);
    words.paragraph(
        &mut heading,
        Align::Left,
        ABOUT,
        &format!("{} · sheet {student} of set {set}{more}", diagram.title),
    );
    heading.cut_top(6.0);
    words.paragraph(&mut heading, Align::Left, TASK, &diagram.caption);
    area.cut_top((side + 16.0).max(heading.y - area.y + 8.0));
    canvas.draw(&words.shapes, Point::default(), 1.0);
    let Fitted { arrangement, room, scale } = fit(diagram, area).ok_or_else(too_big)?;
    let mut picture = Canvas::default();
    let sight = Rect::new(0.0, 0.0, area.w / scale, area.h / scale);
    let origin = point(diagram.row_names_width() + (room.x - arrangement.size.x) / 2.0, 0.0);
    diagram.draw_rows(&arrangement, origin, sight, &mut picture);
    diagram.draw(&arrangement, origin, sight, &mut picture);
    canvas.draw(&picture.shapes, point(area.x, area.y), scale);
    Ok(canvas)
}

/// A spreadsheet would take a cell that begins with one of these signs for a formula.
fn as_text(cell: &str) -> String {
    if cell.starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell.to_owned() }
}

fn table<const COLUMNS: usize>(heading: [&str; COLUMNS], rows: impl Iterator<Item = [String; COLUMNS]>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    // Writing to memory cannot fail.
    _ = writer.write_record(heading);
    for row in rows {
        _ = writer.write_record(row.map(|cell| as_text(&cell)));
    }
    writer.into_inner().unwrap_or_default()
}

/// A new set.
pub fn make(plan: &Plan, names: &[String], site: &str, paper: Paper) -> Result<Files, Error> {
    // To choose big trees takes seconds, so their size is tried first.
    files(&[plan.specimen()?], site, paper, "", "")?;
    files(&plan.sheets(names)?, site, paper, "", &format!(" · seed {}", plan.seed))
}

/// For late students alone. The files' names have the first one's number, so they go beside the set's own.
pub fn add(set: &SetLinks, names: &[String], paper: Paper) -> Result<Files, Error> {
    let sheets = late_sheets(&set.sheets()?, names)?;
    let suffix = sheets.first().map(|first| format!("-{}", first.assignment.student)).unwrap_or_default();
    files(&sheets, set.site(), paper, &suffix, "")
}

/// `on_answers` is said on the teacher's pages alone.
fn files(sheets: &[Sheet], site: &str, paper: Paper, suffix: &str, on_answers: &str) -> Result<Files, Error> {
    let addresses: Vec<String> = sheets.iter().map(|sheet| format!("{site}{}", sheet.link().write())).collect();
    let mut worksheets = Document::new(paper.size());
    let mut answers = Document::new(paper.size());
    for (sheet, address) in sheets.iter().zip(&addresses) {
        let quiz = sheet.quiz();
        let code = QrPicture::of(address)?;
        worksheets.add(page(sheet, &quiz.worksheet(), "", &code, paper)?);
        answers.add(page(sheet, &quiz.answer_sheet(), on_answers, &code, paper)?);
    }
    let lacking: Vec<&Sheet> = sheets.iter().filter(|sheet| !NAME.has_all(&sheet.assignment.name)).collect();
    let mut warnings = Vec::new();
    if let Some(first) = lacking.first() {
        let count = plural(lacking.len(), "name");
        let first = first.assignment.student;
        warnings.push(format!(
            "The font lacks letters of {count}, the first on sheet {first}, and prints them as ?. The links keep them."
        ));
    }
    let rows = sheets.iter().zip(&addresses).map(|(sheet, address)| [sheet.assignment.name.clone(), address.clone()]);
    let contents = vec![
        File { name: format!("worksheets{suffix}.pdf"), content: worksheets.finish() },
        File { name: format!("answers{suffix}.pdf"), content: answers.finish() },
        File { name: format!("links{suffix}.csv"), content: table(["name", "link"], rows) },
    ];
    Ok(Files { contents, warnings, links: SetLinks { addresses } })
}

pub fn marks_table(marks: &Marks) -> Vec<u8> {
    let rows = marks.rows.iter().map(|row| {
        let if_handed_in = |count: usize| row.right.map_or_else(String::new, |_| count.to_string());
        [
            row.name.clone(),
            if_handed_in(row.right.unwrap_or_default()),
            row.asked.to_string(),
            row.first_mistake.clone(),
            row.sheet.to_string(),
            if_handed_in(row.followed),
            row.notes.join(" "),
        ]
    });
    table(["name", "right", "asked", "first_mistake", "sheet", "followed", "note"], rows)
}

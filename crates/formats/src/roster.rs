//! A class's names: a list, or a table with a column of them, as spreadsheets save it.

use plytree_core::Error;
use plytree_core::error::quoted;
use plytree_core::words::grouped;

use super::text::{squeezed, without_byte_order_mark};

const MOST_STUDENTS: usize = 5_000;
const LONGEST_NAME: usize = 100;
/// How far down the heading may be.
const MOST_TITLES: usize = 20;
const SEPARATORS: [u8; 4] = *b",;\t|";
/// The likeliest first.
const NAME: [&str; 8] = ["name", "fullname", "studentname", "displayname", "names", "student", "students", "pupil"];
const FIRST_NAME: [&str; 3] = ["firstname", "givenname", "first"];
const LAST_NAME: [&str; 4] = ["lastname", "surname", "familyname", "last"];

#[derive(Default)]
pub struct Roster {
    pub names: Vec<String>,
    /// What was passed over, in whole sentences.
    pub notes: Vec<String>,
}

/// Its line, and its cells without the empty ones at its end.
type Row = (u64, Vec<String>);

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let row = move |record: csv::StringRecord| {
        let mut cells: Vec<String> =
            record.iter().map(|cell| cell.split_whitespace().collect::<Vec<&str>>().join(" ")).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        // A record's position is before the blank lines above it.
        let (line, at) = record.position().map_or((1, 0), |position| (position.line(), position.byte() as usize));
        (
            line + text[at..].bytes().take_while(|byte| b"\r\n".contains(byte)).filter(|&byte| byte == b'\n').count()
                as u64,
            cells,
        )
    };
    reader.into_records().filter_map(Result::ok).map(row).filter(|(_, cells)| !cells.is_empty())
}

/// The columns that make a name, if this is a heading.
fn name_columns(cells: &[String]) -> Option<Vec<usize>> {
    let find = |names: &[&str]| names.iter().find_map(|name| cells.iter().position(|cell| squeezed(cell) == *name));
    find(&FIRST_NAME)
        .zip(find(&LAST_NAME))
        .map(|(first, last)| vec![first, last])
        .filter(|_| find(&NAME[..4]).is_none())
        .or(find(&NAME).map(|only| vec![only]))
}

impl Roster {
    /// `Student 1` and so on, or the numbers after those of `earlier` students.
    pub fn numbered(count: usize, earlier: usize) -> Result<Roster, Error> {
        let names = (1..=count.min(MOST_STUDENTS + 1)).map(|number| format!("Student {}", earlier + number)).collect();
        Roster { names, notes: Vec::new() }.checked()
    }

    /// Names that were given one by one.
    pub fn of_names<'a>(names: impl Iterator<Item = &'a str>) -> Result<Roster, Error> {
        let mut roster = Roster::default();
        for (number, name) in (1..).zip(names.map(str::trim).filter(|name| !name.is_empty())) {
            roster.add(number, name)?;
        }
        roster.checked()
    }

    pub fn read(text: &str) -> Result<Roster, Error> {
        let text = without_byte_order_mark(text);
        let heading = |separator: u8| {
            let (line, cells) =
                rows(text, separator).take(MOST_TITLES).find(|(_, cells)| name_columns(cells).is_some())?;
            Some((separator, line, cells))
        };
        let mut roster = Roster::default();
        match SEPARATORS.into_iter().rev().filter_map(heading).max_by_key(|(.., cells)| cells.len()) {
            Some((separator, line, heading)) if heading.len() > 1 => {
                roster.read_table(text, separator, line, &heading)?
            }
            heading => roster.read_list(text, heading.map_or(0, |(_, line, _)| line))?,
        }
        if roster.names.is_empty() { Err(Error::file("it has no names")) } else { roster.checked() }
    }

    fn checked(self) -> Result<Roster, Error> {
        match self.names.len() {
            1..=MOST_STUDENTS => Ok(self),
            _ => Err(Error::rules(format!("a class has from 1 to {} students", grouped(MOST_STUDENTS)))),
        }
    }

    fn pass_over(&mut self, line: u64, text: &str, why: &str) {
        self.notes.push(format!("Passed over line {line}, {}, {why}.", quoted(text)));
    }

    fn add(&mut self, line: u64, name: &str) -> Result<(), Error> {
        match name.replace(plytree_core::words::is_code, " ") {
            name if name.chars().count() > LONGEST_NAME => {
                return Err(Error::file(format!(
                    "line {line}: a name has at most {LONGEST_NAME} characters; is a quotation mark not closed?"
                )));
            }
            name if name.starts_with(['#', '`']) || ["total", "pointspossible"].contains(&squeezed(&name).as_str()) => {
                self.pass_over(line, &name, "as no student");
            }
            name => self.names.push(name),
        }
        Ok(())
    }

    fn read_table(&mut self, text: &str, separator: u8, heading_line: u64, heading: &[String]) -> Result<(), Error> {
        let columns = name_columns(heading).unwrap_or_default();
        for (line, cells) in rows(text, separator).take(2 * MOST_STUDENTS) {
            let parts: Vec<&str> = columns.iter().filter_map(|&column| cells.get(column)).map(String::as_str).collect();
            match parts.join(" ").trim() {
                _ if line == heading_line || cells == heading || cells[0].starts_with("sep=") => {}
                _ if line < heading_line => self.pass_over(line, &cells.join(" "), "as a title"),
                _ if cells.len() > heading.len() => {
                    return Err(Error::file(format!(
                        "line {line} has more cells than the heading; put a name with a separator in quotes"
                    )));
                }
                "" => self.pass_over(line, cells.join(" ").trim(), "which has no name"),
                name => self.add(line, name)?,
            }
        }
        Ok(())
    }

    /// A name to a line, which may have a comma in it.
    fn read_list(&mut self, text: &str, heading_line: u64) -> Result<(), Error> {
        let bare = |line: &str| line.trim_matches(|c: char| c.is_whitespace() || ",;|".contains(c)).to_owned();
        let lines: Vec<(u64, String)> =
            (1..).zip(text.lines().map(bare)).filter(|(_, line)| !line.is_empty()).take(2 * MOST_STUDENTS).collect();
        for (place, (line, text)) in lines.iter().enumerate() {
            // A first line that stands apart from a block of others is a title.
            let stands_apart = place == 0
                && matches!(lines[..], [_, (second, _), (third, _), ..] if second > line + 1 && third == second + 1);
            let has_data = |part: &str| part.contains('@') || part.trim().parse::<f64>().is_ok();
            let is_quoted = text.len() > 1 && text.starts_with('"') && text.ends_with('"') && !text.contains("\",\"");
            let is_row = !is_quoted
                && (text.contains(['\t', ';', '|'])
                    || (text.contains(',') && text.split(',').any(has_data))
                    || text.matches(',').count() > 2);
            match text {
                _ if *line == heading_line || text.starts_with("sep=") => {}
                _ if *line < heading_line || (heading_line == 0 && (stands_apart || text.ends_with(':'))) => {
                    self.pass_over(*line, text, "as a title")
                }
                _ if is_row && !text.starts_with('=') => {
                    return Err(Error::file(format!(
                        "line {line} has several columns, and none is headed \"name\"; add a heading"
                    )));
                }
                _ if is_quoted => self.add(*line, text[1..text.len() - 1].replace("\"\"", "\"").trim())?,
                _ => self.add(*line, text)?,
            }
        }
        Ok(())
    }
}

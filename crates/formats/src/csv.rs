//! The rows and fields of a table, as spreadsheets save it.

use std::cell::RefCell;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// What stands between the fields of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Separator {
    Comma,
    Semicolon,
    Tab,
    Bar,
}

impl Separator {
    pub const ALL: [Separator; 4] = [Separator::Comma, Separator::Semicolon, Separator::Tab, Separator::Bar];

    pub fn byte(self) -> u8 {
        match self {
            Separator::Comma => b',',
            Separator::Semicolon => b';',
            Separator::Tab => b'\t',
            Separator::Bar => b'|',
        }
    }

    /// The one that the line has most of, outside quotes.
    pub fn commonest_in(line: &str) -> Separator {
        let count = |separator: &Separator| {
            let outside_quotes = line.split('"').step_by(2).flat_map(str::bytes);
            outside_quotes.filter(|&byte| byte == separator.byte()).count()
        };
        let commonest = Separator::ALL.into_iter().max_by_key(count);
        commonest.filter(|separator| count(separator) > 0).unwrap_or(Separator::Comma)
    }
}

pub(crate) struct Row {
    /// The line of the text on which it begins. A quoted field may go on over several.
    pub line: usize,
    /// Each without the spaces round it.
    pub fields: Vec<String>,
}

/// Every row of a text. An empty line is none.
pub(crate) fn rows(text: &str, separator: Separator) -> impl Iterator<Item = Row> {
    rows_with(text, separator, |_: &mut (), _| {}).map(|(row, ())| row)
}

/// The same, with where each field is in the text, quotes and all.
pub(crate) fn placed_rows(text: &str, separator: Separator) -> impl Iterator<Item = (Row, Vec<Range<usize>>)> {
    rows_with(text, separator, Vec::push)
}

fn rows_with<Spans: Default>(
    text: &str,
    separator: Separator,
    add_span: impl Fn(&mut Spans, Range<usize>),
) -> impl Iterator<Item = (Row, Spans)> {
    let mut rest = text.as_bytes();
    let mut line = 1;
    std::iter::from_fn(move || {
        while let [blank @ (b'\r' | b'\n' | b' '), after @ ..] = rest {
            line += usize::from(*blank == b'\n');
            rest = after;
        }
        if rest.is_empty() {
            return None;
        }
        let before = rest;
        let mut spans = Spans::default();
        let offset = text.len() - rest.len();
        let mut note_span = |span: Range<usize>| add_span(&mut spans, offset + span.start..offset + span.end);
        let row = Row { line, fields: take_row(&mut rest, separator, &mut note_span) };
        let taken = &before[..before.len() - rest.len()];
        line += taken.iter().filter(|&&byte| byte == b'\n').count();
        Some((row, spans))
    })
}

/// Those of a text that is one row.
pub(crate) fn fields(row: &str, separator: Separator) -> Vec<String> {
    rows(row, separator).flat_map(|row| row.fields).collect()
}

/// Whether a quoted field goes on past the end of the text.
pub(crate) fn has_open_quote(text: &str) -> bool {
    !text.matches('"').count().is_multiple_of(2)
}

fn take_row(rest: &mut &[u8], separator: Separator, note_span: &mut impl FnMut(Range<usize>)) -> Vec<String> {
    thread_local! {
        // Building a reader takes longer than solving a row.
        static READERS: RefCell<[Reader; 4]> =
            RefCell::new(Separator::ALL.map(|separator| ReaderBuilder::new().delimiter(separator.byte()).build()));
    }
    READERS.with_borrow_mut(|readers| {
        let reader = &mut readers[separator as usize];
        reader.reset();
        let mut fields = Vec::new();
        let mut field = Vec::new();
        let mut buffer = [0; 256];
        let length = rest.len();
        let mut start = 0;
        loop {
            // A quote after a space still opens its field.
            while field.is_empty() && rest.starts_with(b" ") {
                *rest = &rest[1..];
            }
            let (result, read, written) = reader.read_field(rest, &mut buffer);
            *rest = &rest[read..];
            field.extend_from_slice(&buffer[..written]);
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::Field { record_end } => {
                    fields.push(String::from_utf8_lossy(&field).trim().to_owned());
                    field.clear();
                    // Its separator or its line's end has been read too, unless the text has ended.
                    let next = length - rest.len();
                    note_span(start..next - read.min(1));
                    start = next;
                    if record_end {
                        return fields;
                    }
                }
                ReadFieldResult::End => return fields,
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_has_its_line_and_its_fields() {
        let long = "é".repeat(300);
        let text = format!("a; \"b;\"\"c\"\"\"\r\n\r\n\"two\nlines\";\n  \n{long};z");
        let rows: Vec<Row> = rows(&text, Separator::commonest_in(&text)).filter(|row| row.fields.len() > 1).collect();
        let lines: Vec<usize> = rows.iter().map(|row| row.line).collect();
        assert_eq!(lines, [1, 3, 6]);
        assert_eq!(rows[0].fields, ["a", "b;\"c\""]);
        assert_eq!(rows[1].fields, ["two\nlines", ""]);
        assert_eq!(rows[2].fields, [&long, "z"]);
    }
}

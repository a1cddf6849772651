//! A set's `links.csv`: each student's link, and the roster's columns after it.

use super::has_seal;
use super::wrapped::end_of;
use crate::csv::{self, Separator};
use crate::roster::Details;
use crate::text::{squeezed, without_byte_order_mark};

pub struct LinkTable {
    /// Each with its line.
    pub addresses: Vec<(usize, String)>,
    pub details: Details,
}

fn first_line(text: &str) -> &str {
    without_byte_order_mark(text).lines().find(|line| squeezed(line).starts_with("namelink")).unwrap_or_default()
}

/// Its last, since a name before it may have any signs in it.
fn address_in(text: &str) -> Option<String> {
    let (before, link) = text.split_at(text.rfind("#game=")?);
    let site = ["http://", "https://"].iter().filter_map(|scheme| before.rfind(scheme)).max();
    Some(text[site.unwrap_or(before.len())..before.len() + end_of(link).unwrap_or(link.len())].to_owned())
}

/// Without the sign that keeps a spreadsheet from taking it for a formula.
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
}

impl LinkTable {
    pub fn read(text: &str) -> LinkTable {
        let separator = Separator::commonest_in(first_line(text));
        let headings = csv::fields(first_line(text), separator);
        let mut table = LinkTable { addresses: Vec::new(), details: Details::default() };
        if headings.iter().skip(2).all(String::is_empty) {
            let rows = (1..).zip(text.lines()).filter_map(|(number, line)| Some((number, address_in(line)?)));
            table.addresses = rows.collect();
            return table;
        }
        for row in csv::rows(text, separator) {
            let Some(address) = row.fields.get(1).and_then(|cell| address_in(cell)) else { continue };
            let cells = headings.iter().zip(&row.fields).skip(2).filter(|(heading, _)| !heading.is_empty());
            table
                .details
                .set(table.addresses.len(), cells.map(|(heading, cell)| (unguarded(heading), unguarded(cell))));
            table.addresses.push((row.line, address));
        }
        table
    }

    /// `None` for any other text, such as what the students sent back.
    pub fn recognise(text: &str) -> Option<LinkTable> {
        let heading = text.lines().find(|line| !line.trim().is_empty())?;
        let table = squeezed(heading).starts_with("namelink").then(|| LinkTable::read(text))?;
        let is_unanswered = !text.lines().any(has_seal);
        (is_unanswered && !table.addresses.is_empty()).then_some(table)
    }
}

//! A CSV file for a teacher's spreadsheet.

/// Without it Excel takes a CSV file for Latin-1.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A spreadsheet would take a cell that begins with one of these signs for a formula.
fn as_text(cell: String) -> String {
    let is_plain = cell.strip_prefix('-').is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
    if cell.starts_with(['=', '+', '-', '@']) && !is_plain { format!("'{cell}") } else { cell }
}

pub(crate) fn write<'a>(
    heading: impl IntoIterator<Item = &'a str>,
    rows: impl Iterator<Item = Vec<String>>,
) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    for row in std::iter::once(heading.into_iter().map(str::to_owned).collect()).chain(rows) {
        writer.write_record(row.into_iter().map(as_text)).expect("every row has the heading's cells");
    }
    writer.into_inner().unwrap_or_default()
}

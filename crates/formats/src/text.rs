//! What all typed input has in common: lines, comments, and the marks that chats and mail leave on it.

/// A text that a program or the clipboard decoded may still begin with its byte-order mark.
pub(super) fn without_byte_order_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

#[derive(Clone, Copy)]
pub(super) struct NumberedLine<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = NumberedLine<'_>> {
    (1..).zip(text.lines()).map(|(number, text)| NumberedLine { number, text })
}

/// A line, without a mail's `>`.
pub(super) struct SplitLine<'a> {
    /// From 1.
    pub number: usize,
    pub content: &'a str,
    /// What follows `#` or `//`.
    pub comment: Option<&'a str>,
}

/// All but a chat's code fences.
pub(super) fn split_lines(text: &str) -> impl Iterator<Item = SplitLine<'_>> {
    let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    lines.filter_map(|(number, line)| {
        let is_quoted = line.trim_start().starts_with('>') && !line.trim_start().starts_with(">>>");
        let unquoted = line.trim_start().trim_start_matches('>');
        let line = if is_quoted { unquoted.strip_prefix(' ').unwrap_or(unquoted) } else { line };
        let is_after_gap = |&at: &usize| at == 0 || line[..at].ends_with([' ', '\t', ',', ';']);
        let slashes = double_slashes(line).find(is_after_gap);
        let start = memchr::memchr(b'#', line.as_bytes()).into_iter().chain(slashes).min();
        let content = &line[..start.unwrap_or(line.len())];
        let comment = start.map(|start| if slashes == Some(start) { &line[start + 2..] } else { &line[start + 1..] });
        (!content.trim_start().starts_with("```")).then_some(SplitLine { number, content, comment })
    })
}

/// Where each `//` begins. A search for one byte is quicker than `match_indices`, on a short line and a long one.
pub(super) fn double_slashes(line: &str) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(b'/', line.as_bytes()).filter(|&at| line[at + 1..].starts_with('/'))
}

/// The lines that are neither empty nor comments, with any comment at their end cut off.
pub(super) fn content_lines(text: &str) -> impl Iterator<Item = &str> {
    split_lines(text).map(|line| line.content).filter(|line| !is_empty_row(line))
}

pub(super) fn is_empty_row(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
}

/// Only the letters and digits, in lower case.
pub(super) fn squeezed(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// `14/10/2026`, `14.10.2026` or `2026-10-14`.
pub(super) fn is_date(line: &str) -> bool {
    let mut parts = line.trim().split(['/', '.', '-']).map(|part| part.parse::<u16>().ok());
    let mut next = || parts.next().flatten();
    let mut numbers = || Some([next()?, next()?, next()?]);
    matches!(numbers(), Some([1..=31, 1..=31, 1900..=2099] | [1900..=2099, 1..=12, 1..=31])) && parts.next().is_none()
}

/// Enough of a text to tell what it is about, however long it is.
pub(super) fn opening(text: &str) -> &str {
    &text[..text.floor_char_boundary(4 << 10)]
}

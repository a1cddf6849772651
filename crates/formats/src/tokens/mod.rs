//! The tokens of a position's text. Every dialect of a position is a grammar over these.

mod row;
pub(crate) mod signs;

pub(crate) use row::{Row, Rows, on_line, rows_of, text_of};
use signs::is_sign;

/// The words of lists of moves and of piles, which make no line a title.
const KEYWORDS: [&str; 5] = ["swap", "resign", "pass", "first", "second"];
/// The letters that one row of cells may be made of.
const ROW_LETTERS: [&str; 10] = ["xXoOb", "xXoOB", "xXoOeE", "RYOeE", "ryoe", "RBOeE", "rboe", "BWeE", "bwe", "RYB"];
/// A shorter run of the letters a to g in lower case is likelier a word than columns.
const SHORTEST_LOWER_RUN: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// Only digits.
    Number,
    /// `b2` or `h8i9`, with any move number before it.
    Cell,
    /// `---` or `┼`: a part of a frame, or empty cells.
    Drawing,
    /// `XO.` or `None`.
    Signs,
    /// It has a word of some language in it.
    Word,
    /// Any other item, such as `1.`, `2-3`, `DDEC` or a keyword.
    Other,
    Space,
    /// What parts a spreadsheet's fields.
    Separator,
    Bar,
    Slash,
    Open,
    Close,
    Quote,
    /// `:` or `=`.
    Colon,
}

impl Kind {
    /// `None` for the characters that items are made of.
    fn of_gap(c: char) -> Option<Kind> {
        Some(match c {
            ',' | ';' | '\t' => Kind::Separator,
            '|' | '│' | '┃' | '║' | '¦' => Kind::Bar,
            '/' => Kind::Slash,
            '[' | '(' | '{' => Kind::Open,
            ']' | ')' | '}' => Kind::Close,
            '"' | '\'' | '`' | '‘' | '’' | '“' | '”' => Kind::Quote,
            ':' | '=' => Kind::Colon,
            // These follow emoji and keycaps, and draw nothing of their own.
            '\u{fe0f}' | '\u{20e3}' | '\u{200b}' => Kind::Space,
            _ if c.is_whitespace() => Kind::Space,
            _ => return None,
        })
    }

    pub fn of_item(item: &str) -> Kind {
        let is_line = |c: char| ('─'..='╿').contains(&c);
        let unnumbered = || {
            let rest = item.trim_start_matches(|c: char| c.is_ascii_digit());
            rest.strip_prefix('.').filter(|_| rest.len() < item.len()).unwrap_or(item)
        };
        let is_numeric =
            || item.contains(char::is_numeric) && item.chars().all(|c| c.is_ascii_digit() || ".-".contains(c));
        let is_cell_or_line = |sign: &str| is_sign(sign) || sign.starts_with(is_line);
        if is_number(item) {
            Kind::Number
        } else if are_cells(unnumbered().trim_end_matches('.')) {
            Kind::Cell
        } else if item.chars().all(|c| matches!(c, '-' | '+' | '~' | '_' | '*') || is_line(c)) {
            Kind::Drawing
        } else if is_numeric() && !item.contains("..") {
            Kind::Other
        } else if (item.split_inclusive(|_| true).all(is_cell_or_line) && !spells_word(item)) || is_sign(item) {
            Kind::Signs
        } else if item.split(|c: char| !c.is_alphabetic()).any(is_word) {
            Kind::Word
        } else {
            Kind::Other
        }
    }
}

/// Letters such as those of "by" and "were" are all signs, but of no one grid.
fn spells_word(signs: &str) -> bool {
    let is_of = |letters: &&str| signs.chars().all(|c| letters.contains(c));
    signs.chars().all(|c| c.is_ascii_alphabetic()) && !ROW_LETTERS.iter().any(is_of)
}

fn is_word(letters: &str) -> bool {
    let is_upper_run = letters.chars().all(|c| ('A'..='G').contains(&c));
    let is_lower_run = letters.len() >= SHORTEST_LOWER_RUN && letters.chars().all(|c| ('a'..='g').contains(&c));
    let is_keyword = KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(letters));
    letters.chars().nth(1).is_some() && !is_upper_run && !is_lower_run && !is_keyword
}

pub(crate) fn is_number(item: &str) -> bool {
    !item.is_empty() && item.bytes().all(|byte| byte.is_ascii_digit())
}

/// The cell that a word begins with, and what follows it and its arrow.
fn first_cell(word: &str) -> Option<(&str, &str)> {
    let row = word.strip_prefix(|c: char| c.is_ascii_alphabetic()).filter(|row| !row.starts_with('0'))?;
    let digits = Some(row.bytes().take_while(u8::is_ascii_digit).count()).filter(|digits| (1..=2).contains(digits))?;
    Some((&word[..=digits], row[digits..].trim_start_matches(['-', '_', '>', '→'])))
}

fn leading_cells(word: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::successors(first_cell(word), |(_, rest)| first_cell(rest))
}

fn are_cells(word: &str) -> bool {
    leading_cells(word).any(|(_, rest)| rest.is_empty())
}

/// Splits `h8i9` or `h8_i9` into its moves. `None` if the word is anything else.
pub(crate) fn split_cells(word: &str) -> Option<Vec<&str>> {
    are_cells(word).then(|| cells_or_whole(word).collect())
}

/// The same, but any other word stays whole.
pub(crate) fn cells_or_whole(word: &str) -> impl Iterator<Item = &str> {
    let (cells, whole) = if are_cells(word) { (word, None) } else { ("", Some(word)) };
    leading_cells(cells).map(|(cell, _)| cell).chain(whole)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

impl Token<'_> {
    pub const SPACE: Token<'static> = Token { kind: Kind::Space, text: " " };

    pub fn is_item(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Cell | Kind::Drawing | Kind::Signs | Kind::Word | Kind::Other)
    }

    /// Whether it could be a move, a pile or cells of a grid.
    pub fn is_datum(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Cell | Kind::Signs)
    }
}

pub(crate) fn cut(line: &str) -> Vec<Token<'_>> {
    const ROOM: usize = 32;
    let mut tokens = Vec::with_capacity(line.len().min(ROOM));
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let gap = Kind::of_gap(first);
        let length = match gap {
            None | Some(Kind::Space) => rest.find(|c| Kind::of_gap(c) != gap).unwrap_or(rest.len()),
            Some(_) => first.len_utf8(),
        };
        let (text, after) = rest.split_at(length);
        tokens.push(Token { kind: gap.unwrap_or_else(|| Kind::of_item(text)), text });
        rest = after;
    }
    tokens
}

/// Questions about a run of tokens.
pub(crate) trait Tokens<'a> {
    fn text(&self) -> String;
    fn items(&self) -> Vec<&'a str>;
    fn count(&self, kind: Kind) -> usize;
    fn has(&self, kind: Kind) -> bool;
    /// Without these kinds at either end.
    fn trimmed(&self, kinds: &[Kind]) -> &Self;
    /// Whether it is a spreadsheet's row with nothing in it.
    fn is_empty_row(&self) -> bool;
    /// Whether it has nothing that a frame could not have.
    fn is_bare(&self) -> bool;
}

impl<'a> Tokens<'a> for [Token<'a>] {
    fn text(&self) -> String {
        let mut text = String::with_capacity(self.iter().map(|token| token.text.len()).sum());
        text.extend(self.iter().map(|token| token.text));
        text
    }

    fn items(&self) -> Vec<&'a str> {
        let mut items = Vec::with_capacity(self.len());
        items.extend(self.iter().filter(|token| token.is_item()).map(|token| token.text));
        items
    }

    fn count(&self, kind: Kind) -> usize {
        self.iter().filter(|token| token.kind == kind).count()
    }

    fn has(&self, kind: Kind) -> bool {
        self.iter().any(|token| token.kind == kind)
    }

    fn trimmed(&self, kinds: &[Kind]) -> &Self {
        let start = self.iter().position(|token| !kinds.contains(&token.kind)).unwrap_or(self.len());
        let end = self.iter().rposition(|token| !kinds.contains(&token.kind)).map_or(start, |last| last + 1);
        &self[start..end]
    }

    fn is_empty_row(&self) -> bool {
        self.trimmed(&[Kind::Space, Kind::Separator, Kind::Quote]).is_empty()
    }

    fn is_bare(&self) -> bool {
        self.iter().all(|token| !token.is_item() || token.kind == Kind::Drawing)
    }
}

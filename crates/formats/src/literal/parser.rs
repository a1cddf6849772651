//! The syntax that Python, JSON, JavaScript, Java, C, Rust and Lisp share, and the statements round it.

use plytree_core::tree::limits::check_size;

use super::{CLOSING, DEFINERS, Flaw, Kind, OPENING, Program, SyntaxNode, quotation};

const LONGEST_DECLARATION: usize = 120;
/// `0.5:go->"a b"=3:chance:[` opens this many parts for one level of a tree.
const PARTS_TO_A_LEVEL: usize = 6;

/// The first node is a list of the statements.
pub(super) fn parse(text: &str, title_of: fn(&str) -> &str) -> Result<Program<'_>, Flaw> {
    let mut parser = Parser { text, rest: text, nodes: Vec::new(), comments: Vec::new(), items: 0 };
    let mut titles = Vec::new();
    let root = parser.open(Kind::List, 0);
    loop {
        parser.skip_blanks();
        let title =
            if parser.may_be_at_title() { title_of(parser.rest.lines().next().unwrap_or_default()) } else { "" };
        if !title.is_empty() {
            titles.extend(title.contains(char::is_alphanumeric).then_some(title));
            parser.rest = &parser.rest[title.len()..];
        } else if parser.take(&[',', ';']).is_none() {
            match parser.rest.chars().next() {
                None => break,
                Some(c) if CLOSING.contains(&c) => return Err(parser.flaw(format!("this {c} closes nothing"))),
                Some(_) => parser.statement()?,
            }
        }
    }
    parser.close(root);
    Ok(Program { text, nodes: parser.nodes, comments: parser.comments, titles })
}

/// The variable's name and what follows the `=`, of `char[][] board = …` or `let board: Vec<u8> = …`.
pub(crate) fn declaration(text: &str) -> Option<(&str, &str)> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let mut depth = 0;
    let mut name = 0..0;
    let mut is_typed = false;
    for (at, c) in text.char_indices().take(LONGEST_DECLARATION) {
        match c {
            _ if at == 0 && (!is_name(c) || c.is_numeric()) => return None,
            '=' if depth == 0 => {
                // `A=5:[…]` is a node with an estimate.
                let is_estimate = |rest: &str| {
                    let (number, _) =
                        rest.split_at(rest.find(|c: char| !c.is_numeric() && !" -./".contains(c)).unwrap_or(0));
                    number.contains(char::is_numeric) && rest[number.len()..].starts_with(':')
                };
                return Some((&text[name], &text[at + 1..]))
                    .filter(|(_, rest)| !rest.starts_with('=') && !is_estimate(rest));
            }
            '[' | '<' => depth += 1,
            ']' | '>' if depth > 0 => depth -= 1,
            // `A:[1,2]` is a pair, and `board: [[u8; 3]; 3]` a type.
            ':' if text[at + 1..].trim_start_matches([' ', '[']).starts_with(char::is_numeric) => return None,
            ':' => is_typed |= depth == 0 && !text[at..].starts_with("::") && !text[..at].ends_with(':'),
            ',' | ';' if depth > 0 => {}
            ' ' | '.' | '*' | '&' => {}
            _ if !is_name(c) => return None,
            _ if depth > 0 || is_typed => {}
            _ => name = if name.end == at { name.start } else { at }..at + c.len_utf8(),
        }
    }
    None
}

/// The comment or the fence that a text begins with, and what follows it.
pub(crate) fn leading_comment(text: &str) -> Option<(&str, &str)> {
    let end = match text.as_bytes() {
        [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => "\n",
        [b'/', b'*', ..] => "*/",
        _ => return None,
    };
    Some(text.split_at(text.find(end).map_or(text.len(), |at| at + end.len())))
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    nodes: Vec<SyntaxNode>,
    comments: Vec<&'a str>,
    items: usize,
}

impl<'a> Parser<'a> {
    fn at(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// At the start of a line, or at words after a list. The `.T` of `array(…).T` is code.
    fn may_be_at_title(&self) -> bool {
        let passed = &self.text[..self.at()];
        let before = passed.trim_end_matches(|c: char| c.is_whitespace() && c != '\n');
        let is_after_list = before.len() < passed.len() && before.trim_end_matches([' ', ';', ',']).ends_with(CLOSING);
        let is_words = self.rest.starts_with(char::is_alphabetic) || self.rest.starts_with("== ");
        before.is_empty() || before.ends_with('\n') || (is_after_list && is_words)
    }

    fn flaw(&self, cause: impl Into<String>) -> Flaw {
        Flaw::new(self.at(), cause)
    }

    fn open(&mut self, kind: Kind, start: usize) -> usize {
        self.nodes.push(SyntaxNode { kind, has_rows: false, start: start as u32, end: start as u32, size: 1 });
        self.nodes.len() - 1
    }

    fn close(&mut self, index: usize) {
        let end = self.at() as u32;
        let size = (self.nodes.len() - index) as u32;
        self.nodes[index] = SyntaxNode { end, size, ..self.nodes[index] };
    }

    fn push_atom(&mut self, kind: Kind, length: usize) {
        let start = self.at() as u32;
        self.nodes.push(SyntaxNode { kind, has_rows: false, start, end: start + length as u32, size: 1 });
        self.rest = &self.rest[length..];
    }

    #[inline(always)]
    fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_ascii_start();
        if !matches!(self.rest.as_bytes(), [b'0'..=b'9' | b'-' | b',' | b'[' | b']', ..]) {
            self.skip_comments();
        }
    }

    #[inline(never)]
    fn skip_comments(&mut self) {
        self.rest = self.rest.trim_start();
        while let Some((comment, after)) = leading_comment(self.rest) {
            self.comments.extend(comment.contains(char::is_alphanumeric).then_some(comment));
            self.rest = after.trim_start();
        }
    }

    /// Takes one of these signs if it comes next, and returns its place among them.
    #[inline]
    fn take(&mut self, choices: &[char]) -> Option<usize> {
        self.skip_blanks();
        let next = self.rest.chars().next()?;
        let place = choices.iter().position(|&c| c == next)?;
        self.rest = &self.rest[1..];
        Some(place)
    }

    fn skip_keyword(&mut self, keyword: &str) -> bool {
        let after = self.rest.strip_prefix(keyword).filter(|after| after.starts_with(char::is_whitespace));
        after.map(|after| self.rest = after.trim_start()).is_some()
    }

    fn statement(&mut self) -> Result<(), Flaw> {
        self.items += 1;
        self.skip_keyword("return");
        self.skip_keyword("assert");
        let defined =
            DEFINERS.iter().find_map(|word| self.rest.strip_prefix('(')?.strip_prefix(word)?.strip_prefix(' '));
        self.comments.extend(defined.and_then(|rest| rest.split_whitespace().next()));
        let Some((name, after)) = declaration(self.rest) else { return self.item(0) };
        let index = self.open(Kind::Assignment, self.at());
        self.rest = &self.text[name.as_ptr().addr() - self.text.as_ptr().addr()..];
        self.push_atom(Kind::Word, name.len());
        self.rest = after;
        self.item(0)?;
        self.close(index);
        Ok(())
    }

    /// A value, or a key and its value.
    #[inline]
    fn item(&mut self, depth: usize) -> Result<(), Flaw> {
        self.skip_blanks();
        check_size(depth / PARTS_TO_A_LEVEL, self.items).map_err(|cause| self.flaw(cause))?;
        // Most items of a big text are a number, with the end of the item right after it.
        let digits = self.rest.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'.')).count();
        if digits > 0 && self.rest[digits..].starts_with([',', ']', ')', '}']) {
            self.push_atom(Kind::Word, digits);
            return Ok(());
        }
        self.value_or_pair(depth)
    }

    fn value_or_pair(&mut self, depth: usize) -> Result<(), Flaw> {
        let index = self.nodes.len();
        let start = self.at();
        self.value(depth)?;
        let next = self.rest.trim_start_matches(' ');
        if next.starts_with([',', ']']) {
            return Ok(());
        }
        let is_compared = self.nodes[index].kind == Kind::Call && next.starts_with("== ");
        if !is_compared && let Some(after) = ["=>", "->", "→", ":", "="].iter().find_map(|sign| next.strip_prefix(sign))
        {
            self.rest = after;
            self.open(Kind::Pair, start);
            self.nodes[index..].rotate_right(1);
            self.item(depth + 1)?;
            self.close(index);
        }
        Ok(())
    }

    fn value(&mut self, depth: usize) -> Result<(), Flaw> {
        if self.skip_keyword("new") {
            let after_type = self.rest.trim_start_matches(|c: char| c.is_alphanumeric() || "[] ".contains(c));
            self.rest = if after_type.starts_with('{') { after_type } else { self.rest };
        }
        // Lisp quotes a whole list, and Python marks a string that has values in it.
        if self.rest.starts_with("'(") || self.rest.starts_with("f\"") {
            self.rest = &self.rest[1..];
        }
        if self.rest.starts_with(OPENING) {
            return self.list(depth);
        }
        if let Some(length) = quotation::length(self.rest).map_err(|cause| self.flaw(cause))? {
            self.push_atom(Kind::Quoted, length);
            return Ok(());
        }
        let word = self.word();
        let is_name =
            word.trim_start_matches(['-', '+']).starts_with(char::is_alphabetic) && word.parse::<f64>().is_err();
        if is_name && self.rest[word.len()..].starts_with(OPENING) {
            let index = self.open(Kind::Call, self.at());
            self.push_atom(Kind::Word, word.len());
            self.list(depth + 1)?;
            self.close(index);
        } else {
            self.push_atom(if word.is_empty() { Kind::Hole } else { Kind::Word }, word.len());
        }
        Ok(())
    }

    fn word(&self) -> &'a str {
        let is_path = |at: usize| self.rest[at..].starts_with("::") || self.rest[..at].ends_with(':');
        let ends = |&(at, c): &(usize, char)| match c {
            ':' => !is_path(at),
            '-' => self.rest[at..].starts_with("->"),
            '[' | ']' | '(' | ')' | '{' | '}' | ',' | ';' | '#' | '→' => true,
            _ => c.is_whitespace(),
        };
        let word = &self.rest[..self.rest.char_indices().find(ends).map_or(self.rest.len(), |(at, _)| at)];
        let after_gap = self.rest[word.len()..].trim_start_matches(|c: char| c.is_whitespace() && c != '\n');
        if let Some(after) = after_gap.strip_prefix('%').filter(|_| word.ends_with(|c: char| c.is_ascii_digit())) {
            return &self.rest[..self.rest.len() - after.len()];
        }
        // A key before a colon may have any sign in it.
        let is_key = self.rest[word.len()..].starts_with(':');
        word.split_once('=').filter(|_| !is_key).map_or(word, |(name, _)| name)
    }

    fn list(&mut self, depth: usize) -> Result<(), Flaw> {
        let start = self.at();
        let index = self.open(Kind::List, start);
        let kind = self.take(&OPENING).unwrap_or_default();
        self.skip_keyword("list");
        let mut has_semicolon = false;
        let mut has_other_gap = false;
        let mut separator = None;
        loop {
            self.skip_blanks();
            let is_first = self.nodes.len() == index + 1;
            match self.rest.chars().next() {
                None => return Err(Flaw::new(start, format!("this {} is never closed", OPENING[kind]))),
                Some(c) if c == CLOSING[kind] => break,
                Some(c) if CLOSING.contains(&c) => {
                    return Err(self.flaw(format!("expected {}, not {c}", CLOSING[kind])));
                }
                Some(_) => {}
            }
            has_semicolon |= separator == Some(1);
            has_other_gap |= !is_first && separator != Some(1);
            self.items += 1;
            self.item(depth + 1)?;
            separator = self.take(&[',', ';']);
        }
        if separator.is_some() {
            self.push_atom(Kind::Hole, 0);
        }
        self.rest = &self.rest[1..];
        self.nodes[index].has_rows = has_semicolon && has_other_gap;
        self.close(index);
        Ok(())
    }
}

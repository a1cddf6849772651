//! The brackets, nodes and properties of an SGF text.

use std::iter::Peekable;
use std::str::CharIndices;

use crate::Error;
use crate::error::quoted;

pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    /// A property's name, and one of its values.
    Value(String, &'a str),
}

pub(super) struct Tokens<'a> {
    pub text: &'a str,
    chars: Peekable<CharIndices<'a>>,
    name: String,
    /// Where the last token began.
    pub at: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, start: usize) -> Self {
        let mut chars = text.char_indices().peekable();
        while chars.next_if(|&(at, _)| at < start).is_some() {}
        Self { text, chars, name: String::new(), at: start }
    }

    pub fn next(&mut self) -> Result<Option<Token<'a>>, Error> {
        while let Some((at, c)) = self.chars.next() {
            self.at = if c == '[' { self.at } else { at };
            match c {
                '(' | ')' | ';' => self.name.clear(),
                '[' if !self.name.is_empty() => return Ok(Some(Token::Value(self.name.clone(), self.value(at + 1)?))),
                _ if c.is_whitespace() => {}
                _ if c.is_ascii_alphabetic() => self.read_name(at),
                _ => return Err(Error::file(format!("{} is out of place", quoted(&c.to_string())))),
            }
            let token =
                [('(', Token::Open), (')', Token::Close), (';', Token::Node)].into_iter().find(|(mark, _)| *mark == c);
            if let Some((_, token)) = token {
                return Ok(Some(token));
            }
        }
        Ok(None)
    }

    /// Old files spell names out, as `AddBlack`, and only the capitals count.
    fn read_name(&mut self, start: usize) {
        let mut end = start + 1;
        while self.chars.next_if(|(_, c)| c.is_ascii_alphabetic()).is_some() {
            end += 1;
        }
        let capitals: String = self.text[start..end].chars().filter(char::is_ascii_uppercase).take(8).collect();
        self.name =
            if capitals.is_empty() { self.text[start..end.min(start + 8)].to_ascii_uppercase() } else { capitals };
    }

    fn value(&mut self, start: usize) -> Result<&'a str, Error> {
        while let Some((at, c)) = self.chars.next() {
            if c == ']' {
                return Ok(self.text[start..at].trim());
            } else if c == '\\' {
                self.chars.next();
            }
        }
        Err(Error::file(format!("the file is cut short in {}[", self.name)))
    }
}

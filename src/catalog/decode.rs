//! Bytes into lines of text, in the encodings and with the line ends that editors use.

use std::io::{self, BufRead};

use crate::Error;

/// The most bytes of one position or save, and so of one line.
pub const LARGEST_FILE: usize = 16 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Utf8,
    Utf16 { is_big_endian: bool },
}

/// Reads no further than the end of the line it returns, so it can serve a live pipe.
pub struct Lines<R: BufRead> {
    bytes: std::iter::Peekable<io::Bytes<R>>,
    /// Unknown until the first byte.
    encoding: Option<Encoding>,
    after_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self { bytes: reader.bytes().peekable(), encoding: None, after_return: false }
    }

    /// UTF-8 has neither byte of UTF-16's byte-order mark, nor the zero half of its first letter.
    fn sniff(&mut self, first: u8) -> Encoding {
        match first {
            0 | 0xfe.. => Encoding::Utf16 { is_big_endian: first != 0xff },
            // After a whole line the next byte may be long in coming.
            b' '.. if matches!(self.bytes.peek(), Some(Ok(0))) => Encoding::Utf16 { is_big_endian: false },
            _ => Encoding::Utf8,
        }
    }

    fn unit(&mut self) -> io::Result<Option<u16>> {
        let Some(first) = self.bytes.next().transpose()? else { return Ok(None) };
        let sniffed = self.encoding.unwrap_or_else(|| self.sniff(first));
        let Encoding::Utf16 { is_big_endian } = *self.encoding.insert(sniffed) else {
            return Ok(Some(first.into()));
        };
        let pair = [first, self.bytes.next().transpose()?.unwrap_or(0xff)];
        Ok(Some(if is_big_endian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) }))
    }

    fn line(&mut self) -> io::Result<Option<String>> {
        let mut units: Vec<u16> = Vec::new();
        loop {
            let unit = self.unit()?;
            let after_return = std::mem::replace(&mut self.after_return, unit == Some(0x0d));
            match unit {
                None if units.is_empty() => return Ok(None),
                Some(0x0a) if after_return => {}
                None | Some(0x0a | 0x0d) => break,
                Some(0) => return Err(io::Error::other("this is not a text file")),
                Some(_) if units.len() == LARGEST_FILE => return Err(io::Error::other(too_big("a line"))),
                Some(unit) => units.push(unit),
            }
        }
        // What is not UTF-8 is taken for Latin-1, whose bytes are their own UTF-16 units.
        let as_utf8 = (self.encoding == Some(Encoding::Utf8))
            .then(|| String::from_utf8(units.iter().map(|&unit| unit as u8).collect()).ok());
        let line = as_utf8.flatten().unwrap_or_else(|| String::from_utf16_lossy(&units));
        Ok(Some(line.trim_start_matches('\u{feff}').to_owned()))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<String, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.line().map_err(|error| Error::file(error.to_string())).transpose()
    }
}

fn too_big(what: &str) -> String {
    format!("{what} may have at most {} MiB", LARGEST_FILE >> 20)
}

/// A whole file as text.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > LARGEST_FILE {
        return Err(Error::file(too_big("a file with one game")));
    }
    Lines::new(bytes).try_fold(String::new(), |text, line| Ok(text + &line? + "\n"))
}

//! Bytes into text, in one encoding for a whole file or stream.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use plytree_core::words::cause;
use plytree_core::{Damage, Error, Limit};

use crate::documents::{self, LARGEST_TEXT};

/// The most bytes that [`decode`] takes. Only a graph may have so many.
pub const LARGEST_FILE: usize = documents::LARGEST_GRAPH;
/// The most of a stream that is read at once. A live pipe gives what it has.
const PIECE: usize = 1 << 20;

/// All of a file that a user names, as text.
pub fn decode_file(file: impl Read) -> Result<String, Error> {
    let mut bytes = Vec::new();
    file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes).map_err(|error| Error::file(cause(&error)))?;
    let text = into_text(bytes)?;
    // An empty file is more likely a failed export than the starting position.
    if text.trim().is_empty() { Err(Damage::Empty.into()) } else { Ok(text) }
}

/// A whole file as text, with `\n` between its lines.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    into_text(bytes.to_vec())
}

/// UTF-8 stays where it is, so that a big file is not held twice.
fn into_text(bytes: Vec<u8>) -> Result<String, Error> {
    documents::check_size(&bytes)?;
    let text = match String::from_utf8(bytes) {
        Ok(mut text) if text.starts_with('\u{feff}') => {
            text.remove(0);
            text
        }
        Ok(text) => text,
        // A byte-order mark overrules the encoding.
        Err(error) => older_encoding(error.as_bytes()).decode(error.as_bytes()).0.into_owned(),
    };
    if memchr::memchr2(b'\0', b'\r', text.as_bytes()).is_none() {
        Ok(text)
    } else if text.contains('\0') {
        Err(Damage::NotText.into())
    } else {
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }
}

/// A file that is to be written again as it was, but for a few changes.
pub(crate) struct Verbatim {
    /// With its own line ends.
    pub text: String,
    encoding: &'static Encoding,
    byte_order_mark: Vec<u8>,
}

impl Verbatim {
    pub fn decode(bytes: &[u8]) -> Result<Verbatim, Error> {
        documents::check_size(bytes)?;
        let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked_encoding(bytes), 0));
        let text = encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned();
        let file = Verbatim { text, encoding, byte_order_mark: bytes[..mark].to_vec() };
        let is_faithful = !file.text.contains('\0') && file.encode(&file.text).is_ok_and(|again| again == bytes);
        if is_faithful { Ok(file) } else { Err(Damage::NotText.into()) }
    }

    pub fn encode(&self, text: &str) -> Result<Vec<u8>, Error> {
        let mut bytes = self.byte_order_mark.clone();
        // encoding_rs only reads UTF-16.
        if self.encoding == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.encoding == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else if let (encoded, _, false) = self.encoding.encode(text) {
            bytes.extend_from_slice(&encoded);
        } else {
            return Err(Error::file(format!(
                "it is in {}, which lacks a letter of the new text",
                self.encoding.name()
            )));
        }
        Ok(bytes)
    }
}

fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() { UTF_8 } else { older_encoding(bytes) }
}

/// Of bytes that are not UTF-8.
fn older_encoding(bytes: &[u8]) -> &'static Encoding {
    documents::declared_encoding(bytes).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // It is slow, and a big graph's first names tell as much as all of them.
        let enough = Encoding::ascii_valid_up_to(bytes) + PIECE;
        detector.feed(&bytes[..bytes.len().min(enough)], false);
        detector.guess(None, Utf8Detection::Deny)
    })
}

/// The lines of a stream, with any of the ends that editors use. Each is given as soon as it is whole.
pub fn lines<R: Read>(reader: R) -> Lines<R> {
    Lines {
        reader: BufReader::with_capacity(PIECE, reader),
        decoder: None,
        text: String::new(),
        taken: 0,
        is_after_return: false,
        is_at_start: true,
        is_at_end: false,
    }
}

/// See [`lines`].
pub struct Lines<R> {
    reader: BufReader<R>,
    /// ASCII is the same in every encoding, so this is chosen by the first piece that has anything else.
    decoder: Option<Decoder>,
    /// The last piece, and how many of its bytes have been given out.
    text: String,
    taken: usize,
    is_after_return: bool,
    is_at_start: bool,
    is_at_end: bool,
}

impl<R: Read> Lines<R> {
    fn next_line(&mut self) -> Result<Option<String>, Error> {
        let mut line = String::new();
        loop {
            let rest = &self.text[self.taken..];
            if rest.is_empty() && self.is_at_end {
                return Ok(if line.is_empty() { None } else { Some(line) });
            }
            if rest.is_empty() {
                self.decode_piece()?;
                continue;
            }
            if std::mem::take(&mut self.is_after_return) && rest.starts_with('\n') {
                self.taken += 1;
                continue;
            }
            let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
            if line.len() + length > LARGEST_TEXT {
                return Err(Limit::LineBytes(LARGEST_TEXT).into());
            }
            line.push_str(&rest[..length]);
            self.taken += length;
            if length < rest.len() {
                self.is_after_return = rest[length..].starts_with('\r');
                self.taken += 1;
                return Ok(Some(line));
            }
        }
    }

    fn decode_piece(&mut self) -> Result<(), Error> {
        let piece = match self.reader.fill_buf() {
            Ok(piece) => piece,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            Err(error) => return Err(Error::file(error.to_string())),
        };
        if self.decoder.is_none() && !piece.is_ascii() {
            // A piece may end in the middle of a character.
            let is_older = str::from_utf8(piece).is_err_and(|error| error.error_len().is_some());
            let encoding = if is_older { older_encoding(piece) } else { UTF_8 };
            let decoder =
                if self.is_at_start { encoding.new_decoder() } else { encoding.new_decoder_with_bom_removal() };
            self.decoder = Some(decoder);
        }
        self.is_at_start = false;
        self.is_at_end = piece.is_empty();
        self.text.clear();
        self.taken = 0;
        match &mut self.decoder {
            Some(decoder) => {
                self.text.reserve(decoder.max_utf8_buffer_length(piece.len()).expect("a piece is small"));
                _ = decoder.decode_to_string(piece, &mut self.text, self.is_at_end);
            }
            None => self.text.push_str(str::from_utf8(piece).expect("it is ASCII")),
        }
        let length = piece.len();
        self.reader.consume(length);
        Ok(())
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<String, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_line().transpose()
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1254};

    use super::*;

    fn all_lines(reader: impl Read) -> Vec<String> {
        lines(reader).collect::<Result<_, _>>().unwrap()
    }

    #[test]
    fn a_roster_in_an_older_encoding_keeps_its_letters() {
        let rosters = [
            (WINDOWS_1250, "Jiří Novák\nTomáš Dvořák\nKateřina Černá\nZdeněk Růžička\nLucie Šťastná\n"),
            (WINDOWS_1250, "Łukasz Wiśniewski\nMałgorzata Dąbrowska\nPaweł Wójcik\nMichał Zieliński\n"),
            (WINDOWS_1254, "Ayşe Yılmaz\nMehmet Çağlar\nİbrahim Şahin\nGül Doğan\nBarış Yıldız\n"),
            (WINDOWS_1252, "Zoë Müller\nRené Lefèvre\nJörg Weiß\nFrançois Côté\n"),
            (WINDOWS_1252, "Ann Lee\nJosé García\nBo Ng\n"),
            (WINDOWS_1251, "Иван Петров\nМария Соколова\n"),
        ];
        for (encoding, roster) in rosters {
            let (bytes, ..) = encoding.encode(roster);
            assert_eq!(decode(&bytes).as_deref(), Ok(roster));
            assert_eq!(all_lines(&bytes[..]), roster.lines().collect::<Vec<&str>>());
        }
    }

    #[test]
    fn a_stream_may_be_cut_anywhere() {
        let bytes = "\u{feff}one\r\n\r\nZoë 表\rlast".as_bytes();
        for cut in 0..bytes.len() {
            assert_eq!(all_lines(bytes[..cut].chain(&bytes[cut..])), ["one", "", "Zoë 表", "last"], "{cut}");
        }
    }

    #[test]
    fn a_line_is_given_before_more_is_read() {
        struct Silent;
        impl Read for Silent {
            fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
                panic!("a live pipe would wait here")
            }
        }
        assert_eq!(lines(b"4\r".chain(Silent)).next(), Some(Ok("4".to_owned())));
        assert!(lines(b"\xe9\n".chain(Silent)).next().is_some());
    }
}

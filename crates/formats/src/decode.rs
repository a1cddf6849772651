//! Bytes into text, and a stream into lines with any of the ends that editors use.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytes;
use plytree_core::Error;

use super::documents::graph;
use super::documents::sgf::encoding;
use crate::record::LARGEST_SAVE;

/// The most bytes that [`decode`] takes. Only a graph may have so many.
pub const LARGEST_FILE: usize = graph::LARGEST_GRAPH;
/// The most bytes of a file that is no graph or save, and of one line.
const LARGEST_TEXT: usize = 16 << 20;
const NOT_TEXT: &str = "this is not a text file, or is UTF-16 without its byte-order mark";
/// `×`, `·`, `¦` and the no-break space in Latin-1.
const GRID_SIGNS: &[u8] = b"\xd7\xb7\xa6\xa0";

fn detect(bytes: &[u8]) -> &'static Encoding {
    // The detector is for older encodings, and takes seconds over a big file.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // A row of cells such as × and · has no words to judge by, and would pass for Russian or Chinese.
    let has_words = |line: &&[u8]| line.iter().any(|&byte| !byte.is_ascii() && !GRID_SIGNS.contains(&byte));
    for line in bytes.split_inclusive(|byte| b"\r\n".contains(byte)).filter(has_words) {
        detector.feed(line, false);
    }
    detector.guess(Some(b"uk"), Utf8Detection::Deny)
}

fn too_big(what: &str, most: usize) -> Error {
    Error::file(format!("{what} may have at most {} MiB", most >> 20))
}

/// A whole file as text, with `\n` between its lines.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let start = |length: usize| String::from_utf8_lossy(&bytes[..bytes.len().min(length)]);
    let (what, most) = match start(32).contains("\"version\"") {
        _ if graph::has_name(&start(4096), &["nodes", "edges"]) => ("a graph", LARGEST_FILE),
        true => ("a save", LARGEST_SAVE),
        false => ("a file", LARGEST_TEXT),
    };
    if bytes.len() > most {
        return Err(too_big(what, most));
    }
    let (text, ..) = encoding::choose(bytes, encoding::declared_in(bytes), detect(bytes)).decode(bytes);
    if text.contains('\0') {
        return Err(Error::file(NOT_TEXT));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() })
}

/// Reads no further than the end of the line that it gives, so it can serve a live pipe.
pub fn lines(mut reader: impl BufRead + Send + 'static) -> impl Iterator<Item = Result<String, Error>> + Send {
    // The transcoder begins by waiting for three bytes, and a live pipe's first line may be shorter.
    let is_marked = reader.fill_buf().is_ok_and(|start| Encoding::for_bom(start).is_some());
    let reader: Box<dyn Read + Send> =
        if is_marked { Box::new(DecodeReaderBytes::new(reader)) } else { Box::new(reader) };
    let mut bytes = BufReader::new(reader).bytes();
    let (mut after_return, mut declared) = (false, None);
    std::iter::from_fn(move || {
        let line = next_line(&mut bytes, &mut after_return).transpose()?;
        Some(line.map(|line| {
            // An SGF game names its encoding once, for all its lines.
            declared = encoding::declared_in(&line).or(declared);
            encoding::choose(&line, declared, detect(&line)).decode(&line).0.into_owned()
        }))
    })
}

fn next_line(
    bytes: &mut impl Iterator<Item = io::Result<u8>>,
    after_return: &mut bool,
) -> Result<Option<Vec<u8>>, Error> {
    let mut line = Vec::new();
    for byte in bytes {
        let byte = byte.map_err(|error| Error::file(error.to_string()))?;
        let follows_return = std::mem::replace(after_return, byte == b'\r');
        match byte {
            b'\n' if follows_return => {}
            b'\n' | b'\r' => return Ok(Some(line)),
            _ if line.len() == LARGEST_TEXT => return Err(too_big("a line", LARGEST_TEXT)),
            _ => line.push(byte),
        }
    }
    Ok(Some(line).filter(|line| !line.is_empty()))
}

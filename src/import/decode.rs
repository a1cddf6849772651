//! Bytes into text, and a stream into lines with any of the ends that editors use.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytes;

use super::documents::sgf;
use crate::Error;

/// The most bytes of one position or save, and so of one line.
pub const LARGEST_FILE: usize = 16 << 20;
const NOT_TEXT: &str = "this is not a text file, or is UTF-16 without its byte-order mark";

fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A grid has few words to judge by, so the detector is told to expect a Western text.
    detector.guess(Some(b"uk"), Utf8Detection::Allow)
}

fn too_big(what: &str) -> Error {
    Error::file(format!("{what} may have at most {} MiB", LARGEST_FILE >> 20))
}

/// A whole file as text, with `\n` between its lines.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > LARGEST_FILE {
        return Err(too_big("a file with one game"));
    }
    let (text, ..) = sgf::encoding_of(bytes, detect(bytes)).decode(bytes);
    if text.contains('\0') {
        return Err(Error::file(NOT_TEXT));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Reads no further than the end of the line that it gives, so it can serve a live pipe.
pub fn lines(mut reader: impl BufRead + Send + 'static) -> impl Iterator<Item = Result<String, Error>> + Send {
    // The transcoder begins by waiting for three bytes, and a live pipe's first line may be shorter.
    let is_marked = reader.fill_buf().is_ok_and(|start| Encoding::for_bom(start).is_some());
    let reader: Box<dyn Read + Send> =
        if is_marked { Box::new(DecodeReaderBytes::new(reader)) } else { Box::new(reader) };
    let mut bytes = BufReader::new(reader).bytes();
    let mut after_return = false;
    std::iter::from_fn(move || {
        let line = next_line(&mut bytes, &mut after_return).transpose()?;
        Some(line.map(|line| detect(&line).decode(&line).0.into_owned()))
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
            0 => return Err(Error::file(NOT_TEXT)),
            _ if line.len() == LARGEST_FILE => return Err(too_big("a line")),
            _ => line.push(byte),
        }
    }
    Ok(Some(line).filter(|line| !line.is_empty()))
}

//! One row of a table as its fields.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// The one that the line has most of, outside quotes.
pub(super) fn separator_in(line: &str) -> u8 {
    let count =
        |separator: &u8| line.split('"').step_by(2).flat_map(str::bytes).filter(|byte| byte == separator).count();
    SEPARATORS.into_iter().max_by_key(count).filter(|separator| count(separator) > 0).unwrap_or(b',')
}

/// Each without the spaces round it.
pub(super) fn split(row: &str, separator: u8) -> Vec<String> {
    thread_local! {
        // Building a reader takes longer than solving a row.
        static READERS: RefCell<[Reader; 4]> = RefCell::new(SEPARATORS.map(|byte| ReaderBuilder::new().delimiter(byte).build()));
    }
    let Some(place) = SEPARATORS.iter().position(|&known| known == separator) else {
        return row.split_whitespace().map(str::to_owned).collect();
    };
    READERS.with_borrow_mut(|readers| {
        readers[place].reset();
        let (mut rest, mut buffer) = (row.as_bytes(), vec![0; row.len() + 1]);
        let (mut fields, mut length) = (Vec::new(), 0);
        loop {
            // A quote after a space still opens its field.
            while let (0, [b' ', after @ ..]) = (length, rest) {
                rest = after;
            }
            let (result, read, written) = readers[place].read_field(rest, &mut buffer[length..]);
            (rest, length) = (&rest[read..], length + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => {
                    fields.push(String::from_utf8_lossy(&buffer[..std::mem::take(&mut length)]).trim().to_owned())
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return fields,
            }
        }
    })
}

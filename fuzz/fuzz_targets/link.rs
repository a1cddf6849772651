#![no_main]

use libfuzzer_sys::fuzz_target;
use plytree::catalog::{Opening, Source};

fuzz_target!(|text: &str| {
    _ = Opening::linked(text).and_then(|opening| opening.preview());
    let read =
        |address: &str| Source::linked(address).and_then(|source| source.any_record()).map(|record| record.line());
    if let Ok(line) = read(text) {
        assert_eq!(read(&line.to_link()), Ok(line));
    }
});

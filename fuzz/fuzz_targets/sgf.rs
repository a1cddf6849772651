#![no_main]

use libfuzzer_sys::fuzz_target;
use plytree::Options;
use plytree::record::Save;

fuzz_target!(|text: &str| {
    if let Ok(save) = Save::from_sgf(text, &Options::new()) {
        let written = save.to_sgf().expect("what is read is a legal game");
        assert_eq!(Save::from_sgf(&written, &Options::new()).and_then(|save| save.to_sgf()), Ok(written));
    }
});

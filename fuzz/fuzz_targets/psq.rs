#![no_main]

use libfuzzer_sys::fuzz_target;
use plytree::Options;
use plytree::games::Gomoku;
use plytree::record::Save;

fuzz_target!(|text: &str| {
    if let Ok(save) = Save::from_psq(text, &Options::new()) {
        save.to_record::<Gomoku>().expect("what is read is a legal game");
    }
});

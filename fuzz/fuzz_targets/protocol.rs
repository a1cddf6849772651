#![no_main]

use libfuzzer_sys::fuzz_target;
use plytree::cli::Brain;

fuzz_target!(|text: &str| {
    let mut brain = Brain::default();
    // Small tables are quick to make, and the hurry cuts every search short.
    for line in ["INFO max_memory 13000000"].into_iter().chain(text.lines()) {
        let answer = brain.answer(line, &|| true).unwrap_or_default();
        assert!(!answer.contains(char::is_control), "{answer:?}");
    }
});

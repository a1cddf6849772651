#![no_main]

use libfuzzer_sys::fuzz_target;
use plytree::lesson::NumberTree;

fuzz_target!(|text: &str| {
    _ = NumberTree::is_meant(text);
    if let Ok(tree) = NumberTree::read(text) {
        assert_eq!(NumberTree::read(&tree.to_string()), Ok(tree));
    }
});

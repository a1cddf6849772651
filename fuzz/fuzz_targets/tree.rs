#![no_main]

use libfuzzer_sys::fuzz_target;
use plytree::import::nested;
use plytree::tree::numbers::NumberTree;

fuzz_target!(|text: &str| {
    _ = nested::is_meant(text);
    if let Ok(tree) = nested::read(text) {
        assert_eq!(nested::read(&tree.to_string()).as_ref(), Ok(&tree));
        assert_eq!(NumberTree::parse(&tree.to_string()), Ok(tree));
    }
    if let Ok(tree) = NumberTree::parse(text) {
        assert_eq!(tree.to_string(), text);
    }
});

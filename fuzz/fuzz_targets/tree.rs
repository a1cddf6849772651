#![no_main]

use libfuzzer_sys::fuzz_target;
use plytree_core::tree::numbers::NumberTree;
use plytree_formats::trees;

fuzz_target!(|text: &str| {
    _ = trees::is_meant(text);
    for tree in [1, 2].into_iter().filter_map(|version| trees::read_stored(text, version).ok()) {
        assert_eq!(NumberTree::parse(&tree.to_string()), Ok(tree));
    }
    if let Ok(tree) = NumberTree::parse(text) {
        assert_eq!(tree.to_string(), text);
    }
});

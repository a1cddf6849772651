#![no_main]

use libfuzzer_sys::fuzz_target;
use plytree::scenes::Openable;
use plytree::{Error, Options};
use plytree_formats::{Expected, Open};

fn relinked(address: &str) -> Result<String, Error> {
    let source = plytree_formats::read_game(address, &Options::new(), None)?;
    Ok(source.kind.saved(&source.to_save()?)?.line().to_link())
}

fuzz_target!(|text: &str| {
    _ = Openable::linked(text).and_then(|opening| opening.preview());
    _ = plytree_formats::read(text, &Options::new(), &Expected::Address, plytree_teach::check_search);
    if let Ok(link) = relinked(text) {
        assert!(Openable::linked(&link).is_ok(), "{link}");
        assert_eq!(relinked(&link), Ok(link));
    }
});

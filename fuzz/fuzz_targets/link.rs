#![no_main]

use libfuzzer_sys::fuzz_target;
use plytree::catalog::Kind;
use plytree::import::{self, Expected};
use plytree::scenes::Opening;
use plytree::{Error, Options};

fn relinked(address: &str) -> Result<String, Error> {
    let source = import::read_game::<Kind>(address, &Options::new(), None)?;
    Ok(source.kind.saved(&source.to_save()?)?.line().to_link())
}

fuzz_target!(|text: &str| {
    _ = Opening::linked(text).and_then(|opening| opening.preview());
    _ = import::read::<Kind>(text, &Options::new(), &Expected::Address);
    if let Ok(link) = relinked(text) {
        assert!(Opening::linked(&link).is_ok(), "{link}");
        assert_eq!(relinked(&link), Ok(link));
    }
});

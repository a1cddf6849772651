#![no_main]

use libfuzzer_sys::fuzz_target;
use plytree::Error;
use plytree::catalog::{Opening, Source};
use plytree::record::Save;

fn resaved(text: &str) -> Result<String, Error> {
    Ok(Save::of(&Source::saved(Save::from_json(text)?)?.any_record()?).to_json())
}

fuzz_target!(|text: &str| {
    _ = Save::from_json(text).and_then(Opening::saved).and_then(|opening| opening.preview());
    if let Ok(saved) = resaved(text) {
        assert_eq!(resaved(&saved).as_ref(), Ok(&saved));
    }
});

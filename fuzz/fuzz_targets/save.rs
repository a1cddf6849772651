#![no_main]

use libfuzzer_sys::fuzz_target;
use plytree::Error;
use plytree::record::Save;
use plytree::scenes::Openable;
use plytree_formats::Open;
use plytree_games::catalog::Kind;

fn resaved(text: &str) -> Result<String, Error> {
    let save = Save::from_json(text)?;
    Ok(Save::of(&Kind::named(save.game())?.saved(&save)?).to_json())
}

fuzz_target!(|text: &str| {
    _ = Save::from_json(text).and_then(|save| Openable::saved(&save)?.preview());
    if let Ok(saved) = resaved(text) {
        assert_eq!(resaved(&saved).as_ref(), Ok(&saved));
    }
});

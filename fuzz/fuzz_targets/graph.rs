#![no_main]

use libfuzzer_sys::fuzz_target;
use plytree::Options;
use plytree_formats::read_game;
use plytree_games::catalog::Kind;

fuzz_target!(|text: &str| {
    if let Ok(save) = read_game(text, &Options::new(), Some(Kind::Graph)).and_then(|graph| graph.to_save()) {
        let again = read_game(&save.to_json(), &Options::new(), None).and_then(|graph| graph.to_save());
        assert_eq!(again.map(|again| again.to_json()), Ok(save.to_json()));
    }
});

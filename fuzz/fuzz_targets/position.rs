#![no_main]

use libfuzzer_sys::fuzz_target;
use plytree::games::{Connect4, Gomoku, Mnk, Nim};
use plytree::jobs::ImportedSave;
use plytree::scenes::Openable;
use plytree::{Line, Options, Setup};
use plytree_formats::{Expected, decode};

fn reads_back<G: Setup + std::fmt::Debug>(text: &str) {
    let Ok(line) = Line::<G>::read(&Options::new(), text) else { return };
    let game = &line.game;
    let end = line.end();
    assert_eq!(Line::read(&Options::new(), &line.to_string()[G::NAME.len()..]).as_ref(), Ok(&line));
    assert_eq!(Line::from_link(&line.to_link()).as_ref(), Ok(&line));
    assert_eq!(game.read_position(&game.write_position(&end)).as_ref(), Ok(&end));
    let diagram = format!("{}\n{} to move", game.diagram(&end), game.players()[game.to_move(&end).index()]);
    assert_eq!(Line::<G>::read(&game.options(), &diagram).map(|line| line.end()), Ok(end), "{diagram}");
}

fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = decode(bytes) else { return };
    reads_back::<Nim>(&text);
    reads_back::<Mnk>(&text);
    reads_back::<Connect4>(&text);
    reads_back::<Gomoku>(&text);
    let imported =
        plytree_formats::read(&text, &Options::new(), &Expected::Anything(None), plytree_teach::check_search);
    if let Ok(save) = imported.and_then(|imported| ImportedSave::of(&imported)) {
        assert!(Openable::imported(&save).is_ok(), "{save:?}");
    }
});

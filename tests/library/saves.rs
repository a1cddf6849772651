//! Records, and save files whole and damaged.

use plytree::Setup;
use plytree::games::{Gomoku, Mnk, Nim};
use plytree::record::{Record, Save, Seat};
use plytree::search::Level;
use plytree::{Error, Line, Notation};
use proptest::prelude::*;

const TIC_TAC_TOE: &str = include_str!("../data/save-v1-tictactoe.json");
const NIM: &str = include_str!("../data/save-v1-nim.json");

const GOMOKU: &str = include_str!("../data/save-v1-gomoku.json");

fn load<G: Setup>(text: &str) -> Result<Record<G>, Error> {
    Save::from_json(text)?.to_record()
}

fn play(record: &mut Record<Mnk>, name: &str) {
    record.play(record.game().read_move(record.state(), name).unwrap()).unwrap();
}

#[test]
fn version_1_opens_whole() {
    let record = load::<Mnk>(TIC_TAC_TOE).unwrap();
    assert_eq!(record.line().to_string(), "tictactoe b2 b1 a1");
    assert_eq!(record.history().node_count(), 8);
    assert_eq!(record.seats(), [Seat::Human; 2]);
    assert_eq!(Save::of(&record).to_json(), TIC_TAC_TOE);

    let record = load::<Nim>(NIM).unwrap();
    assert_eq!(record.line().to_string(), "nim --piles 16 1-2 1-2");
    assert_eq!(record.seats(), [Seat::Human, Seat::Computer(Level::Perfect)]);
    assert_eq!(Save::of(&record).to_json(), NIM);

    let record = load::<Gomoku>(GOMOKU).unwrap();
    assert_eq!(record.line().to_string(), "gomoku --exact h8 i9 i8");
    assert_eq!(Save::of(&record).to_json(), GOMOKU);
}

#[test]
fn redo_follows_the_line_last_visited_and_the_others_stay() {
    let game = Mnk::tic_tac_toe();
    let mut record = Record::new(game, game.start());
    for name in ["b2", "a1", "b2"] {
        play(&mut record, name);
        record.undo();
    }
    assert!(!record.undo());
    assert_eq!(record.history().node_count(), 3);
    assert!(record.redo());
    assert_eq!(record.line().to_string(), "tictactoe b2");
    assert!(record.play(record.line().moves[0]).is_err());
}

#[test]
fn damage_is_named() {
    let cases = [
        (TIC_TAC_TOE[..90].to_owned(), "cut short"),
        (r#"{"version":1,"z":["#.to_owned(), "cut short"),
        (r#"{"version":1,"z":}"#.to_owned(), "expected a value"),
        (format!("{{\"z\":{}", "[".repeat(50_000)), "nested too deeply"),
        (format!("{{{}", "/**/".repeat(50_000)), "line 1"),
        (format!("{TIC_TAC_TOE}{TIC_TAC_TOE}"), "more text follows"),
        (TIC_TAC_TOE.replace("\"game\"", "\"start\""), "\"start\" is given twice"),
        (TIC_TAC_TOE.replace("\"version\": 1", "\"version\": 3"), "a newer plytree"),
        (TIC_TAC_TOE.replace("\"b2\",\"a1\"", "\"b2\",\"b2\""), "\"moves\": move 2: b2 is taken"),
        (TIC_TAC_TOE.replace("[\"b1\"", "[\"b2\""), "variation 1: move 2: b2 is taken"),
        (TIC_TAC_TOE.replace("\"ply\":1", "\"ply\":18446744073709551615"), "variation 1"),
        (TIC_TAC_TOE.replace("human", "expert"), "\"seats\" should be"),
        (TIC_TAC_TOE.replace("3x3", "0x3"), "\"rules\""),
        (NIM.to_owned(), "a save of \"nim\""),
        (r#"{"name":"something else"}"#.to_owned(), "not a plytree save"),
    ];
    for (text, cause) in cases {
        let error = load::<Mnk>(&text).expect_err(cause).to_string();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn every_shortened_save_is_refused() {
    for length in 0..TIC_TAC_TOE.trim_end().len() {
        assert!(load::<Mnk>(&TIC_TAC_TOE[..length]).is_err(), "{length}");
    }
}

#[test]
fn an_editor_may_add_its_marks_and_a_later_release_its_fields() {
    let edited = format!("\u{feff}{}", TIC_TAC_TOE.replace('\n', "\r\n").replacen('{', "{\"note\":[1.5,null,{}],", 1));
    assert_eq!(Save::from_json(&edited), Save::from_json(TIC_TAC_TOE));
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn a_changed_save_is_refused_or_saves_again(place in 0..TIC_TAC_TOE.len(), patch in "[\\[\\]{}\",:0-3abc\\\\/ -]{0,2}") {
        let mut text = TIC_TAC_TOE.to_owned();
        text.replace_range(place..=place, &patch);
        if let Ok(record) = load::<Mnk>(&text) {
            prop_assert_eq!(load::<Mnk>(&Save::of(&record).to_json()).unwrap().line(), record.line());
        }
    }
}

#[test]
fn version_1_links_open_and_no_shortened_one_does() {
    let read = |link: &str| match link.contains("nim") {
        true => Line::<Nim>::from_link(link).map(|line| line.to_string()),
        false if link.contains("gomoku") => Line::<Gomoku>::from_link(link).map(|line| line.to_string()),
        false => Line::<Mnk>::from_link(link).map(|line| line.to_string()),
    };
    for (link, game) in include_str!("../data/links-v1.txt").lines().map(|line| line.split_once(' ').unwrap()) {
        assert_eq!(read(link).unwrap(), game);
        assert_eq!(read(&link.replace(',', "%2C").replace("%20", "+")).unwrap(), game);
        assert!((0..link.len()).all(|length| read(&link[..length]).is_err()));
        assert!(read(&link.replace("v=1", "v=3")).unwrap_err().to_string().contains("newer"));
        assert!(read(&link.replace("v=1", "v=1x")).unwrap_err().to_string().contains("number of its version"));
    }
}

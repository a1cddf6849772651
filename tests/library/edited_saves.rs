//! Saves that were edited by hand, or damaged.

use plytree::ErrorKind;
use plytree::games::{Mnk, Nim};
use plytree::record::{Record, Save};

const SAVE: &str = r#"{"version":1,"game":"tictactoe","rules":{"size":"3x3","line":"3"},"start":"X../.../...",
    "seats":["tactical","human"],"moves":["b2","a1"],"variations":[{"line":0,"ply":1,"moves":["b1","c1"]}],
    "cursor":{"line":1,"ply":2}}"#;

#[test]
fn a_save_may_have_been_edited_by_hand() {
    let edits = [
        ("{\"version\"", "\u{feff}{\"version\""),
        ("\n", "\r\n"),
        ("{\"version\"", r#"{"note":{"by":["me",null,-1.5]},"version""#),
        ("tictactoe", "TicTacToe"),
        (r#""line":"3""#, r#""line":3"#),
        (r#""size":"3x3","line":"3""#, ""),
        ("X../.../...", "x../.../..."),
        ("X../.../...", "x........"),
        ("X../.../...", r"X--\n---\n---"),
        ("X../.../...", "x,b,b,b,b,b,b,b,b"),
        ("X../.../...", "[[1,0,0],[0,0,0],[0,0,0]]"),
        ("X../.../...", "×../.../... O"),
        ("\"b2\"", "\"B2\""),
        ("tactical", "TACTICAL"),
    ];
    for (old, new) in edits {
        let record = Save::from_json(&SAVE.replace(old, new)).and_then(|save| save.to_record::<Mnk>());
        assert_eq!(record.map(|record| Save::of(&record)), Save::from_json(SAVE), "{new}");
    }
    let nim = r#"{"version":1,"game":"nim","rules":{"take":"ANY","misere":true},"start":"[3, 4] Second",
        "seats":["human","strong"],"moves":["2–3"],"variations":[],"cursor":{"line":0,"ply":1}}"#;
    let record: Record<Nim> = Save::from_json(nim).unwrap().to_record().unwrap();
    assert_eq!(record.line().to_string(), "nim --piles 3,4 --misere --turn second 2-3");
}

#[test]
fn a_bad_save_is_refused_as_a_file() {
    let edits = [("\"version\":1", "\"version\":999"), ("a1", "b2"), ("\"ply\":2}}", "\"ply\":9}}"), ("}}", "")];
    for (old, new) in edits {
        let record = Save::from_json(&SAVE.replace(old, new)).and_then(|save| save.to_record::<Mnk>());
        assert_eq!(record.err().map(|error| error.kind()), Some(ErrorKind::File), "{new}");
    }
    assert_eq!(Save::from_json(SAVE).unwrap().to_record::<Nim>().unwrap_err().kind(), ErrorKind::File);
}

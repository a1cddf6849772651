//! `plytree::record`.

use plytree::games::mnk::{Cell, Grid};
use plytree::games::{Mnk, Nim};
use plytree::record::{Record, SAVE_VERSION, Save, Seat};
use plytree::search::{Level, Position};
use plytree::tree::{NodeId, Tree};
use plytree::{ErrorKind, Line, Player};

use crate::json::Json;
use crate::line;

const SAVE: &str = r#"{"version":1,"game":"tictactoe","rules":{"size":"3x3","line":"3"},"start":"X../.../...",
    "seats":["tactical","human"],"moves":["b2","a1"],"variations":[{"line":0,"ply":1,"moves":["b1","c1"]}],
    "cursor":{"line":1,"ply":2}}"#;

#[test]
fn seats_by_name() {
    let [random, tactical, perfect] = [Level::Random, Level::Tactical, Level::Perfect].map(Seat::Computer);
    for (seat, name) in [(Seat::Human, "human"), (random, "random"), (tactical, "tactical"), (perfect, "perfect")] {
        assert_eq!((seat.to_string().as_str(), name.parse()), (name, Ok(seat)));
    }
    assert_eq!("Strong".parse(), Ok(perfect));
    assert_eq!("nobody".parse::<Seat>().unwrap_err().kind(), ErrorKind::Rules);
}

#[test]
fn a_record_keeps_variations() {
    let game = Mnk::tic_tac_toe();
    let [a1, b1, c1] = [0, 1, 2].map(|column| Cell { column, row: 0 });
    let mut record: Record<Mnk> = Record::new(game, game.start());
    assert_eq!(record.seats(), [Seat::Human, Seat::Computer(Level::Perfect)]);
    assert!(!record.undo() && !record.redo());
    assert_eq!([record.play(a1), record.play(b1)], [Ok(()), Ok(())]);
    assert_eq!(record.play(a1).unwrap_err().kind(), ErrorKind::Position);
    let main: NodeId = record.cursor();
    assert!(record.undo() && record.play(c1).is_ok() && record.undo() && record.undo());
    let history: &Tree<Position<Mnk>> = record.history();
    assert_eq!(record.ahead().map(|id| history[id].last_move).collect::<Vec<_>>(), [Some(a1), Some(c1)]);
    assert_eq!(history.node_count(), 4);

    record.go_to(main);
    assert!(record.undo() && record.redo());
    let played: Line<Mnk> = record.line();
    assert_eq!(played, line("a1 b1"));
    let seen: (&Mnk, &Grid, &Grid) = (record.game(), record.start(), record.state());
    assert_eq!(seen, (&game, &game.start(), &played.end()));
}

#[test]
fn a_save_holds_the_whole_record() {
    let mut record = Record::from(line::<Mnk>("X../.../... b2 a1"));
    record.set_seat(Player::First, Seat::Computer(Level::Tactical));
    record.set_seat(Player::Second, Seat::Human);
    record.undo();
    [1, 2].into_iter().for_each(|column| record.play(Cell { column, row: 0 }).unwrap());
    record.undo();
    let save: Save = Save::of::<Mnk>(&record);
    assert_eq!((save.game(), save.has_moves()), ("tictactoe", true));
    assert!(!Save::of(&Record::from(line::<Nim>("16"))).has_moves());
    assert_eq!(Save::from_json(SAVE).as_ref(), Ok(&save));

    let (text, version): (String, usize) = (save.to_json(), SAVE_VERSION);
    let expected = SAVE.replace(r#""version":1"#, &format!(r#""version":{version}"#));
    assert_eq!(Json::parse(&text).unwrap().keeps(&Json::parse(&expected).unwrap(), &[]), Ok(()));
}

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

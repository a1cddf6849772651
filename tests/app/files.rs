//! Saving, opening, copying and pasting, with nothing lost.

use std::fs;
use std::io::ErrorKind;

use plytree::ui::{Chord, Event, Key, Role, Shape};
use plytree_games::catalog::Kind;

use crate::harness::Harness;

const SAVE: &str = include_str!("../data/save-v1-tictactoe.json");

pub fn saves(harness: &Harness) -> Vec<String> {
    harness.stored().into_iter().filter_map(|(name, _)| Some(name.strip_prefix("Saves/")?.to_owned())).collect()
}

pub fn content(harness: &Harness, name: &str) -> String {
    fs::read_to_string(harness.path(name)).unwrap()
}

#[test]
fn each_game_saves_to_its_own_file_and_opens_whole() {
    let mut harness = Harness::friends("ttt b2 a1");
    harness.ctrl('s');
    harness.ctrl('z');
    harness.click("b1");
    harness.ctrl('s');
    assert!(harness.notice().starts_with("Saved as “tictactoe-1”"));
    harness.key('n');
    harness.ctrl('s');
    assert_eq!(saves(&harness), ["tictactoe-1", "tictactoe-2"]);

    let mut harness = harness.another_window();
    harness.ctrl('o');
    let row = harness.region("tictactoe-1").area;
    assert!(
        harness.frame().shapes.iter().any(|shape| matches!(shape, Shape::Ellipse { area, .. } if row.encloses(*area)))
    );
    harness.click("tictactoe-1");
    harness.click("Open");
    assert_eq!(harness.game(), "tictactoe b2 b1");
    assert!(harness.find("Go to the variation O a1").is_some());
    assert_eq!(harness.players(), ["Human, 0 won"; 2]);
}

#[test]
fn the_current_game_survives_a_crash_and_keeps_its_file() {
    let mut harness = Harness::friends("ttt b2");
    harness.ctrl('s');
    harness.click("a1");
    let mut harness = harness.another_window();
    harness.key('r');
    assert_eq!(harness.game(), "tictactoe b2 a1");
    harness.ctrl('s');
    assert_eq!(saves(&harness), ["tictactoe-1"]);
}

#[test]
fn two_windows_do_not_overwrite_each_other() {
    let mut one = Harness::friends("ttt b2");
    one.ctrl('s');
    let mut other = one.another_window();
    other.key('r');
    for (harness, cell) in [(&mut one, "a1"), (&mut other, "c3")] {
        harness.click(cell);
        harness.ctrl('s');
    }
    assert!(content(&one, "tictactoe-1.json").contains("a1") && content(&one, "tictactoe-2.json").contains("c3"));
    assert!(
        content(&one, "recent/tictactoe-1.json").contains("a1")
            && content(&one, "recent/tictactoe-2.json").contains("c3")
    );
}

#[test]
fn saves_are_copied_renamed_and_deleted() {
    let mut harness = Harness::friends("ttt b2");
    harness.ctrl('s');
    harness.key(Chord::ctrl('s').with_shift());
    harness.keys("../Füße");
    harness.enter();
    assert!(harness.notice().contains("a name cannot have /"));
    harness.key(Key::Home);
    for _ in 0..3 {
        harness.key(Key::Delete);
    }
    harness.enter();
    assert_eq!(saves(&harness), ["Füße", "tictactoe-1"]);

    harness.ctrl('o');
    harness.click("tictactoe-1");
    harness.keys("rFüße");
    harness.enter();
    assert!(harness.notice().contains("already"));
    harness.keys(" 2");
    harness.enter();
    assert_eq!(saves(&harness), ["Füße", "Füße 2"]);

    harness.click("Füße");
    harness.click("Delete");
    harness.escape();
    assert_eq!(saves(&harness).len(), 2);
    harness.key(Key::Delete);
    harness.enter();
    harness.escape();
    harness.click("a1");
    harness.ctrl('s');
    assert_eq!(saves(&harness), ["Füße 2"]);
}

#[test]
fn any_other_file_opens_and_is_never_overwritten() {
    let mut harness = Harness::given("nim 12");
    fs::create_dir(harness.path("elsewhere")).unwrap();
    fs::write(harness.path("elsewhere/lesson.json"), SAVE).unwrap();
    let utf16: Vec<u8> =
        "\u{feff}Lesson 2\r\nXO.\r\n.X.\r\n..O\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(harness.path("elsewhere/grid.txt"), utf16).unwrap();
    harness.ctrl('o');
    for label in ["Other file", "elsewhere", "lesson.json", "c1"] {
        harness.click(label);
    }
    harness.ctrl('s');
    assert_eq!(
        (content(&harness, "elsewhere/lesson.json").as_str(), saves(&harness)),
        (SAVE, vec!["tictactoe-1".to_owned()])
    );

    harness.ctrl('o');
    harness.key('f');
    harness.paste(harness.path("elsewhere/grid.txt").to_str().unwrap());
    harness.enter();
    assert_eq!(harness.game(), "tictactoe XO./.X./..O");
}

#[test]
fn a_position_is_copied_and_pasted_across_games() {
    let mut harness = Harness::friends("nim --piles 16 2 1");
    harness.ctrl('c');
    let copied = harness.app.host.clipboard.clone();
    assert_eq!(copied, "nim --piles 16 1-2 1-1");
    harness.paste("X../.../...");
    assert_eq!(
        (harness.game(), harness.status()),
        ("tictactoe X../.../...".to_owned(), "Your move (O) Click where you want to play.".to_owned())
    );
    for (text, cause) in [("b2 b2", "move 2: b2 is taken"), ("5 1", "not a cell"), (" \n", "no position")] {
        harness.paste(text);
        assert!(harness.notice().contains(cause), "{}", harness.notice());
    }
    assert_eq!(harness.game(), "tictactoe X../.../...");
    harness.paste(&copied);
    assert_eq!(harness.game(), copied);
}

#[test]
fn a_damaged_file_gets_a_message_and_the_game_stays() {
    let mut harness = Harness::friends("ttt c3");
    let damaged = [
        (&SAVE[..80], "cut short"),
        (&SAVE.replace("\"a1\"", "\"b2\""), "b2 is taken"),
        (&SAVE.replace(": 1", ": 9"), "newer"),
    ];
    for (text, cause) in damaged {
        fs::write(harness.path("bad.json"), text).unwrap();
        harness.ctrl('o');
        harness.enter();
        assert!(harness.notice().contains(cause), "{}", harness.notice());
        harness.escape();
        assert_eq!((harness.game().as_str(), content(&harness, "bad.json").as_str()), ("tictactoe c3", text));
    }
    harness.send(Event::Dropped("photo.png".to_owned(), vec![0x89, b'P', 0, 0]));
    assert!(harness.notice().starts_with("Cannot open “photo.png”: this is not a text file"));
}

#[test]
fn damaged_settings_and_a_damaged_last_game_do_not_stop_the_app() {
    let mut harness = Harness::friends("ttt c3");
    harness.paste("ttt a1");
    fs::write(harness.path("recent/tictactoe-2.json"), "{\"version\":1,\"z\":[").unwrap();
    let mut second = harness.another_window();
    assert!(second.notice().contains("cut short"));
    second.key('r');
    assert_eq!(second.game(), "tictactoe c3");
    fs::write(harness.path("settings/settings.json"), "{").unwrap();
    assert!(harness.another_window().notice().contains("settings are damaged"));
}

#[test]
fn a_full_disk_or_a_read_only_folder_gets_a_message_and_loses_nothing() {
    for (failure, cause) in [(ErrorKind::StorageFull, "no storage space"), (ErrorKind::ReadOnlyFilesystem, "read-only")]
    {
        let mut harness = Harness::friends("ttt b2");
        harness.ctrl('s');
        let stored = harness.stored();
        harness.app.host.failure = Some(failure);
        harness.click("a1");
        assert!(harness.notice().contains("cannot be kept"));
        harness.ctrl('s');
        assert!(
            harness.notice().starts_with("Cannot save") && harness.notice().contains(cause),
            "{}",
            harness.notice()
        );
        harness.keys("nl");
        assert_eq!((harness.game().as_str(), harness.stored()), ("tictactoe b2 a1", stored));
        harness.app.host.failure = None;
        harness.ctrl('s');
        assert!(content(&harness, "tictactoe-1.json").contains("a1"));
    }
}

#[test]
fn every_game_with_a_move_of_the_user_s_is_kept() {
    let mut harness = Harness::dealt(Kind::Nim, 1);
    for _ in 0..25 {
        harness.keys("1n");
    }
    assert_eq!(harness.stored().len(), 25);
    harness.ctrl('o');
    harness.enter();
    assert!(harness.game().contains("1-1"));
}

#[test]
fn a_game_is_listed_once_however_often_it_is_renamed_and_opened() {
    let mut harness = Harness::friends("ttt b2");
    harness.ctrl('s');
    let mut harness = harness.another_window();
    harness.ctrl('o');
    harness.keys("rfoo");
    harness.enter();
    for _ in 0..3 {
        assert!(harness.find("Not saved").is_none());
        harness.enter();
        harness.ctrl('o');
    }
    assert_eq!(harness.stored().iter().filter(|(name, _)| name.starts_with("Recent")).count(), 1);
}

#[test]
fn a_shared_link_is_pasted_and_a_damaged_one_changes_nothing() {
    let mut harness = Harness::friends("ttt OX./.../... o b2");
    harness.click("Share");
    let link = harness.app.host.clipboard.clone();
    assert_eq!(link, "https://example.org/class/#game=tictactoe&start=OX./.../...%20o&moves=b2&v=1");
    let mut harness = Harness::given("nim 12");
    harness.paste(&link[..link.len() - 7]);
    assert!(harness.notice().contains("cut short"));
    assert_eq!(harness.game(), "nim --piles 12");
    harness.paste(&link);
    assert_eq!(harness.game(), "tictactoe OX./.../... o b2");
}

#[test]
fn a_link_waits_for_its_reader_and_clears_the_last_error() {
    let mut harness = Harness::dealt(Kind::TicTacToe, 1);
    harness.click("X: random");
    for text in [
        "Look at this: <https://example.org/#game=tictactoe&moves=b2&v=1>, thanks",
        "#game=ttt&amp;moves=b2&amp;v=1&utm_source=x",
    ] {
        harness.send(Event::Pasted("b2 b2".to_owned()));
        harness.send(Event::Pasted(text.to_owned()));
        assert_eq!((harness.notice().as_str(), harness.game().as_str()), ("", "tictactoe b2"));
    }
}

#[test]
fn a_data_folder_of_each_version_opens_whole() {
    assert_opens_whole("folder-v1");
    assert_opens_whole("folder-v2");
}

fn assert_opens_whole(folder: &str) {
    let harness = Harness::menu(1);
    for name in ["tictactoe-1.json", "recent/tictactoe-1.json", "settings/settings.json"] {
        fs::create_dir_all(harness.path(name).parent().unwrap()).unwrap();
        fs::copy(format!("{}/tests/data/{folder}/{name}", env!("CARGO_MANIFEST_DIR")), harness.path(name)).unwrap();
    }
    let mut harness = harness.another_window();
    harness.key('r');
    assert_eq!(harness.game(), "tictactoe b2 a1");
    harness.click("View");
    assert_eq!(["Values", "Fold mirrors"].map(|label| harness.region(label).role), [false, true].map(Role::Switch));
    harness.escape();
    harness.ctrl('s');
    assert_eq!(saves(&harness), ["tictactoe-1"]);
    harness.escape();
    harness.key('2');
    assert_eq!(harness.players()[1], "Random, 0 won");
}

#[test]
fn a_recent_game_knows_its_save_by_a_hash_that_never_changes() {
    let mut harness = Harness::friends("ttt b2 a1");
    harness.click("O: random");
    harness.ctrl('s');
    for name in ["tictactoe-1.json", "recent/tictactoe-1.json"] {
        let sample = format!("{}/tests/data/folder-v2/{name}", env!("CARGO_MANIFEST_DIR"));
        let text = content(&harness, name).replace(",\n  \"untouched\": true", "");
        assert_eq!(text, fs::read_to_string(sample).unwrap());
    }
}

#[test]
fn a_save_that_was_edited_by_hand_opens_from_the_list() {
    let mut harness = Harness::friends("nim 12");
    fs::write(harness.path("mine.json"), SAVE.replace(".../.../...", "- - -/- - -/- - -").replace("b2", "B2")).unwrap();
    harness.ctrl('o');
    harness.enter();
    assert!(harness.game().starts_with("tictactoe b2"), "{}", harness.notice());
}

#[test]
fn a_slow_import_says_that_it_is_reading() {
    let mut harness = Harness::menu(1);
    harness.app.handle(Event::Pasted("nim 12".to_owned()));
    assert!(!harness.shows("Reading…") && harness.frame().is_moving);
    harness.pass(0.5);
    assert!(harness.shows("Reading…"));
    harness.settle();
    assert!(!harness.shows("Reading…") && harness.game() == "nim --piles 12");
}

#[test]
fn an_import_that_is_overtaken_opens_nothing() {
    let mut harness = Harness::menu(1);
    harness.app.handle(Event::Pasted("nim 12".to_owned()));
    harness.key('2');
    assert_eq!(harness.game(), "tictactoe");
}

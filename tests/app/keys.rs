//! Every key that Help shows works, in the view in which it is shown.

use std::collections::BTreeSet;

use plytree::ui::{Chord, Event, Key, Side};
use plytree_games::catalog::Kind;

use crate::class_sets::make;
use crate::harness::Harness;

fn chord(name: &str) -> Chord {
    let key = match name.rsplit_once('+').filter(|_| name != "+").map_or(name, |(_, key)| key) {
        "Esc" => Key::Escape,
        "Del" => Key::Delete,
        "Space" => Key::Char(' '),
        "−" => Key::Char('-'),
        "←" => Key::Arrow(Side::Left),
        "→" => Key::Arrow(Side::Right),
        "↑" => Key::Arrow(Side::Up),
        "↓" => Key::Arrow(Side::Down),
        letter if letter.len() == 1 => Key::Char(letter.to_ascii_lowercase().chars().next().unwrap()),
        word => Key::named(word).unwrap_or_else(|| panic!("{name} is no key")),
    };
    Chord { key, ctrl: name.contains("Ctrl"), shift: name.contains("Shift") }
}

/// Help sets them apart in small bold type.
fn keys_in_help(harness: &mut Harness) -> BTreeSet<String> {
    harness.key(Key::Function(1));
    let mut keys = BTreeSet::new();
    loop {
        let frame = harness.frame();
        let lists = frame.texts().filter(|text| text.style.size == 13.0 && !text.text.contains('/'));
        keys.extend(lists.flat_map(|text| text.text.split(", ")).filter(|key| !key.is_empty()).map(str::to_owned));
        let Some(next) = harness.find("Next page") else { break };
        harness.click_at(next.area.centre());
    }
    harness.escape();
    keys
}

/// All that a key may change.
fn state(harness: &mut Harness) -> impl PartialEq + use<> {
    let frame = harness.frame();
    (format!("{:?}", frame.shapes), frame.status, harness.app.host.clipboard.clone(), harness.stored())
}

fn press(harness: &mut Harness, keys: &str) {
    for word in keys.split_whitespace() {
        match word.strip_prefix('@') {
            Some(label) => harness.click(&label.replace('_', " ")),
            None => harness.key(chord(word)),
        }
    }
}

#[test]
fn every_key_in_help_does_something_in_its_view() {
    let (_folder, links) = make("--students 1", "");
    // Each view, the keys that lead to it, and states of it in which the keys that are not always on have work to do.
    let views: [(&str, &str, &[&str]); 10] = [
        ("", "", &[]),
        ("ttt b2 a1", "T", &["Ctrl+Z", ",", "N"]),
        ("ttt b2 b1", "", &["Ctrl+Z", ",", "N", "↓", "↓ →", "−", "B"]),
        ("ttt b2 b1 a1 c3 a2 c2 a3", "Y", &["↓", "←"]),
        ("ttt b2 a1", "A", &["→ →"]),
        ("ttt b2 b1", "Q", &["7"]),
        ("ttt b2 a1", "E", &[]),
        ("[[3,5],[2,9]]", "", &["→ →", "@Node_1", "@Node_1 I", "@Node_1 I Ctrl+Z"]),
        ("[[3,5],[2,9]]", "Q", &["Tab 3 Esc @Clear_the_answers", "Tab 3 Esc @Clear_the_answers Ctrl+Z"]),
        (&links[0], "", &["Tab 3 Esc @Clear_the_answers", "Tab 3 Esc @Clear_the_answers Ctrl+Z"]),
    ];
    for (position, way, states) in views {
        let open = |more: &str| {
            let mut harness = Harness::browser();
            if !position.is_empty() {
                harness.paste(position);
            }
            press(&mut harness, &format!("{way} {more}"));
            harness.app.host.clipboard = "nim 9".to_owned();
            // It takes any notice away.
            harness.key(Key::Function(9));
            harness
        };
        let keys = keys_in_help(&mut open(""));
        assert!(keys.len() > 5, "{keys:?}");
        for key in keys {
            let works = |more: &&str| {
                let mut harness = open(more);
                // Enter presses what Tab has reached.
                if key == "Enter" && harness.frame().bound(Key::Enter.into()).is_none() {
                    press(&mut harness, if position.is_empty() { "Tab Tab" } else { "Tab" });
                }
                let before = state(&mut harness);
                harness.key(chord(&key));
                state(&mut harness) != before
            };
            assert!([""].iter().chain(states).any(works), "{key} does nothing in {position} after {way:?}");
        }
    }
}

#[test]
fn a_game_is_saved_opened_and_shared_from_every_view() {
    for way in ["Y", "A", "Q", "Z"] {
        let mut harness = Harness::given("ttt b2 b1");
        press(&mut harness, &format!("{way} U"));
        assert!(harness.app.host.clipboard.contains("#game=tictactoe"), "{way}");
        press(&mut harness, "Ctrl+S Ctrl+O");
        assert!(harness.shows("Open a game") && harness.shows("tictactoe-1"), "{way}");
    }
}

/// A game in each of the game screen's modes, with that mode's name.
fn in_every_mode() -> impl Iterator<Item = (&'static str, Harness)> {
    let ways = [
        ("Play", "T"),
        ("Tree", ""),
        ("the whole tree", "W"),
        ("Review", "Y"),
        ("Steps", "A"),
        ("a puzzle", "Q"),
        ("the editor", "E"),
    ];
    let by_keys = ways.into_iter().map(|(mode, way)| {
        let mut harness = Harness::given("ttt b2 b1 a1 c3");
        press(&mut harness, way);
        (mode, harness)
    });
    let mut away = Harness::dealt(Kind::Nim, 1);
    away.send(Event::PointerLeft);
    assert!(away.shows("Bring the pointer back"));
    by_keys.chain([("the empty window", away)])
}

#[test]
fn every_mode_saves() {
    for (mode, mut harness) in in_every_mode() {
        press(&mut harness, "Ctrl+S");
        assert!(harness.notice().starts_with("Saved as"), "{mode}");
        assert!(harness.stored().iter().any(|(name, _)| name.starts_with("Saves/")), "{mode}");
    }
}

#[test]
fn every_mode_has_the_other_commands_for_files() {
    for (keys, result) in [
        ("Ctrl+Shift+S", "Name the copy"),
        ("Ctrl+O", "Open a game"),
        ("Ctrl+C", "Copied: "),
        ("U", "Copied: https://example.org"),
        ("F1", "Rules and keys"),
    ] {
        for (mode, mut harness) in in_every_mode() {
            press(&mut harness, keys);
            assert!(harness.shows(result), "{keys} in {mode}");
        }
    }
    for (mode, mut harness) in in_every_mode() {
        harness.paste("nim 3");
        assert_eq!(harness.app.place().title, "Nim · plytree", "{mode}");
        assert!(!harness.shows("Bring the pointer back"), "{mode}");
    }
    for (mode, mut harness) in in_every_mode() {
        press(&mut harness, "Ctrl+E");
        assert_eq!(harness.status() == "Export", mode != "a puzzle", "{mode}: a puzzle's tree would show its answer");
    }
}

#[test]
fn the_editor_copies_the_position_that_it_shows() {
    let mut harness = Harness::given("ttt b2 b1");
    press(&mut harness, "E C Ctrl+C");
    assert!(!harness.app.host.clipboard.contains("b2"), "{}", harness.app.host.clipboard);
    assert!(!harness.shows("Edit the position"));
}

#[test]
fn a_game_that_is_shared_from_the_empty_window_stays() {
    let mut harness = Harness::dealt(Kind::Nim, 1);
    let game = harness.app.place().game;
    harness.send(Event::PointerLeft);
    press(&mut harness, "U");
    harness.send(Event::PointerEntered);
    assert_eq!(harness.app.place().game, game);
    assert!(!harness.shows("Bring the pointer back"));
}

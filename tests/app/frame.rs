//! The menu, help, sizes, and the three ways of using the app.

use plytree::ui::{Chord, Event, Key, Role, Shape, Side, point};
use plytree_games::catalog::Kind;

use crate::harness::{DESKTOP, Harness, PHONE};

#[test]
fn the_menu_shows_each_game_as_a_picture_and_offers_the_last_one() {
    let mut harness = Harness::menu(1);
    for title in ["Nim", "Tic-tac-toe", "Connect Four"] {
        let card = harness.region(title).area;
        assert!(
            harness
                .frame()
                .shapes
                .iter()
                .any(|shape| matches!(shape, Shape::Ellipse { area, .. } if card.encloses(*area)))
        );
    }
    assert!(!harness.shows("Resume"));
    harness.click("Play Tic-tac-toe");
    harness.click("O: perfect");
    harness.click("a1");
    harness.escape();
    assert!(harness.shows("2 moves, X to move"));
    harness.click("Resume Tic-tac-toe");
    assert_eq!(harness.game(), "tictactoe a1 b2");
}

#[test]
fn escape_goes_back_one_step_at_a_time() {
    let mut harness = Harness::dealt(Kind::TicTacToe, 1);
    harness.keys("w?");
    for expected in ["The game tree", "Your move", "Choose a game", "Choose a game"] {
        harness.escape();
        assert!(harness.status().starts_with(expected), "{}", harness.status());
    }
}

#[test]
fn help_has_the_rules_and_the_keys() {
    for key in [Chord::from('?'), Key::Function(1).into()] {
        let mut harness = Harness::dealt(Kind::Nim, 1);
        harness.key(key);
        assert!(
            ["Whoever takes the last stone wins", "counts the moves of both sides", "Ctrl+S"]
                .iter()
                .all(|part| harness.shows(part))
        );
    }
    let mut harness = Harness::menu(1);
    harness.resize(PHONE);
    harness.key('?');
    while harness.find("Next page").is_some() {
        harness.click("Next page");
    }
    assert!(harness.shows("This help"));
}

#[test]
fn every_screen_is_readable_and_whole_at_every_size() {
    let sizes = [
        DESKTOP,
        PHONE,
        point(640.0, 360.0),
        point(900.0, 600.0),
        point(900.0, 740.0),
        point(768.0, 1024.0),
        point(1024.0, 600.0),
        point(2560.0, 1400.0),
    ];
    let screens: [Chord; 9] = [
        Key::Function(9).into(),
        't'.into(),
        'w'.into(),
        'e'.into(),
        '?'.into(),
        Key::Function(2).into(),
        Chord::ctrl('o'),
        Chord::ctrl('s').with_shift(),
        Key::Escape.into(),
    ];
    for (command, size, is_touch) in
        ["nim --piles 20", "ttt a1 b2 c3", "connect4 226744515337", "connect4 --size 10x8 --line 3 5 1"]
            .into_iter()
            .chain(["othello d3c3b3b2f5a3a1c1", "kalah --seeds 2 3"])
            .flat_map(|game| sizes.into_iter().flat_map(move |size| [(game, size, false), (game, size, true)]))
    {
        let mut harness = Harness::given(command);
        harness.resize(size);
        for (index, screen) in screens.into_iter().enumerate() {
            harness.key(screen);
            if is_touch {
                harness.tap_at(point(-5.0, -5.0));
            }
            let context = format!("{command}, {screen:?}, {size:?}, touch: {is_touch}");
            let frame = harness.frame();
            harness.assert_readable();
            assert_eq!(harness.texts().iter().find(|text| text.ends_with('…') && *text != "…"), None, "{context}");
            let controls: Vec<_> =
                frame.regions.iter().filter(|region| matches!(region.role, Role::Button | Role::Switch(_))).collect();
            for (place, control) in controls.iter().enumerate() {
                assert!(frame.screen.window().encloses(control.area), "{context}: {control:?}");
                assert!(!is_touch || control.area.w.min(control.area.h) >= 43.9, "{context}: {control:?}");
                assert!(
                    controls[..place].iter().all(|other| !other.area.overlaps(control.area)),
                    "{context}: {control:?}"
                );
            }
            if index == 1 && command.starts_with("nim") {
                assert!(harness.find("stone 1").is_some(), "{context}: the pile is not whole");
            } else if index > 1 {
                harness.escape();
            }
        }
    }
}

#[test]
fn keys_are_in_tooltips_and_menus_and_not_on_buttons() {
    let mut harness = Harness::given("ttt a1 b2");
    assert!(!harness.shows("Ctrl+Z"));
    let undo = harness.region("Undo").area.centre();
    harness.send(Event::Moved(undo));
    assert!(harness.shows("Undo (Ctrl+Z)"));
    harness.assert_readable();
    harness.click("More");
    assert!(harness.shows("Save Ctrl+S"));
    harness.send(Event::Moved(point(2.0, 400.0)));
    assert!(!harness.shows("Close (Esc)"));
    let close = harness.region("Close").area.centre();
    harness.send(Event::Moved(close));
    assert!(harness.shows("Close (Esc)"));
}

#[test]
fn the_keyboard_alone_reaches_the_board() {
    let mut harness = Harness::friends("ttt");
    harness.key('5');
    assert_eq!(harness.game(), "tictactoe b2");
    let corner = harness.region("a1").action;
    while harness.frame().hover.as_ref() != Some(&corner) {
        harness.key(Key::Tab);
    }
    harness.key(Key::Arrow(Side::Up));
    harness.key(Key::Arrow(Side::Up));
    harness.key(Key::Arrow(Side::Right));
    harness.enter();
    assert_eq!(harness.game(), "tictactoe b2 b3");
}

#[test]
fn touch_alone_plays_saves_and_explores_on_a_phone() {
    let mut harness = Harness::menu(3);
    harness.resize(PHONE);
    harness.tap("Play Nim");
    harness.tap("Tree");
    assert!(harness.find("now").is_some());
    harness.tap("Play view");
    while !harness.status().contains('!') || harness.status().contains("Your move") {
        let button = harness.regions().into_iter().find(|region| region.role == Role::Move).unwrap();
        assert!(button.area.h >= 44.0);
        harness.tap_at(button.area.centre());
    }
    harness.tap("More");
    harness.tap("Save");
    assert!(harness.path("nim-1.json").exists());
}

#[test]
fn input_does_not_wait_for_a_motion_and_an_idle_frame_asks_for_no_other() {
    let mut harness = Harness::friends("ttt");
    harness.settles = false;
    harness.keys("159");
    assert!(harness.frame().is_moving);
    assert_eq!(harness.game(), "tictactoe a1 b2 c3");
    harness.pass(0.25);
    assert!(!harness.frame().is_moving);
}

//! Classic Nim, to the letter.

use std::collections::BTreeSet;

use plytree::boards::BoardAction;
use plytree::jobs::{Request, Task};
use plytree::ui::{Chord, Event, Key, Paint, Region, Role, Shape, Side, point};
use plytree_games::catalog::Kind;

use crate::harness::Harness;

const FIRST_MESSAGE: &str = "Your move! Click a stone to remove that stone and all above it.";

/// From the top down.
fn stones(harness: &mut Harness) -> Vec<Region> {
    harness.regions().into_iter().filter(|region| matches!(region.action.get(), Some(BoardAction::Spot(_)))).collect()
}

fn leave_and_enter(harness: &mut Harness) {
    harness.send(Event::PointerLeft);
    harness.send(Event::PointerEntered);
}

#[test]
fn the_pile_has_ten_to_twenty_stones_at_random() {
    let sizes: BTreeSet<usize> = (0..60).map(|seed| stones(&mut Harness::dealt(Kind::Nim, seed)).len()).collect();
    assert_eq!(sizes, (10..=20).collect());
}

#[test]
fn stones_are_framed_numbered_ovals() {
    let mut harness = Harness::given("nim 20");
    let frame = harness.frame();
    for (stone, number) in stones(&mut harness).iter().zip((1..=20).rev()) {
        assert!(stone.area.w > 2.0 * stone.area.h);
        assert!(frame.shapes.iter().any(
            |shape| matches!(shape, Shape::Ellipse { area, paint: Paint { rim: Some(_), .. } } if *area == stone.area)
        ));
        assert!(frame.texts().any(|text| text.text == number.to_string() && stone.area.encloses(text.bounds)));
    }
}

#[test]
fn the_first_message_is_exact() {
    let mut harness = Harness::dealt(Kind::Nim, 1);
    assert_eq!(harness.status(), FIRST_MESSAGE);
    assert!(harness.shows(FIRST_MESSAGE));
}

#[test]
fn a_click_counts_only_inside_a_visible_ellipse() {
    let mut harness = Harness::friends("nim 12");
    let top = stones(&mut harness)[0].area;
    let corners = top.inset(3.0, 3.0);
    for (x, y) in [
        (corners.x, corners.y),
        (corners.right(), corners.y),
        (corners.x, corners.bottom()),
        (corners.right(), corners.bottom()),
    ] {
        harness.click_at(point(x, y));
        assert_eq!(harness.game(), "nim --piles 12");
    }
    harness.click_at(point(top.x + 2.0, top.centre().y));
    assert_eq!(harness.game(), "nim --piles 12 1-1");
    let status = harness.status();
    harness.click_at(top.centre());
    assert_eq!((harness.game(), harness.status()), ("nim --piles 12 1-1".to_owned(), status));
}

#[test]
fn taking_too_many_says_so_and_changes_nothing_else() {
    let mut harness = Harness::given("nim 12");
    let (regions, stored) = (harness.regions(), harness.stored());
    harness.click("stone 10");
    assert_eq!(harness.status(), "Your move! Too many: that would remove 3 stones. Take 1 or 2.");
    assert_eq!((harness.regions(), harness.stored()), (regions, stored));
}

#[test]
fn the_reply_is_reported_and_the_winner_named() {
    let mut harness = Harness::given("nim 6");
    harness.click("take 1");
    assert_eq!(harness.status(), format!("The computer removed 2 stones. {FIRST_MESSAGE}"));
    harness.click("take 2");
    assert_eq!(harness.status(), "The computer wins! The computer removed 1 stone.");

    let mut harness = Harness::given("nim 2");
    harness.click("take 2");
    assert_eq!(harness.status(), "You win! You removed 2 stones.");

    let mut harness = Harness::friends("nim 3");
    harness.keys("12");
    assert!(harness.status().starts_with("The second player wins!"));
}

#[test]
fn leaving_clears_and_entering_deals_and_one_key_brings_the_game_back() {
    let mut harness = Harness::dealt(Kind::Nim, 3);
    harness.click("take 1");
    let (game, stored) = (harness.game(), harness.stored());
    harness.send(Event::PointerLeft);
    assert!(harness.frame().shapes.iter().all(|shape| matches!(shape, Shape::Text(_))));
    assert_eq!(harness.stored(), stored);
    harness.send(Event::PointerEntered);
    assert_eq!(harness.status(), FIRST_MESSAGE);
    assert!((10..=20).contains(&stones(&mut harness).len()));
    leave_and_enter(&mut harness);
    assert_eq!(harness.stored(), stored);
    harness.key('l');
    assert_eq!(harness.game(), game);
    leave_and_enter(&mut harness);
    assert_eq!(harness.game(), game);
}

#[test]
fn leaving_while_the_computer_thinks_stores_nothing() {
    let mut harness = Harness::dealt(Kind::Nim, 3);
    harness.settles = false;
    harness.click("take 1");
    let stored = harness.stored();
    harness.send(Event::PointerLeft);
    harness.settle();
    assert_eq!(harness.stored(), stored);
}

#[test]
fn a_computer_that_opens_does_not_push_out_the_last_game() {
    let mut harness = Harness::dealt(Kind::Nim, 3);
    harness.click("Second: human");
    harness.click("take 1");
    harness.click("First: perfect");
    let game = harness.game();
    (0..3).for_each(|_| leave_and_enter(&mut harness));
    harness.key('l');
    assert_eq!(harness.game(), game);
}

#[test]
fn a_key_brings_back_a_cleared_game() {
    let mut harness = Harness::dealt(Kind::Nim, 3);
    harness.click("take 1");
    let game = harness.game();
    for key in ['l', '1'] {
        harness.send(Event::PointerLeft);
        harness.key(key);
        harness.send(Event::PointerEntered);
        assert_eq!(harness.game(), game);
    }
}

#[test]
fn the_switch_is_visible_on_by_default_and_remembered() {
    let mut harness = Harness::dealt(Kind::Nim, 3);
    assert_eq!(harness.region("New game on entering").role, Role::Switch(true));
    harness.click("New game on entering");
    let mut harness = harness.another_window();
    harness.key('1');
    assert_eq!(harness.region("New game on entering").role, Role::Switch(false));
    harness.send(Event::PointerLeft);
    assert!(!stones(&mut harness).is_empty());
}

#[test]
fn it_happens_only_in_the_play_scene_with_no_dialog_or_drag() {
    let openers: [Chord; 5] =
        [Key::Function(1).into(), Chord::ctrl('o'), Chord::ctrl('s').with_shift(), 'e'.into(), 'w'.into()];
    for opener in openers {
        let mut harness = Harness::dealt(Kind::Nim, 3);
        harness.click("take 1");
        let game = harness.game();
        harness.key(opener);
        leave_and_enter(&mut harness);
        harness.escape();
        assert_eq!(harness.game(), game, "{opener:?}");
    }
    let mut harness = Harness::dealt(Kind::Nim, 3);
    harness.click("take 1");
    let game = harness.game();
    harness.send(Event::Pressed(point(500.0, 200.0)));
    harness.send(Event::Moved(point(1279.0, 200.0)));
    leave_and_enter(&mut harness);
    assert_eq!(harness.game(), game);

    let mut harness = Harness::dealt(Kind::TicTacToe, 3);
    harness.click("b2");
    leave_and_enter(&mut harness);
    assert!(harness.game().starts_with("tictactoe b2"));
}

#[test]
fn a_game_that_was_brought_stays() {
    let played = || {
        let mut harness = Harness::dealt(Kind::Nim, 3);
        harness.click("take 1");
        harness.ctrl('s');
        harness
    };
    let (mut loaded, mut resumed, mut restarted, mut pasted) =
        (played(), played(), played().another_window(), played());
    loaded.ctrl('o');
    loaded.enter();
    resumed.escape();
    resumed.key('r');
    restarted.key('r');
    pasted.paste("nim --piles 14");
    for mut harness in [loaded, resumed, restarted, pasted, Harness::given("nim 14")] {
        let (game, regions) = (harness.game(), stones(&mut harness));
        harness.send(Event::PointerLeft);
        assert_eq!(stones(&mut harness), regions);
        harness.send(Event::PointerEntered);
        assert_eq!(harness.game(), game);
    }
}

#[test]
fn a_shared_game_stays() {
    let mut harness = Harness::dealt(Kind::Nim, 3);
    harness.click("Share");
    let game = harness.game();
    leave_and_enter(&mut harness);
    assert_eq!(harness.game(), game);
}

#[test]
fn a_best_line_of_thousands_of_moves_opens_as_it_is_followed() {
    let mut harness = Harness::friends(&format!("nim --piles {}", ["1000"; 12].join(",")));
    harness.settles = false;
    let mut searches_after = |key: Chord| {
        harness.key(key);
        let mut searches = 0;
        while !harness.app.host.outbox.is_empty() || harness.engine.is_busy() {
            let is_analysis =
                |request: &&Request| matches!(request, Request::Search { search, .. } if search.task == Task::Analyze);
            searches += harness.app.host.outbox.iter().filter(is_analysis).count();
            assert!(searches < 30, "it runs on out of sight");
            harness.search().into_iter().for_each(|answer| harness.answer(answer));
        }
        searches
    };
    assert!(searches_after('b'.into()) > 4);
    assert!((0..3).map(|_| searches_after(Chord::from(Key::Arrow(Side::Down)).with_shift())).sum::<usize>() > 4);
}

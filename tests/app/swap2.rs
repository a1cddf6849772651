//! The Swap2 opening in the window.

use plytree::ui::{Key, point};

use crate::harness::{DESKTOP, Harness, PHONE};
use crate::renju::at_menu;

fn new_game(seed: u64) -> Harness {
    let mut harness = at_menu(seed);
    harness.keys("gs");
    harness.enter();
    harness
}

fn play(harness: &mut Harness, points: &str) {
    for point in points.split(' ') {
        harness.click(point);
    }
}

fn stones(harness: &mut Harness) -> usize {
    harness.game().split(' ').count() - 2
}

#[test]
fn the_computer_takes_the_better_side_of_a_human_s_three_stones() {
    let mut harness = new_game(1);
    assert!(harness.status().starts_with("Swap2: place three stones The next is X."));
    play(&mut harness, "h8 a1 i8");
    assert_eq!(harness.status(), "Your move (O) The computer took X.");
    assert_eq!(
        (harness.players(), stones(&mut harness)),
        (vec!["Level 2, 0 won".to_owned(), "You, 0 won".to_owned()], 3)
    );

    harness.click("Undo");
    assert!(harness.status().contains("The next is X.") && harness.players()[0].starts_with("You"));
    harness.click("Redo");
    assert!(harness.players()[1].starts_with("You"));
    // The next game begins as this one did.
    harness.key('n');
    play(&mut harness, "a1 h8 o15");
    assert!(
        harness.status().starts_with("Your move (X) The computer took O. The computer played"),
        "{}",
        harness.status()
    );
    assert_eq!(stones(&mut harness), 4);
}

#[test]
fn a_human_answers_the_computer_s_three_stones_in_each_way() {
    let mut harness = new_game(2);
    harness.click("Go second");
    assert!(harness.status().starts_with("Swap2: choose a side") && stones(&mut harness) == 3);
    harness.key('r');
    harness.click("Take X");
    assert!(harness.status().starts_with("Your move (X) You took X.") && stones(&mut harness) == 4);
    harness.click("Undo");
    assert!(harness.players()[1].starts_with("You") && stones(&mut harness) == 3);
    harness.key('2');
    assert_eq!(harness.status(), "Your move (O) You took O.");
    harness.click("Undo");
    harness.key('3');
    assert!(harness.status().starts_with("Swap2: add two stones The next is O."));
    harness.keys("rr");
    assert!(harness.status().contains("The computer took "), "{}", harness.status());
}

#[test]
fn two_humans_change_sides_and_the_score_follows_them() {
    let mut harness = new_game(1);
    harness.sit(["human"; 2]);
    play(&mut harness, "a1 a2 b1");
    assert!(harness.status().starts_with("The second player chooses a side"));
    harness.click("Add two");
    play(&mut harness, "b2 c1");
    assert!(harness.status().starts_with("The first player chooses a side") && harness.find("Add two").is_none());
    harness.click("Take O");
    assert_eq!(harness.status(), "O to move The first player took O.");
    play(&mut harness, "c2 d1 d2 e1");
    assert_eq!(harness.players(), ["Human, 1 won", "Human, 0 won"]);
    harness.key('n');
    assert_eq!(harness.players(), ["Human, 0 won", "Human, 1 won"]);
}

#[test]
fn every_stage_is_resumed_and_fits_every_screen() {
    let mut harness = new_game(3);
    harness.click("Go second");
    for step in ['3', 'r', 'r'] {
        for size in [PHONE, point(640.0, 360.0), DESKTOP] {
            harness.resize(size);
            harness.assert_readable();
        }
        harness.key(step);
        let mut resumed = harness.another_window();
        resumed.key('r');
        assert_eq!((resumed.game(), resumed.players()), (harness.game(), harness.players()));
        assert_eq!(
            resumed.status().split(' ').take(3).collect::<Vec<_>>(),
            harness.status().split(' ').take(3).collect::<Vec<_>>()
        );
    }
    // Looking back undoes no choice.
    let players = harness.players();
    harness.key(Key::Home);
    assert!(harness.players()[1].starts_with("You"));
    harness.key(Key::End);
    assert_eq!(harness.players(), players);
}

#[test]
fn a_finger_aims_each_stone_and_taps_the_choice() {
    let mut harness = new_game(1);
    harness.sit(["human"; 2]);
    harness.resize(PHONE);
    harness.tap("Play view");
    for point in ["h8", "h9", "j10"] {
        harness.tap(point);
        assert!(harness.status().ends_with(&format!("Tap {point} again to play it.")));
        harness.tap(point);
    }
    harness.tap("Take X");
    assert_eq!(harness.status(), "O to move The second player took X.");
}

#[test]
fn a_stored_opening_goes_on_and_a_link_keeps_the_rule() {
    let mut harness = at_menu(1);
    harness.paste(include_str!("../data/save-v1-swap2.json"));
    assert!(harness.status().starts_with("Swap2: add two stones The next is X."), "{}", harness.status());
    harness.paste("#game=gomoku&swap2=true&moves=h8,h9,j10&v=1");
    assert!(harness.status().starts_with("Swap2: choose a side") && harness.find("Take X").is_some());
}

//! The score: each result once, for those who played it.

use plytree::ui::{Event, Key};
use plytree_games::catalog::Kind;

use crate::harness::Harness;

/// X takes the last stone with one more move.
const NEARLY_WON: &str = "nim --piles 4 1-1 1-2";

fn against(seat: &str) -> Harness {
    let mut harness = Harness::given(NEARLY_WON);
    harness.click("Play view");
    harness.sit(["human", seat]);
    harness
}

#[track_caller]
fn assert_score(harness: &mut Harness, expected: [&str; 2]) {
    assert_eq!(harness.players(), expected);
}

#[test]
fn a_win_stays_with_those_who_played_it() {
    let mut harness = against("level 2");
    harness.key('1');
    let won = ["You, 1 won", "Level 2, 0 won"];
    assert_score(&mut harness, won);
    for key in [Key::Home, Key::End, Key::Char(',')] {
        harness.key(key);
        assert_score(&mut harness, won);
    }
    // The same end again is no second win.
    harness.key('1');
    assert_score(&mut harness, won);
    harness.sit(["human", "perfect"]);
    assert_score(&mut harness, ["You, 0 won", "Perfect, 0 won"]);
    harness.sit(["level 2", "human"]);
    assert_score(&mut harness, ["Level 2, 0 won", "You, 1 won"]);
    let second = harness.labels(|region| region.label.starts_with("Player ")).remove(1);
    harness.click(&second);
    harness.click("Clear the score");
    assert_score(&mut harness, ["Level 2, 0 won", "You, 0 won"]);
}

#[test]
fn a_win_outlasts_retry_resume_and_a_reload_and_new_brings_the_opponent_back() {
    let mut harness = against("level 2");
    harness.keys("1y");
    harness.click("Retry");
    assert!(harness.players().iter().all(|player| player.ends_with("0 won")));
    let mut reloaded = harness.another_window();
    reloaded.key('r');
    for harness in [&mut harness, &mut reloaded] {
        harness.key('n');
        assert_score(harness, ["You, 1 won", "Level 2, 0 won"]);
    }
}

#[test]
fn the_first_game_from_a_link_or_a_file_counts_and_new_keeps_its_opponent() {
    let mut linked = Harness::menu(1);
    linked.paste("#game=nim&piles=4&moves=1-1,1-2&v=1");
    linked.ctrl('s');
    let (_, save) = linked.stored().into_iter().find(|(name, _)| name.starts_with("Saves")).unwrap();
    let mut opened = Harness::menu(1);
    opened
        .send(Event::Dropped("game.json".into(), String::from_utf8(save).unwrap().replace("perfect", "level5").into()));
    for (harness, opponent) in [(&mut linked, "Perfect, 0 won"), (&mut opened, "Level 5, 0 won")] {
        harness.keys("1n");
        assert_score(harness, ["You, 1 won", opponent]);
    }
}

#[test]
fn a_game_that_its_seats_did_not_play_is_nobody_s() {
    let mut harness = Harness::dealt(Kind::TicTacToe, 1);
    harness.sit(["human", "human"]);
    harness.keys("1425");
    harness.sit(["human", "perfect"]);
    let mut reloaded = harness.another_window();
    reloaded.key('r');
    for harness in [&mut harness, &mut reloaded] {
        harness.key('3');
        assert_score(harness, ["You, 0 won", "Perfect, 0 won"]);
    }

    // The computer waits while an earlier move is looked at, and the user makes a bad one for it.
    let mut harness = Harness::given("nim --piles 7");
    harness.keys("2,11");
    harness.keys(",12");
    assert!(harness.game().ends_with("1-2 1-1 1-1 1-1 1-2"), "{}", harness.game());
    assert_score(&mut harness, ["You, 0 won", "Perfect, 0 won"]);
}

#[test]
fn two_windows_add_their_wins_and_keep_each_other_s_settings() {
    let mut one = against("level 2");
    let mut other = one.another_window();
    other.key('d');
    other.paste(NEARLY_WON);
    other.key('1');
    one.keys("1v");
    assert_score(&mut one, ["You, 2 won", "Level 2, 0 won"]);
    assert!(one.another_window().frame().is_dark && !one.frame().is_dark);
}

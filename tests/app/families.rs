//! Nim's other rules, other m,n,k boards and Gomoku, in the window.

use plytree::ui::{Event, Key, Side, TreeAction};
use plytree_games::catalog::Kind;

use crate::harness::{Harness, PHONE};

const FORCED_WIN: &str = "gomoku h8 d8 h7 h6 h9 h10 i8 f10";

#[test]
fn the_menu_offers_every_game_s_other_rules() {
    let mut harness = Harness::menu(1);
    harness.click("Piles of Nim");
    for label in ["Piles: more", "Each more by: more", "Take 1", "Take 3", "Take 4", "Misère"] {
        harness.click(label);
    }
    harness.keys("12");
    harness.enter();
    assert_eq!(harness.game(), "nim --piles 12,14,16,18 --take 1,3,4 --misere");
    harness.escape();
    harness.key('t');
    harness.key(Key::Arrow(Side::Right));
    harness.enter();
    harness.key('t');
    assert!(harness.game() == "tictactoe --size 4x3" && harness.shows("Now: X wins in 7"));
    harness.escape();
    harness.keys("ge");
    harness.enter();
    assert_eq!(harness.game(), "gomoku --exact");
}

#[test]
fn the_nim_sum_is_shown_with_the_values_and_explains_a_mistake() {
    let mut harness = Harness::friends("nim 3,4,5");
    assert!(harness.shows("nim-sum 2") || harness.shows("2 nim-sum"));
    assert!(harness.shows("Taking 2 from pile 1 leaves a nim-sum of 0.") && harness.shows("1,038,768 nodes"));
    harness.key('v');
    assert!(!harness.shows("nim-sum"));
    harness.click("1 from pile 2");
    harness.key('y');
    assert!(harness.status().contains("leaves a nim-sum of 5; taking 2 from pile 1 would have left a nim-sum of 0"));
    assert!(Harness::given("nim 9,10 --take 1,3,4").shows("Grundy sum"));
    assert!(Harness::given("nim 1,1,2 --misere").shows("leaves 3 single stones, an odd number"));
    assert!(!Harness::given("nim 9,10 --take 1,3,4 --misere").shows("sum"));
}

#[test]
fn any_number_is_taken_from_a_big_pile_by_keys_by_mouse_and_by_touch() {
    let start = "nim --piles 1000,999,3,4,500,6,70,800,9,10,11,12";
    let mut harness = Harness::friends(start);
    harness.keys("o437]<x");
    assert_eq!(harness.game(), format!("{start} 2-446"));
    harness.resize(PHONE);
    harness.tap("Play view");
    harness.key('v');
    harness.tap("Undo");
    harness.assert_readable();
    harness.tap("Winning move in pile 8");
    harness.tap("1 more");
    harness.tap("361 from pile 8");
    assert_eq!(harness.game(), format!("{start} 8-361"));
}

#[test]
fn the_editor_adds_piles_and_stones() {
    let mut harness = Harness::friends("nim 3,4");
    harness.keys("ea}}]p-");
    harness.enter();
    assert_eq!(harness.game(), "nim --piles 2,4,213");
}

#[test]
fn strong_answers_and_its_thinking_time_is_remembered() {
    let mut harness = Harness::dealt(Kind::Gomoku, 1);
    harness.click("O: strong");
    harness.keys("tiiii");
    harness.click("h8");
    assert_eq!(harness.game().split(' ').count(), 3);
    assert!(harness.shows("Nothing is proven. The guess is"));
    let mut later = harness.another_window();
    later.key('4');
    later.click("More");
    assert!(later.shows("Think 0.2 s"));
}

#[test]
fn stones_are_numbered_and_threats_are_marked_on_demand() {
    let mut harness = Harness::friends("gomoku h8 a1 i8 o1 j8");
    assert!(harness.shows("X has an open three, and threatens g8 or k8."));
    let fives = |harness: &mut Harness| harness.texts().iter().filter(|text| *text == "5").count();
    let (before, shapes) = (fives(&mut harness), harness.frame().shapes.len());
    harness.key('x');
    assert!(harness.frame().shapes.len() < shapes - 4);
    harness.key('o');
    assert_eq!(fives(&mut harness), before + 1);
}

#[test]
fn on_a_small_screen_the_first_tap_aims_and_the_second_plays() {
    let mut harness = Harness::friends("gomoku");
    harness.resize(PHONE);
    harness.tap("Play view");
    ["g7", "h8"].into_iter().for_each(|cell| harness.tap(cell));
    assert!(harness.status().contains("Tap h8 again"));
    harness.tap("h8");
    harness.assert_readable();
    assert_eq!(harness.game(), "gomoku h8");
}

#[test]
fn a_proof_opens_with_each_defence_and_is_walked_to_its_end() {
    let mut harness = Harness::friends(FORCED_WIN);
    assert!(harness.shows("Now: X wins in ≤9") && harness.top_rows().len() < 8);
    harness.node("+214 more");
    harness.key('b');
    harness.key(Key::Arrow(Side::Down));
    assert!(harness.status().starts_with("In the tree 1 move on."), "the board follows the proof");
    harness.key(Key::Arrow(Side::Up));
    harness.key('w');
    let nodes = harness.labels(|region| matches!(region.action.get(), Some(TreeAction::Node(_))));
    let count =
        |player: &str| nodes.iter().filter(|label| label.starts_with(player) && label.contains("X wins")).count();
    assert!(count("O ") >= 2 && count("X ") > count("O ") / 2, "{nodes:?}");
    (0..16).for_each(|_| harness.key(Key::Arrow(Side::Down)));
    assert!(harness.shows("X has won"));
    harness.assert_readable();
}

#[test]
fn a_record_is_reviewed_and_written_back_with_its_variations() {
    let mut harness = Harness::menu(1);
    let sgf = "(;SZ[15];B[hh];W[aa];B[ih];W[oa];B[jh](;W[ao];B[kh];W[lh];B[gh])(;W[gh]))";
    harness.send(Event::Dropped("game.sgf".to_owned(), sgf.into()));
    harness.click("Open");
    harness.key('y');
    harness.key(Key::End);
    (0..3).for_each(|_| harness.key(Key::Arrow(Side::Left)));
    assert!(
        harness.status().contains("O leaves an open three: X makes an open four with g8 or k8"),
        "{}",
        harness.status()
    );
    harness.escape();
    harness.ctrl('e');
    harness.click("SGF");
    let written = std::fs::read_to_string(harness.path("gomoku.sgf")).unwrap().replace('\n', "");
    assert!(written.ends_with(sgf.trim_start_matches("(;SZ[15]")), "{written}");
}

#[test]
fn a_review_carries_a_proof_back_to_the_move_that_allowed_it() {
    let mut harness = Harness::friends(FORCED_WIN);
    harness.tick /= 8.0;
    harness.key('y');
    let status = harness.status();
    assert!(
        status.starts_with("Move 6: O played h10. The key mistake: it allows a proven loss")
            && status.contains("X can win in ≤"),
        "{status}"
    );
}

#[test]
fn every_card_of_the_menu_has_its_name_at_any_size() {
    let mut harness = Harness::friends("nim 3,4,5");
    harness.escape();
    for (width, height) in [(360.0, 640.0), (640.0, 360.0), (760.0, 420.0), (1000.0, 600.0), (1280.0, 800.0)] {
        harness.resize(plytree::ui::point(width, height));
        assert!(
            ["Nim", "Tic-tac-toe", "Connect Four", "Gomoku", "Search steps"].iter().all(|name| harness.shows(name)),
            "{width}"
        );
    }
}

#[test]
fn the_steps_and_the_quiz_take_the_biggest_games() {
    for game in [FORCED_WIN, "nim 1000,999", "ttt --size 26x26 --line 5 m13"] {
        let mut harness = Harness::friends(game);
        for lesson in ['a', 'q'] {
            harness.key(lesson);
            harness.key(if lesson == 'a' { Key::End } else { Key::Char('h') });
            assert!(harness.find("Back").is_some() && !harness.status().is_empty());
            harness.assert_readable();
            harness.escape();
        }
    }
}

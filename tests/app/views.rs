//! Play, Tree, Review and Steps, and what lasts from one game to the next.

use plytree::ui::{Event, Role};
use plytree_games::catalog::Kind;

use crate::harness::{Harness, PHONE};

fn view(harness: &mut Harness) -> &'static str {
    let is_open = |tab: &&str| harness.find(tab).is_some_and(|tab| tab.role == Role::Switch(true));
    ["Play view", "Tree", "Review", "Steps"].into_iter().find(is_open).unwrap()
}

#[test]
fn a_game_opens_in_play_with_few_controls_and_no_values() {
    for &kind in Kind::ALL.iter().filter(|kind| kind.info().sample.is_some()) {
        let mut harness = Harness::dealt(kind, 1);
        // Undo and Review are in sight too, with nothing to do yet.
        let controls = harness.labels(|region| matches!(region.role, Role::Button | Role::Switch(_))).len() + 2;
        assert!(view(&mut harness) == "Play view" && controls <= 12, "{kind:?}: {controls}");
        assert!(harness.labels(|region| region.role == Role::Move && region.label.contains(',')).is_empty());
    }
    let mut harness = Harness::dealt(Kind::TicTacToe, 1);
    harness.click("Values");
    assert_eq!(harness.region("b2").label, "b2, Draw");
}

#[test]
fn a_position_opens_in_tree_and_a_resumed_game_in_the_last_view() {
    let mut harness = Harness::given("ttt a1 b2");
    assert_eq!(view(&mut harness), "Tree");
    for tab in ["Review", "Steps", "Play view", "Tree"] {
        harness.click(tab);
        assert_eq!(view(&mut harness), tab);
    }
    for tab in ["Tree", "Play view"] {
        harness.click(tab);
        let mut later = harness.another_window();
        later.key('r');
        assert_eq!(view(&mut later), tab);
    }
}

#[test]
fn a_win_counts_and_offers_the_next_level() {
    let mut harness = Harness::dealt(Kind::Nim, 1);
    let mut losses = 0;
    while harness.find("Try Level 3").is_none() {
        if harness.find("Play again").is_some() {
            losses += 1;
            harness.click("Play again");
        }
        let take = harness.labels(|region| region.role == Role::Move).pop().unwrap();
        harness.click(&take);
    }
    assert_eq!(harness.players(), ["You, 1 won".to_owned(), format!("Level 2, {losses} won")]);
    harness.click("Try Level 3");
    assert_eq!(harness.players(), ["You, 0 won", "Level 3, 0 won"]);
}

#[test]
fn a_double_click_or_tap_does_not_reach_the_next_screen() {
    for press in [Harness::click_at, Harness::tap_at] {
        let mut harness = Harness::menu(1);
        let at = harness.region("Play Tic-tac-toe").area.centre();
        harness.settles = false;
        for (seconds, moves) in [(0.0, 0), (0.2, 0), (0.5, 1)] {
            harness.pass(seconds);
            press(&mut harness, at);
            assert_eq!(harness.game().split(' ').count() - 1, moves);
        }
    }
}

#[test]
fn a_pile_that_was_set_up_stays_and_is_remembered() {
    let mut harness = Harness::menu(1);
    for label in ["Piles of Nim", "Piles: fewer", "Piles: fewer", "Take 1", "Take 2"] {
        harness.click(label);
    }
    harness.keys("21");
    harness.enter();
    for event in [Event::PointerLeft, Event::PointerEntered] {
        harness.send(event);
    }
    harness.click("New");
    assert_eq!(harness.game(), "nim --piles 21");
    assert_eq!(harness.region("New game on entering").role, Role::Switch(false));
    for label in ["Menu", "Piles of Nim"] {
        harness.click(label);
    }
    harness.enter();
    assert_eq!(harness.game(), "nim --piles 21");
}

#[test]
fn nims_rules_are_shown_on_a_phone_and_among_the_saves_and_its_last_node_is_the_users() {
    let mut harness = Harness::given("nim 3 --take 2,3 --misere");
    assert!(harness.nodes().iter().any(|node| node.label == "take 2, You have lost"));
    harness.resize(PHONE);
    harness.tap("Play view");
    assert!(harness.shows("take 2 or 3 · the last move loses"));
    harness.ctrl('o');
    assert!(harness.shows("take 2,3") && harness.shows("misere"), "{:?}", harness.texts());
}

#[test]
fn the_editor_places_an_o_keeps_its_draft_saves_and_leaves_later_seats_alone() {
    let mut harness = Harness::dealt(Kind::TicTacToe, 1);
    for label in ["Edit", "a1", "b1", "Place O", "c3"] {
        harness.click(label);
    }
    let mut harness = harness.another_window();
    harness.click("Resume Tic-tac-toe");
    assert!(harness.find("c3, O").is_some());
    for label in ["a3", "b3", "a2"] {
        harness.click(label);
    }
    harness.ctrl('s');
    assert!(harness.notice().starts_with("Cannot save this position"));
    for label in ["a3", "a3", "b3", "b3", "a2", "a2"] {
        harness.click(label);
    }
    harness.ctrl('s');
    assert!(harness.notice().starts_with("Saved") && harness.game() == "tictactoe ..O/.../XX.");
    assert_eq!(harness.players(), ["Level 2, 0 won", "You, 0 won"]);
    harness.click("New");
    assert_eq!(harness.players(), ["You, 0 won", "Level 2, 0 won"]);
}

#[test]
fn saving_in_the_editor_with_nothing_changed_saves_the_game_with_its_moves() {
    let mut harness = Harness::dealt(Kind::TicTacToe, 1);
    harness.click("b2");
    let game = harness.game();
    harness.click("Edit");
    harness.ctrl('s');
    assert!(harness.notice().starts_with("Saved") && !harness.shows("Edit the position"));
    assert!(game.starts_with("tictactoe b2"), "{game}");
    assert_eq!(harness.game(), game);
}

//! Kalah in the window and on the command line.

use plytree::ui::Role;
use plytree_games::catalog::Kind;

use crate::harness::{Harness, PHONE};
use crate::margins::json;

#[test]
fn the_start_has_its_margins_and_an_extra_turn_is_said() {
    let mut harness = Harness::friends("kalah --empty-capture");
    let pits = harness.labels(|region| region.role == Role::Move);
    assert!(pits.len() == 6 && pits[2].ends_with("wins by 10"), "{pits:?}");
    harness.click("Play view");
    harness.key('3');
    assert!(
        harness.status().contains("moves again") && harness.status().contains("another turn"),
        "{}",
        harness.status()
    );
    harness.click("first 3, 0 seeds");
    assert!(harness.status().contains("That pit is empty"), "{}", harness.status());
}

#[test]
fn perfect_keeps_its_margin_to_the_end() {
    let mut harness = Harness::given("kalah --pits 4 --seeds 3");
    let margin = json("solve kalah --pits 4 --seeds 3")["margin"].as_i64().unwrap();
    harness.sit(["perfect", "perfect"]);
    harness.pass(200.0);
    assert!(harness.status().contains(&format!("wins by {margin}")), "{}", harness.status());
}

#[test]
fn the_menu_sets_the_rules() {
    let mut harness = Harness::menu(1);
    harness.resize(PHONE);
    ["Rules of Kalah", "Pits: fewer", "Seeds in each: fewer", "Empty capture"]
        .into_iter()
        .for_each(|label| harness.click(label));
    harness.assert_readable();
    harness.enter();
    assert_eq!(harness.game(), "kalah --pits 5 --seeds 3 --empty-capture");
}

#[test]
fn the_editor_keeps_the_number_of_seeds() {
    let mut harness = Harness::dealt(Kind::Kalah, 1);
    harness.key('e');
    ["first 2, 4 seeds", "Empty"].into_iter().for_each(|label| harness.click(label));
    assert!(harness.shows("there are 4"), "{:?}", harness.texts());
    ["first store, 0 seeds", "Add the rest", "Start here"].into_iter().for_each(|label| harness.click(label));
    assert!(harness.game().contains("4,0,4,4,4,4,4/4,4,4,4,4,4,0"), "{}", harness.game());
}

#[test]
fn steps_count_the_stores_and_heed_an_extra_turn() {
    // Pit 3 ends in the store, and another pit then reaches it too.
    assert_eq!(json("trace kalah --depth 2 --evaluation stores")["value"], 2);
}

//! Giving a tree its kinds, names, probabilities, estimates and labels, and keeping them.

use plytree::ui::{Event, Key, Side};

use crate::harness::{Harness, PHONE};

const MARKED: &str = "[go->B=4:chance:[1/3:3,2/3:5],[2,9]]";

#[test]
fn a_node_is_given_all_its_marks_by_mouse_or_by_touch() {
    for press in [Harness::click, Harness::tap] {
        let mut harness = Harness::given("[[3,5],[2,9]]");
        harness.resize(PHONE);
        let fill = |harness: &mut Harness, node: &str, fields: &[(&str, &str)]| {
            press(harness, node);
            press(harness, "Edit the node");
            for (button, text) in fields {
                press(harness, button);
                harness.keys(text);
                harness.assert_readable();
            }
            press(harness, "Close");
        };
        fill(&mut harness, "Node 1", &[("Chance", "B"), ("Estimate", "4"), ("Edge label", "go")]);
        fill(&mut harness, "Node 1.1", &[("Probability", "1/3")]);
        assert_eq!(harness.game(), MARKED);
        assert!(harness.shows("2/3") && harness.shows("B ≈4"));
    }
}

#[test]
fn the_keyboard_alone_does_it_and_a_bad_field_is_named() {
    let mut harness = Harness::given("chance:[1,2,3]");
    while harness.frame().focus != Some(harness.region("Node 1").action) {
        harness.key(Key::Tab);
    }
    harness.enter();
    harness.key('e');
    harness.keys("7");
    (0..2).for_each(|_| harness.key(Key::Arrow(Side::Down)));
    harness.keys("150%");
    harness.escape();
    assert_eq!(harness.status(), "A probability is from 0 to 1, and not 1.5.");
    harness.ctrl('a');
    harness.keys("50%");
    harness.escape();
    assert_eq!(harness.game(), "chance:[0.5:7,0.25:2,0.25:3]");
    harness.key(Key::Delete);
    harness.click("Root");
    harness.key('i');
    assert_eq!(harness.game(), "chance:[1/3:2,1/3:3,1/3:0]");
    (0..3).for_each(|_| harness.ctrl('z'));
    assert_eq!(harness.game(), "chance:[1,2,3]");
}

#[test]
fn leaves_with_a_value_for_each_player_are_pasted_changed_and_asked_for() {
    let mut harness = Harness::menu(1);
    harness.paste("[[(1, 2, 6), (4, 2, 3)], [(6, 1, 2)]]");
    harness.click("Node 2.1");
    harness.keys("0,1");
    harness.enter();
    assert_eq!(harness.status(), "Node 2.1: this leaf has 2 values, but the first has 3 values.");
    harness.keys(",2");
    harness.enter();
    harness.key('q');
    for (node, values) in [("Node 1", "4,2,3"), ("Node 2", "(0, 1, 2)"), ("Root", "1 2 6")] {
        harness.click(node);
        harness.keys(values);
        harness.enter();
    }
    harness.key('c');
    assert!(
        harness.status().starts_with("2 of 3") && harness.status().contains("is (1,2,6), not (4,2,3)"),
        "{}",
        harness.status()
    );
}

#[test]
fn a_tree_that_is_typed_and_left_without_ok_is_kept() {
    let leavings: [fn(&mut Harness); 3] =
        [Harness::escape, |harness| harness.click("Step"), |harness| harness.click("Root")];
    for leave in leavings {
        let mut harness = Harness::given("[[3,5],[2,9]]");
        harness.key('y');
        harness.keys("[[1,2],[3");
        leave(&mut harness);
        assert!(harness.notice().contains("Type goes on with what you wrote") && harness.game() == "[[3,5],[2,9]]");
        harness.key('y');
        harness.keys(",4]]");
        harness.enter();
        assert_eq!(harness.game(), "[[1,2],[3,4]]");
    }
    let mut phone = Harness::browser();
    assert!(phone.app.ask_for_text());
    phone.keys("[1,");
    phone.escape();
    assert!(phone.app.ask_for_text());
    assert_eq!(phone.frame().field.unwrap().1, "[1,");
}

#[test]
fn a_seed_is_typed_on_a_phone() {
    let mut harness = Harness::given("[1,2]");
    harness.resize(PHONE);
    ["New tree", "Random tree", "Seed: type"].into_iter().for_each(|label| harness.tap(label));
    harness.send(Event::Typed("4711".to_owned()));
    ["OK", "Make it"].into_iter().for_each(|label| harness.tap(label));
    assert_eq!(harness.game(), plytree_core::tree::numbers::NumberTree::random(3, 2, 4711).unwrap().to_string());
}

#[test]
fn marks_are_kept_in_version_2_of_saves_and_links() {
    let (save, link) = (include_str!("../data/save-v2-tree.json"), include_str!("../data/links-v2.txt").trim());
    let mut harness = Harness::given(&format!("#game=tree&algorithm=alphabeta&range=0,10&start={MARKED}&v=2"));
    harness.key(Key::End);
    harness.ctrl('s');
    harness.key('u');
    assert_eq!(std::fs::read_to_string(harness.path("tree-1.json")).unwrap(), save);
    assert!(harness.app.host.clipboard.ends_with(link), "{}", harness.app.host.clipboard);
    for stored in [save, link] {
        let mut later = Harness::menu(1);
        later.paste(stored);
        assert!(later.game() == MARKED && later.shows("Leaves from 0 to 10"));
    }
}

#[test]
fn words_that_were_names_in_version_1_stay_names_when_it_is_saved_again() {
    let old = include_str!("../data/save-v1-tree.json").replace("[A:[3,5],[2,9]]", "[chance:[1:3,5],max:[2,9]]");
    let mut harness = Harness::menu(1);
    harness.paste(&old);
    harness.ctrl('s');
    let mut later = harness.another_window();
    later.key('r');
    later.key(Key::End);
    assert!(later.game() == "[\"chance\":[1:3,5],\"max\":[2,9]]" && later.status().starts_with("The root returns 5"));
}

#[test]
fn saving_and_undo_first_take_what_is_typed_into_a_form_or_a_leaf() {
    let mut harness = Harness::given("[[3,5],[2,9]]");
    harness.click("Node 1");
    harness.click("Edit the node");
    harness.keys("B");
    harness.ctrl('s');
    assert!(harness.notice().starts_with("Saved as"), "{}", harness.notice());
    assert_eq!(harness.game(), "[B:[3,5],[2,9]]");

    harness.click("Edit the node");
    harness.keys("C");
    harness.ctrl('z');
    assert_eq!(harness.game(), "[B:[3,5],[2,9]]");
    harness.ctrl('y');
    assert_eq!(harness.game(), "[C:[3,5],[2,9]]");

    harness.click("Node 2.1");
    harness.keys("7");
    harness.ctrl('s');
    let is_saved = |(name, content): &(String, Vec<u8>)| {
        name.starts_with("Saves") && String::from_utf8_lossy(content).contains("[C:[3,5],[7,9]]")
    };
    assert!(harness.stored().iter().any(is_saved));
}

//! The options of Steps: choices under one control, apart from the actions.

use plytree::ui::{Key, Role, point};

use crate::harness::{DESKTOP, Harness, PHONE};

const TREE: &str = "[[3,12,8],[2,4,6],[14,5,2]]";

fn steps_of(game: &str) -> Harness {
    let mut harness = Harness::given(game);
    harness.key('a');
    harness
}

/// Turns the pages from the first until it is there.
fn find_choice(harness: &mut Harness, label: &str) -> Role {
    while harness.find("Previous page").is_some() {
        harness.click("Previous page");
    }
    while harness.find(label).is_none() {
        harness.click("Next page");
    }
    harness.region(label).role
}

#[test]
fn beside_the_tree_are_only_the_options_and_two_actions() {
    let mut harness = steps_of("ttt");
    let tree = harness.region("Search tree").area;
    let beside = harness.labels(|region| region.area.x > tree.right() && region.area.y > 56.0);
    assert_eq!(beside, ["Options", "Where it fails", "Quiz me"]);
}

#[test]
fn each_option_shows_its_value_among_the_others_and_the_tree_follows_at_once() {
    let mut harness = steps_of("ttt");
    harness.click("Options");
    let changes = [
        ("Order as given", "Worst first"),
        ("Left to right", "Right to left"),
        ("MAX at the root", "MIN at the root"),
        ("Open lines", "Threats"),
        ("Fail-soft", "Fail-hard"),
        ("Cut if α ≥ β", "Cut if α > β"),
        ("Depth: 2", "Depth: 1"),
        ("Alpha-beta", "Minimax"),
    ];
    for (old, new) in changes {
        assert_eq!([old, new].map(|label| find_choice(&mut harness, label)), [true, false].map(Role::Switch));
        let link = harness.app.place().link;
        harness.click(new);
        assert_eq!([old, new].map(|label| find_choice(&mut harness, label)), [false, true].map(Role::Switch));
        assert_ne!(harness.app.place().link, link, "{new}");
    }
    harness.key(Key::End);
    assert_eq!(harness.nodes().len(), 10);
    find_choice(&mut harness, "Fold mirrors");
    harness.click("Fold mirrors");
    assert_eq!(harness.nodes().len(), 4);
    harness.escape();
    assert!(harness.shows("Minimax Worst first, right to left, MIN at the root"), "{:?}", harness.texts());
}

#[test]
fn the_keyboard_alone_chooses_and_the_keys_work_while_the_panel_is_open() {
    let mut harness = Harness::given(TREE);
    for label in ["Options", "Best first"] {
        let wanted = harness.region(label).action;
        for _ in 0..80 {
            if harness.frame().focus.as_ref() != Some(&wanted) {
                harness.key(Key::Tab);
            }
        }
        harness.enter();
    }
    assert_eq!(harness.region("Best first").role, Role::Switch(true));
    harness.key('o');
    assert_eq!(harness.region("Worst first").role, Role::Switch(true));
}

#[test]
fn a_quiz_has_what_to_ask_among_its_options() {
    let mut harness = Harness::given(TREE);
    harness.key('q');
    assert!(harness.find("Best: __").is_none());
    harness.click("Options");
    harness.click("The best move");
    assert!(harness.find("Best: __").is_some());
    assert_eq!(find_choice(&mut harness, "Fail-hard"), Role::Switch(false));
}

#[test]
fn a_finger_reaches_every_option_at_every_size() {
    let chance = "[chance:[1,2],chance:[3,4]]";
    let views = [("ttt", "a"), ("nim 30", "a"), ("othello", "a"), ("ttt", "aaaaa"), (TREE, "q"), (chance, "aa")];
    for (position, keys) in views {
        let mut all = Vec::new();
        for size in [DESKTOP, PHONE, point(640.0, 360.0), point(900.0, 600.0)] {
            let mut harness = Harness::given(position);
            harness.keys(keys);
            harness.resize(size);
            if harness.find("Options").is_none() {
                harness.tap("Algorithm");
            }
            harness.assert_readable();
            harness.tap("Options");
            let top = harness.region("Done").area;
            let mut choices = Vec::new();
            loop {
                let context = format!("{position} at {size:?}");
                harness.assert_readable();
                assert_eq!(harness.texts().iter().find(|text| text.ends_with('…')), None, "{context}");
                for region in harness.regions() {
                    if matches!(region.role, Role::Switch(_)) && region.area.y > top.y {
                        assert!(harness.frame().screen.window().encloses(region.area), "{context}: {region:?}");
                        assert!(region.area.w.min(region.area.h) >= 43.9, "{context}: {region:?}");
                        choices.push(region.label);
                    }
                }
                if harness.find("Next page").is_none() {
                    break;
                }
                harness.tap("Next page");
            }
            choices.retain(|label| label != "Fit");
            all.push(choices);
        }
        assert!(all[0].len() > 5 && all.iter().all(|choices| *choices == all[0]), "{position}: {all:?}");
    }
}

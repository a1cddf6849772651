//! Merge positions, in the Tree view.

use plytree::ui::{Event, Key, Point, Region, Shape, point};

use crate::harness::{DESKTOP, Harness, PHONE};

const HEXAPAWN: &str = include_str!("../../examples/hexapawn.json");

fn merged(game: &str, size: Point, is_touch: bool) -> Harness {
    let mut harness = Harness::menu(1);
    harness.resize(size);
    harness.paste(game);
    if is_touch {
        harness.tap("Merge positions");
    } else {
        harness.click("Merge positions");
    }
    harness
}

/// The nodes that are wholly in sight, and at which two arrows or more end.
fn joined(harness: &mut Harness) -> Vec<Region> {
    let panel = harness.region("Search tree").area;
    let frame = harness.frame();
    let tips: Vec<Point> = frame
        .shapes
        .iter()
        .filter_map(|shape| if let Shape::Triangle { corners, .. } = shape { Some(corners[0]) } else { None })
        .collect();
    // An arrow ends above a board's name.
    let arrows_into = |node: &Region| tips.iter().filter(|&&tip| node.area.inset(0.0, -15.0).contains(tip)).count();
    harness.nodes().into_iter().filter(|node| panel.encloses(node.area) && arrows_into(node) >= 2).collect()
}

fn shown(harness: &mut Harness) -> usize {
    let heading = harness.texts().into_iter().find(|text| text.ends_with(" shown")).unwrap();
    heading.rsplit(' ').nth(1).unwrap().parse().unwrap()
}

fn lowest_node(harness: &mut Harness) -> Region {
    harness.nodes().into_iter().max_by(|one, other| one.area.y.total_cmp(&other.area.y)).unwrap()
}

#[test]
fn lines_are_seen_to_meet_at_once() {
    let games = ["ttt", "ttt b2", "ttt a1", "ttt b1", "nim 14", "nim 3,4,5", "connect4", "connect4 44", HEXAPAWN];
    for game in games {
        for (size, is_touch) in [
            (DESKTOP, false),
            (point(1280.0, 720.0), false),
            (point(640.0, 360.0), false),
            (PHONE, false),
            (PHONE, true),
        ] {
            let mut harness = merged(game, size, is_touch);
            let context = format!("{game:.12} at {size:?}, touch: {is_touch}");
            assert!(harness.find("Root").is_some(), "{context}");
            assert!(!joined(&mut harness).is_empty(), "{context}");
            harness.assert_readable();
        }
    }
}

#[test]
fn a_smaller_window_and_folded_mirrors_still_show_lines_that_meet() {
    let mut harness = merged("ttt", DESKTOP, false);
    harness.resize(PHONE);
    assert!(!joined(&mut harness).is_empty() && harness.find("Fit").is_none());
    harness.key('m');
    assert!(!joined(&mut harness).is_empty());
}

#[test]
fn a_click_opens_a_position_down_to_the_end_and_each_gets_its_value() {
    for size in [DESKTOP, PHONE] {
        let mut harness = merged("ttt", size, false);
        for moves_left in [6, 5] {
            let before = shown(&mut harness);
            let node = lowest_node(&mut harness);
            assert!(node.label.ends_with("closed"), "{}", node.label);
            harness.click_at(node.area.centre());
            assert_eq!(shown(&mut harness), before + moves_left, "{size:?}");
            assert!(!harness.shows("Searching"), "{:?}", harness.texts());
            let has_value = |node: &Region| ["Draw", "wins", "won"].iter().any(|word| node.label.contains(word));
            assert!(harness.nodes().iter().all(has_value));
            harness.assert_readable();
        }
        for _ in 0..5 {
            let node = lowest_node(&mut harness);
            harness.click_at(node.area.centre());
        }
        assert!(harness.shows("The game ends here."), "{:?}", harness.texts());
    }
}

#[test]
fn a_new_position_is_joined_to_all_its_parents_and_a_second_click_closes_it() {
    let mut harness = merged("ttt", point(2560.0, 1400.0), false);
    let first = shown(&mut harness);
    let joined_at_first = joined(&mut harness).len();
    // X b2 and O c1. A second X then makes positions that those shown from the start lead to as well.
    harness.click("Node 5");
    harness.click("Node 5.3");
    assert!(joined(&mut harness).len() > joined_at_first);
    assert!(shown(&mut harness) > first);
    harness.click("Node 5.3");
    harness.click("Node 5");
    assert_eq!(shown(&mut harness), first);
}

#[test]
fn the_keyboard_alone_opens_a_position() {
    let mut harness = merged("ttt b2", PHONE, false);
    harness.send(Event::Moved(point(-1.0, -1.0)));
    let before = shown(&mut harness);
    let wanted = lowest_node(&mut harness).action;
    for _ in 0..60 {
        if harness.frame().focus.as_ref() != Some(&wanted) {
            harness.key(Key::Tab);
        }
    }
    harness.enter();
    assert_eq!(shown(&mut harness), before + 5);
    harness.key('c');
    assert_eq!(shown(&mut harness), before);
}

#[test]
fn fit_stands_in_the_heading() {
    let mut harness = merged("nim 30", PHONE, false);
    let fit = harness.region("Fit").area;
    assert_eq!(fit.y, harness.region("View").area.y);
    assert!(!fit.overlaps(harness.region("Search tree").area));
}

//! A notice has room of its own, in every view and at every size.

use plytree::ui::{Chord, Event, Frame, Key, Point, Rect, Region, Role, Shape, point};

use crate::harness::{DESKTOP, Harness, PHONE};

const SIZES: [Point; 6] =
    [DESKTOP, PHONE, point(640.0, 360.0), point(900.0, 600.0), point(900.0, 740.0), point(768.0, 1024.0)];
const TREE: &str = "[[3,12,8],[2,4,6],[14,5,2]]";

fn long_text() -> String {
    "Something has gone wrong, and this says at length what. ".repeat(18) + "The end."
}

/// Each is a position, and the keys that lead to a view or a dialog from there.
fn views() -> Vec<(&'static str, Vec<Chord>)> {
    let letters = |keys: &str| keys.chars().map(Chord::from).collect::<Vec<Chord>>();
    let mut ways: Vec<(&str, Vec<Chord>)> = Vec::new();
    for game in ["ttt b2 b1 a1 c3", "connect4 226744515337", "nim 12"] {
        ways.extend(["", "t", "y", "a", "e"].map(|keys| (game, letters(keys))));
    }
    for game in ["gomoku h8 i7", "othello d3c3b3b2f5a3a1c1", "kalah --seeds 2 3"] {
        ways.push((game, letters("t")));
    }
    let dialogs = [Key::Function(1).into(), Key::Function(2).into(), Chord::ctrl('o'), Chord::ctrl('e')];
    let others = [Chord::ctrl('s').with_shift(), Chord::ctrl('g'), 'q'.into(), 'w'.into(), Key::Escape.into()];
    ways.extend(dialogs.into_iter().chain(others).map(|key| ("ttt b2 b1", vec![key])));
    ways.extend(["", "t", "q", "y", "n", "z"].map(|keys| (TREE, letters(keys))));
    ways
}

fn options_in_front() -> Harness {
    let mut harness = Harness::given(TREE);
    harness.resize(PHONE);
    harness.click("Algorithm");
    harness.click("Options");
    harness
}

fn alert(harness: &mut Harness, text: &str) -> Rect {
    harness.send(Event::Failed(text.to_owned()));
    harness.regions().into_iter().find(|region| region.label == text).unwrap().area
}

/// What is painted before the notice, as far as its clip lets it show.
fn painted_under(frame: &Frame, strip: Rect) -> Vec<Rect> {
    let mut clip = None;
    let mut areas = Vec::new();
    for shape in &frame.shapes {
        let area = match shape {
            Shape::Box { area, .. } if *area == strip => break,
            Shape::Box { area, .. } | Shape::Ellipse { area, .. } => *area,
            Shape::Text(text) => text.bounds,
            Shape::Clip(area) => {
                clip = *area;
                continue;
            }
            _ => continue,
        };
        if area.inset(0.1, 0.1).overlaps(strip) && clip.is_none_or(|clip: Rect| clip.overlaps(strip)) {
            areas.push(area);
        }
    }
    areas
}

/// In the room that is left, none is squeezed or pushed onto another.
fn assert_buttons_stay_apart(frame: &Frame, context: &str) {
    let buttons: Vec<&Region> = frame.regions.iter().filter(|region| is_button(region)).collect();
    for (place, button) in buttons.iter().enumerate() {
        assert!(button.area.h >= 24.0, "{context}: {button:?}");
        let other = buttons[..place].iter().find(|other| other.area.inset(0.1, 0.1).overlaps(button.area));
        assert!(other.is_none(), "{context}: {button:?} is on {other:?}");
    }
}

fn is_button(region: &Region) -> bool {
    matches!(region.role, Role::Button | Role::Switch(_))
}

#[test]
fn no_notice_lies_over_anything_in_any_view_at_any_size() {
    let mut opened = Vec::new();
    for (position, keys) in views() {
        let mut harness = Harness::given(position);
        for &key in &keys {
            harness.key(key);
        }
        opened.push((format!("{position} after {keys:?}"), harness));
    }
    opened.push(("the options".to_owned(), options_in_front()));

    for (name, mut harness) in opened {
        for (size, is_touch) in SIZES.into_iter().flat_map(|size| [(size, false), (size, true)]) {
            harness.resize(size);
            // It takes the last notice away.
            harness.key(Key::Function(9));
            if is_touch {
                harness.tap_at(point(-5.0, -5.0));
            } else {
                harness.send(Event::Moved(point(-5.0, -5.0)));
            }
            for text in ["Cannot do that.".to_owned(), long_text()] {
                let strip = alert(&mut harness, &text);
                let frame = harness.frame();
                let context = format!("{name} at {size:?}, touch: {is_touch}, {} letters", text.len());
                assert_eq!(painted_under(&frame, strip), [], "{context}");
                let controls = frame.regions.iter().take_while(|region| region.label != text);
                for region in controls.filter(|region| region.clip.is_none()) {
                    assert!(!region.area.inset(0.1, 0.1).overlaps(strip), "{context}: {region:?}");
                }
                harness.assert_readable();
                assert_buttons_stay_apart(&frame, &context);
            }
        }
    }
}

#[test]
fn a_notice_does_not_change_the_kind_of_layout() {
    let mut harness = Harness::given("ttt b2 b1");
    harness.resize(point(900.0, 600.0));
    let before = harness.labels(is_button);
    alert(&mut harness, "Cannot do that.");
    assert!(harness.find("a1").is_some());
    assert_eq!(harness.labels(is_button), before);
}

#[test]
fn the_click_that_takes_a_notice_away_lands_on_what_it_was_aimed_at() {
    for press in [Harness::click_at, Harness::tap_at] {
        for (size, is_news) in [(DESKTOP, false), (DESKTOP, true), (point(640.0, 360.0), true)] {
            let mut harness = Harness::friends("ttt");
            harness.resize(size);
            press(&mut harness, point(-5.0, -5.0));
            harness.key('t');
            press(&mut harness, point(-5.0, -5.0));
            let without = harness.region("a1").area;
            if is_news {
                harness.ctrl('s');
            } else {
                alert(&mut harness, &long_text());
            }
            let cell = harness.region("a1").area;
            let aim = point(cell.centre().x, cell.y + 2.0);
            assert!(!without.contains(aim), "without the notice this is another cell");
            // However long the user looks at it.
            harness.pass(60.0);
            press(&mut harness, aim);
            assert_eq!(harness.notice(), "");
            assert_eq!(harness.game(), "tictactoe a1");
        }
    }
}

#[test]
fn what_is_too_long_for_the_strip_can_be_read_in_full() {
    let mut harness = Harness::menu(1);
    harness.resize(PHONE);
    alert(&mut harness, &long_text());
    assert!(!harness.shows("The end."));
    harness.tap("Read all");
    assert!(harness.shows(&long_text()) && harness.notice().is_empty());
    harness.assert_readable();
}

#[test]
fn while_a_finger_types_the_notice_is_at_the_top_clear_of_the_keyboard() {
    let mut harness = Harness::given("ttt b2");
    harness.resize(PHONE);
    harness.tap("More");
    assert_eq!(alert(&mut harness, "Cannot do that.").bottom(), PHONE.y);
    harness.tap("Save a copy");
    assert_eq!(alert(&mut harness, "Cannot do that.").y, 0.0);
}

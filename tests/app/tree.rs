//! The game tree on screen.

use plytree::ui::{Chord, Event, Key, Point, Shape, Side, TouchPhase, point};

use crate::harness::{DESKTOP, Harness, PHONE};

fn assert_near(one: Point, other: Point) {
    assert!((one - other).length() < 0.1, "{one:?} is not {other:?}");
}

fn spacing(harness: &mut Harness) -> f32 {
    harness.node("X c2").area.centre().x - harness.node("X b2").area.centre().x
}

#[test]
fn the_root_is_the_current_position_or_the_start_and_follows_the_game() {
    let mut harness = Harness::friends("ttt a1 b2");
    harness.click("c3");
    let labels = harness.top_rows();
    assert_eq!(
        labels,
        ["now, Draw", "O b1, Draw", "O c1, X wins in 3", "O a2, Draw", "O c2, Draw", "O a3, X wins in 3", "O b3, Draw"]
    );
    assert!(harness.shows("1,053 nodes · 520 games"));
    harness.click("From start");
    assert!(harness.find("start").is_some() && harness.find("X c3 (now)").is_some());
    assert!(harness.shows("549,946 nodes · 255,168 games"));
}

#[test]
fn a_node_shows_the_size_of_its_tree_and_how_its_games_end() {
    let mut harness = Harness::one_row("ttt a1 b2 c3");
    harness.click_node("O a3");
    assert!(harness.shows("After O a3: X wins in 3"));
    assert!(harness.shows("178 nodes, 88 games: X wins 32, 12 drawn, O wins 44"));
}

#[test]
fn a_click_opens_and_closes_and_the_node_stays_where_it_is() {
    let mut harness = Harness::one_row("ttt");
    for (name, shown) in [("X a1", 18), ("X a1", 10), ("X c3", 18), ("O a1", 25), ("X c3", 10)] {
        let before = harness.node(name);
        harness.settles = false;
        harness.click_node(name);
        for _ in 0..5 {
            harness.pass(0.06);
            let after = harness.nodes().into_iter().find(|node| node.action == before.action).unwrap();
            assert_near(after.area.centre(), before.area.centre());
            harness.assert_readable();
        }
        harness.settle();
        assert!(harness.shows(&format!("{shown} shown")), "{name}: {:?}", harness.texts());
    }
}

#[test]
fn labels_become_boards_when_there_is_room() {
    let mut harness = Harness::one_row("ttt");
    let inside = |harness: &mut Harness| {
        let (frame, circle) = (harness.frame(), harness.node("X b2").area);
        let strokes = frame
            .shapes
            .iter()
            .filter(|shape| matches!(shape, Shape::Line { from, .. } if circle.ellipse_contains(*from)));
        (strokes.count() >= 6, frame.texts().any(|text| text.text == "b2" && circle.encloses(text.bounds)))
    };
    assert_eq!(inside(&mut harness), (true, false));
    harness.keys("---");
    assert_eq!(inside(&mut harness), (false, true));
}

#[test]
fn dragging_pans_without_a_click_and_the_wheel_zooms_about_the_pointer() {
    let mut harness = Harness::one_row("ttt");
    let (start, by, fitted) = (harness.node("X b2").area.centre(), point(40.0, 25.0), spacing(&mut harness));
    [Event::Pressed(start), Event::Moved(start + by), Event::Released(start + by)]
        .into_iter()
        .for_each(|event| harness.send(event));
    assert_near(harness.node("X b2").area.centre(), start + by);
    assert!(harness.find("O a1").is_none());
    for notches in [3.0, -5.0, 4.0] {
        harness.send(Event::Wheel(notches));
        assert_near(harness.node("X b2").area.centre(), start + by);
        harness.assert_readable();
    }
    assert!(spacing(&mut harness) > fitted * 1.2);
    harness.click("Fit");
    assert_near(harness.node("X b2").area.centre(), start);
}

#[test]
fn two_fingers_zoom() {
    let mut harness = Harness::one_row("ttt");
    harness.tap("Fit");
    let (before, at) = (spacing(&mut harness), harness.node("X b2").area.centre());
    harness.send(Event::Touch(1, TouchPhase::Began, at));
    harness.send(Event::Touch(2, TouchPhase::Began, at + point(50.0, 0.0)));
    harness.send(Event::Touch(2, TouchPhase::Moved, at + point(100.0, 0.0)));
    harness.send(Event::Touch(2, TouchPhase::Ended, at + point(100.0, 0.0)));
    harness.send(Event::Touch(1, TouchPhase::Ended, at));
    assert!((spacing(&mut harness) / before - 2.0).abs() < 0.01);
    assert!(harness.find("O a1").is_none());
}

#[test]
fn the_arrows_walk_the_tree_and_enter_plays_from_there() {
    let mut harness = Harness::friends("ttt");
    [Side::Down, Side::Right, Side::Down, Side::Right, Side::Right, Side::Left]
        .into_iter()
        .for_each(|side| harness.key(Key::Arrow(side)));
    assert!(harness.shows("After O c1"));
    let before = harness.node("O c1").area.centre();
    harness.key(Chord::from(Key::Arrow(Side::Left)).with_shift());
    assert!(harness.node("O c1").area.centre().x > before.x);
    harness.enter();
    assert_eq!(harness.game(), "tictactoe b1 c1");
}

#[test]
fn the_best_line_runs_to_the_end() {
    let mut harness = Harness::given("ttt OX./.O./...");
    harness.click("Best line");
    let line = harness
        .frame()
        .shapes
        .iter()
        .filter(|shape| matches!(shape, Shape::Branch { width, .. } if *width > 3.0))
        .count();
    assert_eq!(line, 4);
    assert!(harness.nodes().iter().any(|node| node.label.starts_with('O') && node.label.ends_with("Wins now")));
}

#[test]
fn mirror_images_fold_and_the_played_move_stays_as_it_was_played() {
    let mut harness = Harness::friends("ttt");
    harness.click("Fold mirrors");
    let labels = harness.top_rows();
    assert_eq!(labels, ["now, Draw", "X a1 ×4, Draw", "X b1 ×4, Draw", "X b2, Draw"]);
    harness.click("c3");
    harness.click("From start");
    assert!(harness.find("X c3 (now)").is_some() && harness.find("X a1 ×4").is_none());
}

#[test]
fn the_tree_has_a_scene_of_its_own() {
    let mut harness = Harness::friends("ttt");
    harness.click("Enlarge");
    assert!(harness.find("b2").is_none() && harness.region("Game tree").area.w > 1200.0);
    harness.click_node("X b2");
    harness.click("Play from here");
    assert_eq!(harness.status(), "O to move X played b2.");
}

#[test]
fn what_does_not_fit_is_counted_and_can_be_reached() {
    let mut harness = Harness::one_row("ttt");
    harness.resize(PHONE);
    harness.keys("++++");
    let count = |text: &String| text.split(['+', ' ']).find_map(|word| word.parse::<usize>().ok());
    let hidden: usize = harness.texts().iter().filter(|text| text.contains(" +")).filter_map(count).sum();
    assert!(hidden > 0 && harness.shows(&format!(" {} shown", 10 - hidden)));
    while let Some(label) = harness.labels(|region| region.label.ends_with("nodes left")).pop() {
        harness.click(&label);
    }
    assert!(harness.shows("X a1"));
}

#[test]
fn many_children_come_a_page_at_a_time() {
    let mut harness = Harness::given("nim 30 --take any");
    harness.click("Enlarge");
    harness.node("take 30");
    harness.click_node("+29 more");
    (0..12).for_each(|_| harness.key(Key::Arrow(Side::Right)));
    harness.click_node("+17 more");
    harness.node("take 13");
}

#[test]
fn one_sentence_says_why() {
    let mut harness = Harness::one_row("ttt a1 b2 c3");
    harness.click_node("O a3");
    assert!(harness.shows("X must block at c1, and that threatens both b1 and c2."));
    assert!(Harness::given("nim 14").shows("Taking 2 leaves 12, a multiple of 3."));
    assert!(Harness::given("nim 12").shows("12 is a multiple of 3"));
    assert!(Harness::given("nim 1,1").shows("Every move loses from a nim-sum of 0."));
}

#[test]
fn a_finished_game_shows_how_it_came_about() {
    let mut harness = Harness::given("ttt a1 a2 b1 b2 c1");
    harness.click("Tree");
    assert!(harness.find("start").is_some() && harness.find("X c1 (now)").is_some());
}

#[test]
fn folding_keeps_the_selection() {
    let mut harness = Harness::one_row("ttt");
    harness.click_node("X a1");
    harness.key('m');
    assert!(harness.shows("After X a1"));
}

#[test]
fn small_nim_nodes_keep_the_pile_the_move_and_one_form_of_value() {
    let mut harness = Harness::friends("nim 20");
    harness.keys("w------");
    assert!(
        ["19", "−1", "1st in 13", "2nd in 13"].iter().all(|text| harness.texts().contains(&text.to_string())),
        "{:?}",
        harness.texts()
    );
}

#[test]
fn a_tree_that_was_wholly_in_sight_is_fitted_to_a_smaller_window() {
    let mut harness = Harness::one_row("ttt a1 b2 c3");
    harness.click_node("O a3");
    harness.resize(PHONE);
    assert!(harness.shows("12 shown"));
}

#[test]
fn nim_nodes_show_both_moves_at_the_narrowest() {
    let mut harness = Harness::given("nim 16");
    harness.resize(PHONE);
    assert!(harness.shows("−1") && harness.shows("−2"));
}

#[test]
fn the_best_line_fills_the_panel_from_the_start() {
    for (command, size) in [
        ("connect4 4453", DESKTOP),
        ("ttt", DESKTOP),
        ("nim 20", DESKTOP),
        ("gomoku h8 i7 g8 f8", DESKTOP),
        ("connect4", PHONE),
    ] {
        let mut harness = Harness::menu(1);
        harness.resize(size);
        harness.paste(command);
        let (panel, nodes) = (harness.region("Game tree").area, harness.nodes());
        let lowest = nodes.iter().map(|node| node.area.bottom()).fold(0.0, f32::max);
        assert!(lowest > panel.y + 0.7 * panel.h && nodes.iter().all(|node| panel.encloses(node.area)), "{command}");
        harness.assert_readable();
    }
}

#[test]
fn a_node_that_glides_is_clicked_where_it_was_or_where_it_is_going() {
    let goal = {
        let mut harness = Harness::one_row("ttt");
        harness.key('+');
        harness.node("X a2").area.centre()
    };
    for is_ahead in [false, true] {
        let mut harness = Harness::one_row("ttt");
        let at = if is_ahead { goal } else { harness.node("X a2").area.centre() };
        harness.settles = false;
        harness.key('+');
        harness.send(Event::Pressed(at));
        harness.pass(0.19);
        harness.send(Event::Released(at));
        assert!(harness.shows("After X a2"), "{is_ahead}");
    }
}

#[test]
fn hexapawns_siblings_spread_out_and_keep_their_labels_apart() {
    for size in [DESKTOP, point(1280.0, 720.0), PHONE] {
        let mut harness = Harness::menu(1);
        harness.resize(size);
        harness.paste(include_str!("../../examples/hexapawn.json"));
        let panel = harness.region("Game tree").area;
        let frame = harness.frame();
        let labels: Vec<_> = frame.texts().filter(|text| panel.encloses(text.bounds)).collect();
        assert!(labels.len() > 12, "{size:?}");
        for (place, label) in labels.iter().enumerate() {
            let neighbour = labels[..place].iter().find(|other| other.bounds.inset(-9.9, 1.0).overlaps(label.bounds));
            assert!(neighbour.is_none(), "{label:?} runs into {neighbour:?} at {size:?}");
        }
        let left = labels.iter().map(|label| label.bounds.x).fold(f32::MAX, f32::min);
        let right = labels.iter().map(|label| label.bounds.right()).fold(0.0, f32::max);
        assert!(right - left > 0.66 * panel.w, "{left} to {right} at {size:?}");
    }
}

#[test]
fn a_finished_games_rows_stay_under_its_start() {
    for size in [DESKTOP, PHONE] {
        let mut harness = Harness::given("ttt a1 a2 b1 b2 c1");
        harness.click("Tree");
        harness.resize(size);
        let panel = harness.region("Game tree").area;
        assert!(harness.shows("36 shown"), "{:?}", harness.texts());
        assert!((harness.node("start").area.centre().x - panel.centre().x).abs() < 0.1 * panel.w, "{size:?}");
    }
}

#[test]
fn a_lower_panel_gives_up_a_row_of_the_best_line_and_keeps_its_boards() {
    let mut harness = Harness::given("ttt");
    let before = harness.nodes();
    harness.resize(point(1280.0, 745.0));
    assert!(harness.nodes().len() < before.len() && harness.shows("X b2"), "{:?}", harness.texts());
    harness.resize(DESKTOP);
    assert_eq!(harness.nodes(), before);
}

#[test]
fn no_label_glides_through_another_when_mirrors_are_folded() {
    let mut harness = Harness::friends("connect4 6164");
    harness.click("From start");
    harness.settles = false;
    harness.key('m');
    for _ in 0..20 {
        harness.pass(0.01);
        harness.assert_readable();
    }
}

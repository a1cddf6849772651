//! The steps of a search and the quizzes, in the window.

use plytree::scenes::steps::SideAction;
use plytree::ui::{Chord, Event, Key, Role, Side, point};
use plytree_core::tree::numbers::NumberTree;

use crate::harness::{DESKTOP, Harness, PHONE};

pub fn tree(text: &str) -> Harness {
    let mut harness = Harness::menu(1);
    harness.paste(text);
    harness
}

pub fn label(harness: &mut Harness, node: &str) -> String {
    harness.region(node).label
}

#[test]
fn a_cut_is_told_with_its_numbers_and_a_skipped_leaf_says_why() {
    let mut harness = Harness::menu(1);
    harness.click("Play Search steps");
    harness.key('c');
    let why = "MIN can hold this branch to 2, and MAX already has 3, so the leaves 4 and 6 cannot matter: cut.";
    assert_eq!(harness.status(), why);
    assert_eq!(label(&mut harness, "Node 2"), "Node 2, ≤ 2, α = 3, β = 2, current");
    assert_eq!(label(&mut harness, "Root"), "Root, ≥ 3, α = 3, β = +∞");
    assert!(harness.frame().texts().any(|text| text.text == "if α ≥ β: cut the rest" && text.style.is_bold));
    assert!(harness.shows("Minimax 9 This search 7 Best alpha-beta 5"), "{:?}", harness.texts());
    harness.key(Key::End);
    harness.click("Node 2.3");
    assert_eq!(harness.status(), format!("Skipped. {why}"));
    harness.key('o');
    assert!(harness.shows("This search 5"));
}

#[test]
fn a_leaf_is_changed_in_place_and_nodes_come_and_go() {
    let mut harness = tree("[[3,12,8],[2,4,6],[14,5,2]]");
    harness.key(Key::End);
    harness.click("Node 2.1");
    harness.keys("9");
    harness.enter();
    assert!(label(&mut harness, "Root").starts_with("Root, 4,") && harness.shows("This search 9"));
    harness.click("Node 2.1");
    harness.keys("x");
    harness.enter();
    assert_eq!(harness.status(), "\"x\" is not a number.");
    harness.escape();
    harness.keys("ii");
    harness.click("Node 3");
    harness.key(Key::Delete);
    assert_eq!(harness.game(), "[[3,12,8],[[9,0],4,6]]");
    harness.ctrl('z');
    harness.key('y');
    assert_eq!(harness.frame().field.unwrap().1, "[[3,12,8],[[9,0],4,6],[14,5,2]]");
    harness.keys("[[1,-2.5],3]");
    harness.enter();
    assert_eq!(harness.game(), "[[1,-2.5],3]");
    harness.key('n');
    harness.click("Branching: more");
    harness.keys("42");
    harness.enter();
    assert_eq!(harness.game(), NumberTree::random(3, 3, 42).unwrap().to_string());
    assert_eq!(harness.nodes().len(), 40);
    harness.resize(PHONE);
    let readable = harness.frame().shapes.len();
    harness.click("Fit");
    assert!(harness.frame().shapes.len() > readable && harness.nodes().is_empty());
}

#[test]
fn changing_a_skipped_leaf_leaves_the_search_where_it_was() {
    let mut harness = tree("[[3,12,8],[2,4,6],[14,5,2]]");
    harness.key('c');
    fill(&mut harness, "Node 2.2", "-100");
    assert!(label(&mut harness, "Root").starts_with("Root, ≥ 3") && harness.status().contains("the leaves −100 and 6"));
}

#[test]
fn stepping_back_and_forward_gives_the_same_frame() {
    let mut in_a_game = Harness::given("connect4 4453");
    in_a_game.keys("a++a");
    for mut harness in [tree("[5,[[[2,1],[3,0]],9]]"), in_a_game] {
        harness.settles = false;
        for _ in 0..22 {
            harness.key(Key::Arrow(Side::Right));
            let frame = harness.frame();
            harness.key(Key::Arrow(Side::Left));
            assert_ne!(harness.frame().status, frame.status);
            harness.key(Key::Arrow(Side::Right));
            assert!(harness.frame() == frame);
        }
    }
}

#[test]
fn it_plays_pauses_and_follows_the_slider() {
    let mut harness = tree("[[3,5],[3,9]]");
    harness.settles = false;
    harness.key(' ');
    (0..2).for_each(|_| harness.pass(0.9));
    harness.key(' ');
    harness.pass(5.0);
    assert_eq!(harness.status(), "Read the leaf 3.");
    let slider = harness.regions().into_iter().find(|region| region.role == Role::Slider).unwrap().area;
    harness.send(Event::Pressed(slider.centre()));
    assert!(harness.shows("7 / 15") || harness.shows("8 / 15"), "{:?}", harness.texts());
    harness.send(Event::Moved(point(2000.0, 0.0)));
    assert!(harness.status().starts_with("The root returns 3"));
}

#[test]
fn a_game_is_searched_to_a_depth_with_a_named_estimate() {
    let mut harness = Harness::given("ttt b2");
    harness.key('a');
    harness.key(Key::End);
    assert!(harness.shows("MAX is O") && harness.shows("an estimate: the lines still open"));
    assert!(label(&mut harness, "Root").starts_with("Root, ≈ "));
    harness.keys("++++++++a");
    harness.key(Key::Home);
    harness.key('c');
    assert!(harness.status().starts_with("The table has the position") && !harness.shows("≈"));
    harness.escape();
    assert_eq!(harness.game(), "tictactoe b2");
}

pub fn fill(harness: &mut Harness, node: &str, numbers: &str) {
    harness.click(node);
    for number in numbers.split(' ') {
        harness.keys(number);
        harness.enter();
    }
}

#[test]
fn a_quiz_is_wrong_without_its_cuts_and_names_the_first_mistake() {
    let mut harness = tree("[[3,5],[2,9]]");
    harness.key('q');
    fill(&mut harness, "Node 1", "3 -inf 5");
    fill(&mut harness, "Node 2", "<=2 3 2");
    fill(&mut harness, "Root", "3 3 inf");
    harness.key('c');
    assert!(
        harness.status().starts_with("8 of 10 are right") && harness.status().contains("β is 3, not 5"),
        "{}",
        harness.status()
    );
    fill(&mut harness, "Node 1", "3 -inf 3");
    harness.key('c');
    assert!(
        harness.status().contains("This branch should be cut. MIN can hold")
            && label(&mut harness, "Node 2.2").ends_with("wrong")
    );
    harness.click("Cut the edge to Node 2.2");
    harness.key('c');
    assert_eq!(harness.status(), "All 10 are right.");
    harness.click("Node 1.2");
    harness.key('c');
    assert!(harness.status().contains("not be cut: when its turn comes, α = −∞ and β = 3"));
}

#[test]
fn trees_are_saved_and_their_links_keep_the_answers_hidden() {
    let mut harness = tree("[A:[3,5],[2,9]]");
    harness.key('r');
    harness.ctrl('s');
    harness.keys("qu");
    let link = harness.app.host.clipboard.clone();
    assert!(link.ends_with("#game=tree&root=min&start=%5BA%3A%5B3,5%5D,%5B2,9%5D%5D&quiz=true&v=1"), "{link}");
    let mut student = tree(&link);
    assert_eq!(label(&mut student, "Root"), "Root, α = __, β = __");
    assert!(student.shows("MIN at the root") && !student.shows("Leaves read"));
    let place = student.app.place();
    student.app.go_to(&place.link, &place.history_state);
    assert!(student.find("Check").is_some());
    let saved = std::fs::read_to_string(harness.path("tree-1.json")).unwrap();
    assert_eq!(saved, include_str!("../data/save-v1-tree.json"));
    let mut later = harness.another_window();
    later.key('r');
    assert!(later.game() == "[A:[3,5],[2,9]]" && later.shows("MIN at the root"));
}

#[test]
fn find_the_best_move_accepts_every_equal_one_and_no_slower_one() {
    let mut harness = Harness::given("ttt XXO/OX./O..");
    harness.keys("qu");
    let mut student = tree(&harness.app.host.clipboard);
    assert!(
        student.status().starts_with("Win in 1") && student.labels(|region| region.label.contains(" in ")).is_empty()
    );
    for (cell, verdict) in [("b1", "Right: one of 2"), ("c2", "It wins, but not soonest"), ("c1", "Right: one of 2")] {
        student.click(cell);
        assert!(student.status().starts_with(verdict), "{}", student.status());
    }
    assert!(student.find("Play it out").is_none(), "nothing is left to play");
    student.click("c2");
    student.click("Play it out");
    assert!(student.game().starts_with("tictactoe XXO/OX./O.. c2 "));
}

#[test]
fn every_lesson_is_readable_at_every_size() {
    let wide = format!("[{}]", ["[1,-22.5,3]"; 200].join(","));
    let lessons = [
        ("[[3,12,8],[2,4,6],[14,5,2]]", "c"),
        ("[[3,12,8],[2,4,6],[14,5,2]]", "y"),
        ("[[[[3,12],[8,-20]],[[4,6],[14,5]]],[[[2,1],[7,-9]],[[0,6],[11,5]]]]", "cc"),
        ("[A:[3,12,8],B:[2,4,6],5]", "qc"),
        (wide.as_str(), "ccccccccccc"),
        ("connect4 4453", "a++cccc"),
        ("nim 7", "aac"),
        ("connect4 4453", "aaaacccc"),
        ("connect4 4453", "aaaaacccccccccc"),
        ("[A:chance:[0.5:[2,4],0.5:[10,12]],go->B:chance:[0.9:[6,1],0.1:[12,9]]]", "aac"),
        ("[[(1,2,6),(4,2,3)],[(6,1,2),(7,4,1)]]", "q"),
        ("[A=2:[=3:[2,3],=4:[1,5]],B=6:[=8:[7,9],=6:[6,8]]]", "aaacc"),
        ("[A:[5,6],B:[9,9,9,9,9,0]]", "aaacccccccccc"),
        ("[A:[5,6],B:[9,9,9,9,9,0]]", "aaaq"),
        ("connect4 4455667", "y"),
        ("ttt b2 b1 a1 c3 a3 a2 c1", "y"),
        ("ttt b2 b1 a1 c3 a3 a2 c1", "y "),
        ("nim --piles 7 2 2 1 2", "y"),
        ("connect4 4453", "q4"),
    ];
    for (text, keys) in lessons {
        let mut harness = tree(text);
        harness.keys(keys);
        for size in [PHONE, point(640.0, 360.0), point(900.0, 600.0), point(768.0, 1024.0), DESKTOP] {
            harness.resize(size);
            for is_touch in [true, false] {
                if is_touch {
                    harness.tap_at(point(-5.0, -5.0))
                } else {
                    harness.send(Event::Moved(point(0.0, 0.0)))
                }
                for _ in 0..2 {
                    harness.assert_readable();
                    let texts = harness.texts();
                    let elided = texts.iter().find(|text| text.ends_with('…') && !text.ends_with(" …") && *text != "…");
                    assert_eq!(elided, None, "{text} {keys} {size:?} {is_touch}");
                    if harness.frame().bound('t'.into()).is_some_and(|action| action.is(SideAction::Toggle)) {
                        harness.send(Event::Chosen(SideAction::Toggle.into()));
                    }
                }
            }
        }
    }
    let mut harness = tree("[[1,2],3]");
    harness.key(Chord::ctrl('e'));
    harness.assert_readable();
}

#[test]
fn a_long_search_keeps_its_place_through_a_change() {
    let mut harness = tree(&NumberTree::random(2, 150, 1).unwrap().to_string());
    harness.key(Key::End);
    let ends =
        [("Negamax", "The root"), ("Minimax", "The root"), ("Monte Carlo", "After 100"), ("Alpha-beta", "The root")];
    for (algorithm, end) in ends {
        harness.key('a');
        assert!(harness.shows(algorithm) && harness.status().starts_with(end), "{}", harness.status());
    }
    harness.settles = false;
    harness.keys("aa");
    harness.settle();
    assert!(harness.status().contains("has read 22,500 leaves."), "{}", harness.status());
    harness.settles = true;
    harness.key(Key::Arrow(Side::Left));
    harness.click("Node 14");
    harness.key('i');
    assert!(harness.shows("45,451 / 45,454"), "{:?}", harness.texts());
}

#[test]
fn a_quiz_that_is_wider_than_the_window_opens_at_its_root() {
    for size in [DESKTOP, PHONE] {
        let mut harness = Harness::given("ttt b2 a1");
        harness.resize(size);
        harness.keys("aq");
        assert!(harness.find("Fit").is_some());
        assert!(harness.region("Search tree").area.encloses(harness.region("Root").area), "{size:?}");
    }
}

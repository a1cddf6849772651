//! The window says how it read a text, and what it passed over.

use plytree::ui::{Event, Key, point};

use crate::cli::run;
use crate::harness::{DESKTOP, Harness, PHONE};

const TITLED: &str = "Homework 3\nXO.\n.X.\n..O";

#[test]
fn notes_stay_until_the_user_goes_on() {
    let dropped = |harness: &mut Harness| harness.send(Event::Dropped("board.txt".to_owned(), TITLED.into()));
    let ways: [fn(&mut Harness); 2] = [|harness| harness.paste(TITLED), dropped];
    for (way, mut harness) in ways.into_iter().flat_map(|way| [(way, Harness::menu(1)), (way, Harness::browser())]) {
        way(&mut harness);
        harness.pass(60.0);
        assert!(harness.shows("Passed over \"Homework 3\"."), "{}", harness.notice());
        harness.key('v');
        assert_eq!(harness.notice(), "");
    }
}

#[test]
fn a_plain_text_has_no_notes_and_takes_the_last_ones_away() {
    let mut harness = Harness::given("ttt\nHomework 3\nXO.\n.X.\n..O");
    assert!(harness.notice().contains("Homework 3"));
    harness.app.open(crate::harness::opening("nim 3,4")).unwrap();
    assert_eq!(harness.notice(), "");
}

#[test]
fn a_tree_has_notes_whether_it_is_pasted_or_typed() {
    let mut harness = Harness::menu(1);
    harness.paste("Exercise 7\n[[3,12],[8,4]]");
    assert!(harness.notice().contains("Exercise 7"), "{}", harness.notice());
    harness.key('y');
    harness.send(Event::Typed("Exercise 8: [[3,5],[8,4]]".to_owned()));
    harness.enter();
    assert!(harness.notice().contains("Exercise 8"), "{}", harness.notice());
}

#[test]
fn every_note_on_a_record_can_be_read_in_any_window() {
    let long = "words and more words ".repeat(3);
    let text = format!("Sent with {long}\n(;GM[1]SZ[9]RU[Swap2]PL[W];B[ee])\nSigned with {long}\nand more");
    let (_, _, printed) = run("convert --file -", text.clone());
    let printed: Vec<&str> = printed.lines().map(|line| line.trim_start_matches("plytree: ")).collect();
    assert_eq!(printed.len(), 6, "{printed:?}");
    assert_eq!(printed[0], "Read as an SGF game of Gomoku, won by 5 or more in a row. The record states no rule.");
    for size in [DESKTOP, PHONE, point(640.0, 360.0)] {
        let mut harness = Harness::menu(1);
        harness.tick *= 16.0;
        harness.resize(size);
        harness.paste(&text);
        assert!(harness.shows(printed[0]), "{:?}", harness.texts());
        harness.click("Open");
        // A small window's strip has only their beginning.
        if size != DESKTOP {
            assert!(harness.shows(printed[1]), "{:?}", harness.texts());
            harness.click("Read all");
        }
        harness.assert_readable();
        assert!(harness.shows(&printed[1..].join(" ")), "{:?}", harness.texts());
    }
}

#[test]
fn a_typed_tree_may_say_that_min_is_at_its_root() {
    let mut harness = Harness::given("[[3,12],[8,4]]");
    harness.key('y');
    harness.send(Event::Typed("MIN:[[3,5],[2,9]]".to_owned()));
    harness.enter();
    harness.key(Key::End);
    assert!(
        harness.shows("MIN at the root") && harness.status().starts_with("The root returns 5"),
        "{}",
        harness.status()
    );
}

#[test]
fn a_puzzles_caption_gives_the_turn_and_a_hint_at_it_is_reported() {
    let solve = |above: &str| run("solve ttt --json --value-only --file -", format!("{above}\nX X .\nO . .\n. O .\n"));
    for caption in [
        "O to win",
        "O to win in 3",
        "O to move and win in 2 moves",
        "4. O moves, and wins in 5.",
        "Find the best move for O.",
        "Where should O go?",
        "Puzzle 1: O to move, find the win",
    ] {
        for above in [caption.to_owned(), format!("# {caption}")] {
            let (_, json, errors) = solve(&above);
            assert!(json.contains(r#""to_move":"O""#), "{above}: {json}{errors}");
        }
    }
    assert!(solve("# you play O").2.contains("Took X to be to move"));
}

#[test]
fn a_column_of_turns_or_of_the_most_to_take_is_heeded() {
    for name in ["Whose turn", "Who moves", "side", "player"] {
        let (_, json, notes) = run("solve ttt --json --batch --file -", format!("board,{name}\nXX./O../.O.,O\n"));
        assert!(json.contains(r#""to_move":"O""#) && (notes.is_empty() || notes.contains("unless")), "{json}{notes}");
    }
    let (_, json, notes) = run("solve nim --json --value-only --batch --file -", "piles,max_take\n21,3\n");
    assert!(json.contains(r#""result":"win","plies":11"#), "{json}{notes}");
}

#[test]
fn an_outline_may_have_a_nodes_leaves_on_its_line() {
    let trace = |tree: &str| run("trace --json --file -", tree);
    assert_eq!(trace("A\n  B: 3, 5\n  C: 2 -9\n"), trace("A:[B:[3,5],C:[2,-9]]"));
    assert!(trace("A\n  B\n    3 12 8\n").2.contains("an outline whose"));
}

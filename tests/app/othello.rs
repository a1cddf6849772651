//! Othello in the window and on the command line.

use plytree::ui::{Event, Role};
use plytree_games::catalog::Kind;

use crate::cli::{output, run};
use crate::harness::{Harness, PHONE};
use crate::margins::json;

/// X has no move after it.
const TO_A_PASS: &str = "d3c3b3b2f5a3a1c1";

fn moves(harness: &mut Harness) -> Vec<String> {
    harness.labels(|region| region.role == Role::Move)
}

#[test]
fn only_legal_cells_are_offered_and_an_estimate_says_that_it_is_one() {
    let mut harness = Harness::dealt(Kind::Othello, 1);
    assert_eq!(moves(&mut harness), ["d3", "c4", "f5", "e6"]);
    harness.click("a1, empty");
    assert!(harness.status().contains("would flip nothing in a1"), "{}", harness.status());
    harness.click("f5");
    assert!(harness.status().contains("The computer played"), "{}", harness.status());
    harness.click("Tree");
    assert!(moves(&mut harness).iter().all(|label| label.contains("Estimate") && !label.contains("wins")));
}

#[test]
fn a_proven_margin_is_on_the_moves_in_the_tree_and_in_the_review() {
    let mut harness = Harness::friends("othello --size 4");
    assert!(moves(&mut harness).iter().all(|label| label.ends_with("O wins by 10")));
    assert!(harness.node("X b1").label.ends_with("O wins by 10"));
    while let Some(last) = moves(&mut harness).pop().or(harness.find("pass").map(|pass| pass.label)) {
        harness.click(&last);
    }
    assert!(harness.status().contains(" wins by "), "{}", harness.status());
    harness.resize(PHONE);
    harness.click("Review");
    harness.assert_readable();
    assert!(
        harness.shows("The key mistake: it loses by 2 more.") && harness.shows("3 more discs can never be flipped"),
        "{:?}",
        harness.texts()
    );
}

#[test]
fn a_pass_is_said_and_covers_no_disc() {
    let mut harness = Harness::friends(&format!("othello {TO_A_PASS}"));
    harness.click("Play view");
    assert!(harness.status().starts_with("X must pass"));
    assert!(harness.region("pass").area.y >= harness.region("h8, empty").area.bottom());
    harness.click("pass");
    assert!(harness.status().contains("X had no move, and passed"), "{}", harness.status());
}

#[test]
fn a_transcript_or_a_line_of_obf_is_pasted_and_sgf_is_dropped() {
    let mut harness = Harness::menu(1);
    harness.paste("F5D6C3D3");
    assert_eq!(harness.game(), "othello f5 d6 c3 d3");
    harness.paste(&format!("{}OX------XO{} O; D3:+0;", "-".repeat(27), "-".repeat(27)));
    assert_eq!(moves(&mut harness).len(), 4);
    assert!(moves(&mut harness)[0].starts_with("e3"));
    harness.send(Event::Dropped("game.sgf".to_owned(), b"(;GM[2]SZ[8];B[fe];W[df])".to_vec()));
    harness.settle();
    assert_eq!(harness.game(), "othello f5 d6");
}

#[test]
fn sgf_may_leave_out_a_pass_and_is_refused_at_a_bad_move() {
    let record = |rest: &str| format!("(;FF[4]GM[2];B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1]{rest})");
    let text = |sgf: String| run("convert --file - --format text", sgf);
    for rest in [";W[e3]", ";B[];W[ec]", ";B[pa];W[E3]"] {
        assert!(text(record(rest)).1.trim_end().ends_with("c1 pass e3"), "{rest}");
    }
    for (rest, cause) in [(";W[h8]", "flip nothing"), (";W[zz]", "not a point"), (";W[e3];W[f6]", "move 11")] {
        let (status, _, error) = text(record(rest));
        assert!(status == 1 && error.contains(cause), "{rest}: {error}");
    }
}

#[test]
fn steps_has_four_named_evaluations() {
    for (evaluation, value) in [("discs", 3), ("mobility", 0), ("corners", 0), ("weighted-cells", 3)] {
        assert_eq!(json(&format!("trace othello --depth 1 --evaluation {evaluation}"))["value"], value, "{evaluation}");
    }
    let mut harness = Harness::dealt(Kind::Othello, 1);
    harness.click("Steps");
    harness.click("Options");
    assert!(["Discs", "Mobility", "Corners", "Weighted cells"].iter().all(|name| harness.shows(name)));
    harness.assert_readable();
}

#[test]
fn the_editor_sets_discs_and_the_turn() {
    let mut harness = Harness::friends("othello --size 4");
    harness.key('e');
    ["a1, empty", "O to move", "Start here"].into_iter().for_each(|label| harness.click(label));
    assert!(harness.game().contains("X----OX--XO-----"), "{}", harness.game());
    assert!(output(&format!("solve {}", harness.game())).contains("O to move"));
}

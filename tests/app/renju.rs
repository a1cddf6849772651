//! Renju in the window and on the command line: its marks, its records and its reasons.

use plytree::ui::{Event, point};

use crate::cli::{output, run};
use crate::harness::{DESKTOP, Harness, PHONE, opening};

/// Then h8 is a double three, and O's g7 would make a four that only h8 blocks.
const MOVES: &str = "f8 d4 g8 e5 h9 f6 h10 a15";
const SGF: &str = "(;GM[4]SZ[15]RU[Renju];B[fh];W[dl];B[gh];W[ek];B[hg];W[fj];B[hf];W[aa]";

fn on_board(command: &str) -> Harness {
    let mut harness = at_menu(1);
    harness.paste(command);
    harness.click("Play view");
    harness.sit(["human"; 2]);
    harness
}

pub fn at_menu(seed: u64) -> Harness {
    let mut harness = Harness::menu(seed);
    // The values of a big board take long, and do not matter here.
    harness.tick *= 16.0;
    harness
}

#[test]
fn the_menu_offers_renju_in_place_of_exactly_five() {
    let mut harness = at_menu(1);
    for size in [PHONE, point(640.0, 360.0), DESKTOP] {
        harness.resize(size);
        harness.key('g');
        harness.keys("ser");
        harness.assert_readable();
        assert_eq!(harness.status(), "Gomoku: 15 × 15, Renju, Swap2");
        assert!(harness.find("In a row: more").is_none());
        harness.escape();
    }
    harness.click("Rules of Gomoku");
    harness.click("Renju");
    harness.enter();
    assert_eq!(harness.game(), "gomoku --renju");
}

#[test]
fn a_forbidden_point_is_marked_with_its_reason_and_takes_only_o_s_stone() {
    let mut harness = on_board(&format!("gomoku --renju {MOVES}"));
    assert!(harness.texts().contains(&"3×3".to_owned()));
    let at = harness.region("h8, forbidden: a double three").area.centre();
    harness.send(Event::Moved(at));
    assert!(harness.shows("h8: forbidden, a double three"));
    harness.click("h8");
    assert!(harness.status().ends_with("h8 is forbidden to X: it makes a double three."));
    harness.click("o1");
    harness.resize(PHONE);
    harness.assert_readable();
    assert!(harness.shows("33"));
    harness.click("h8");
    assert_eq!(harness.game(), format!("gomoku --renju {MOVES} o1 h8"));
    assert!(!on_board(&format!("gomoku {MOVES}")).shows("3×3"));
}

#[test]
fn a_record_opens_up_to_its_forbidden_move_and_says_why() {
    const WHY: &str = "X's move 9, h8, is forbidden: it makes a double three.";
    let psq = "Piskvorky 15x15, 11:11, 0\n6,8\n4,12\n7,8\n5,11\n8,7\n6,10\n8,6\n1,1\n8,8\nA\nB\n-1\n2,Renju\n";
    for (record, more) in [
        (format!("{SGF};B[hh])"), ""),
        (format!("{SGF};B[hh];W[oo];B[on]PL[W])"), "2 later moves"),
        (psq.to_owned(), ""),
    ] {
        let mut harness = at_menu(1);
        harness.paste(&record);
        assert!(harness.notice().contains(WHY) && harness.notice().contains(more), "{}", harness.notice());
        assert_eq!(harness.game(), format!("gomoku --renju {MOVES}"));
        assert!(harness.status().contains(WHY), "{}", harness.status());
        let (status, save, notes) = run("convert --file -", record);
        assert!(status == 0 && notes.contains(WHY) && save.contains("a15"), "{notes}");
    }
    let mut harness = at_menu(1);
    harness.paste(&format!("{SGF}(;B[oo];W[on])(;B[hh];W[oo]))"));
    assert_eq!(harness.game(), format!("gomoku --renju {MOVES} o1 o2"));
    // A record with no rule follows the table, unless it has a move that is forbidden there.
    harness.paste("(;B[hh])");
    harness.click("Open");
    assert_eq!(harness.game(), "gomoku --renju h8");
    harness.paste(&format!("{};B[hh])", SGF.replace("RU[Renju]", "")));
    harness.click("Open");
    assert_eq!(harness.game(), format!("gomoku {MOVES} h8"));
}

#[test]
fn reasons_and_reviews_never_ask_for_a_forbidden_block() {
    let mut harness = Harness::friends(&format!("gomoku --renju {MOVES} c3"));
    harness.key('g');
    assert!(
        harness.status().contains("O would win on the star (h8). The rules forbid X to play there."),
        "{}",
        harness.status()
    );
    let review = output(&format!("review gomoku --renju {MOVES} c3 g7 o1 h8"));
    assert!(review.contains("O makes a four that X may not block: h8 makes a double three."), "{review}");
    assert!(review.contains("X may not block h8, which makes a double three, so O can win there."), "{review}");
}

#[test]
fn solve_lists_the_forbidden_points_whoever_is_to_move() {
    let solve = |position: &str| run(&format!("solve gomoku --value-only --seconds 0.01 {position}"), "").1;
    assert!(solve(&format!("--renju {MOVES}")).contains("\nForbidden to X: h8 (a double three).\n"));
    assert!(solve(&format!("--renju --json {MOVES} c3")).contains(r#""forbidden":["h8"]"#));
    assert!(solve("--renju --json h8").contains(r#""forbidden":[]"#));
    assert!(!solve(&format!("--json {MOVES}")).contains("forbidden"));
}

/// O wins, and no run of threats shows it. It is from the collections in lfz084/renju.
const QUIET_WIN: &str = "gomoku --renju .............../.............../.............../.............../.......O......./\
    ......OXXXXO.../.....XXOOO...../.......X.X...../......OOOX...../.......X......./.............../.............../\
    .............../.............../...............";

#[test]
fn a_textbook_problem_is_proven_by_the_command_and_in_the_window() {
    for flags in ["--json", "--json --value-only"] {
        assert!(
            output(&format!("solve {QUIET_WIN} --seconds 100 {flags}")).starts_with(r#"{"to_move":"O","result":"win""#)
        );
    }
    let mut harness = Harness::menu(1);
    // As many nodes to a second as a slow browser has.
    harness.tick /= 8.0;
    harness.app.open(opening(QUIET_WIN)).unwrap();
    harness.settle();
    assert!(harness.shows("O wins in ≤"), "{:?}", harness.texts());
}

#[test]
fn solve_leaves_a_position_unknown_only_when_its_time_is_up() {
    let (_, answer, note) = run("solve gomoku --renju h8 h9 --seconds 0.3", "");
    assert!(answer.contains("Unknown") && note.contains("the time ran out"), "{note}");
}

#[test]
fn stones_with_a_gap_between_each_are_no_open_three() {
    let review = |moves: &str| run(&format!("review gomoku --seconds 0.05 {moves}"), "").1;
    assert!(!review("a1 h8 a3 o1 a5 o15 a7 m8").contains("open three"));
    assert!(review("a2 h8 a3 o1 a5 o15").contains("open three"));
}

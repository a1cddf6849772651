//! Words round a position or a tree: each is honoured, refused or reported.

use crate::cli::{run, start};

const LEVEL: &str = "X O .\n. X .\n. . O";

/// The clean form and the notes.
fn converted(game: &str, text: &str) -> (String, String) {
    let (status, out, errors) = run(&format!("convert {game} --file -"), text);
    assert_eq!(status, 0, "{text}: {errors}");
    (out.trim_end().to_owned(), errors)
}

fn refusal(arguments: &str, text: &str) -> String {
    let (status, out, errors) = run(&format!("{arguments} --file -"), text);
    assert!(status == 1 && out.is_empty(), "{text}: {out}");
    errors
}

#[test]
fn a_line_that_says_whose_turn_it_is_is_honoured_above_or_below() {
    let for_o = [
        "O to move",
        "o's turn",
        "Now it is O’s turn!",
        "Next player: O",
        "Turn: O",
        "Player O, enter your move:",
        "Player 2 (O) to play",
        "X just moved",
        "O went first",
        "# O to move",
        "Puzzle 3: O to play and win",
    ];
    for (words, clean) in for_o.map(|words| (words, " o")).into_iter().chain([("X to move", ""), ("O moved last", "")])
    {
        for text in [format!("{words}\n{LEVEL}"), format!("{LEVEL}\n{words}")] {
            assert_eq!(converted("ttt", &text).0, format!("tictactoe XO./.X./..O{clean}"), "{text}");
        }
    }
    for text in [
        "{\"board\": \"XO..X...O\", \"next_player\": \"O\"}",
        "board = 'XO./.X./..O'\ncurrent_player = 'O'",
        "XO./.X./..O, O to move",
    ] {
        assert_eq!(converted("ttt", text).0, "tictactoe XO./.X./..O o", "{text}");
    }
    assert_eq!(converted("nim", "3 4 5\nSecond player to move").0, "nim --piles 3,4,5 --turn second");
}

#[test]
fn words_about_the_turn_that_cannot_be_honoured_are_refused() {
    for (game, text, cause) in [
        ("ttt", format!("{LEVEL}\nTurn: computer"), "may say whose turn it is"),
        ("ttt", format!("Alice to move\n{LEVEL}"), "may say whose turn it is"),
        ("ttt", format!("X to move\n{LEVEL}\nO to move"), "given to both"),
        ("ttt", "X to move\nX../.../...".to_owned(), "X has more marks"),
        ("ttt", "b2 a1\nO to move".to_owned(), "the other side's turn"),
        ("connect4", "445\nRed to move".to_owned(), "the other side's turn"),
    ] {
        let errors = refusal(&format!("solve {game}"), &text);
        assert!(errors.contains(cause), "{text}: {errors}");
    }
}

#[test]
fn a_stated_rule_is_refused_unless_it_is_in_force() {
    for (game, text, flags, advice) in [
        ("nim", "Whoever takes the last stone loses\n1 1 2", "--misere", "write --misere"),
        ("nim", "The last to move loses\n1 1 2", "--misere", "write --misere"),
        ("nim", "Take 1, 2 or 3 matches\n21", "--take 1-3", "write --take"),
        ("nim", "{\"piles\": [3, 4], \"misere\": true}", "--misere", "write --misere"),
        ("ttt", "Board of 4x4\nb2", "--size 4x4", "write --size"),
        ("connect4", "Five in a row wins\n44", "--line 5", "write --line"),
        ("gomoku", "Overlines do not count\nh8", "--exact", "write --exact"),
        ("gomoku", "Renju opening\nh8", "--renju", "write --renju"),
    ] {
        let errors = refusal(&format!("convert {game}"), text);
        assert!(errors.contains(advice), "{text}: {errors}");
        converted(&format!("{game} {flags}"), text);
    }
    assert!(run("solve nim --batch --file -", "The last to move loses\n1 1 2\n").2.contains("write --misere"));
    for (game, text) in [("gomoku", "Caro opening\nh8"), ("ttt", "Three in a row loses\nb2")] {
        assert!(refusal(&format!("solve {game}"), text).contains("does not play by that rule"), "{text}");
    }
}

#[test]
fn what_was_passed_over_or_taken_for_something_is_said() {
    let discs = ".......\n".repeat(5);
    for (game, text, note) in [
        ("ttt", "Round 12, table 3\nb2 a1".to_owned(), "Passed over \"Round 12, table 3\"."),
        ("ttt", "[[1,2,0],[0,1,0],[0,0,2]]".to_owned(), "Read \"1\" as X and \"2\" as O."),
        ("ttt", "{'step': 24, 'board': 'XO..X...O'}".to_owned(), "24"),
        ("ttt", "  1 2 3\nA X . .\nB . . .\nC . . .".to_owned(), "a1 is bottom left"),
        ("gomoku", "h8 i9 1-0".to_owned(), "Passed over \"1-0\"."),
        ("connect4", format!("{discs}..BR..."), "Read \"R\" as X and \"B\" as O."),
        ("connect4", format!("{discs}..OX...\n0 1 2 3 4 5 6"), "the answer from 1"),
        ("nim", "Pile 0: 3\nPile 1: 4".to_owned(), "counts the piles from 1"),
    ] {
        let notes = converted(game, &text).1;
        assert!(notes.contains(note), "{text}: {notes}");
    }
    assert_eq!(converted("ttt", "# Round 12\nb2 a1").1, "");
}

#[test]
fn moves_by_labels_that_are_not_ours_are_refused() {
    let discs = ".......\n".repeat(5);
    for (game, text) in [
        ("ttt", "  a b c\n1 X . .\n2 . O .\n3 . . .\nc1".to_owned()),
        ("connect4", format!("0 1 2 3 4 5 6\n{discs}..OX...\n3")),
    ] {
        assert!(refusal(&format!("solve {game}"), &text).contains("the moves are in doubt"), "{text}");
    }
    assert!(refusal("solve connect4", "moves = [3, 3, 4]").contains("if so write 4 4 5, and if not 3 3 4"));
}

#[test]
fn a_name_reaches_the_terminal_without_its_escape_codes() {
    let name = "a\u{1b}[31mb\u{7}\u{9b}c";
    let commands: [&[&str]; 6] = [
        &["solve", "ttt", "--file", name],
        &["solve", "ttt", "--batch", "--file", name],
        &["solve", name],
        &["solve", "ttt", name],
        &["solve", "ttt", "--seconds", name],
        &["book", "verify", name],
    ];
    for arguments in commands {
        let output = start(arguments).wait_with_output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && !errors.contains(|c: char| c.is_control() && c != '\n'), "{errors:?}");
    }
}

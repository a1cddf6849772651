//! Positions as people type them, and refusals that name the cause.

use plytree::Setup;
use plytree::games::{Gomoku, Mnk, Nim};
use plytree::{Game, Line, Options, Player};
use proptest::prelude::*;

use crate::read;

fn refusal<G: Setup + std::fmt::Debug>(text: &str) -> String {
    Line::<G>::read(&Options::new(), text).expect_err(text).to_string()
}

#[test]
fn one_grid_in_many_forms() {
    let forms = [
        "xo..x...o",
        "XO-\n-X-\n--O",
        "X|O|_\r\n_|X|_\r\n_|_|O\r\n",
        "| X | O |   |\n|   | X |   |\n|   |   | O |",
        " X | O |  \n---+---+---\n   | X |  \n---+---+---\n   |   | O",
        " X | O |\n-----------\n   | X |\n-----------\n   |   | O",
        "  a b c\n3 X O .\n2 . X .\n1 . . O",
        "   A | B | C\n3 | X | O |   |\n2 |   | X |   |\n1 |   |   | O |",
        "X O . . X . . . O",
        "x,o,b,b,x,b,b,b,o",
        "x;o;b;b;x;b;b;b;o;negative",
        "X,O,\n,X,\n,,O",
        r#"[["X","O",""],["","X",""],["","","O"]]"#,
        "X0./.X./..0",
        "×○./.×./..○",
        "\u{feff}# a comment\n\nMy lost game\n  XO.\n  .X.\n  ..O\n",
        "XO./.X./..O x",
        "\"XO./.X./..O\"",
    ];
    for form in forms {
        assert_eq!(read::<Mnk>(form), read::<Mnk>("XO./.X./..O"), "{form}");
    }
}

#[test]
fn one_move_list_in_many_forms() {
    for form in [
        "b2,a1,c3",
        "B2, A1, C3",
        "b2a1c3",
        "1. b2 a1 2. c3",
        "1.b2 a1\n2.c3",
        "[\"b2\", \"a1\", \"c3\"]",
        ".../.X./... a1 c3",
    ] {
        assert_eq!(read::<Mnk>(form), read::<Mnk>("b2 a1 c3"), "{form}");
    }
}

#[test]
fn piles_in_many_forms() {
    for form in ["3 4 5", "[3, 4, 5]", "3\n4\n5", "--piles 3,4,5", "--piles=3,4,5 --take ANY", "Three piles\n3;4;5"] {
        assert_eq!(read::<Nim>(form), read::<Nim>("3,4,5"), "{form}");
    }
    assert_eq!(read::<Nim>("--piles 16 2 1"), read::<Nim>("--piles 16 1-2 1-1"));
}

#[test]
fn whose_turn_it_is() {
    let mover = |text| {
        let (game, grid) = read::<Mnk>(text);
        game.to_move(&grid)
    };
    assert_eq!(mover("OX./.O./..."), Player::First);
    assert_eq!(mover("OX./.../..."), Player::First);
    for text in ["OX./.../... o", "OX./.../... --turn O", "XXX/OO./O..", "X../.../...", "O X . . . . . . . o"] {
        assert_eq!(mover(text), Player::Second, "{text}");
    }
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    let grids = [
        ("b2 b2", "move 2: b2 is taken"),
        ("b2 d1", "move 2: \"d1\" is not a cell: they run from a1 to c3"),
        ("a1 a2 b1 b2 c1 c2", "move 6 comes after X won at move 5"),
        ("XXX/OOO/...", "both sides have a line"),
        ("XXX/X../...", "X has 4 marks and O has 0"),
        ("OOO/XX./XX.", "O has a line, so X cannot have moved after it"),
        ("X../.../... x", "X has more marks, so it is O's turn"),
        ("XO./.X/..O", "row 2 from the top has 2 cells, not 3"),
        ("XO./.Q./..O", "row 2 from the top, column 2: \"Q\" is not X, O or a dot"),
        ("XO../..../....", "the grid is 4x3, but the board is 3x3"),
        ("xo..x...", "the grid has 8 cells, but 3x3 has 9"),
        ("--piles 3", "tictactoe has no option \"--piles\""),
        ("--size 27x3", "from 1 to 26"),
        ("--size 7x1 XXX.XXX", "no game reaches this"),
        ("XO./.X./..O\nXO./.X./..O", "the grid is 3x6"),
    ];
    for (text, cause) in grids {
        assert!(refusal::<Mnk>(text).contains(cause), "{text}: {}", refusal::<Mnk>(text));
    }
    let piles = [
        ("", "Nim needs its piles"),
        ("--piles 16 3", "move 1: a turn takes 1 or 2, not 3"),
        ("--piles 1 2", "pile 1 has 1 stone"),
        ("--piles 2 2 1", "move 2 comes after first won at move 1"),
        ("--piles 3,4 0-1", "they count from 1"),
        ("--piles 3,4 2", "write the pile and the count"),
        ("1001", "the most is 1000"),
        ("99999999999999999999", "the most is 1000"),
        ("3 -4", "pile 2"),
        ("1.5", "pile 1"),
        ("16 --take 0", "--take"),
    ];
    for (text, cause) in piles {
        assert!(refusal::<Nim>(text).contains(cause), "{text}: {}", refusal::<Nim>(text));
    }
}

fn is_refused_or_reads_back<G: Setup + std::fmt::Debug>(text: &str) {
    if let Ok(line) = Line::<G>::read(&Options::new(), text) {
        assert_eq!(Line::read(&Options::new(), &line.to_string()[G::NAME.len()..]), Ok(line));
    }
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn any_text_is_refused_or_reads_back(text in "([xXoO0b._/|,; \n#×é-]|[a-d][0-4]|[0-9]|--(size|line|take|piles|turn|misere) | to move|XO\\.|\\.\\.\\./){0,14}") {
        is_refused_or_reads_back::<Mnk>(&text);
        is_refused_or_reads_back::<Nim>(&text);
is_refused_or_reads_back::<Gomoku>(&text);
    }
}

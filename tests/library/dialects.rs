//! What the library's readers accept beyond the notation that it writes.

use plytree::games::{Connect4, Gomoku, Mnk, Nim};
use plytree::{ErrorKind, Line, Notation, Options, Setup};

use crate::line;

/// `Line::read` makes this game of each form.
#[track_caller]
fn lines<G: Setup>(game: &str, forms: &[&str]) {
    for form in forms {
        assert_eq!(line::<G>(form).to_string(), game, "{form:?}");
    }
}

/// And of each form with these options.
#[track_caller]
fn setups<G: Setup>(options: &Options, game: &str, forms: &[&str]) {
    for form in forms {
        let read = Line::<G>::read(options, form).unwrap_or_else(|error| panic!("{form:?}: {error}"));
        assert_eq!(read.to_string(), game, "{form:?}");
    }
}

/// Each form is this position, with no moves.
#[track_caller]
fn positions<G: Setup>(position: &str, forms: &[&str]) {
    lines::<G>(&line::<G>(position).to_string(), forms);
}

#[test]
fn small_grids() {
    positions::<Mnk>(
        "XO./.X./..O",
        &[
            "xo..x...o",
            "xo-/-x-/--o",
            "XO_\r\n_X_\r\n__O\r\n",
            "X O . . X . . . O",
            "X0./.X./..0",
            "×○./.×./..○",
            "×O·/·×·/··O",
            "●○./.●./..○",
            "\"XO./.X./..O\"",
            "XO./.X./..O x",
            "x,o,b,b,x,b,b,b,o",
            "x;o;b;b;x;b;b;b;o;negative",
            "X,O,\n,X,\n,,O",
            "X\tO\t\n\tX\t\n\t\tO",
            "| X | O |   |\n|   | X |   |\n|   |   | O |",
            " X | O |  \n---+---+---\n   | X |  \n---+---+---\n   |   | O",
            "3  X O .\n2  . X .\n1  . . O\n   a b c\nX to move",
            r#"[["X","O",""],["","X",""],["","","O"]]"#,
            "[['X', 'O', None], [None, 'X', None], [None, None, 'O']]",
            r#"["X","O",null,null,"X",null,null,null,"O"]"#,
            "[[1,-1,0],[0,1,0],[0,0,-1]]",
            "[[1,2,0],[0,1,0],[0,0,2]]",
            "['X','O',2,3,'X',5,6,7,'O']",
        ],
    );
    positions::<Mnk>("XO./.../... o", &["xo....... O", "XO./.../...\nO to move"]);
}

#[test]
fn connect_four_grids() {
    positions::<Connect4>(
        "......./......./......./......./...O.../..OXX..",
        &[
            "0000000/0000000/0000000/0000000/0002000/0021100",
            ".......\n.......\n.......\n.......\n...Y...\n..YRR..",
            "......./......./......./......./...🟡.../..🟡🔴🔴..",
            "...............................o.....oxx..",
            "|.......|\n|.......|\n|.......|\n|.......|\n|...O...|\n|..OXX..|\n 1 2 3 4 5 6 7",
            "b,b,b,b,b,b,b,b,b,b,b,b,o,b,b,b,b,b,x,o,b,b,b,b,x,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,win",
        ],
    );
}

#[test]
fn piles() {
    positions::<Nim>("3,4,5", &["3 4 5", "3-4-5", "[3, 4, 5]", "(3, 4, 5)", "3;4;5", "3\n4\n5", "3,4,5 first"]);
    positions::<Nim>("3,4 second", &["3 4 SECOND", "3  |||\n4  ||||\nSecond to move"]);
}

#[test]
fn lists_of_moves() {
    let none = Options::new();
    let cells = ["B2,A1,C3", "b2a1c3", "b2_a1_c3", "b2-a1-c3", "1. b2 a1 2. c3", "1) b2 2) a1 3) c3", "b2 -> a1 -> c3"];
    setups::<Mnk>(&none, "tictactoe b2 a1 c3", &cells);
    setups::<Mnk>(&none, "tictactoe b2 a1 c3", &["X b2, O a1, X c3", r#"["b2", "a1", "c3"]"#, "b2; a1; c3."]);
    setups::<Mnk>(&none, "tictactoe .../.../... o b2 a1", &["O b2, X a1"]);
    setups::<Mnk>(&none, "tictactoe XO./.X./..O a1 c3", &["xo..x...o a1c3", "XO.\n.X.\n..O\nA1, C3"]);
    setups::<Gomoku>(&none, "gomoku h8 i9 j10", &["h8i9j10", "H8_I9_J10", "Black h8, White i9, Black j10"]);
    let columns = ["4453", "4,4,5,3", "[4,4,5,3]", "4-4-5-3", "d1 d2 e1 c1", "D1D2E1C1", "1.4 2.4 3.5 4.3"];
    setups::<Connect4>(&none, "connect4 4 4 5 3", &columns);
    setups::<Connect4>(&none.clone().with("size", "10x8"), "connect4 --size 10x8 10 4", &["10 4", "10,4", "j1 d1"]);
    setups::<Nim>(&none.clone().with("piles", 16), "nim --piles 16 1-2 1-1", &["2 1", "[2, 1]", "1–2, 1−1"]);
    setups::<Mnk>(&none.with("turn", "O"), "tictactoe XO./.../... o", &["xo......."]);
}

#[test]
fn single_moves() {
    fn read<G: Setup>(before: &str, text: &str) -> String {
        let before = line::<G>(before);
        before.game.read_move(&before.end(), text).map_or_else(|_| String::new(), |mv| before.game.write_move(mv))
    }
    assert_eq!(["B2", "a1", "d1"].map(|text| read::<Mnk>("a1", text)), ["b2", "", ""]);
    assert_eq!(["O15", "i1", "p1"].map(|text| read::<Gomoku>("", text)), ["o15", "i1", ""]);
    assert_eq!(["4", "d2", "D2", "d3", "8"].map(|text| read::<Connect4>("4", text)), ["4", "4", "4", "", ""]);
    assert_eq!(["2", "1–2", "1−2", "3", "2-1"].map(|text| read::<Nim>("16", text)), ["1-2", "1-2", "1-2", "", ""]);
}

#[test]
fn what_stands_round_a_position() {
    lines::<Mnk>(
        "tictactoe b2 a1",
        &[
            "\u{feff}b2 a1\r\n",
            "# a comment\n\nb2 a1 # another",
            "Ma partie préférée\nb2 a1",
            "Moves: b2 a1",
            "Game 2: b2 a1",
            "```\nb2 a1\n```",
            "move\tcell\n1\tb2\n2\ta1",
        ],
    );
    lines::<Mnk>(
        "tictactoe XO./.X./..O",
        &["board = [[1,-1,0],[0,1,0],[0,0,-1]]", "XO./.X./..O\n\nDraw.\n\nMove  Then"],
    );
    lines::<Nim>("nim --piles 3,4,5", &["Piles: 3 4 5", "Three piles\n3;4;5"]);
}

#[test]
fn flags_among_the_words() {
    let forms = ["--piles 3,4 --take 1,3 --misere", "--MISERE --take=1,3 3 4", "--piles \"3,4\" --misere --take '3,1'"];
    lines::<Nim>("nim --piles 3,4 --take 1,3 --misere", &forms);
    lines::<Gomoku>("gomoku --size 9x9 --exact e5", &["e5 --exact --size 9X9", "--size 9 --exact\ne5"]);
    let line = Line::<Mnk>::read(&Options::new().with("size", "4x4"), "--line 4 d4").unwrap();
    assert_eq!((line.game.options().to_string(), line.moves.len()), ("--size 4x4 --line 4".to_owned(), 1));
}

#[test]
fn refusals_keep_their_kind() {
    let kind = |text| Line::<Mnk>::read(&Options::new(), text).map_err(|error| error.kind());
    for text in ["b2 b2", "b2 d9", "a1 a2 b1 b2 c1 c2", "XXX/OOO/...", "XXX/X../..."] {
        assert_eq!(kind(text), Err(ErrorKind::Position), "{text}");
    }
    for text in ["--size 0x3", "--line 4", "--piles 3", "--size 3x3 --size 4x4", "--turn nobody"] {
        assert_eq!(kind(text), Err(ErrorKind::Rules), "{text}");
    }
}

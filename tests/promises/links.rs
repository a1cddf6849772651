//! Links, as the release wrote them and as people and mail programs changed them.

use plytree::games::{Connect4, Gomoku, Mnk, Nim};
use plytree::{ErrorKind, Line, Setup};

use crate::line;

#[track_caller]
fn opens<G: Setup>(game: &str, links: &[&str]) {
    for link in links {
        assert_eq!(Line::<G>::from_link(link).map(|line| line.to_string()).as_deref(), Ok(game), "{link}");
    }
}

#[track_caller]
fn is_written<G: Setup>(text: &str, link: &str) {
    assert_eq!(line::<G>(text).to_link(), link);
    opens::<G>(&line::<G>(text).to_string(), &[link]);
}

#[test]
fn links_are_written_as_they_were() {
    is_written::<Mnk>("", "#game=tictactoe&v=1");
    is_written::<Mnk>("XO./.../... o b2", "#game=tictactoe&start=XO./.../...%20o&moves=b2&v=1");
    is_written::<Connect4>("--size 10x8 --line 5 10 4", "#game=connect4&size=10x8&line=5&moves=10,4&v=1");
    is_written::<Gomoku>("--exact h8 i9", "#game=gomoku&exact=true&moves=h8,i9&v=1");
    is_written::<Nim>(
        "--piles 3,4 --take 1,3 --misere --turn second 2-3",
        "#game=nim&piles=3,4&take=1,3&misere=true&turn=second&moves=2-3&v=1",
    );
}

#[test]
fn a_link_survives_its_journey() {
    opens::<Mnk>(
        "tictactoe b2 a1",
        &[
            "https://example.org/plytree/?page=2#game=tictactoe&moves=b2,a1&v=1",
            "#game=tictactoe&amp;moves=b2,a1&amp;v=1",
            "#game=tictactoe&moves=b2,a1&v=1&utm_source=mail&utm_medium=a%20b",
            "#game=tictactoe&moves=b2%2Ca1&v=1&",
            " <https://example.org/#game=tictactoe&moves=b2,a1&v=1>\n",
            "(https://example.org/#game=tictactoe&moves=b2,a1&v=1).",
            "\"#game=tictactoe&moves=b2,a1&v=1\",",
        ],
    );
}

#[test]
fn a_link_may_be_written_by_hand() {
    let with = |game: &str, fields: &str| format!("#game={game}&{fields}&v=1");
    for fields in
        ["moves=b2a1", "moves=b2+a1", "moves=b2%20a1", "MOVES=B2,A1", "moves=1.+b2+a1", "moves=b2_a1&quiz=true"]
    {
        opens::<Mnk>("tictactoe b2 a1", &[&with("tictactoe", fields), &with("TicTacToe", fields)]);
    }
    for start in ["xo./.x./..o", "xo..x...o", "XO-/-X-/--O", "x,o,b,b,x,b,b,b,o", "%C3%97O./.%C3%97./..O"] {
        opens::<Mnk>("tictactoe XO./.X./..O a1", &[&with("tictactoe", &format!("moves=a1&start={start}"))]);
    }
    for fields in ["start=XO./.../...+o", "start=xo.......&turn=o", "size=3x3&line=3&start=XO./.../...&turn=O"] {
        opens::<Mnk>("tictactoe XO./.../... o", &[&with("tictactoe", fields)]);
    }
    for fields in ["moves=4453", "moves=4+4+5+3", "moves=d1,d2,e1,c1", "moves=4-4-5-3", "start=&moves=4453"] {
        opens::<Connect4>("connect4 4 4 5 3", &[&with("connect4", fields)]);
    }
    opens::<Gomoku>("gomoku h8 i9", &[&with("gomoku", "exact=false&moves=h8i9")]);
    for fields in ["start=3,4,5", "piles=3+4+5", "piles=3-4-5&take=any&misere=false"] {
        opens::<Nim>("nim --piles 3,4,5", &[&with("nim", fields)]);
    }
    opens::<Nim>("nim --piles 16 1-2 1-1", &[&with("nim", "piles=16&moves=2,1"), "#v=1&moves=2,1&piles=16&game=nim"]);
}

#[test]
fn a_damaged_link_is_refused() {
    for link in [
        "#game=tictactoe&moves=b2,a1",
        "#game=tictactoe&moves=b2&v=999",
        "#game=tictactoe&moves=b2,b2&v=1",
        "#game=gomoku&moves=b2&v=1",
        "https://example.org/",
    ] {
        assert_eq!(Line::<Mnk>::from_link(link).map_err(|error| error.kind()), Err(ErrorKind::Position), "{link}");
    }
}

//! The library opens the files that the release wrote, and loses nothing of them.

use std::fs;

use plytree::games::connect4::{BitboardSolver, Book};
use plytree::games::{Connect4, Gomoku, Mnk, Nim};
use plytree::record::Save;
use plytree::search::{Solver, Unlimited};
use plytree::{Notation, Setup};

use crate::json::Json;
use crate::{data, files};

#[test]
fn every_save_opens_whole() {
    fn replayed<G: Setup>(save: &Save) -> Save {
        Save::of(&save.to_record::<G>().unwrap())
    }
    for path in files("saves", "json") {
        let text = fs::read_to_string(&path).unwrap();
        let save = Save::from_json(&text).unwrap();
        let again = match save.game() {
            "nim" => replayed::<Nim>(&save),
            "tictactoe" => replayed::<Mnk>(&save),
            "connect4" => replayed::<Connect4>(&save),
            "gomoku" => replayed::<Gomoku>(&save),
            "tree" => save,
            other => panic!("{other} is no game of the release"),
        };
        let kept = Json::parse(&again.to_json()).unwrap().keeps(&Json::parse(&text).unwrap(), &["version"]);
        assert_eq!(kept, Ok(()), "{}", path.display());
    }
}

#[test]
fn a_book_opens_whole() {
    let (game, bytes) = (Connect4::standard(), fs::read(data().join("files/small.book")).unwrap());
    let book = Book::from_bytes(bytes.clone()).unwrap();
    let listed = fs::read_to_string(data().join("files/small.book.scores")).unwrap();
    assert_eq!(book.positions().count(), listed.lines().count());
    let mut solver = BitboardSolver::new(game).with_book(Some(book.clone()));
    for row in listed.lines() {
        let (grid, points) = row.rsplit_once(' ').unwrap();
        let discs = game.read_position(grid).unwrap();
        assert_eq!(book.score(&discs).map(|score| game.points(&discs, score)), points.parse().ok(), "{grid}");
        assert_eq!(solver.solve(&discs, &mut Unlimited).ok(), book.score(&discs), "{grid}");
    }
    assert!(Book::from_bytes(bytes[..bytes.len() - 1].to_vec()).is_err());
}

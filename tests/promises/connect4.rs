//! `plytree::games::connect4`.

use plytree::games::connect4::{BitboardSolver, Book, Connect4, Discs, Key};
use plytree::search::{Score, Solver, Unlimited, Verdict};
use plytree::{ErrorKind, Game, Notation, Options, Outcome, Player, Setup};

use crate::line;

#[test]
fn rules_and_their_limits() {
    let game: plytree::games::Connect4 = Connect4::standard();
    assert_eq!((game.columns(), game.rows(), game.line()), (7_u8, 6_u8, 4_u8));
    assert_eq!(Connect4::new(7_u8, 6_u8, 4_u8), Ok(game));
    assert!(Connect4::new(3, 3, 3).is_ok() && Connect4::new(10, 8, 6).is_ok());
    assert_eq!(Connect4::new(0, 6, 4).unwrap_err().kind(), ErrorKind::Rules);
}

#[test]
fn playing() {
    let game = Connect4::standard();
    let discs: Discs = line::<Connect4>("445566").end();
    assert_eq!(game.moves(&discs), [0_u8, 1, 2, 3, 4, 5, 6]);
    assert_eq!([0_u8, 1, 2].map(|row| game.disc(&discs, 3_u8, row)), [Some(Player::First), Some(Player::Second), None]);
    assert_eq!([0_u8, 3].map(|column| game.filled(&discs, column)), [0_u8, 2]);
    assert_eq!(Player::BOTH.map(|player| game.winning_columns(&discs, player)), [vec![2_u8, 6], Vec::new()]);
    let end = game.play(&discs, 6);
    assert_eq!((game.outcome(&end), game.to_move(&end)), (Some(Outcome::Win(Player::First)), Player::Second));
    assert_eq!([0_u8, 1].map(|row| game.is_in_line(&end, 3_u8, row)), [true, false]);

    let [left, right] = [0, 6].map(|column| game.play(&game.start(), column));
    assert_ne!(game.key(&left), game.key(&right));
    assert_eq!(game.folded_key(&left), game.folded_key(&right));
    assert_ne!(Key::from(1_u128), Key::from(1_u128 << 64));
}

#[test]
fn writing() {
    let game = Connect4::from_options(&Options::new().with("size", "5x4").with("line", 3)).unwrap();
    assert_eq!((game.name(), Connect4::NAME, game.players()), ("connect4", "connect4", ["X", "O"]));
    assert_eq!((game.options().to_string(), game.write_move(0)), ("--size 5x4 --line 3".to_owned(), "1".to_owned()));
    let discs = game.play(&game.start(), 1);
    assert_eq!(game.read_position(&game.diagram(&discs)), Ok(discs));
    assert_eq!(game.write_setup(&discs), (game.options(), "...../...../...../.X...".to_owned()));
}

#[test]
fn points_are_those_of_the_test_sets() {
    let game = Connect4::standard();
    let points = [Score::Win(41), Score::Draw, Score::Loss(8)].map(|score| game.points(&game.start(), score));
    assert_eq!(points, [1_i32, 0, -18]);
}

#[test]
fn solving() {
    let small = Connect4::new(4, 4, 3).unwrap();
    let mut solver = BitboardSolver::new(small).with_memory(1_usize << 20).with_threads(2_usize).with_book(None);
    assert_eq!(solver.solve(&small.start(), &mut Unlimited), Ok(Score::Win(9)));
    assert_eq!(solver.solve_weakly(&small.start(), &mut Unlimited).unwrap().verdict(), Some(Verdict::Win));
    assert_eq!(solver.game(), &small);

    let game = Connect4::standard();
    for mut solver in [BitboardSolver::new(game), BitboardSolver::new(game).with_book(Some(Book::built_in()))] {
        assert_eq!(solver.solve(&game.start(), &mut Unlimited), Ok(Score::Win(41)));
    }
}

#[test]
fn the_built_in_book() {
    let (book, start) = (Book::built_in(), Connect4::standard().start());
    let bytes: &[u8] = book.bytes();
    assert_eq!(Book::from_bytes(bytes.to_vec()).unwrap().score(&start), Some(Score::Win(41)));
    let (discs, score): (Discs, Score) = book.positions().nth(1000).unwrap();
    assert_eq!(book.score(&discs), Some(score));
    assert_eq!(Book::from_bytes(b"no book".to_vec()).err().map(|error| error.kind()), Some(ErrorKind::File));
}

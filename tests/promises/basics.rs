//! The small types at the crate's root.

use plytree::games::{Mnk, Nim};
use plytree::{Error, ErrorKind, Line, Options, Player};

use crate::line;

#[test]
fn there_are_exactly_two_players() {
    let both: [Player; 2] = Player::BOTH;
    // No wildcard: programs may match on both and no more.
    let number = |player: Player| match player {
        Player::First => 1,
        Player::Second => 2,
    };
    assert_eq!(both.map(number), [1, 2]);
    assert_eq!(both.map(Player::other), [Player::Second, Player::First]);
    assert_eq!(both.map(Player::index), [0_usize, 1]);
    assert_eq!(both.map(|player| player as usize), [0, 1]);
}

#[test]
fn an_error_keeps_its_kind_and_its_text() {
    let errors = [Error::rules("why"), Error::position(String::from("why")), Error::file(Box::<str>::from("why"))];
    assert_eq!(errors.each_ref().map(Error::kind), [ErrorKind::Rules, ErrorKind::Position, ErrorKind::File]);
    assert_eq!(errors[0], Error::rules("why"));
    assert_ne!(errors[0], errors[1]);
    for error in errors {
        let boxed: Box<dyn std::error::Error + Send + Sync> = error.into();
        assert_eq!(boxed.to_string(), "why");
    }
}

#[test]
fn options_keep_the_order_in_which_they_were_set() {
    assert_eq!(Options::new(), Options::default());
    let options = Options::new().with("line", 3).with("size", "4x3").with("exact", true).with("misere", false);
    let options: Options = options.with("line", String::from("4"));
    assert_eq!([options.get("line"), options.get("take")], [Some("4"), None]);
    let pairs: Vec<(&str, &str)> = options.iter().collect();
    assert_eq!(pairs, [("size", "4x3"), ("exact", "true"), ("misere", "false"), ("line", "4")]);
    assert_eq!(options.to_string(), "--size 4x3 --exact --line 4");
}

#[test]
fn a_lines_fields_can_be_read_and_changed() {
    let mut played: Line<Nim> = Line::read(&Options::new().with("piles", "3,4"), "2-3 1-1").unwrap();
    assert_eq!(played.end().piles(), [2, 1]);
    played.moves.pop();
    played.game = played.game.with_misere(true);
    played.start = played.game.start(&[5, 6]).unwrap();
    assert_eq!(played.to_string(), "nim --piles 5,6 --misere 2-3");
    let Line { game, start, moves, .. } = line::<Mnk>("");
    assert_eq!((game, start, moves), (Mnk::tic_tac_toe(), game.start(), Vec::new()));
}

//! `plytree::games::nim`.

use plytree::games::nim::{Key, MOST_PILES, MOST_STONES, Nim, NimSolver, Piles, Take, Theory};
use plytree::search::{Score, Solver, Unlimited, Value, Verdict};
use plytree::{Game, Notation, Options, Outcome, Player, Setup};

use crate::written;

#[test]
fn rules_and_their_limits() {
    let nim: plytree::games::Nim = Nim::taking(&[4_u16, 1, 3]).unwrap();
    assert_eq!(nim.counts(), Some(&[1_u16, 3, 4][..]));
    assert_eq!(Nim::taking_any().counts(), None);
    assert_eq!(Nim::taking(&[1, 2]), Ok(Nim::classic()));
    assert!(Nim::taking(&[0]).is_err());
    assert!(!nim.is_misere() && nim.clone().with_misere(true).is_misere());

    let (piles, stones): (usize, u16) = (MOST_PILES, MOST_STONES);
    assert!(piles >= 12 && stones >= 1000);
    assert_eq!(nim.start(&[MOST_STONES; MOST_PILES]).unwrap().piles(), vec![stones; piles]);
    assert!(nim.start(&[stones + 1]).is_err() && nim.start(&vec![1; piles + 1]).is_err());
}

#[test]
fn playing() {
    let nim = Nim::taking_any();
    let start: Piles = nim.start(&[1, 2]).unwrap();
    assert_eq!(written(&nim, nim.moves(&start)), "1-1 2-1 2-2");
    let next = nim.play(&start, Take { pile: 1_u8, count: 2_u16 });
    assert_eq!((next.piles(), nim.to_move(&next), nim.outcome(&next)), (&[1_u16, 0][..], Player::Second, None));
    let Take { pile, count } = nim.last_moves(&next)[0];
    let end = nim.play(&next, Take { pile, count });
    assert_eq!(nim.outcome(&end), Some(Outcome::Win(Player::Second)));
    assert_eq!(nim.clone().with_misere(true).outcome(&end), Some(Outcome::Win(Player::First)));

    let swapped = nim.start(&[2, 1]).unwrap();
    let key: Key = nim.key(&start);
    assert_ne!(key, nim.key(&swapped));
    assert_eq!(nim.folded_key(&start), nim.folded_key(&swapped));
    assert!(nim.recurs_across_plies());
}

#[test]
fn writing() {
    let nim = Nim::from_options(&Options::new().with("take", "1,3").with("misere", true)).unwrap();
    assert_eq!((nim.name(), Nim::NAME, nim.players()), ("nim", "nim", ["first", "second"]));
    assert!(Nim::SWITCHES.contains(&"misere"));
    assert_eq!(nim.options().to_string(), "--take 1,3 --misere");
    let state = nim.play(&nim.start(&[3, 7]).unwrap(), Take { pile: 0, count: 1 });
    assert_eq!(nim.write_position(&state), "2,7 second");
    assert_eq!(nim.read_position(&nim.diagram(&state)).unwrap().piles(), [2, 7]);
    let (options, position) = nim.write_setup(&state);
    assert_eq!(format!("{options}{position}"), "--piles 2,7 --take 1,3 --misere --turn second");
    assert_eq!(Nim::read_setup(&options, &position), Ok((nim, state, Vec::new())));
}

#[test]
fn theory() {
    let nim = Nim::taking(&[1, 3, 4]).unwrap();
    let (theory, state) = (Theory::new(&nim, 100_u16), nim.start(&[4, 5]).unwrap());
    assert_eq!([4_u16, 5, 6, 7].map(|stones| theory.grundy(stones)), [2_u16, 3, 2, 0]);
    assert_eq!((theory.sum(&state), theory.is_free(&state)), (1_u16, false));
    assert_eq!(theory.value(&state).verdict(), Some(Verdict::Win));

    let nim = Nim::taking_any();
    let (theory, state) = (Theory::new(&nim, 5), nim.start(&[3, 4, 5]).unwrap());
    assert!(theory.is_free(&state));
    assert_eq!([0_u8, 1].map(|pile| theory.winning_take(&state, pile)), [Some(Take { pile: 0, count: 2 }), None]);
    assert_eq!(theory.value(&state), Value::Exact(Score::Win(11)));
}

#[test]
fn solving() {
    let nim = Nim::classic();
    let mut solver: NimSolver = NimSolver::new(nim.clone()).with_memory(1_usize << 20);
    assert_eq!(solver.game(), &nim);
    assert_eq!(solver.known(&nim.start(&[999]).unwrap()).verdict(), Some(Verdict::Loss));
    assert_eq!(solver.solve(&nim.start(&[16]).unwrap(), &mut Unlimited), Ok(Score::Win(11)));
}

//! Kalah's rules, text and solver.

use plytree::games::kalah::{Kalah, Seeds};
use plytree::search::{Resources, Score, Solvable, Stop, Unlimited};
use plytree::{Game, Line, Notation, Options, Player};
use plytree_games::kalah::solver::book::Book;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::margins::{assert_solves, by_negamax, random_position};
use crate::{line, read};

pub fn in_play(game: &Kalah, seeds: &Seeds) -> u32 {
    game.all_seeds() - u32::from(seeds.store(Player::First) + seeds.store(Player::Second))
}

/// The rules as they are told, a seed at a time round one list of places.
fn sown_by_hand(game: &Kalah, seeds: &Seeds, pit: u8) -> (Vec<u32>, Player) {
    let (pits, mover) = (usize::from(game.pits()), game.to_move(seeds));
    let mut places = game.rows(seeds).concat();
    let first = mover.index() * (pits + 1);
    let mut at = first + usize::from(pit);
    for _ in 0..std::mem::take(&mut places[at]) {
        at = (at + 1) % places.len();
        if at == (first + 2 * pits + 1) % places.len() {
            at = (at + 1) % places.len();
        }
        places[at] += 1;
    }
    if (first..first + pits).contains(&at) && places[at] == 1 && (places[2 * pits - at] > 0 || game.has_empty_capture())
    {
        places[first + pits] += std::mem::take(&mut places[at]) + std::mem::take(&mut places[2 * pits - at]);
    }
    (places, if at == first + pits { mover } else { mover.other() })
}

#[test]
fn every_move_sows_as_by_hand() {
    let mut rng = StdRng::seed_from_u64(1);
    for (pits, seeds) in [(1, 12), (2, 9), (3, 3), (6, 4), (6, 12), (8, 12), (8, 1)] {
        for round in 0..60 {
            let game = Kalah::new(pits, seeds).unwrap().with_empty_capture(round % 2 == 0);
            let mut state = game.start();
            while let Some(&pit) = game.moves(&state).choose(&mut rng) {
                let next = game.play(&state, pit);
                assert_eq!((game.rows(&next).concat(), game.to_move(&next)), sown_by_hand(&game, &state, pit));
                state = next;
            }
        }
    }
}

#[test]
fn six_pits_have_the_margins_of_irving_donkers_and_uiterwijk() {
    for (seeds, margin) in [(1, 2), (2, 10), (3, 2), (4, 10)] {
        let game = Kalah::new(6, seeds).unwrap().with_empty_capture(true);
        let resources = if seeds < 4 { Resources::default().without_book() } else { Resources::default() };
        assert_eq!(game.solver(&resources).solve(&game.start(), &mut Unlimited), Ok(Score::WinBy(margin)));
    }
}

#[test]
fn small_games_and_endings_have_the_margin_of_plain_search() {
    for (pits, seeds, left) in [(1, 12, 24), (2, 6, 24), (3, 3, 18), (4, 4, 13), (6, 4, 11), (8, 2, 9)] {
        for seed in 0..12 {
            let game = Kalah::new(pits, seeds).unwrap().with_empty_capture(seed % 2 == 0);
            let state = random_position(&game, game.start(), seed, |state| in_play(&game, state) <= left);
            let mut solver = game.solver(&Resources::default().with_memory([1 << 14, 1 << 24][seed as usize / 6]));
            assert_solves(&mut *solver, &state, by_negamax(&game, &state));
        }
    }
}

#[test]
fn a_seeded_sample_of_the_book_is_right() {
    let mut rng = StdRng::seed_from_u64(1);
    for (chapter, has_empty_capture) in Book::at_hand().unwrap().0.iter().zip([false, true]) {
        let game = Kalah::standard().with_empty_capture(has_empty_capture);
        let mut searching = game.solver(&Resources::default().without_book());
        let late: Vec<_> = chapter.openings.iter().filter(|opening| opening.pits.seeds() <= 38).collect();
        for opening in late.sample(&mut rng, 3) {
            let seeds = opening.pits.seeds();
            let row = |side: u64, store: i32| {
                side.to_le_bytes()[..6].iter().map(|&pit| pit.into()).chain([store as u32]).collect()
            };
            let rows: [Vec<u32>; 2] = [row(opening.pits.own, 48 - seeds), row(opening.pits.other, 0)];
            let state = game.position([&rows[0], &rows[1]], Player::First).unwrap();
            let next = game.play(&state, opening.best);
            let after = searching.solve(&next, &mut Unlimited).unwrap().before(game.to_move(&next) == Player::First);
            let listed = Score::of_margin(48 - 2 * seeds + 2 * i32::from(opening.gain));
            assert_eq!((searching.solve(&state, &mut Unlimited), after), (Ok(listed), listed));
        }
    }
}

#[test]
fn a_big_game_is_estimated_until_it_can_be_proven() {
    let game = Kalah::new(6, 6).unwrap();
    let mut solver = game.solver(&Resources::default());
    assert_eq!(solver.solve(&game.start(), &mut Unlimited), Err(Stop::Reach));
    assert!(solver.estimator().unwrap().margin(&game.start()).is_some_and(|margin| (-4..=12).contains(&margin)));
    let late = random_position(&game, game.start(), 1, |state| in_play(&game, state) <= 26);
    assert!(solver.solve(&late, &mut Unlimited).is_ok());
}

#[test]
fn positions_are_read_as_people_write_them() {
    let (game, state) = read::<Kalah>("3 6");
    assert_eq!(game.write_position(&state), "4,4,0,5,5,0,2/5,5,5,5,4,4,0 second");
    let texts = [
        "36",
        "3,6",
        "[3, 6]",
        "4 4 0 5 5 0 (2) / 5 5 5 5 4 4 | 0 second",
        "4,4,0,5,5,0,2 / 5,5,5,5,4,4,0 SECOND",
        "[[4,4,0,5,5,0,2],[5,5,5,5,4,4,0]] --turn second",
        "[4, 4, 0, 5, 5, 0, 2, 5, 5, 5, 5, 4, 4, 0] second",
        &format!("{}\nSecond to move", game.diagram(&state)),
    ];
    for text in texts {
        assert_eq!(read::<Kalah>(text).1, state, "{text}");
    }
    assert!(line::<Kalah>("--empty-capture --pits 3 1").game.has_empty_capture());
}

#[test]
fn what_is_malformed_is_refused_with_its_cause() {
    for marked in [
        "(1) 4 4 0 5 5 5 / (0) 4 4 4 4 4 4 first",
        "0 | 4 4 4 4 4 4 / 4 4 0 5 5 5 | 1 first",
        "[4,4,0,5,5,5,4,4,4,4,4,4],[1,0] first",
    ] {
        assert!(Line::<Kalah>::read(&Options::new(), marked).is_err(), "{marked}");
    }
    for drawn in ["  4 4 4 4 4 4\n0             1\n  4 4 0 5 5 5\nfirst", "0 4 4 4 4 4 4\n4 4 0 5 5 5 1\nfirst to move"]
    {
        let error = Line::<Kalah>::read(&Options::new(), drawn).unwrap_err().to_string();
        assert!(error.contains("could run either way"), "{error}");
    }
    let cases = [
        ("4,4,4,4,4,4,0/4,4,4,4,4,3,0 first", "it has 47 seeds, and this game has 48"),
        ("3,3,3,3,3,3,0/3,3,3,3,3,3,0 first", "--seeds changes that"),
        ("4,4,4,4,4,4/4,4,4,4,4,4,0 first", "the first player has 6 numbers, and needs 7"),
        ("4,4,4,0/4,4,4,0 first", "--pits changes that"),
        ("4,4,4,4,4,4,0/4,4,4,4,4,x,0 first", "\"x\" is not a number"),
        ("4,4,4,4,4,4,0/4,4,4,4,4,-4,8 first", "\"-4\" is not a number"),
        ("4,4,4,4,4,4,0/4,4,4,4,4,4294967295,5 first", "this game has 48"),
        ("4,4,0,5,5,0,2/5,5,5,5,4,4,0", "whose turn"),
        ("3 3", "move 2: the first player's pit 3 is empty"),
        ("7", "from 1 to 6"),
        ("0", "from 1 to 6"),
        ("--pits 9", "from 1 to 8 pits"),
        ("--seeds 300", "from 1 to 12 seeds"),
    ];
    for (text, cause) in cases {
        let error = Line::<Kalah>::read(&Options::new(), text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

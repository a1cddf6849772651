//! Nim's theory against the search.

use plytree::Game;
use plytree::games::Nim;
use plytree::games::nim::{NimSolver, Theory};
use plytree::search::{Analysis, Negamax, Score, Solver, Stop, Unlimited, Value};

use crate::{reachable, read};

#[test]
fn theory_agrees_with_the_search_in_every_position() {
    let setups = [
        "7,9,12,4,1",
        "7,9,12,4,1 --misere",
        "9,10,11 --take 1,3,4",
        "13,14,7 --take 2,5",
        "6,7,9 --take 1,2,3",
        "3,3,2,3 --take 1,2,3 --misere",
        "60 --take 3,5,11",
    ];
    for setup in setups {
        let (nim, start) = read::<Nim>(setup);
        let (theory, mut search) = (Theory::new(&nim, 60), Negamax::new(nim.clone()));
        for state in reachable(&nim, start) {
            let (score, value) = (search.solve(&state, &mut Unlimited).unwrap(), theory.value(&state));
            assert_eq!(value.verdict(), Some(score.verdict()), "{setup}: {state:?}");
            match value.within() {
                Some(limit) => assert!(nim.counts().is_some() && score.plies().unwrap() <= limit, "{state:?}"),
                None => assert_eq!(value, Value::Exact(score), "{setup}: {state:?}"),
            }
            for pile in 0..state.piles().len() as u8 {
                let mut takes = nim.moves(&state).into_iter().filter(|take| take.pile == pile);
                let wins = takes
                    .rfind(|&take| matches!(search.solve(&nim.play(&state, take), &mut Unlimited), Ok(Score::Loss(_))));
                assert_eq!(theory.winning_take(&state, pile), wins, "{setup}: {state:?}");
            }
        }
    }
}

#[test]
fn the_largest_games_are_answered_with_no_budget_at_all() {
    let piles = "1000,999,998,997,996,995,994,993,992,991,990,5";
    for (rules, is_exact) in [("", true), ("--misere", true), ("--take 1,3,4", false)] {
        let (nim, state) = read::<Nim>(&format!("{piles} {rules}"));
        let mut analysis = Analysis::new(&nim, state);
        let result = analysis.run(&mut NimSolver::new(nim), &mut || true);
        assert_eq!(result, if is_exact { Ok(()) } else { Err(Stop::Reach) });
        assert!(analysis.moves().all(|(_, value)| value.verdict().is_some() && value.score().is_some() == is_exact));
    }
}

#[test]
fn a_misere_set_is_searched_or_else_unknown() {
    let (nim, small) = read::<Nim>("9,10,11 --take 1,3,4 --misere");
    let mut solver = NimSolver::new(nim.clone()).with_memory(1 << 20);
    assert_eq!(solver.solve(&small, &mut Unlimited), Negamax::new(nim.clone()).solve(&small, &mut Unlimited));
    let big = nim.start(&[500; 6]).unwrap();
    assert_eq!((solver.solve(&big, &mut Unlimited), solver.known(&big)), (Err(Stop::Memory), Value::Unknown));
}

#[test]
fn one_three_five_seven() {
    for (rules, plies) in [("", 16), ("--misere", 15)] {
        let (nim, state) = read::<Nim>(&format!("1,3,5,7 {rules}"));
        assert_eq!(NimSolver::new(nim).solve(&state, &mut Unlimited), Ok(Score::Loss(plies)));
    }
}

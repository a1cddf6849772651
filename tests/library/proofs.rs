//! Composed Renju problems, from the collections in lfz084/renju, and how the threat search takes its time.

use plytree::games::Gomoku;
use plytree::games::gomoku::Engine;
use plytree::games::mnk::MnkSolver;
use plytree::search::{Analysis, Solver, Stop, Unlimited, Value, Verdict};

use crate::gomoku::nodes;
use crate::read;

/// O wins, and no run of threats shows it.
const QUIET: &str = "--renju .............../.............../.............../.............../.......O......./......OXXXXO.../\
    .....XXOOO...../.......X.X...../......OOOX...../.......X......./.............../.............../.............../\
    .............../...............";
/// X wins by seven fours.
const FOURS: &str = "--renju .............../...X.O........./...OX.X.X....../..X.XO.XO....../...OO.OXX....../..XO.XOOO....../\
    .......OX....../.......X......./.............../.............../.............../.............../.............../\
    .............../...............";

#[test]
fn a_win_by_quiet_moves_is_proven_in_one_go_in_slices_and_on_threads() {
    let (game, grid) = read::<Gomoku>(QUIET);
    let rules = game.rules();
    for (threads, slice) in [(1, 1_000_000), (1, 200), (3, 20_000)] {
        let mut engine = Engine::new(rules, 16 << 20).unwrap().with_threads(threads);
        let proof = (0..1_000_000 / slice).find_map(|_| engine.prove(&grid, &mut nodes(slice)).ok()).unwrap().unwrap();
        assert_eq!(proof.value().verdict(), Some(Verdict::Win));
        assert!(proof.holds(&rules, &grid), "{threads} threads, {slice} nodes");
    }
}

#[test]
fn the_wider_search_names_the_winning_move() {
    let (game, grid) = read::<Gomoku>(QUIET);
    let mut solver = MnkSolver::new(game);
    assert_eq!(solver.solve(&grid, &mut Unlimited), Err(Stop::Reach));
    assert_eq!(solver.known(&grid), Value::Unknown);
    let mut analysis = Analysis::new(&game, grid);
    analysis.run_further(&mut solver, &mut nodes(2_000_000)).unwrap();
    assert_eq!(analysis.value().verdict(), Some(Verdict::Win));
    assert!(!analysis.best().is_empty());
}

#[test]
fn a_proof_is_made_as_short_as_the_composer_s() {
    let (game, grid) = read::<Gomoku>(FOURS);
    let proof = Engine::new(game.rules(), 16 << 20).unwrap().prove(&grid, &mut Unlimited).unwrap().unwrap();
    assert_eq!(proof.value(), Value::WinWithin(13));
}

#[test]
fn it_gives_up_only_where_the_budget_would_never_stop_it() {
    let (game, grid) = read::<Gomoku>("h8 h9 i9 g7");
    let mut engine = Engine::new(game.rules(), 1 << 20).unwrap();
    assert!(engine.prove(&grid, &mut Unlimited).unwrap().is_none());
    assert_eq!(engine.prove(&grid, &mut nodes(300_000)).err(), Some(Stop::Budget));
}

//! `plytree::games::gomoku`.

use plytree::games::Mnk;
use plytree::games::gomoku::{Engine, Gomoku, Proof};
use plytree::games::mnk::{Cell, MnkSolver};
use plytree::search::{Budget, Score, Solver, Stop, Unlimited, Value};
use plytree::{Game, Notation, Options, Outcome, Player, Setup};

use crate::{line, written};

#[test]
fn rules() {
    let game: plytree::games::Gomoku = Gomoku::standard();
    assert_eq!(Gomoku::new(15_u8, 15_u8, 5_u8), Ok(game));
    assert_eq!([game.rules(), Mnk::from(game)], [Mnk::new(15, 15, 5).unwrap(); 2]);
    assert_eq!((game.moves(&game.start()).len(), game.to_move(&game.start())), (225, Player::First));

    let exact = game.with_exact(true);
    assert!(exact.rules().is_exact());
    let (five, gap) = (line::<Gomoku>("d8 a1 e8 c1 f8 e1 h8 g1 i8 i1").end(), Cell { column: 6, row: 7 });
    assert_eq!(game.outcome(&game.play(&five, gap)), Some(Outcome::Win(Player::First)));
    assert_eq!(exact.outcome(&exact.play(&five, gap)), None);
}

#[test]
fn writing() {
    let game = Gomoku::from_options(&Options::new().with("size", "20x20").with("exact", true)).unwrap();
    assert_eq!((game.name(), Gomoku::NAME, game.players()), ("gomoku", "gomoku", ["X", "O"]));
    assert!(Gomoku::SWITCHES.contains(&"exact"));
    assert_eq!(game.options().to_string(), "--size 20x20 --line 5 --exact");
    assert_eq!(game.write_setup(&game.start()).0.to_string(), "--size 20x20 --exact");
    let grid = game.play(&game.start(), game.read_move(&game.start(), "i20").unwrap());
    assert_eq!(game.read_position(&game.diagram(&grid)).as_ref(), Ok(&grid));
    assert_eq!(game.read_position(&game.write_position(&grid)), Ok(grid));
}

#[test]
fn the_engine_proves_a_win() {
    let (rules, grid) = (Gomoku::standard().rules(), line::<Gomoku>("h8 a1 i8 o1 j9 a15 j10 o15").end());
    let mut engine: Engine = Engine::new(rules, 16_usize << 20).unwrap();
    let budget: &mut dyn Budget = &mut Unlimited;
    let proven: Result<Option<Proof>, Stop> = engine.prove(&grid, budget);
    let proof = proven.unwrap().unwrap();
    assert_eq!(proof.value(), Value::Exact(Score::Win(5)));
    assert!(proof.holds(&rules, &grid) && !proof.holds(&rules, &rules.start()));
    let moves: Vec<Cell> = proof.moves();
    assert_eq!(proof.after(moves[0]).map(|rest| rest.value()), Some(Value::Exact(Score::Loss(4))));
    assert!(proof.after(Cell { column: 1, row: 0 }).is_none());
    assert!(engine.nodes() > 0_u64);
}

#[test]
fn the_engine_blocks_a_four() {
    let (rules, grid) = (Gomoku::standard().rules(), line::<Gomoku>("h8 g8 i8 a1 j8 o1 k8").end());
    let (mut engine, mut asked) = (Engine::new(rules, 1 << 20).unwrap(), 0);
    let thought: Result<(), Stop> = engine.think(&grid, &mut || {
        asked += 1;
        asked > 100
    });
    assert!(matches!(thought, Ok(()) | Err(Stop::Budget)));
    let choice: Option<Cell> = engine.choice(&grid);
    assert_eq!(written(&rules, choice), "l8");
    assert_eq!(engine.choice(&line::<Gomoku>("h8 g8 i8 a1 j8 o1 k8 a15 l8").end()), None);
}

#[test]
fn the_solver_says_what_is_beyond_it() {
    let game = Gomoku::standard();
    let mut solver = MnkSolver::new(game).with_memory(16 << 20);
    let open_four = line::<Gomoku>("h8 a1 i8 o1 j8 a15 k8").end();
    assert_eq!(solver.solve(&open_four, &mut Unlimited), Ok(Score::Loss(2)));
    assert_eq!(solver.solve(&game.start(), &mut Unlimited), Err(Stop::Reach));
}

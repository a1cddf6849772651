//! `plytree::games::mnk`.

use plytree::games::mnk::{Cell, Grid, LONGEST_SIDE, Marks, Mnk, MnkSolver};
use plytree::search::{Score, Solver, Unlimited};
use plytree::{ErrorKind, Game, Notation, Options, Outcome, Player, Setup};

use crate::{line, written};

#[test]
fn rules_and_their_limits() {
    let game: plytree::games::Mnk = Mnk::new(4_u8, 2_u8, 3_u8).unwrap();
    assert_eq!((game.columns(), game.rows(), game.line(), game.is_exact()), (4_u8, 2_u8, 3_u8, false));
    assert_eq!(Mnk::new(3, 3, 3), Ok(Mnk::tic_tac_toe()));
    assert_eq!(LONGEST_SIDE, 26_u8);
    assert!(Mnk::new(LONGEST_SIDE, LONGEST_SIDE, 5).is_ok());
    assert_eq!(Mnk::new(LONGEST_SIDE + 1, 3, 3).unwrap_err().kind(), ErrorKind::Rules);
}

#[test]
fn the_lists_of_cells_outlive_the_rules() {
    let cells = Mnk::new(3, 2, 2).unwrap().cells();
    assert_eq!(cells.map(|cell| cell.to_string()).collect::<String>(), "a1b1c1a2b2c2");
    let grid = line::<Mnk>("b2 a1").end();
    let stones = Mnk::tic_tac_toe().stones(&grid);
    let mut stones: Vec<(Cell, Player)> = stones.collect();
    stones.sort_by_key(|&(Cell { column, row }, _)| (column, row));
    assert_eq!(stones, [(Cell { column: 0, row: 0 }, Player::Second), (Cell { column: 1, row: 1 }, Player::First)]);
}

#[test]
fn playing() {
    let game = Mnk::tic_tac_toe();
    let grid: Grid = line::<Mnk>("a1 a2 b1 b2").end();
    let [a1, c1, d1] = [0_u8, 2, 3].map(|column| Cell { column, row: 0_u8 });
    assert_eq!([a1, c1].map(|cell| game.mark(&grid, cell)), [Some(Player::First), None]);
    assert_eq!([a1, c1, d1].map(|cell| game.is_empty(&grid, cell)), [false, true, false]);
    assert_eq!(written(&game, game.moves(&grid)), "c1 c2 a3 b3 c3");
    assert_eq!(Player::BOTH.map(|player| game.threats(&grid, player)), [vec![c1], vec![Cell { column: 2, row: 1 }]]);
    assert!(game.last_moves(&grid).contains(&c1));
    let end = game.play(&grid, c1);
    assert_eq!((game.outcome(&end), game.to_move(&end)), (Some(Outcome::Win(Player::First)), Player::Second));
    assert_eq!(game.winning_lines(&end), vec![(a1, c1)]);
    assert_eq!(game.outcome(&line::<Mnk>("XOX/XOO/OXX").end()), Some(Outcome::Draw));

    let [left, right] = [a1, c1].map(|cell| game.play(&game.start(), cell));
    let key: Marks = game.key(&left);
    assert_ne!(key, game.key(&right));
    assert_eq!(game.folded_key(&left), game.folded_key(&right));
}

#[test]
fn a_grid_is_made_from_marks() {
    let game = Mnk::tic_tac_toe();
    let mut marks = [None; 9];
    (marks[0], marks[5]) = (Some(Player::First), Some(Player::Second));
    assert_eq!(game.write_position(&game.grid(&marks, None).unwrap()), ".../..O/X..");
    assert_eq!(game.write_position(&game.grid(&marks, Some(Player::Second)).unwrap()), ".../..O/X.. o");
    assert_eq!(game.grid(&[Some(Player::First); 9], None).unwrap_err().kind(), ErrorKind::Position);
}

#[test]
fn writing() {
    let game = Mnk::from_options(&Options::new().with("size", "4x3")).unwrap();
    assert_eq!((game.name(), Mnk::NAME, game.players()), ("tictactoe", "tictactoe", ["X", "O"]));
    assert_eq!(game.options().to_string(), "--size 4x3 --line 3");
    let grid = game.play(&game.start(), Cell { column: 3, row: 2 });
    assert_eq!(game.read_position(&game.diagram(&grid)).as_ref(), Ok(&grid));
    assert_eq!(game.write_setup(&grid), (Options::new().with("size", "4x3"), "...X/..../....".to_owned()));
}

#[test]
fn solving() {
    let game = Mnk::new(4, 3, 3).unwrap();
    let mut solver: MnkSolver<Mnk> = MnkSolver::new(game).with_memory(16_usize << 20);
    assert_eq!(solver.solve(&game.start(), &mut Unlimited), Ok(Score::Win(7)));
    assert_eq!(solver.game(), &game);
}

#[test]
fn the_solver_serves_any_game_that_is_an_mnk() {
    fn solve<G: Game<State = Grid, Move = Cell> + Copy + Into<Mnk>>(game: G) -> Option<Score> {
        MnkSolver::new(game).solve(&game.into().start(), &mut Unlimited).ok()
    }
    assert_eq!(solve(Mnk::tic_tac_toe()), Some(Score::Draw));
}

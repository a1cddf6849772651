//! The window holds a game as an `AnyGame`, and must get from it what the commands get from the game itself.

use plytree::Game;
use plytree::games::{Connect4, Gomoku};
use plytree::search::{Resources, Solvable, Unlimited};
use plytree_games::catalog::Listed;
use plytree_games::describe::Reasons;

#[test]
fn it_has_the_games_own_solver() {
    let (game, discs) = crate::read::<Connect4>("4453");
    let mut own = game.solver(&Resources::default());
    let mut any = game.any().solver(&Resources::default());
    assert_eq!(any.solve(&game.any_state(discs), &mut Unlimited), own.solve(&discs, &mut Unlimited));
    assert_eq!(any.nodes(), own.nodes());
    assert!(any.estimator().is_some());
}

#[test]
fn it_has_the_games_own_threats_and_names_of_cells() {
    let (game, grid) = crate::read::<Gomoku>("h8 a1 i8 a3 j8 a5");
    let threatening = game.any().threatening_moves(&game.any_state(grid.clone()));
    let own: Vec<_> = game.threatening_moves(&grid).into_iter().map(|cell| game.any_move(cell)).collect();
    assert_eq!(threatening, own);
    assert!(!own.is_empty() && own.len() < game.moves(&grid).len());
    assert_eq!(game.any().cell_name(16), "b2");
    assert_eq!(Connect4::standard().any().spoken_cell(8), "column 2, row 2");
}

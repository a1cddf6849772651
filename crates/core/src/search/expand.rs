//! A game tree, built node by node.

use super::Stop;
use crate::Game;
use crate::tree::{NodeId, Tree};

/// A node of a game tree.
///
/// ```
/// use plytree::games::Mnk;
///
/// let game = Mnk::tic_tac_toe();
/// let tree = plytree::search::build_tree(&game, game.start(), Some(1), 10).unwrap();
/// assert_eq!(tree[tree.root()].last_move, None);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Position<G: Game> {
    /// The move that led here; the root has none.
    pub last_move: Option<G::Move>,
    /// The position itself.
    pub state: G::State,
}

impl<G: Game> Position<G> {
    /// A position that no move led to.
    pub fn root(state: G::State) -> Self {
        Self { last_move: None, state }
    }

    /// The position after a legal move.
    pub fn after(&self, game: &G, mv: G::Move) -> Self {
        Self { last_move: Some(mv), state: game.play(&self.state, mv) }
    }
}

/// Builds every line of play from `root`, to `depth` moves or to the end.
/// Gives up with [`Stop::Memory`] rather than hold more than `most_nodes`.
///
/// ```
/// use plytree::games::Nim;
///
/// let nim = Nim::classic();
/// let tree = plytree::search::build_tree(&nim, nim.start(&[16])?, None, 1_000_000).unwrap();
/// assert_eq!(tree.walk(tree.root()).count(), 4180);
/// # Ok::<(), plytree::Error>(())
/// ```
pub fn build_tree<G: Game>(
    game: &G,
    root: G::State,
    depth: Option<usize>,
    most_nodes: usize,
) -> Result<Tree<Position<G>>, Stop> {
    let mut tree = Tree::new(Position::root(root));
    let mut waiting: Vec<(NodeId, usize)> = vec![(tree.root(), 0)];
    let mut moves = Vec::new();
    while let Some((id, ply)) = waiting.pop() {
        if Some(ply) == depth {
            continue;
        }
        game.add_moves(&tree[id].state, &mut moves);
        for mv in moves.drain(..) {
            if tree.node_count() >= most_nodes {
                return Err(Stop::Memory);
            }
            waiting.push((tree.add(id, tree[id].after(game, mv)), ply + 1));
        }
    }
    Ok(tree)
}

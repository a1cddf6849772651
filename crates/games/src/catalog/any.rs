//! [`AnyGame`] is a game by handing every call on to the one that it holds.

// A method with a default could otherwise be left out here, and the window would then differ from the commands.
#![deny(clippy::missing_trait_methods)]

use plytree_core::search::{Fetched, Resources, Solvable, Solver};
use plytree_core::tree::numbers::Number;
use plytree_core::{Error, Game, Notation, Options, Outcome, Player};

use super::any_solver::AnySolver;
use super::{AnyGame, AnyKey, AnyMove, AnyState, Listed};
use crate::describe::{Contents, Described, Estimates, Evaluation, GameInfo, Prize, Reasons};

/// Writes methods of [`AnyGame`], each as an expression of the game that it holds.
#[macro_export]
macro_rules! forward {
    ($(fn $method:ident($($name:ident: $kind:ty),*) $(-> $output:ty)? = |$game:ident| $body:expr;)*) => {
        $(fn $method(&self, $($name: $kind),*) $(-> $output)? {
            with_held!(self, |$game| $body)
        })*
    };
}

/// Work on the game that an [`AnyGame`] holds, with that game's own types and solver.
pub trait GameVisitor {
    type Output;

    fn visit<G: Listed>(self, game: &G) -> Self::Output;
}

impl AnyGame {
    pub fn visit<V: GameVisitor>(&self, visitor: V) -> V::Output {
        with_held!(self, |game| visitor.visit(game))
    }
}

fn any_moves<G: Listed>(game: &G, moves: Vec<G::Move>) -> Vec<AnyMove> {
    moves.into_iter().map(|mv| game.any_move(mv)).collect()
}

/// A list of [`AnyMove`]s that takes one game's own moves.
struct AnyMoves<'a, G, List> {
    game: &'a G,
    list: &'a mut List,
}

#[expect(clippy::missing_trait_methods, reason = "the others are unstable")]
impl<G: Listed, List: Extend<AnyMove>> Extend<G::Move> for AnyMoves<'_, G, List> {
    fn extend<Moves: IntoIterator<Item = G::Move>>(&mut self, moves: Moves) {
        self.list.extend(moves.into_iter().map(|mv| self.game.any_move(mv)));
    }
}

impl Game for AnyGame {
    type State = AnyState;
    type Move = AnyMove;
    type Key = AnyKey;

    forward! {
        fn to_move(state: &AnyState) -> Player = |game| game.to_move(game.own_state(state));
        fn outcome(state: &AnyState) -> Option<Outcome> = |game| game.outcome(game.own_state(state));
        fn has_margins() -> bool = |game| game.has_margins();
        fn margin(state: &AnyState) -> i32 = |game| game.margin(game.own_state(state));
        fn moves(state: &AnyState) -> Vec<AnyMove> = |game| any_moves(game, game.moves(game.own_state(state)));
        fn add_moves(state: &AnyState, list: &mut impl Extend<AnyMove>) =
            |game| game.add_moves(game.own_state(state), &mut AnyMoves { game, list });
        fn last_moves(state: &AnyState) -> Vec<AnyMove> =
            |game| any_moves(game, game.last_moves(game.own_state(state)));
        fn play(state: &AnyState, mv: AnyMove) -> AnyState =
            |game| game.any_state(game.play(game.own_state(state), game.own_move(mv)));
        fn key(state: &AnyState) -> AnyKey = |game| game.any_key(game.key(game.own_state(state)));
        fn heap_bytes() -> usize = |game| game.heap_bytes();
        fn recurs_across_plies() -> bool = |game| game.recurs_across_plies();
        fn folded_key(state: &AnyState) -> AnyKey = |game| game.any_key(game.folded_key(game.own_state(state)));
    }
}

impl Notation for AnyGame {
    forward! {
        fn name() -> &'static str = |game| game.name();
        fn players() -> [&'static str; 2] = |game| game.players();
        fn options() -> Options = |game| game.options();
        fn write_move(mv: AnyMove) -> String = |game| game.write_move(game.own_move(mv));
        fn read_move(state: &AnyState, text: &str) -> Result<AnyMove, Error> =
            |game| game.read_move(game.own_state(state), text).map(|mv| game.any_move(mv));
        fn forced_pass(state: &AnyState) -> Option<AnyMove> =
            |game| game.forced_pass(game.own_state(state)).map(|mv| game.any_move(mv));
        fn write_position(state: &AnyState) -> String = |game| game.write_position(game.own_state(state));
        fn read_position(text: &str) -> Result<AnyState, Error> =
            |game| game.read_position(text).map(|state| game.any_state(state));
        fn parse_position(text: &str) -> Result<AnyState, Error> =
            |game| game.parse_position(text).map(|state| game.any_state(state));
        fn diagram(state: &AnyState) -> String = |game| game.diagram(game.own_state(state));
        fn write_setup(start: &AnyState) -> (Options, String) = |game| game.write_setup(game.own_state(start));
    }
}

impl Solvable for AnyGame {
    forward! {
        fn solver(resources: &Resources) -> Box<dyn Solver<AnyGame>> = |game| AnySolver::boxed(game, resources);
        fn has_book() -> bool = |game| game.has_book();
        fn files() -> &'static [&'static str] = |game| game.files();
        fn read_file(bytes: Vec<u8>, so_far: Option<&Fetched>) -> Result<Fetched, Error> =
            |game| game.read_file(bytes, so_far);
        fn is_beyond_solving() -> bool = |game| game.is_beyond_solving();
    }
}

impl Reasons for AnyGame {
    forward! {
        fn reason(state: &AnyState, best: &[AnyMove]) -> Option<String> =
            |game| game.reason(game.own_state(state), &own_moves(game, best));
        fn theory(state: &AnyState, mv: AnyMove) -> Option<String> =
            |game| game.theory(game.own_state(state), game.own_move(mv));
        fn prize(state: &AnyState, mv: AnyMove) -> Option<Prize> =
            |game| game.prize(game.own_state(state), game.own_move(mv));
        fn threats_of(state: &AnyState, player: Player) -> Vec<AnyMove> =
            |game| any_moves(game, game.threats_of(game.own_state(state), player));
        fn foul(state: &AnyState, mv: AnyMove) -> Option<&'static str> =
            |game| game.foul(game.own_state(state), game.own_move(mv));
        fn forbidden(state: &AnyState) -> Option<Vec<(AnyMove, &'static str)>> = |game| {
            let (moves, fouls): (Vec<_>, Vec<_>) = game.forbidden(game.own_state(state))?.into_iter().unzip();
            Some(any_moves(game, moves).into_iter().zip(fouls).collect())
        };
        fn threatening_moves(state: &AnyState) -> Vec<AnyMove> =
            |game| any_moves(game, game.threatening_moves(game.own_state(state)));
        fn cell_name(cell: u32) -> String = |game| game.cell_name(cell);
        fn spoken_cell(cell: u32) -> String = |game| game.spoken_cell(cell);
        fn slow_win(state: &AnyState) -> Option<Vec<AnyMove>> =
            |game| game.slow_win(game.own_state(state)).map(|line| any_moves(game, line));
        fn cell_of(state: &AnyState, mv: AnyMove) -> Option<u32> =
            |game| game.cell_of(game.own_state(state), game.own_move(mv));
    }
}

impl Estimates for AnyGame {
    forward! {
        fn evaluations() -> &'static [Evaluation] = |game| game.evaluations();
        fn estimate(state: &AnyState, evaluation: &Evaluation) -> Number =
            |game| game.estimate(game.own_state(state), evaluation);
        fn worth_of_win(evaluation: &Evaluation) -> i32 = |game| game.worth_of_win(evaluation);
        fn longest_game(state: &AnyState) -> Option<u32> = |game| game.longest_game(game.own_state(state));
        fn likely_moves(state: &AnyState) -> Vec<AnyMove> =
            |game| any_moves(game, game.likely_moves(game.own_state(state)));
    }
}

impl Described for AnyGame {
    forward! {
        fn info() -> &'static GameInfo = |game| game.info();
        fn summary() -> String = |game| game.summary();
        fn move_names(state: &AnyState, mv: AnyMove, mover: Player) -> Vec<String> =
            |game| game.move_names(game.own_state(state), game.own_move(mv), mover);
        fn describe_move(state: &AnyState, mv: AnyMove) -> String =
            |game| game.describe_move(game.own_state(state), game.own_move(mv));
        fn in_brief(state: &AnyState) -> Option<String> = |game| game.in_brief(game.own_state(state));
        fn contents(state: &AnyState) -> Contents = |game| game.contents(game.own_state(state));
        fn in_lines(state: &AnyState) -> String = |game| game.in_lines(game.own_state(state));
    }
}

pub fn own_moves<G: Listed>(game: &G, moves: &[AnyMove]) -> Vec<G::Move> {
    moves.iter().map(|&mv| game.own_move(mv)).collect()
}

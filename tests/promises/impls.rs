//! The traits that each type implements. The compiler does the checking.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Index, IndexMut};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use plytree::games::connect4::{self, BitboardSolver, Book, Connect4, Discs};
use plytree::games::gomoku::{Engine, Gomoku, Proof};
use plytree::games::mnk::{Cell, Grid, Marks, Mnk, MnkSolver};
use plytree::games::nim::{self, Nim, NimSolver, Piles, Take, Theory};
use plytree::record::{Record, Save, Seat};
use plytree::search::{
    Analysis, Budget, Census, Counter, Level, Minimax, Negamax, PlyCount, Position, Score, Solver, Stop, Unlimited,
    Value, Verdict,
};
use plytree::tree::{NodeId, Tree};
use plytree::{Error, ErrorKind, Game, Line, Notation, Options, Outcome, Player, Setup};

/// Each type has the traits listed, and the automatic ones.
macro_rules! implements {
    ($($type:ty: $($trait:path),*;)*) => {$(
        const _: () = {
            const fn check<T: 'static + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe $(+ $trait)*>() {}
            check::<$type>()
        };
    )*};
}

implements! {
    Error: Clone, Debug, Display, PartialEq, Eq, std::error::Error;
    ErrorKind: Clone, Copy, Debug, PartialEq, Eq;
    Line<Nim>: Clone, Debug, Display, PartialEq;
    Options: Clone, Debug, Default, Display, PartialEq, Eq;
    Outcome: Clone, Copy, Debug, Hash, PartialEq, Eq;
    Player: Clone, Copy, Debug, Hash, PartialEq, Eq;

    BitboardSolver: Solver<Connect4>;
    Book: Clone;
    Connect4: Clone, Copy, Debug, PartialEq, Eq, Game<State = Discs, Move = u8, Key = connect4::Key>, Notation, Setup;
    Discs: Clone, Copy, Debug, Hash, PartialEq, Eq;
    connect4::Key: Clone, Copy, Debug, Hash, PartialEq, Eq, From<u128>;

    Engine: ;
    Gomoku: Clone, Copy, Debug, PartialEq, Eq, Game<State = Grid, Move = Cell, Key = Marks>, Notation, Setup;
    Proof: Clone, Debug;

    Cell: Clone, Copy, Debug, Display, Hash, PartialEq, Eq;
    Grid: Clone, Debug, Hash, PartialEq, Eq;
    Marks: Clone, Debug, Hash, PartialEq, Eq, PartialOrd, Ord;
    Mnk: Clone, Copy, Debug, PartialEq, Eq, From<Gomoku>, Game<State = Grid, Move = Cell, Key = Marks>, Notation, Setup;
    MnkSolver<Mnk>: Solver<Mnk>;
    MnkSolver<Gomoku>: Solver<Gomoku>;

    nim::Key: Clone, Debug, Hash, PartialEq, Eq;
    Nim: Clone, Debug, PartialEq, Eq, Game<State = Piles, Move = Take, Key = nim::Key>, Notation, Setup;
    NimSolver: Solver<Nim>;
    Piles: Clone, Debug, Hash, PartialEq, Eq;
    Take: Clone, Copy, Debug, Hash, PartialEq, Eq;
    Theory: Clone, Debug;

    Record<Nim>: Clone, Debug, From<Line<Nim>>;
    Save: Clone, Debug, PartialEq;
    Seat: Clone, Copy, Debug, Display, Hash, PartialEq, Eq, FromStr<Err = Error>;

    Analysis<Nim>: Clone, Debug;
    Census: Clone, Debug, Default, PartialEq, Eq;
    Counter<Nim>: ;
    Level: Clone, Copy, Debug, Hash, PartialEq, Eq;
    Minimax<Nim>: Clone, Debug, Solver<Nim>;
    Negamax<Nim>: Solver<Nim>;
    PlyCount: Clone, Debug, PartialEq, Eq;
    Position<Nim>: Clone, Debug;
    Score: Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord;
    Stop: Clone, Copy, Debug, PartialEq, Eq;
    Unlimited: Clone, Copy, Debug, Budget;
    Value: Clone, Copy, Debug, PartialEq, Eq;
    Verdict: Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord;

    NodeId: Clone, Copy, Debug, Hash, PartialEq, Eq;
    Tree<String>: Clone, Debug, Index<NodeId, Output = String>, IndexMut<NodeId>;
}

/// Generic code counts on what the traits imply, as implementors count on their asking no more.
const fn implied<G: Setup>() {
    const fn notation<G: Notation>() {}
    const fn rules<G: Game + Clone + PartialEq>() {}
    const fn value<T: Clone + PartialEq + Debug>() {}
    const fn copy<T: Copy>() {}
    const fn key<T: Clone + Eq + Hash>() {}
    notation::<G>();
    rules::<G>();
    value::<G::State>();
    value::<G::Move>();
    copy::<G::Move>();
    key::<G::Key>();
}

const _: () = implied::<Nim>();

//! The library's documented names, gathered from the crates that define them. Only these are promised to last.

/// The games: their rules, their notation and their solvers.
pub mod games {
    #[doc(no_inline)]
    pub use {connect4::Connect4, gomoku::Gomoku, kalah::Kalah, mnk::Mnk, nim::Nim, othello::Othello};

    /// Connect Four: drop discs into columns to make a line.
    pub mod connect4 {
        pub use plytree_games::connect4::{BitboardSolver, Book, Connect4, Discs, Key};
    }

    /// Gomoku: five in a row on a big board. Its rules are [`Mnk`]'s, and its [`Engine`](gomoku::Engine) serves other
    /// m,n,k games too.
    pub mod gomoku {
        pub use plytree_games::gomoku::{Engine, Gomoku, Proof};
    }

    /// Kalah: sow seeds round the pits, and have the most in your store at the end.
    pub mod kalah {
        pub use plytree_games::kalah::{Kalah, KalahSolver, Key, MOST_PITS, MOST_SEEDS, Seeds};
    }

    /// m,n,k games: mark the cells of a grid to make a line. Tic-tac-toe and Gomoku are both made of them.
    pub mod mnk {
        pub use plytree_games::mnk::{Cell, Grid, LONGEST_SIDE, Marks, Mnk, MnkSolver};
    }

    /// Nim: take stones from a pile.
    pub mod nim {
        pub use plytree_games::nim::{Key, MOST_PILES, MOST_STONES, Nim, NimSolver, Piles, Take, Theory};
    }

    /// Othello: outflank the opponent's discs to flip them, and have the most at the end.
    pub mod othello {
        pub use plytree_games::othello::{Board, Key, Move, Othello, OthelloSolver};
    }
}

/// A game as it was played: its moves and variations, who plays, and its save file.
pub mod record {
    pub use plytree_formats::record::{Record, SAVE_VERSION, Save, Seat};
}

/// Solving, counting and choosing moves, for any [`Game`](plytree_core::Game).
pub mod search {
    pub use plytree_core::search::{
        Amateur, Analysis, Budget, Census, Counter, Estimator, Grade, Level, Minimax, Negamax, PlyCount, Position,
        Resources, Score, Solvable, Solver, Stop, Unlimited, Value, Verdict, Wanted, build_tree,
    };
}

/// An n-ary tree with stable ids.
pub mod tree {
    pub use plytree_core::tree::{NodeId, Tree};
}

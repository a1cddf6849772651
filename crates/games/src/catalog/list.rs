//! What each line of the list expands to.

use plytree_core::Setup;

use super::{AnyGame, AnyKey, AnyMove, AnyState};
use crate::describe::Described;

/// A game of the list, and the way between its own types and those of [`AnyGame`]. It is only ever handed its own.
pub trait Listed: Described + Setup {
    fn any(self) -> AnyGame;
    fn any_state(&self, state: Self::State) -> AnyState;
    fn any_move(&self, mv: Self::Move) -> AnyMove;
    fn any_key(&self, key: Self::Key) -> AnyKey;
    fn own_game(any: &AnyGame) -> &Self;
    fn own_state<'a>(&self, state: &'a AnyState) -> &'a Self::State;
    fn own_move(&self, mv: AnyMove) -> Self::Move;
}

macro_rules! list_games {
    ($($kind:ident: $game:ty, $info:path;)*) => {
        /// Which game, whatever its rules.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind { $($kind),* }

        /// Every game as one type, so that the scenes are compiled once and not once for each game.
        #[derive(Clone, Debug, PartialEq)]
        pub enum AnyGame { $($kind($game)),* }

        #[derive(Clone, Debug, PartialEq)]
        pub enum AnyState { $($kind(<$game as plytree_core::Game>::State)),* }

        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum AnyMove { $($kind(<$game as plytree_core::Game>::Move)),* }

        #[derive(Clone, PartialEq, Eq, Hash)]
        pub enum AnyKey { $($kind(<$game as plytree_core::Game>::Key)),* }

        impl Kind {
            pub const ALL: &[Kind] = &[$(Kind::$kind),*];

            pub fn name(self) -> &'static str {
                match self { $(Kind::$kind => <$game as plytree_core::Setup>::NAME),* }
            }

            pub fn info(self) -> &'static $crate::describe::GameInfo {
                match self { $(Kind::$kind => &$info),* }
            }

            pub fn visit<V: Visitor>(self, visitor: V) -> V::Output {
                match self { $(Kind::$kind => visitor.visit::<$game>()),* }
            }
        }

        $(impl list::Listed for $game {
            fn any(self) -> AnyGame {
                AnyGame::$kind(self)
            }

            fn any_state(&self, state: Self::State) -> AnyState {
                AnyState::$kind(state)
            }

            fn any_move(&self, mv: Self::Move) -> AnyMove {
                AnyMove::$kind(mv)
            }

            fn any_key(&self, key: Self::Key) -> AnyKey {
                AnyKey::$kind(key)
            }

            fn own_game(any: &AnyGame) -> &Self {
                if let AnyGame::$kind(own) = any { own } else { unreachable!("it is another game") }
            }

            fn own_state<'a>(&self, state: &'a AnyState) -> &'a Self::State {
                if let AnyState::$kind(own) = state { own } else { unreachable!("it is another game's") }
            }

            fn own_move(&self, mv: AnyMove) -> Self::Move {
                if let AnyMove::$kind(own) = mv { own } else { unreachable!("it is another game's") }
            }
        })*

        /// Evaluates an expression with the game that an [`AnyGame`] holds.
        #[macro_export]
        macro_rules! with_held {
            ($any:expr, |$held:ident| $body:expr) => {
                match $any { $(AnyGame::$kind($held) => $body),* }
            };
        }
    };
}

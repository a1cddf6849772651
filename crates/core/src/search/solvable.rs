//! Which solver is the best for a game, and what that may use.

use std::any::Any;
use std::sync::Arc;

use super::{DEFAULT_MEMORY, Negamax, Solver};
use crate::{Error, Game};

/// What a game has made of its [files](Solvable::files). Only that game knows what type this has.
pub type Fetched = Arc<dyn Any + Send + Sync>;

/// What a solver may use. By default that is 256 MiB, one thread, and the game's opening book if it has one.
///
/// ```
/// use plytree::search::Resources;
///
/// let resources = Resources::default().with_memory(64 << 20).with_threads(2).without_book();
/// assert_eq!((resources.memory(), resources.threads()), (64 << 20, 2));
/// ```
#[derive(Clone, Debug)]
pub struct Resources {
    memory: usize,
    threads: usize,
    pub uses_book: bool,
    /// In a browser no [file](Solvable::files) is built in.
    pub fetched: Option<Fetched>,
}

impl Default for Resources {
    fn default() -> Resources {
        Resources { memory: DEFAULT_MEMORY, threads: 1, uses_book: true, fetched: None }
    }
}

impl Resources {
    /// Tables hold at most this many bytes.
    #[must_use]
    pub fn with_memory(self, memory: usize) -> Resources {
        Resources { memory, ..self }
    }

    /// A solver that can share its work uses this many threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Resources {
        Resources { threads: threads.max(1), ..self }
    }

    /// Every position is searched.
    #[must_use]
    pub fn without_book(self) -> Resources {
        Resources { uses_book: false, ..self }
    }

    /// The most bytes that tables may hold.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// The most threads.
    pub fn threads(&self) -> usize {
        self.threads
    }
}

/// A game that knows its best solver, which is the one that the app and the commands use.
/// An empty implementation gives [`Negamax`].
///
/// ```
/// use plytree::games::Connect4;
/// use plytree::search::{Resources, Score, Solvable, Unlimited};
///
/// let game = Connect4::standard();
/// let mut solver = game.solver(&Resources::default());
/// assert_eq!(solver.solve(&game.start(), &mut Unlimited), Ok(Score::Win(41)));
/// ```
pub trait Solvable: Game + 'static {
    /// The best solver for these rules.
    fn solver(&self, resources: &Resources) -> Box<dyn Solver<Self>> {
        Box::new(Negamax::new(self.clone()).with_memory(resources.memory()))
    }

    /// Whether most positions stay unknown in any time, so that a player should [think](super::Estimator::think) and not solve.
    fn is_beyond_solving(&self) -> bool {
        false
    }

    /// Whether an opening book makes every position of these rules soon solved.
    fn has_book(&self) -> bool {
        false
    }

    /// The books or weights that its solver has built in, except in a browser. That fetches them, in this order.
    fn files(&self) -> &'static [&'static str] {
        &[]
    }

    /// Reads the next of its [files](Solvable::files), and adds it to what those before it gave.
    fn read_file(&self, _bytes: Vec<u8>, _so_far: Option<&Fetched>) -> Result<Fetched, Error> {
        Err(Error::file("this game has no files"))
    }
}

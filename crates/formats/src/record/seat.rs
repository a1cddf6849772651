//! Who plays a side.

use std::fmt;
use std::str::FromStr;

use plytree_core::Error;
use plytree_core::error::quoted;
use plytree_core::search::{Grade, Level};

/// A human, or the computer at some level.
///
/// ```
/// use plytree::{record::Seat, search::Level};
///
/// assert_eq!("perfect".parse(), Ok(Seat::Computer(Level::Perfect)));
/// assert_eq!(Seat::Human.to_string(), "human");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// A person.
    Human,
    /// The computer.
    Computer(Level),
    /// The computer, at a level that makes a person's mistakes.
    Graded(Grade),
}

impl Seat {
    pub const USUAL: [Seat; 2] = [Seat::Human, Seat::Computer(Level::Perfect)];

    /// The first and the second side's, as files list them.
    pub fn pair_named(names: &[String]) -> Option<[Seat; 2]> {
        let [first, second] = names else { return None };
        Some([first.parse().ok()?, second.parse().ok()?])
    }

    /// A human, and every level of the computer.
    pub fn all() -> Vec<Seat> {
        let [random, tactical, perfect] = [Level::Random, Level::Tactical, Level::Perfect].map(Seat::Computer);
        [Seat::Human, random, tactical, perfect].into_iter().chain(Grade::all().map(Seat::Graded)).collect()
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Seat::Human => "human",
            Seat::Computer(Level::Random) => "random",
            Seat::Computer(Level::Tactical) => "tactical",
            Seat::Computer(Level::Perfect) => "perfect",
            Seat::Graded(grade) => return grade.fmt(formatter),
        })
    }
}

impl FromStr for Seat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Seat, Error> {
        // Where a game cannot be solved, the top level goes by this name.
        if name.eq_ignore_ascii_case("strong") {
            return Ok(Seat::Computer(Level::Perfect));
        }
        let seat = Seat::all().into_iter().find(|seat| seat.to_string().eq_ignore_ascii_case(name));
        seat.ok_or_else(|| {
            Error::rules(format!(
                "{} is not human, random, tactical, perfect, strong, or level1 to level8",
                quoted(name)
            ))
        })
    }
}

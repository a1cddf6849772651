//! Who plays a side.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::error::quoted;
use crate::search::Level;

/// A human, or the computer at some level.
///
/// ```
/// use plytree::{record::Seat, search::Level};
///
/// assert_eq!("perfect".parse(), Ok(Seat::Computer(Level::Perfect)));
/// assert_eq!(Seat::Human.to_string(), "human");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Seat {
    /// A person.
    Human,
    /// The computer.
    Computer(Level),
}

impl Seat {
    pub(crate) const ALL: [Seat; 4] =
        [Seat::Human, Seat::Computer(Level::Random), Seat::Computer(Level::Tactical), Seat::Computer(Level::Perfect)];
    pub(crate) const USUAL: [Seat; 2] = [Seat::Human, Seat::Computer(Level::Perfect)];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Seat::Human => "human",
            Seat::Computer(Level::Random) => "random",
            Seat::Computer(Level::Tactical) => "tactical",
            Seat::Computer(Level::Perfect) => "perfect",
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Seat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Seat, Error> {
        let seat = Seat::ALL.into_iter().find(|seat| seat.name().eq_ignore_ascii_case(name));
        // Where a game cannot be solved, the top level goes by this name.
        let seat = seat.or(name.eq_ignore_ascii_case("strong").then_some(Seat::Computer(Level::Perfect)));
        seat.ok_or_else(|| Error::rules(format!("{} is not human, random, tactical, perfect or strong", quoted(name))))
    }
}

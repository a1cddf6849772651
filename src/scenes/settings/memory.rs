//! What is remembered of single puzzles and games: how a puzzle went, and whose a game was.

use std::fmt;
use std::hash::Hasher;

use fnv::FnvHasher;
use plytree_core::{Notation, Player};
use plytree_formats::record::{Record, Seat};

/// Beyond these the oldest is forgotten.
const MOST_REMEMBERED: usize = 1000;

/// Stands for a position or a game. It is stored, so it is a hash of the strict notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Id(u64);

impl Id {
    fn of<G: Notation>(game: &G, state: &G::State, moves: &[G::Move]) -> Id {
        let mut hasher = FnvHasher::default();
        let mut add = |text: &str| {
            hasher.write(text.as_bytes());
            hasher.write(b"\n");
        };
        add(game.name());
        for (name, value) in game.options().iter() {
            add(name);
            add(value);
        }
        add(&game.write_position(state));
        for &mv in moves {
            add(&game.write_move(mv));
        }
        Id(hasher.finish())
    }

    pub fn of_position<G: Notation>(game: &G, state: &G::State) -> Id {
        Id::of(game, state, &[])
    }

    /// By its main line, so that its variations and its cursor may change.
    pub fn of_game<G: Notation>(record: &Record<G>) -> Id {
        let history = record.history();
        let main_line = std::iter::successors(Some(history.root()), |&node| history.children(node).first().copied());
        let moves: Vec<G::Move> = main_line.filter_map(|node| history[node].last_move).collect();
        Id::of(record.game(), record.start(), &moves)
    }

    pub(super) fn parse(text: &str) -> Option<Id> {
        u64::from_str_radix(text, 16).ok().map(Id)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

/// Which side of a game was the user's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    /// It was brought from elsewhere, so its seats do not tell.
    Unasked,
    Side(Player),
    Both,
    Neither,
}

impl Owner {
    const NAMES: [(Owner, &str); 5] = [
        (Owner::Unasked, "unasked"),
        (Owner::Side(Player::First), "first"),
        (Owner::Side(Player::Second), "second"),
        (Owner::Both, "both"),
        (Owner::Neither, "neither"),
    ];

    /// `None` where two humans are seated, or others have moved for the seats.
    pub fn by_seats<G: Notation>(record: &Record<G>) -> Option<Owner> {
        match record.seats().map(|seat| seat == Seat::Human) {
            _ if record.is_unscored => None,
            [true, true] => None,
            [true, false] => Some(Owner::Side(Player::First)),
            [false, true] => Some(Owner::Side(Player::Second)),
            [false, false] => Some(Owner::Neither),
        }
    }

    pub fn played(self, side: Player) -> bool {
        [Owner::Side(side), Owner::Both].contains(&self)
    }

    pub(super) fn name(self) -> &'static str {
        Owner::NAMES.iter().find(|(owner, _)| *owner == self).map_or("", |(_, name)| name)
    }

    pub(super) fn named(name: &str) -> Option<Owner> {
        Owner::NAMES.iter().find(|(_, known)| *known == name).map(|(owner, _)| *owner)
    }
}

/// The latest last.
#[derive(Clone, Debug, PartialEq)]
pub struct Memory<T>(pub(super) Vec<(Id, T)>);

impl<T: Copy + PartialEq> Memory<T> {
    pub fn get(&self, id: Id) -> Option<T> {
        self.0.iter().find(|(known, _)| *known == id).map(|&(_, value)| value)
    }

    pub fn set(&mut self, id: Id, value: T) {
        self.0.retain(|(known, _)| *known != id);
        self.0.push((id, value));
        self.0.drain(..self.0.len().saturating_sub(MOST_REMEMBERED));
    }

    pub(super) fn take_changes(&mut self, before: &Memory<T>, after: &Memory<T>) {
        if before == after {
            return;
        }
        for &(id, value) in after.0.iter().filter(|entry| !before.0.contains(entry)) {
            self.set(id, value);
        }
    }
}

//! Kalah: sow seeds round the pits, and have the most in your store at the end.

mod notation;
pub mod solver;
pub mod sowing;
mod words;

use plytree_core::game::added_moves;
use plytree_core::{Cause, Error, Game, Outcome, Player};
pub use solver::KalahSolver;
use sowing::{Pits, Sowing, Sown, seeds_in};
pub use words::INFO;

/// The most pits on each side.
pub const MOST_PITS: u8 = 8;
/// The most seeds that each pit begins with.
pub const MOST_SEEDS: u8 = 12;

/// The rules: the pits on each side, the seeds in each, and when a last seed captures.
///
/// ```
/// use plytree::games::Kalah;
///
/// assert_eq!(Kalah::new(6, 4)?, Kalah::standard());
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kalah {
    pits: u8,
    seeds: u8,
    has_empty_capture: bool,
}

/// A position. A move is one of the mover's pits, from 0 in the order of sowing.
///
/// ```
/// use plytree::{Game, Player, games::Kalah};
///
/// let game = Kalah::standard();
/// let seeds = game.play(&game.start(), 2);
/// assert_eq!((seeds.store(Player::First), game.to_move(&seeds)), (1, Player::First));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seeds {
    pits: Pits,
    /// The first player's, and the second's.
    stores: [u8; 2],
    to_move: Player,
}

/// What tables know a Kalah position by.
///
/// ```
/// use plytree::{Game, games::Kalah};
///
/// let game = Kalah::standard();
/// assert!(game.key(&game.start()) != game.key(&game.play(&game.start(), 0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(Pits, i16, Player);

impl Seeds {
    /// The seeds in one of a player's pits, which count from 0.
    pub fn pit(&self, player: Player, pit: u8) -> u8 {
        let side = if player == self.to_move { self.pits.own } else { self.pits.other };
        side.to_le_bytes().get(usize::from(pit)).copied().unwrap_or(0)
    }

    /// The seeds in a player's store. At the end of a game, a side's last seeds are still in its pits.
    pub fn store(&self, player: Player) -> u8 {
        self.stores[player.index()]
    }

    /// The mover's store, less the opponent's.
    fn lead(&self) -> i32 {
        i32::from(self.store(self.to_move)) - i32::from(self.store(self.to_move.other()))
    }
}

impl Kalah {
    /// Six pits of four seeds. A last seed captures only if there are seeds opposite.
    pub fn standard() -> Kalah {
        Kalah { pits: 6, seeds: 4, has_empty_capture: false }
    }

    /// From 1 to 8 pits on each side, with from 1 to 12 seeds in each.
    pub fn new(pits: u8, seeds: u8) -> Result<Kalah, Error> {
        if !(1..=MOST_PITS).contains(&pits) {
            return Err(Cause::UnsupportedRules(format!("each side has from 1 to {MOST_PITS} pits")).into());
        }
        if !(1..=MOST_SEEDS).contains(&seeds) {
            return Err(Cause::UnsupportedRules(format!("each pit begins with from 1 to {MOST_SEEDS} seeds")).into());
        }
        Ok(Kalah { pits, seeds, has_empty_capture: false })
    }

    /// The same, and a last seed in an empty pit of one's own goes to the store even if none are opposite.
    #[must_use]
    pub fn with_empty_capture(self, has_empty_capture: bool) -> Kalah {
        Kalah { has_empty_capture, ..self }
    }

    /// How many pits each side has.
    pub fn pits(&self) -> u8 {
        self.pits
    }

    /// How many seeds each pit begins with.
    pub fn seeds(&self) -> u8 {
        self.seeds
    }

    /// Whether a last seed captures with no seeds opposite.
    pub fn has_empty_capture(&self) -> bool {
        self.has_empty_capture
    }

    /// The full pits, with the first player to move.
    pub fn start(&self) -> Seeds {
        let side = (0..self.pits).map(|pit| u64::from(self.seeds) << (8 * pit)).sum();
        Seeds { pits: Pits { own: side, other: side }, stores: [0; 2], to_move: Player::First }
    }

    /// Each player's pits and then store, the first player's first.
    pub fn rows(&self, seeds: &Seeds) -> [Vec<u32>; 2] {
        Player::BOTH.map(|player| {
            (0..self.pits).map(|pit| seeds.pit(player, pit)).chain([seeds.store(player)]).map(u32::from).collect()
        })
    }

    /// The position with these [rows](Kalah::rows), if they have the game's pits and all its seeds.
    pub fn position(&self, rows: [&[u32]; 2], to_move: Player) -> Result<Seeds, Error> {
        self.check(rows)?;
        let side = |player: Player| {
            let pits = &rows[player.index()][..usize::from(self.pits)];
            pits.iter().rev().fold(0, |side, &seeds| side << 8 | u64::from(seeds))
        };
        let stores = rows.map(|row| row[usize::from(self.pits)] as u8);
        Ok(Seeds { pits: Pits { own: side(to_move), other: side(to_move.other()) }, stores, to_move })
    }

    /// How many seeds the game has.
    pub fn all_seeds(&self) -> u32 {
        2 * u32::from(self.pits) * u32::from(self.seeds)
    }

    fn sowing(&self) -> Sowing {
        Sowing::new(self.pits, self.has_empty_capture)
    }

    fn sow(&self, seeds: &Seeds, pit: u8) -> Sown {
        self.sowing().sow(seeds.pits, pit)
    }
}

impl Game for Kalah {
    type State = Seeds;
    type Move = u8;
    type Key = Key;

    fn to_move(&self, seeds: &Seeds) -> Player {
        seeds.to_move
    }

    fn outcome(&self, seeds: &Seeds) -> Option<Outcome> {
        seeds.pits.is_over().then(|| Outcome::by_margin(seeds.to_move, self.margin(seeds)))
    }

    fn has_margins(&self) -> bool {
        true
    }

    fn margin(&self, seeds: &Seeds) -> i32 {
        seeds.lead() + seeds_in(seeds.pits.own) - seeds_in(seeds.pits.other)
    }

    fn moves(&self, seeds: &Seeds) -> Vec<u8> {
        added_moves(self, seeds)
    }

    fn add_moves(&self, seeds: &Seeds, list: &mut impl Extend<u8>) {
        list.extend((0..self.pits).filter(|&pit| !seeds.pits.is_over() && seeds.pit(seeds.to_move, pit) > 0));
    }

    fn play(&self, seeds: &Seeds, pit: u8) -> Seeds {
        let sown = self.sow(seeds, pit);
        let mut stores = seeds.stores;
        stores[seeds.to_move.index()] += sown.gain as u8;
        Seeds {
            pits: sown.next(),
            stores,
            to_move: if sown.moves_again { seeds.to_move } else { seeds.to_move.other() },
        }
    }

    fn key(&self, seeds: &Seeds) -> Key {
        Key(seeds.pits, seeds.lead() as i16, seeds.to_move)
    }
}

//! A move as one addition to each side's pits. The rules and the solver both play by this.

use std::sync::OnceLock;

use super::MOST_PITS;

const EACH_PIT: u64 = 0x0101_0101_0101_0101;

/// The seeds that are still in play, as the player to move sees them: a byte for each pit, in the order of sowing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pits {
    pub own: u64,
    pub other: u64,
}

#[inline(always)]
pub fn seeds_in(side: u64) -> i32 {
    (side.wrapping_mul(EACH_PIT) >> 56) as i32
}

/// The highest bit of each pit that has seeds.
#[inline(always)]
pub fn filled(side: u64) -> u64 {
    (((side & (0x7f * EACH_PIT)) + 0x7f * EACH_PIT) | side) & (0x80 * EACH_PIT)
}

impl Pits {
    #[inline(always)]
    pub fn seeds(self) -> i32 {
        seeds_in(self.own + self.other)
    }

    #[inline(always)]
    pub fn is_over(self) -> bool {
        self.own == 0 || self.other == 0
    }

    #[inline(always)]
    pub fn turned(self) -> Pits {
        Pits { own: self.other, other: self.own }
    }

    /// The pits that the mover may sow, the nearest to the store first.
    #[inline(always)]
    pub fn moves(self) -> impl Iterator<Item = u8> {
        let mut pits = filled(self.own);
        std::iter::from_fn(move || {
            let bit = pits.checked_ilog2()?;
            pits ^= 1 << bit;
            Some((bit / 8) as u8)
        })
    }
}

/// What a move comes to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sown {
    /// Still as its player sees them.
    pub pits: Pits,
    /// All that goes to the store.
    pub gain: i32,
    /// The part of that which is captured, with the last seed.
    pub captured: i32,
    pub moves_again: bool,
}

impl Sown {
    /// As the next player to move sees them.
    #[inline(always)]
    pub fn next(self) -> Pits {
        std::hint::select_unpredictable(self.moves_again, self.pits, self.pits.turned())
    }
}

/// So many seeds from one pit.
#[derive(Clone, Copy, Default)]
pub struct Handful {
    /// It takes them out of their pit too.
    pub to_own: u64,
    pub to_other: u64,
    pub to_store: u8,
    pub ends_in_store: bool,
    /// It ends on the mover's side. The next two are then the first bits of that pit, and of the one opposite.
    pub ends_at_home: bool,
    pub last: u8,
    pub opposite: u8,
}

type Handfuls = [[Handful; 256]; MOST_PITS as usize];

#[derive(Clone, Copy)]
pub struct Sowing {
    handfuls: &'static Handfuls,
    pub pits: u8,
    pub has_empty_capture: bool,
}

fn handful(pits: usize, from: usize, seeds: usize) -> Handful {
    let mut handful = Handful { to_own: ((seeds as u64) << (8 * from)).wrapping_neg(), ..Handful::default() };
    let mut place = from;
    for _ in 0..seeds {
        // The opponent's store is left out.
        place = (place + 1) % (2 * pits + 1);
        match place.checked_sub(pits) {
            None => handful.to_own = handful.to_own.wrapping_add(1 << (8 * place)),
            Some(0) => handful.to_store += 1,
            Some(beyond) => handful.to_other += 1 << (8 * (beyond - 1)),
        }
    }
    handful.ends_in_store = place == pits;
    if place < pits {
        handful =
            Handful { ends_at_home: true, last: 8 * place as u8, opposite: 8 * (pits - 1 - place) as u8, ..handful };
    }
    handful
}

impl Sowing {
    pub fn new(pits: u8, has_empty_capture: bool) -> Sowing {
        static BY_PITS: [OnceLock<Box<Handfuls>>; MOST_PITS as usize] = [const { OnceLock::new() }; MOST_PITS as usize];
        let handfuls = BY_PITS[usize::from(pits) - 1].get_or_init(|| {
            let mut handfuls = Box::new([[Handful::default(); 256]; MOST_PITS as usize]);
            for (from, by_seeds) in handfuls.iter_mut().enumerate().take(pits.into()) {
                *by_seeds = std::array::from_fn(|seeds| handful(pits.into(), from, seeds));
            }
            handfuls
        });
        Sowing { handfuls, pits, has_empty_capture }
    }

    #[inline(always)]
    pub fn handful(self, side: u64, pit: u8) -> &'static Handful {
        let pit = pit % MOST_PITS;
        &self.handfuls[usize::from(pit)][usize::from((side >> (8 * pit)) as u8)]
    }

    /// The pit has seeds.
    #[inline(always)]
    pub fn sow(self, pits: Pits, pit: u8) -> Sown {
        let handful = self.handful(pits.own, pit);
        let own = pits.own.wrapping_add(handful.to_own);
        let other = pits.other + handful.to_other;
        let opposite = other >> handful.opposite & 0xff;
        let is_alone = handful.ends_at_home & (own >> handful.last & 0xff == 1);
        let captures = u64::from(is_alone & (self.has_empty_capture | (opposite > 0)));
        let captured = (captures * (opposite + 1)) as i32;
        Sown {
            pits: Pits {
                own: own - (captures << handful.last),
                other: other - ((captures * opposite) << handful.opposite),
            },
            gain: i32::from(handful.to_store) + captured,
            captured,
            moves_again: handful.ends_in_store,
        }
    }
}

//! How hard a search looks, and the order in which it looks harder.

/// How many standard errors a shallow search must be outside the window to stand in for the deep one, for each care.
const STANDARD_ERRORS: [f32; 5] = [1.0, 1.5, 2.0, 2.6, 3.3];
/// The least distance from the end at which a search stops short of it. Nearer, it may as well go all the way.
const SHORTEST_GAP: u32 = 12;
/// An ending of no more empty cells is proven at once. A longer one is first searched with less care.
const SHORT_ENDING: u32 = 17;
/// One of so many is searched once more before its proof, and so again for each two more cells.
const LONG_ENDING: u32 = 24;
/// With more empty cells than this, the time for a move may end before the proof, so every depth is searched.
const MIDDLE_GAME: u32 = 26;
const PROVING: u32 = STANDARD_ERRORS.len() as u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Effort {
    /// In moves, without the passes. It is never more than the empty cells.
    pub depth: u32,
    /// From 0, which skips the most.
    pub care: u32,
}

impl Effort {
    #[inline(always)]
    pub fn quick(depth: u32) -> Effort {
        Effort { depth, care: 0 }
    }

    /// To the end of the game, with nothing skipped on a guess.
    #[inline(always)]
    pub fn proof(empties: u32) -> Effort {
        Effort { depth: empties, care: PROVING }
    }

    #[inline(always)]
    pub fn is_proof(self) -> bool {
        self.care == PROVING
    }

    #[inline(always)]
    pub fn covers(self, other: Effort) -> bool {
        self.depth >= other.depth && self.care >= other.care
    }

    #[inline(always)]
    pub fn after_move(self) -> Effort {
        Effort { depth: self.depth - 1, ..self }
    }

    /// In discs: how far this search may well differ from one of `shallow` moves.
    /// The standard error is fitted to the engine's own searches.
    #[inline(always)]
    pub fn doubt(self, shallow: u32, empties: u32) -> f32 {
        let error = 1.5 + 0.9 * ((self.depth - shallow) as f32).sqrt() - 0.15 * shallow.min(10) as f32;
        STANDARD_ERRORS[self.care as usize] * error * (1.45 - 0.015 * empties as f32)
    }

    /// Each search leaves the table the moves that the next should try first.
    pub fn next(self, empties: u32) -> Effort {
        if self.depth < empties {
            let depth = self.depth + if self.depth < 6 || empties <= MIDDLE_GAME { 2 } else { 1 };
            if depth + SHORTEST_GAP <= empties {
                return Effort::quick(depth);
            }
            return if empties <= SHORT_ENDING { Effort::proof(empties) } else { Effort::quick(empties) };
        }
        if empties >= LONG_ENDING + self.care {
            Effort { care: (self.care + 2).min(PROVING), ..self }
        } else {
            Effort::proof(empties)
        }
    }
}

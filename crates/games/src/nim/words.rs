//! Nim in words.

use plytree_core::tree::numbers::Number;
use plytree_core::words::plural;
use plytree_core::{Notation, Player};

use super::{INFO, Nim, Piles, Take, sums};
use crate::describe::{Contents, Described, Estimates, Evaluation, GameInfo, Reasons};

impl Nim {
    /// Whether these are the rules of the simplest game, with its one pile.
    pub fn is_classic(&self, piles: &[u16]) -> bool {
        *self == Nim::classic() && piles.len() == 1
    }

    /// The stones of the one pile, in the simplest game.
    fn classic_pile(&self, state: &Piles) -> Option<u16> {
        self.is_classic(state.piles()).then(|| state.piles()[0])
    }
}

impl Described for Nim {
    fn info(&self) -> &'static GameInfo {
        &INFO
    }

    fn contents(&self, state: &Piles) -> Contents {
        Contents::Piles(state.piles().to_vec())
    }

    fn summary(&self) -> String {
        // Without a take of 1, stones may be left over.
        let last = if self.allows(1) { "stone" } else { "move" };
        format!("take {} · the last {last} {}", self.counts_in_words(), if self.is_misere() { "loses" } else { "wins" })
    }

    fn move_names(&self, state: &Piles, mv: Take, _mover: Player) -> Vec<String> {
        match state.piles() {
            [_] => vec![format!("take {}", mv.count), format!("−{}", mv.count)],
            _ => vec![format!("{} from pile {}", mv.count, mv.pile + 1), self.write_move(mv)],
        }
    }

    fn describe_move(&self, state: &Piles, mv: Take) -> String {
        let pile = if state.piles().len() > 1 { format!(" from pile {}", mv.pile + 1) } else { String::new() };
        format!("removed {}{pile}", plural(mv.count, "stone"))
    }

    fn in_brief(&self, state: &Piles) -> Option<String> {
        if let [stones] = state.piles() { Some(stones.to_string()) } else { None }
    }
}

impl Reasons for Nim {
    fn threatening_moves(&self, _state: &Piles) -> Vec<Take> {
        Vec::new()
    }

    fn reason(&self, state: &Piles, best: &[Take]) -> Option<String> {
        let Some(stones) = self.classic_pile(state) else {
            return sums::reason(self, state, best);
        };
        Some(match stones % 3 {
            0 => format!("{stones} is a multiple of 3: the reply to either move leaves another."),
            spare if spare == stones => format!("Taking {spare} takes the last stone."),
            spare => format!("Taking {spare} leaves {}, a multiple of 3.", stones - spare),
        })
    }

    fn theory(&self, state: &Piles, mv: Take) -> Option<String> {
        let Some(stones) = self.classic_pile(state) else {
            return sums::of_move(self, state, mv);
        };
        let left = stones - mv.count;
        Some(match stones % 3 {
            _ if left.is_multiple_of(3) => format!("leaves {left}, a multiple of 3, and can keep doing so down to 0"),
            0 => format!("had {stones}, a multiple of 3, and could not leave another"),
            spare if spare == stones => format!("leaves {left}; taking {spare} would have won"),
            spare => {
                format!("leaves {left}; taking {spare} would have left a multiple of 3, from which every move loses")
            }
        })
    }
}

const ODD_STONES: Evaluation =
    Evaluation { name: "Odd stones", words: "1 to the mover if the stones left are odd, or else −1" };
const NIM_SUM: Evaluation =
    Evaluation { name: "Nim-sum", words: "−1 to the mover if the piles' nim-sum is 0, or else 1" };

impl Estimates for Nim {
    fn evaluations(&self) -> &'static [Evaluation] {
        &[Evaluation::WINS_ONLY, ODD_STONES, NIM_SUM]
    }

    fn estimate(&self, state: &Piles, evaluation: &Evaluation) -> Number {
        let sum = state.piles().iter().fold(0, |sum, pile| sum ^ pile);
        let is_good = if *evaluation == ODD_STONES { sum % 2 == 1 } else { sum != 0 };
        if *evaluation == Evaluation::WINS_ONLY { Number::ZERO } else { (2 * i32::from(is_good) - 1).into() }
    }
}

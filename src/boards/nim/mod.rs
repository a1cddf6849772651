//! Nim in the window.

mod bars;
mod draw;
mod editor;
mod info;
mod sums;

use editor::PilesEditor;
pub use info::INFO;
use rand::RngExt;
use rand::rngs::StdRng;
use sums::Sums;

use super::{Board, BoardView, Editor, Estimates, Evaluation, Features, GameInfo, Reasons};
use crate::games::Nim;
use crate::games::nim::{Piles, Take};
use crate::ui::{Frame, Rect};
use crate::words::plural;
use crate::{Notation, Player};

const CLASSIC_PILE: std::ops::RangeInclusive<u16> = 10..=20;
/// More piles, or taller ones, are drawn as bars.
const MOST_STACKS: usize = 5;
const TALLEST_STACK: u16 = 20;

/// A stone, counted from 1 at the bottom of its pile.
#[derive(Clone, Copy)]
struct Stone {
    pile: usize,
    number: u16,
}

impl Stone {
    fn spot(self) -> u32 {
        (self.pile as u32) << 16 | u32::from(self.number)
    }

    fn at(spot: u32) -> Stone {
        Stone { pile: (spot >> 16) as usize, number: spot as u16 }
    }

    /// The move that removes this stone and all above it.
    fn take(self, piles: &[u16]) -> Option<Take> {
        let above = piles.get(self.pile)?.checked_sub(self.number).filter(|_| self.number > 0)?;
        Some(Take { pile: self.pile as u8, count: above + 1 })
    }
}

impl Nim {
    fn is_classic(&self, piles: &[u16]) -> bool {
        *self == Nim::classic() && piles.len() == 1
    }

    /// Whether every move has a stone to click in a window of the usual size.
    fn has_stacks(&self, piles: &[u16]) -> bool {
        match (piles, self.counts()) {
            ([_], Some([.., most])) if *most <= 8 => true,
            ([stones], _) => *stones <= TALLEST_STACK,
            _ => piles.len() <= MOST_STACKS && piles.iter().all(|&stones| stones <= TALLEST_STACK / 2),
        }
    }
}

impl Board for Nim {
    fn info(&self) -> &'static GameInfo {
        &INFO
    }

    fn restart(&self, previous: &Piles, rng: &mut StdRng) -> Piles {
        let dealt = [rng.random_range(CLASSIC_PILE)];
        let piles = if self.is_classic(previous.piles()) { &dealt } else { previous.piles() };
        self.start(piles).expect("these piles are within the limits")
    }

    fn features(&self, start: &Piles) -> Features {
        let piles = start.piles();
        let prompt = match self.has_stacks(piles) {
            true => "Click a stone to remove that stone and all above it.",
            false => "Click a pile, set how many, and press Take.",
        };
        Features {
            has_swap2: false,
            follows_pointer: self.is_classic(piles),
            has_mirrors: piles.len() > 1,
            is_large: !self.has_stacks(piles) || piles.len() > 3,
            prompt: Some(prompt),
        }
    }

    fn summary(&self) -> String {
        // Without a take of 1, stones may be left over.
        let last = if self.allows(1) { "stone" } else { "move" };
        format!("take {} · the last {last} {}", self.counts_in_words(), if self.is_misere() { "loses" } else { "wins" })
    }

    fn explanation(&self) -> Vec<String> {
        let ending = match (self.allows(1), self.is_misere()) {
            (true, false) => "takes the last stone wins",
            (true, true) => "takes the last stone loses",
            (false, false) => "cannot move loses",
            (false, true) => "cannot move wins",
        };
        let mut paragraphs = vec![
            format!(
                "Two players take turns to remove stones from the top of a pile: {} each turn. Whoever {ending}.",
                self.counts_in_words()
            ),
            "To move, click a stone: it goes, with all above it. With one pile, a digit takes that many.".to_owned(),
        ];
        if *self == Nim::classic() {
            paragraphs.push(
                "While \"New game on entering\" is on, the window clears when the pointer leaves it and deals a new pile when it \
                 comes back. L brings back the last game in which you moved. A game that you opened, resumed, pasted, shared or set up under Piles stays."
                    .to_owned(),
            );
        }
        if *self != Nim::classic() {
            paragraphs.push(
                "Big piles are bars. Click one, or press O for the next; type a count or step to it; X takes. With the \
                 values on, a tick marks the winning move, and the piles are added in binary without carrying: whoever \
                 leaves a sum of 0 wins. With a set of counts each pile stands for its Grundy value. In misère play, \
                 leave an odd number of single stones at the end."
                    .to_owned(),
            );
        }
        paragraphs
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

    fn draw(&self, view: &BoardView<Self>, area: Rect, frame: &mut Frame) {
        let piles = view.start.piles();
        let sums =
            (view.shows.theory && !self.is_classic(piles)).then(|| Sums::of(self, view.start, view.state)).flatten();
        let mut stacks = area;
        let panel = sums
            .as_ref()
            .map(|sums| (sums, stacks.cut_top((piles.len() + 1) as f32 * if area.h > 340.0 { 21.0 } else { 16.0 })));
        stacks.cut_top(if panel.is_some() { 8.0 } else { 0.0 });
        if self.is_classic(piles) || (self.has_stacks(piles) && draw::fits(self, piles, stacks)) {
            panel.into_iter().for_each(|(sums, place)| sums.draw(view.state.piles(), place, frame));
            draw::table(self, view, stacks, frame);
        } else {
            bars::table(self, view, sums.as_ref(), area, frame);
        }
    }

    fn pick(&self, state: &Piles, spot: u32) -> Result<Take, String> {
        let take = Stone::at(spot).take(state.piles()).ok_or("That stone is gone.")?;
        if self.allows(take.count) {
            return Ok(take);
        }
        let fault = if self.counts().is_some_and(|counts| counts.iter().all(|&count| count < take.count)) {
            "Too many"
        } else {
            "Not allowed"
        };
        Err(format!("{fault}: that would remove {}. Take {}.", plural(take.count, "stone"), self.counts_in_words()))
    }

    fn draw_in_node(&self, state: &Piles, area: Rect, frame: &mut Frame) {
        draw::in_node(state.piles(), area, frame);
    }

    fn draw_picture(&self, state: &Piles, area: Rect, frame: &mut Frame) {
        draw::picture(state.piles(), area, frame);
    }

    fn editor(&self, state: &Piles) -> Option<Box<dyn Editor<Piles>>> {
        Some(Box::new(PilesEditor::new(self, state)))
    }
}

impl Reasons for Nim {
    fn threatening_moves(&self, _state: &Piles) -> Vec<Take> {
        Vec::new()
    }

    fn reason(&self, state: &Piles, best: &[Take]) -> Option<String> {
        let (&[stones], true) = (state.piles(), self.is_classic(state.piles())) else {
            return sums::reason(self, state, best);
        };
        Some(match stones % 3 {
            0 => format!("{stones} is a multiple of 3: the reply to either move leaves another."),
            spare if spare == stones => format!("Taking {spare} takes the last stone."),
            spare => format!("Taking {spare} leaves {}, a multiple of 3.", stones - spare),
        })
    }

    fn theory(&self, state: &Piles, mv: Take) -> Option<String> {
        let (&[stones], true) = (state.piles(), self.is_classic(state.piles())) else {
            return sums::of_move(self, state, mv);
        };
        let left = stones - mv.count;
        Some(match stones % 3 {
            _ if left.is_multiple_of(3) => format!("leaves {left}, a multiple of 3, and can keep doing so down to 0"),
            0 => format!("had {stones}, a multiple of 3, and could not leave another"),
            spare => format!("leaves {left}; taking {spare} would have left a multiple of 3"),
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

    fn estimate(&self, state: &Piles, evaluation: &Evaluation) -> i32 {
        let sum = state.piles().iter().fold(0, |sum, pile| sum ^ pile);
        let is_good = if *evaluation == ODD_STONES { sum % 2 == 1 } else { sum != 0 };
        if *evaluation == Evaluation::WINS_ONLY { 0 } else { 2 * i32::from(is_good) - 1 }
    }
}

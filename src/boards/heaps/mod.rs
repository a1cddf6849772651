//! Nim in the window.

mod draw;

use rand::RngExt;
use rand::rngs::StdRng;

use super::{Board, BoardView};
use crate::games::Nim;
use crate::games::nim::{MOST_STONES, Piles, Take};
use crate::notation::text::plural;
use crate::ui::{Action, Button, Frame, Rect};
use crate::{Error, Game, Notation, Options, Player};

const CLASSIC_PILE: std::ops::RangeInclusive<u16> = 10..=20;
/// The editor's steps, each with its key.
const STEPS: [(i16, char); 4] = [(-10, '['), (-1, '-'), (1, '+'), (10, ']')];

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

pub struct Draft {
    piles: Vec<u16>,
    /// The pile that the buttons change.
    chosen: usize,
}

impl Board for Nim {
    type Draft = Draft;

    const TITLE: &'static str = "Nim";
    const PROMPT: Option<&'static str> = Some("Click a stone to remove that stone and all above it.");
    const IS_PERSONAL: bool = true;
    const SHORT_NAMES: [&'static str; 2] = ["1st", "2nd"];
    const NARROWEST_NODE: f32 = 62.0;
    const IS_TALL: bool = true;
    const EDITOR_ADVICE: &'static str = "Click a stone to make it the top one, or use the buttons.";
    const ESTIMATE: &'static str = "an unfinished game counts 0";

    fn deal(options: &Options, rng: &mut StdRng) -> Options {
        match options.get("piles") {
            Some(_) => options.clone(),
            None => options.clone().with("piles", rng.random_range(CLASSIC_PILE)),
        }
    }

    fn restart(&self, previous: &Piles, rng: &mut StdRng) -> Piles {
        let dealt = [rng.random_range(CLASSIC_PILE)];
        let piles = if previous.piles().len() == 1 { &dealt } else { previous.piles() };
        self.start(piles).expect("these piles are within the limits")
    }

    fn follows_pointer(&self, start: &Piles) -> bool {
        *self == Nim::classic() && start.piles().len() == 1
    }

    fn has_mirrors(&self, start: &Piles) -> bool {
        start.piles().len() > 1
    }

    fn summary(&self) -> String {
        format!("take {} · the last stone {}", self.counts_in_words(), if self.is_misere() { "loses" } else { "wins" })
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
                 comes back. L brings back the last game in which you moved. A game that you opened, resumed, pasted or shared stays."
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

    fn deed(&self, state: &Piles, mv: Take) -> String {
        let pile = if state.piles().len() > 1 { format!(" from pile {}", mv.pile + 1) } else { String::new() };
        format!("removed {}{pile}", plural(mv.count, "stone"))
    }

    fn reason(&self, state: &Piles, _best: &[Take]) -> Option<String> {
        let &[stones] = state.piles() else { return None };
        (*self == Nim::classic()).then(|| match stones % 3 {
            0 => format!("{stones} is a multiple of 3: the reply to either move leaves another."),
            spare if spare == stones => format!("Taking {spare} takes the last stone."),
            spare => format!("Taking {spare} leaves {}, a multiple of 3.", stones - spare),
        })
    }

    fn in_brief(&self, state: &Piles) -> Option<String> {
        if let [stones] = state.piles() { Some(stones.to_string()) } else { None }
    }

    fn draw(&self, view: &BoardView<Self>, area: Rect, frame: &mut Frame) {
        draw::table(self, view, area, frame);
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

    fn estimate(&self, _state: &Piles) -> i32 {
        0
    }

    fn theory(&self, state: &Piles, mv: Take) -> Option<String> {
        let (&[stones], true) = (state.piles(), *self == Nim::classic()) else { return None };
        let left = stones - mv.count;
        Some(match stones % 3 {
            _ if left.is_multiple_of(3) => format!("leaves {left}, a multiple of 3, and can keep doing so down to 0"),
            0 => format!("had {stones}, a multiple of 3, and could not leave another"),
            spare => format!("leaves {left}; taking {spare} would have left a multiple of 3"),
        })
    }

    fn draw_in_node(&self, state: &Piles, area: Rect, frame: &mut Frame) {
        draw::in_node(state.piles(), area, frame);
    }

    fn draw_picture(&self, state: &Piles, area: Rect, frame: &mut Frame) {
        draw::picture(state.piles(), area, frame);
    }

    fn draft(&self, state: &Piles) -> Draft {
        Draft { piles: state.piles().to_vec(), chosen: 0 }
    }

    fn draw_draft(&self, draft: &Draft, area: Rect, frame: &mut Frame) {
        draw::draft(&draft.piles, area, frame);
    }

    fn tools(&self, draft: &Draft) -> Vec<Vec<Button>> {
        let step = |(tool, (step, key)): (u32, (i16, char))| {
            Button::new(format!("{} {}", if step < 0 { "Remove" } else { "Add" }, step.abs()), key, Action::Tool(tool))
        };
        let steps: Vec<Button> = (0..).zip(STEPS).map(step).collect();
        let mut rows = vec![steps[1..3].to_vec(), vec![steps[0].clone(), steps[3].clone()]];
        if draft.piles.len() > 1 {
            rows[1].push(Button::new(format!("Pile {}", draft.chosen + 1), 'p', Action::Tool(STEPS.len() as u32)));
        }
        rows
    }

    fn use_tool(&self, draft: &mut Draft, tool: u32) {
        match STEPS.get(tool as usize) {
            Some(&(step, _)) => {
                draft.piles[draft.chosen] = draft.piles[draft.chosen].saturating_add_signed(step).min(MOST_STONES)
            }
            None => draft.chosen = (draft.chosen + 1) % draft.piles.len(),
        }
    }

    fn touch_draft(&self, draft: &mut Draft, spot: u32) {
        let stone = Stone::at(spot);
        if let Some(size) = draft.piles.get_mut(stone.pile) {
            (*size, draft.chosen) = (stone.number, stone.pile);
        }
    }

    fn finish(&self, draft: &Draft) -> Result<Piles, Error> {
        let state = self.start(&draft.piles)?;
        match self.outcome(&state) {
            Some(_) => Err(Error::position("no game starts here: there is no stone that may be taken")),
            None => Ok(state),
        }
    }
}

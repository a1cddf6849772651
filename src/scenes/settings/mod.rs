//! The switches that are remembered from one run to the next.

mod file;
mod memory;
mod scores;

use std::collections::BTreeMap;

use plytree_core::search::Grade;
use plytree_draw::Appearance;
use plytree_formats::record::Seat;

pub use memory::{Id, Memory, Owner};
pub use scores::{Contest, Scores};

const NEWCOMERS_LEVEL: Grade = Grade::new(2).unwrap();
/// In milliseconds, in the order in which the button goes through them.
const THINKING_TIMES: [usize; 5] = [1000, 3000, 10_000, 30_000, 200];

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// In the Tree view, and in Play.
    pub shows_values: bool,
    pub shows_values_in_play: bool,
    /// Tree, and not Play, was the last of the two in use.
    pub shows_tree: bool,
    pub folds_mirrors: bool,
    pub tree_from_start: bool,
    pub follows_pointer: bool,
    pub shows_numbers: bool,
    pub shows_threats: bool,
    /// How long Strong thinks.
    pub thinking_milliseconds: usize,
    /// What the system asks for. It is not stored.
    pub system: Appearance,
    /// Where the user has chosen otherwise.
    dark: Option<bool>,
    less_motion: Option<bool>,
    /// By game name.
    pub seats: BTreeMap<String, [Seat; 2]>,
    pub scores: Scores,
    /// How many puzzles in a row were solved at the first try.
    pub streak: usize,
    /// Whether each puzzle that has been tried was last solved.
    pub puzzles: Memory<bool>,
    /// Of the games whose seats do not tell.
    pub owners: Memory<Owner>,
    pub draft: Option<Draft>,
    /// The address that a desktop's links begin with.
    pub site: Option<String>,
}

/// A position that is being edited.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// Of the game that it began from.
    pub link: String,
    /// What has been done since.
    pub steps: Vec<EditStep>,
    /// The editor was on screen, so the game comes back with it. Otherwise it waits for Edit.
    pub is_open: bool,
}

/// A spot or a tool, as the game's editor numbers them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditStep {
    Touch(u32),
    UseTool(u32),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            shows_values: true,
            shows_values_in_play: false,
            shows_tree: false,
            folds_mirrors: false,
            tree_from_start: false,
            follows_pointer: true,
            shows_numbers: false,
            shows_threats: true,
            thinking_milliseconds: 1000,
            system: Appearance::default(),
            dark: None,
            less_motion: None,
            seats: BTreeMap::new(),
            scores: Scores::default(),
            streak: 0,
            puzzles: Memory(Vec::new()),
            owners: Memory(Vec::new()),
            draft: None,
            site: None,
        }
    }
}

impl Settings {
    /// For a new game.
    pub fn seats_for(&self, game: &str) -> [Seat; 2] {
        self.seats.get(game).copied().unwrap_or([Seat::Human, Seat::Graded(NEWCOMERS_LEVEL)])
    }

    pub fn appearance(&self) -> Appearance {
        Appearance {
            is_dark: self.dark.unwrap_or(self.system.is_dark),
            reduces_motion: self.less_motion.unwrap_or(self.system.reduces_motion),
        }
    }

    /// Choosing what the system has goes back to following it.
    pub fn choose(&mut self, Appearance { is_dark, reduces_motion }: Appearance) {
        self.dark = Some(is_dark).filter(|&own| own != self.system.is_dark);
        self.less_motion = Some(reduces_motion).filter(|&own| own != self.system.reduces_motion);
    }

    pub fn thinking_seconds(&self) -> f64 {
        self.thinking_milliseconds as f64 / 1000.0
    }

    pub fn step_thinking_time(&mut self) {
        let place = THINKING_TIMES.iter().position(|&time| time == self.thinking_milliseconds).unwrap_or(0);
        self.thinking_milliseconds = THINKING_TIMES[(place + 1) % THINKING_TIMES.len()];
    }

    /// Makes the changes that led another window's settings from `before` to `after`.
    pub fn take_changes(&mut self, before: &Settings, after: &Settings) {
        fn take<T: Clone + PartialEq>(own: &mut T, before: &T, after: &T) {
            if before != after {
                own.clone_from(after);
            }
        }
        take(&mut self.shows_values, &before.shows_values, &after.shows_values);
        take(&mut self.shows_values_in_play, &before.shows_values_in_play, &after.shows_values_in_play);
        take(&mut self.shows_tree, &before.shows_tree, &after.shows_tree);
        take(&mut self.folds_mirrors, &before.folds_mirrors, &after.folds_mirrors);
        take(&mut self.tree_from_start, &before.tree_from_start, &after.tree_from_start);
        take(&mut self.follows_pointer, &before.follows_pointer, &after.follows_pointer);
        take(&mut self.shows_numbers, &before.shows_numbers, &after.shows_numbers);
        take(&mut self.shows_threats, &before.shows_threats, &after.shows_threats);
        take(&mut self.thinking_milliseconds, &before.thinking_milliseconds, &after.thinking_milliseconds);
        take(&mut self.dark, &before.dark, &after.dark);
        take(&mut self.less_motion, &before.less_motion, &after.less_motion);
        take(&mut self.streak, &before.streak, &after.streak);
        take(&mut self.draft, &before.draft, &after.draft);
        take(&mut self.site, &before.site, &after.site);
        for (game, seats) in &after.seats {
            if before.seats.get(game) != Some(seats) {
                self.seats.insert(game.clone(), *seats);
            }
        }
        self.puzzles.take_changes(&before.puzzles, &after.puzzles);
        self.owners.take_changes(&before.owners, &after.owners);
        self.scores.take_changes(&before.scores, &after.scores);
    }
}

//! The switches that are remembered from one run to the next.

use std::collections::BTreeMap;

use plytree_core::Error;
use plytree_core::search::Grade;
use plytree_draw::Appearance;
use plytree_formats::json::{Json, Object};
use plytree_formats::record::{Seat, read_seats};

use super::scores::Scores;

const NEWCOMERS_LEVEL: Grade = Grade::new(2).unwrap();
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

impl EditStep {
    /// As the file has it: even for a spot, and odd for a tool.
    fn to_number(self) -> usize {
        match self {
            EditStep::Touch(spot) => 2 * spot as usize,
            EditStep::UseTool(tool) => 2 * tool as usize + 1,
        }
    }

    fn from_number(number: usize) -> EditStep {
        let index = (number / 2) as u32;
        if number.is_multiple_of(2) { EditStep::Touch(index) } else { EditStep::UseTool(index) }
    }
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

    fn switches(&mut self) -> [(&'static str, &mut bool); 8] {
        [
            ("values", &mut self.shows_values),
            ("values_in_play", &mut self.shows_values_in_play),
            ("tree", &mut self.shows_tree),
            ("fold_mirrors", &mut self.folds_mirrors),
            ("tree_from_start", &mut self.tree_from_start),
            ("follow_pointer", &mut self.follows_pointer),
            ("move_numbers", &mut self.shows_numbers),
            ("threats", &mut self.shows_threats),
        ]
    }

    /// Makes the changes that led another window's settings from `before` to `after`.
    pub fn take_changes(&mut self, before: &Settings, after: &Settings) {
        fn take<T: Clone + PartialEq>(own: &mut T, before: &T, after: &T) {
            if before != after {
                own.clone_from(after);
            }
        }
        let (mut old, mut new) = (before.clone(), after.clone());
        for (((_, own), (_, before)), (_, after)) in self.switches().into_iter().zip(old.switches()).zip(new.switches())
        {
            take(own, before, after);
        }
        take(&mut self.thinking_milliseconds, &before.thinking_milliseconds, &after.thinking_milliseconds);
        take(&mut self.dark, &before.dark, &after.dark);
        take(&mut self.less_motion, &before.less_motion, &after.less_motion);
        take(&mut self.streak, &before.streak, &after.streak);
        take(&mut self.draft, &before.draft, &after.draft);
        take(&mut self.site, &before.site, &after.site);
        let new_seats = after.seats.iter().filter(|&(game, seats)| before.seats.get(game) != Some(seats));
        self.seats.extend(new_seats.map(|(game, &seats)| (game.clone(), seats)));
        self.scores.take_changes(&before.scores, &after.scores);
    }

    pub fn to_json(&self) -> String {
        let seats = self
            .seats
            .iter()
            .fold(Object::default(), |all, (game, seats)| all.with(game, &seats.map(|seat| seat.to_string()).to_vec()));
        let object = Object::default()
            .with("version", &1)
            .with("seats", &seats)
            .with("scores", &self.scores.to_object())
            .with("thinking_ms", &self.thinking_milliseconds);
        let draft = self.draft.as_ref().map(|draft| {
            Object::default()
                .with("link", &draft.link)
                .with("steps", &draft.steps.iter().map(|step| step.to_number()).collect::<Vec<usize>>())
                .with("open", &draft.is_open)
        });
        let object = object.with("streak", &self.streak).with_some("draft", draft).with_some("site", self.site.clone());
        let object = object.with_some("dark", self.dark).with_some("less_motion", self.less_motion);
        self.clone().switches().into_iter().fold(object, |object, (name, value)| object.with(name, value)).pretty()
    }

    /// What the text lacks, or holds in a form that this release does not know, keeps its default.
    pub fn from_json(text: &str) -> Result<Settings, Error> {
        let (json, mut settings) = (Json::parse(text)?, Settings::default());
        for (name, value) in settings.switches() {
            if let Some(&Json::Bool(stored)) = json.get(name) {
                *value = stored;
            }
        }
        let choice = |name: &str| if let Some(&Json::Bool(stored)) = json.get(name) { Some(stored) } else { None };
        (settings.dark, settings.less_motion) = (choice("dark"), choice("less_motion"));
        let thinking = json.get("thinking_ms").and_then(Json::whole).filter(|time| THINKING_TIMES.contains(time));
        settings.thinking_milliseconds = thinking.unwrap_or(settings.thinking_milliseconds);
        settings.site = json.get("site").and_then(Json::text).map(str::to_owned);
        settings.scores = json.get("scores").map(Scores::from_json).unwrap_or_default();
        settings.streak = json.get("streak").and_then(Json::whole).unwrap_or(0);
        settings.draft = json.get("draft").and_then(|draft| {
            let steps = draft
                .get("steps")?
                .list()?
                .iter()
                .map(|step| step.whole().map(EditStep::from_number))
                .collect::<Option<Vec<EditStep>>>()?;
            let is_open = draft.get("open") != Some(&Json::Bool(false));
            Some(Draft { link: draft.get("link")?.text()?.to_owned(), steps, is_open })
        });
        let seats = json.get("seats").and_then(Json::fields).unwrap_or_default();
        settings.seats = seats.iter().filter_map(|(game, seats)| Some((game.clone(), read_seats(seats)?))).collect();
        Ok(settings)
    }
}

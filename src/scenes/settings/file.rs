//! The settings as their file has them.

use nanoserde::{DeJson, SerJson};
use plytree_core::Error;
use plytree_formats::json::{self, Fields, Tolerant};
use plytree_formats::record::Seat;

use super::{Draft, EditStep, Id, Memory, Owner, Scores, Settings, THINKING_TIMES};

const VERSION: u32 = 1;

/// Any field may be missing, or have a form that this release does not know. That setting then keeps its default.
#[derive(SerJson, DeJson)]
struct SettingsFile {
    version: Option<Tolerant<u32>>,
    /// By game name.
    seats: Option<Tolerant<Fields<Tolerant<Vec<String>>>>>,
    scores: Option<Tolerant<Fields<Tolerant<usize>>>>,
    thinking_ms: Option<Tolerant<usize>>,
    streak: Option<Tolerant<usize>>,
    /// These two are by id, the latest last.
    puzzles: Option<Tolerant<Fields<Tolerant<bool>>>>,
    owners: Option<Tolerant<Fields<Tolerant<String>>>>,
    draft: Option<Tolerant<DraftFile>>,
    site: Option<Tolerant<String>>,
    dark: Option<Tolerant<bool>>,
    less_motion: Option<Tolerant<bool>>,
    values: Option<Tolerant<bool>>,
    values_in_play: Option<Tolerant<bool>>,
    tree: Option<Tolerant<bool>>,
    fold_mirrors: Option<Tolerant<bool>>,
    tree_from_start: Option<Tolerant<bool>>,
    follow_pointer: Option<Tolerant<bool>>,
    move_numbers: Option<Tolerant<bool>>,
    threats: Option<Tolerant<bool>>,
}

#[derive(SerJson, DeJson)]
struct DraftFile {
    link: String,
    /// Twice a spot's number, or twice a tool's and one more.
    steps: Vec<u64>,
    open: Option<Tolerant<bool>>,
}

fn field<T>(value: T) -> Option<Tolerant<T>> {
    Some(Tolerant::from(value))
}

fn value<T>(field: Option<Tolerant<T>>) -> Option<T> {
    field?.0
}

/// Those of an object's fields that can be read.
fn entries<T>(field: Option<Tolerant<Fields<Tolerant<T>>>>) -> impl Iterator<Item = (String, T)> {
    let Fields(fields) = value(field).unwrap_or_default();
    fields.into_iter().filter_map(|(name, Tolerant(value))| Some((name, value?)))
}

fn written<T: Copy, Text>(memory: &Memory<T>, write: fn(T) -> Text) -> Option<Tolerant<Fields<Tolerant<Text>>>> {
    let fields = memory.0.iter().map(|&(id, value)| (id.to_string(), Tolerant::from(write(value))));
    field(fields.collect()).filter(|_| !memory.0.is_empty())
}

fn remembered<Text, T>(field: Option<Tolerant<Fields<Tolerant<Text>>>>, read: fn(Text) -> Option<T>) -> Memory<T> {
    Memory(entries(field).filter_map(|(id, text)| Some((Id::parse(&id)?, read(text)?))).collect())
}

impl DraftFile {
    fn of(draft: &Draft) -> DraftFile {
        let number = |step: &EditStep| match *step {
            EditStep::Touch(spot) => 2 * u64::from(spot),
            EditStep::UseTool(tool) => 2 * u64::from(tool) + 1,
        };
        DraftFile {
            link: draft.link.clone(),
            steps: draft.steps.iter().map(number).collect(),
            open: field(draft.is_open),
        }
    }

    fn into_draft(self) -> Draft {
        let step = |number: u64| {
            let index = (number / 2) as u32;
            if number.is_multiple_of(2) { EditStep::Touch(index) } else { EditStep::UseTool(index) }
        };
        Draft {
            link: self.link,
            steps: self.steps.into_iter().map(step).collect(),
            is_open: value(self.open).unwrap_or(true),
        }
    }
}

impl Settings {
    pub fn to_json(&self) -> String {
        let seat_names = |seats: &[Seat; 2]| Tolerant::from(seats.map(|seat| seat.to_string()).to_vec());
        json::pretty(&SettingsFile {
            version: field(VERSION),
            seats: field(self.seats.iter().map(|(game, seats)| (game.clone(), seat_names(seats))).collect()),
            scores: field(self.scores.wins.iter().map(|(key, &wins)| (key.clone(), Tolerant::from(wins))).collect()),
            thinking_ms: field(self.thinking_milliseconds),
            streak: field(self.streak),
            puzzles: written(&self.puzzles, |is_solved| is_solved),
            owners: written(&self.owners, |owner| owner.name().to_owned()),
            draft: self.draft.as_ref().map(DraftFile::of).and_then(field),
            site: self.site.clone().and_then(field),
            dark: self.dark.and_then(field),
            less_motion: self.less_motion.and_then(field),
            values: field(self.shows_values),
            values_in_play: field(self.shows_values_in_play),
            tree: field(self.shows_tree),
            fold_mirrors: field(self.folds_mirrors),
            tree_from_start: field(self.tree_from_start),
            follow_pointer: field(self.follows_pointer),
            move_numbers: field(self.shows_numbers),
            threats: field(self.shows_threats),
        })
    }

    pub fn from_json(text: &str) -> Result<Settings, Error> {
        let file: SettingsFile = json::read(text)?;
        let usual = Settings::default();
        let thinking_time = value(file.thinking_ms).filter(|time| THINKING_TIMES.contains(time));
        Ok(Settings {
            shows_values: value(file.values).unwrap_or(usual.shows_values),
            shows_values_in_play: value(file.values_in_play).unwrap_or(usual.shows_values_in_play),
            shows_tree: value(file.tree).unwrap_or(usual.shows_tree),
            folds_mirrors: value(file.fold_mirrors).unwrap_or(usual.folds_mirrors),
            tree_from_start: value(file.tree_from_start).unwrap_or(usual.tree_from_start),
            follows_pointer: value(file.follow_pointer).unwrap_or(usual.follows_pointer),
            shows_numbers: value(file.move_numbers).unwrap_or(usual.shows_numbers),
            shows_threats: value(file.threats).unwrap_or(usual.shows_threats),
            thinking_milliseconds: thinking_time.unwrap_or(usual.thinking_milliseconds),
            system: usual.system,
            dark: value(file.dark),
            less_motion: value(file.less_motion),
            seats: entries(file.seats).filter_map(|(game, names)| Some((game, Seat::pair_named(&names)?))).collect(),
            scores: Scores { wins: entries(file.scores).collect() },
            streak: value(file.streak).unwrap_or(usual.streak),
            puzzles: remembered(file.puzzles, Some),
            owners: remembered(file.owners, |name| Owner::named(&name)),
            draft: value(file.draft).map(DraftFile::into_draft),
            site: value(file.site),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL: &str = r##"{
  "version": 1,
  "seats": {"nim":["perfect","human"]},
  "scores": {"nim 0: human over perfect":2},
  "thinking_ms": 3000,
  "streak": 4,
  "draft": {"link":"#game=nim","steps":[6,3],"open":false},
  "site": "https://example.org/",
  "dark": true,
  "less_motion": false,
  "values": false,
  "values_in_play": true,
  "tree": true,
  "fold_mirrors": true,
  "tree_from_start": true,
  "follow_pointer": false,
  "move_numbers": true,
  "threats": false
}
"##;

    #[test]
    fn every_setting_is_written_as_it_was_read() {
        let settings = Settings::from_json(FULL).unwrap();
        assert_eq!(settings.draft.as_ref().unwrap().steps, [EditStep::Touch(3), EditStep::UseTool(1)]);
        assert_eq!(settings.to_json(), FULL);
        assert_eq!(Settings::from_json(&Settings::default().to_json()), Ok(Settings::default()));
    }

    #[test]
    fn a_field_that_cannot_be_read_spoils_no_other() {
        let text = r#"{"later":[{"a":1.5}],"values":"no","thinking_ms":7,"streak":-1,"draft":{"steps":[1]},"dark":null,
            "seats":{"nim":["human"],"gomoku":3},"scores":{"a":1e3,"b":2},"tree":true}"#;
        let scores = Scores { wins: [("b".to_owned(), 2)].into() };
        assert_eq!(Settings::from_json(text), Ok(Settings { shows_tree: true, scores, ..Settings::default() }));
    }

    #[test]
    fn a_file_that_is_cut_short_anywhere_is_refused() {
        for end in 0..FULL.trim_end().len() {
            assert!(Settings::from_json(&FULL[..end]).is_err(), "{end}");
        }
    }
}

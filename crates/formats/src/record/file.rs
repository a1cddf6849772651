//! A save as JSON, and how big that may be. `docs/records.md` describes it.

use plytree_core::{Error, Options};

use super::{Annotation, Place, Save, Seat};
use crate::json::{Json, MOST_FIELDS, MOST_VALUES, Object};

/// The format version that this release writes for a game. It reads this one and every earlier one.
pub const SAVE_VERSION: usize = 1;
/// Only a tree of numbers that needs it is written in this version, so that earlier releases open the rest.
const LATEST_VERSION: usize = 2;
/// In all the lines of one file.
pub const MOST_MOVES: usize = 500_000;
/// In bytes. It is more than any other file may have, because a save spells the same game less briefly.
pub const LARGEST_SAVE: usize = 64 << 20;
/// Room for the fields that every save has, and for those that a recent game adds.
const SPARE_VALUES: usize = 100;
const SPARE_BYTES: usize = 1000;

impl Save {
    /// The file's text.
    pub fn to_json(&self) -> String {
        self.to_object().pretty()
    }

    /// The file's text, unless it would be too big to open again.
    pub fn to_openable_json(&self) -> Result<String, Error> {
        self.check_counts()?;
        let text = self.to_json();
        if text.len() + SPARE_BYTES > LARGEST_SAVE {
            return Err(Error::file(format!("its save would have more than {} MiB", LARGEST_SAVE >> 20)));
        }
        Ok(text)
    }

    fn most_json_values(&self) -> usize {
        let annotated: usize = self.annotations.iter().map(|(_, annotation)| 3 + annotation.json_values()).sum();
        self.move_count() + 4 * self.variations.len() + annotated + SPARE_VALUES
    }

    /// Refuses more moves or annotations than a file may have.
    pub fn check_counts(&self) -> Result<(), Error> {
        if self.move_count() > MOST_MOVES {
            Err(Save::too_long())
        } else if self.most_json_values() > MOST_VALUES
            || self.annotations.iter().any(|(_, annotation)| annotation.properties().count() + 2 > MOST_FIELDS)
        {
            Err(Save::too_annotated())
        } else {
            Ok(())
        }
    }

    pub(crate) fn too_long() -> Error {
        Error::file(format!("a game may have at most {MOST_MOVES} moves, in all its variations"))
    }

    pub(crate) fn too_annotated() -> Error {
        Error::file("this game has more comments and other properties than a save can hold")
    }

    pub fn to_object(&self) -> Object {
        let place = |place: Place| Object::default().with("line", &place.line).with("ply", &place.ply);
        let variations = self.variations.iter().map(|(from, moves)| place(*from).with("moves", moves));
        let object = Object::default()
            .with("version", &self.version)
            .with("game", &self.game)
            .with("rules", &self.rules.iter().fold(Object::default(), |rules, (name, value)| rules.with(name, value)))
            .with("start", &self.start)
            .with("seats", &self.seats.map(|seat| seat.to_string()).to_vec())
            .with("moves", &self.moves)
            .with_list("variations", variations)
            .with("cursor", &place(self.cursor))
            .with_some("unscored", self.is_unscored.then_some(true));
        if self.annotations.is_empty() {
            return object;
        }
        object.with_list("annotations", self.annotations.iter().map(|(at, annotation)| annotation.add_to(place(*at))))
    }

    pub fn from_parsed(json: &Json) -> Result<Save, Error> {
        let version = json.need("version", "a number from 1", |value| value.whole().filter(|&version| version > 0));
        let version = version.map_err(|error| error.at("this is not a plytree save"))?;
        if version > LATEST_VERSION {
            return Err(Error::file(format!(
                "a newer plytree wrote this save: its version is {version}, and this one reads up to {LATEST_VERSION}"
            )));
        }
        let place = |json: &Json| Some(Place { line: json.get("line")?.whole()?, ply: json.get("ply")?.whole()? });
        let variation = |json: &Json| Some((place(json)?, json.get("moves")?.texts()?));
        let annotation = |json: &Json| Some((place(json)?, Annotation::from_json(json)?));
        Ok(Save {
            version,
            game: json.need("game", "a game's name", Json::text)?.to_owned(),
            rules: json.need("rules", "names with their values", rules_of)?,
            start: json.need("start", "a position", Json::text)?.to_owned(),
            seats: json.need("seats", "two of human, random, tactical and perfect", read_seats)?,
            is_unscored: json.get("unscored") == Some(&Json::Bool(true)),
            moves: json.need("moves", "a list of moves", Json::texts)?,
            variations: json.need("variations", "a list, each with a line, a ply and moves", |all| {
                all.list()?.iter().map(variation).collect()
            })?,
            cursor: json.need("cursor", "a line and a ply", place)?,
            annotations: match json.get("annotations") {
                None => Vec::new(),
                Some(_) => json.need("annotations", "a list, each with a line, a ply and texts", |all| {
                    all.list()?.iter().map(annotation).collect()
                })?,
            },
        })
    }
}

fn rules_of(json: &Json) -> Option<Options> {
    json.fields()?.iter().try_fold(Options::new(), |options, (name, value)| {
        let value = match value {
            Json::Bool(switch) => switch.to_string(),
            Json::Whole(number) => number.to_string(),
            _ => value.text()?.to_owned(),
        };
        options.merge(name, &value).ok()
    })
}

pub fn read_seats(json: &Json) -> Option<[Seat; 2]> {
    let [first, second] = json.list()? else { return None };
    Some([first.text()?.parse().ok()?, second.text()?.parse().ok()?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_values_of_a_file_are_counted_before_it_is_written() {
        let mut save = Save::without_moves("nim", Options::new(), "9".to_owned());
        for _ in 0..2 * SPARE_VALUES {
            let (place, mut annotation) = (save.add_move(Place::START, "1-1".to_owned()), Annotation::default());
            ["C", "LB", "LB"].into_iter().for_each(|name| annotation.add(name, "text"));
            save.annotate(place, annotation);
        }
        assert!(Json::parse_within(&save.to_json(), save.most_json_values()).is_ok());
        assert!(Json::parse_within(&save.to_json(), save.most_json_values() - SPARE_VALUES).is_err());
    }
}

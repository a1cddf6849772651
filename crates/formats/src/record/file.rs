//! A save as JSON, and how big that may be. `docs/records.md` describes it.

use std::str::Chars;

use nanoserde::{DeJson, DeJsonErr, DeJsonState, DeJsonTok, SerJson, SerJsonState};
use plytree_core::{Damage, Error, Limit, Options, Place};

use super::save::{Annotated, Variation};
use super::{Annotation, Location, Save, Seat};
use crate::json::{self, Fields, MOST_FIELDS, MOST_VALUES, Tolerant};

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

/// The schema of a save.
#[derive(SerJson, DeJson)]
struct SaveFile {
    version: usize,
    game: String,
    rules: Fields<Value>,
    start: String,
    seats: Vec<String>,
    moves: Vec<String>,
    variations: Vec<Variation>,
    cursor: Location,
    unscored: Option<Tolerant<bool>>,
    /// Each has a `line`, a `ply`, and properties under their names in SGF.
    annotations: Option<Vec<Fields<Value>>>,
}

/// All that is known of the schema of a later release.
#[derive(DeJson)]
struct AnyVersion {
    #[nserde(default)]
    version: Tolerant<usize>,
}

/// What stands under the name of a rule or of a property.
enum Value {
    Text(String),
    Texts(Vec<String>),
    Whole(usize),
    Switch(bool),
    /// A later release may add it.
    Other,
}

impl SerJson for Value {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        match self {
            Value::Text(text) => text.ser_json(depth, state),
            Value::Texts(texts) => texts.ser_json(depth, state),
            Value::Whole(number) => number.ser_json(depth, state),
            Value::Switch(is_on) => is_on.ser_json(depth, state),
            Value::Other => ().ser_json(depth, state),
        }
    }
}

impl DeJson for Value {
    fn de_json(state: &mut DeJsonState, input: &mut Chars) -> Result<Value, DeJsonErr> {
        match state.tok {
            DeJsonTok::Str => String::de_json(state, input).map(Value::Text),
            DeJsonTok::U64(_) => usize::de_json(state, input).map(Value::Whole),
            DeJsonTok::Bool(_) => bool::de_json(state, input).map(Value::Switch),
            _ => Ok(Tolerant::de_json(state, input)?.0.map_or(Value::Other, Value::Texts)),
        }
    }
}

impl SaveFile {
    fn of(save: &Save) -> SaveFile {
        let rules = save.rules.iter().map(|(name, value)| (name.to_owned(), Value::Text(value.to_owned())));
        let annotations: Vec<Fields<Value>> = save.annotations.iter().map(write_annotation).collect();
        SaveFile {
            version: save.version,
            game: save.game.clone(),
            rules: rules.collect(),
            start: save.start.clone(),
            seats: save.seats.iter().map(Seat::to_string).collect(),
            moves: save.moves.clone(),
            variations: save.variations.clone(),
            cursor: save.cursor,
            unscored: save.is_unscored.then_some(Tolerant::from(true)),
            annotations: (!annotations.is_empty()).then_some(annotations),
        }
    }

    fn into_save(self) -> Result<Save, Error> {
        let wrong = |name, expected| Error::from(Damage::WrongField { name, expected });
        check_version(self.version)?;
        let annotations: Option<Vec<Annotated>> =
            self.annotations.unwrap_or_default().into_iter().map(read_annotation).collect();
        Ok(Save {
            version: self.version,
            game: self.game,
            rules: read_rules(self.rules).map_err(|error| error.in_file(Place::Field("rules")))?,
            start: self.start,
            seats: Seat::pair_named(&self.seats)
                .ok_or_else(|| wrong("seats", "two of human, random, tactical and perfect"))?,
            is_unscored: self.unscored == Some(Tolerant::from(true)),
            moves: self.moves,
            variations: self.variations,
            cursor: self.cursor,
            annotations: annotations
                .ok_or_else(|| wrong("annotations", "a list, each with a line, a ply and texts"))?,
        })
    }
}

fn check_version(version: usize) -> Result<(), Error> {
    match version {
        0 => Err(Damage::NotASave.into()),
        1..=LATEST_VERSION => Ok(()),
        _ => Err(Damage::NewerSave { version, latest: LATEST_VERSION }.into()),
    }
}

fn read_rules(fields: Fields<Value>) -> Result<Options, Error> {
    let mut rules = Options::new();
    for (name, value) in fields.0 {
        let value = match value {
            Value::Text(text) => text,
            Value::Whole(number) => number.to_string(),
            Value::Switch(is_on) => is_on.to_string(),
            Value::Texts(_) | Value::Other => return Err(Damage::Expected("names with their values".to_owned()).into()),
        };
        rules = rules.merge(&name, &value)?;
    }
    Ok(rules)
}

fn write_annotation(annotated: &Annotated) -> Fields<Value> {
    let Location { line, ply } = annotated.at;
    let mut fields = vec![("line".to_owned(), Value::Whole(line)), ("ply".to_owned(), Value::Whole(ply))];
    for (name, texts) in annotated.annotation.properties() {
        let value = match texts[..] {
            [text] => Value::Text(text.to_owned()),
            _ => Value::Texts(texts.into_iter().map(str::to_owned).collect()),
        };
        fields.push((name.to_owned(), value));
    }
    Fields(fields)
}

/// The properties are the fields whose names are all capitals.
fn read_annotation(fields: Fields<Value>) -> Option<Annotated> {
    let mut line = None;
    let mut ply = None;
    let mut annotation = Annotation::default();
    for (name, value) in fields.0 {
        let is_property = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase());
        match value {
            Value::Whole(number) if name == "line" => line = Some(number),
            Value::Whole(number) if name == "ply" => ply = Some(number),
            _ if !is_property => {}
            Value::Text(text) => annotation.add(&name, &text),
            Value::Texts(texts) => {
                for text in texts {
                    annotation.add(&name, &text);
                }
            }
            _ => return None,
        }
    }
    annotation.sort();
    Some(Annotated { at: Location { line: line?, ply: ply? }, annotation })
}

impl SerJson for Save {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        SaveFile::of(self).ser_json(depth, state);
    }
}

/// For a save inside a message. [`Save::from_json`] reads a file, and says more of what is wrong with it.
impl DeJson for Save {
    fn de_json(state: &mut DeJsonState, input: &mut Chars) -> Result<Save, DeJsonErr> {
        SaveFile::de_json(state, input)?.into_save().map_err(|_| state.err_token("a save"))
    }
}

impl Save {
    /// Reads a file's text, and says where and how it is damaged if it is.
    pub fn from_json(text: &str) -> Result<Save, Error> {
        match json::read::<SaveFile>(text) {
            Ok(file) => file.into_save(),
            Err(error) => {
                // A file of another program, or of a later release, is not damaged for having other fields.
                let AnyVersion { version } = json::read(text)?;
                check_version(version.0.unwrap_or(0))?;
                Err(error)
            }
        }
    }

    /// The file's text.
    pub fn to_json(&self) -> String {
        json::pretty(self)
    }

    /// The file's text, unless it would be too big to open again.
    pub fn to_openable_json(&self) -> Result<String, Error> {
        self.check_counts()?;
        let text = self.to_json();
        if text.len() + SPARE_BYTES > LARGEST_SAVE {
            return Err(Limit::WrittenSaveBytes(LARGEST_SAVE).into());
        }
        Ok(text)
    }

    fn most_json_values(&self) -> usize {
        let mut count = SPARE_VALUES + self.move_count() + 4 * self.variations.len() + 3 * self.annotations.len();
        for annotated in &self.annotations {
            for (_, texts) in annotated.annotation.properties() {
                let is_list = texts.len() > 1;
                count += texts.len() + usize::from(is_list);
            }
        }
        count
    }

    /// Refuses more moves or annotations than a file may have.
    pub fn check_counts(&self) -> Result<(), Error> {
        if self.move_count() > MOST_MOVES {
            return Err(Limit::Moves(MOST_MOVES).into());
        }
        let is_too_wide = |annotated: &Annotated| annotated.annotation.properties().count() + 2 > MOST_FIELDS;
        if self.most_json_values() > MOST_VALUES || self.annotations.iter().any(is_too_wide) {
            return Err(Limit::Properties(MOST_VALUES).into());
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_values_of_a_file_are_counted_before_it_is_written() {
        let mut save = Save::without_moves("nim", Options::new(), "9".to_owned());
        for _ in 0..2 * SPARE_VALUES {
            let location = save.add_move(Location::START, "1-1".to_owned());
            let mut annotation = Annotation::default();
            for name in ["C", "LB", "LB"] {
                annotation.add(name, "text");
            }
            save.annotate(location, annotation);
        }
        assert!(json::check(&save.to_json(), save.most_json_values()).is_ok());
        assert!(json::check(&save.to_json(), save.most_json_values() - SPARE_VALUES).is_err());
    }
}

//! What a student has written, by the way to each node, so that it outlasts any change of the search.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use plytree_core::error::quoted;
use plytree_core::tree::numbers::Number;

use super::form::written;

/// What there is to fill in at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blank {
    Value,
    Alpha,
    Beta,
    /// The edge into it is cut.
    Cut,
    /// It is the root's best move.
    Best,
}

impl Blank {
    const ALL: [Blank; 5] = [Blank::Value, Blank::Alpha, Blank::Beta, Blank::Cut, Blank::Best];
    /// In saves and links.
    const LETTERS: [char; 5] = ['v', 'a', 'b', 'x', 'm'];
}

#[derive(Debug, PartialEq)]
pub struct Sign {
    /// The first is how it is shown, and the second how it is typed.
    pub spellings: &'static [&'static str],
    /// In saves and links.
    letter: char,
    /// `None` for one that a search never proves, as a bound may be met.
    pub claim: Option<Ordering>,
}

const SIGNS: [Sign; 5] = [
    Sign { spellings: &["≤", "<=", "=<"], letter: 'l', claim: Some(Ordering::Less) },
    Sign { spellings: &["≥", ">=", "=>"], letter: 'g', claim: Some(Ordering::Greater) },
    Sign { spellings: &["=", "="], letter: 'q', claim: Some(Ordering::Equal) },
    Sign { spellings: &["<", "<"], letter: 'L', claim: None },
    Sign { spellings: &[">", ">"], letter: 'G', claim: None },
];

/// A cut and the best move are only marks, with no numbers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    pub sign: Option<&'static Sign>,
    /// One, or one for each player.
    pub numbers: Vec<Number>,
}

impl Answer {
    pub fn read(text: &str, can_have_sign: bool, has_several: bool) -> Result<Answer, String> {
        let signed = |sign: &'static Sign| {
            sign.spellings.iter().find_map(|spelling| Some((Some(sign), text.strip_prefix(spelling)?)))
        };
        let (sign, rest) = SIGNS.iter().filter(|_| can_have_sign).find_map(signed).unwrap_or((None, text));
        let numbers = if has_several { Number::read_several(rest)? } else { vec![Number::read(rest)?] };
        if numbers.is_empty() { Err(format!("{} has no number", quoted(text))) } else { Ok(Answer { sign, numbers }) }
    }

    fn plain_numbers(&self) -> String {
        self.numbers.iter().map(|number| number.plain()).collect::<Vec<String>>().join(",")
    }

    pub fn typed(&self) -> String {
        self.sign.map_or("", |sign| sign.spellings[1]).to_owned() + &self.plain_numbers()
    }

    pub fn shown(&self) -> String {
        self.sign.map_or_else(String::new, |sign| format!("{} ", sign.spellings[0])) + &written(&self.numbers)
    }
}

/// For each node that has any, those of its blanks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers(BTreeMap<Vec<usize>, [Option<Answer>; Blank::ALL.len()]>);

impl Answers {
    /// More than any quiz has.
    const MOST: usize = 4000;

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, path: &[usize], blank: Blank) -> Option<&Answer> {
        self.0.get(path)?[blank as usize].as_ref()
    }

    pub(super) fn different_numbers(&self) -> usize {
        let answers = self.0.values().flatten().flatten();
        answers.flat_map(|answer| &answer.numbers).collect::<BTreeSet<&Number>>().len()
    }

    /// There is only one best move.
    pub fn set(&mut self, path: &[usize], blank: Blank, answer: Option<Answer>) {
        if blank == Blank::Best {
            self.0.values_mut().for_each(|blanks| blanks[blank as usize] = None);
        }
        self.0.entry(path.to_vec()).or_default()[blank as usize] = answer;
        self.0.retain(|_, blanks| blanks.iter().any(Option::is_some));
    }

    /// Takes in what was changed elsewhere since both were `common`. Where both changed a blank, its own answer stands.
    pub fn take_in(&mut self, common: &Answers, elsewhere: &Answers) {
        let paths: BTreeSet<&Vec<usize>> = common.0.keys().chain(elsewhere.0.keys()).collect();
        let has_own_best = self.best_move() != common.best_move();
        for path in paths {
            for blank in Blank::ALL {
                let (before, theirs) = (common.get(path, blank), elsewhere.get(path, blank));
                let is_own = if blank == Blank::Best { has_own_best } else { self.get(path, blank) != before };
                if theirs != before && !is_own {
                    self.0.entry(path.clone()).or_default()[blank as usize] = theirs.cloned();
                }
            }
        }
        self.0.retain(|_, blanks| blanks.iter().any(Option::is_some));
    }

    fn best_move(&self) -> Option<&Vec<usize>> {
        self.0.keys().find(|path| self.get(path, Blank::Best).is_some())
    }

    /// `2vl2_2a3_2.2x`: for each a node's places, the blank's letter, a sign's letter and the numbers.
    pub fn write(&self) -> String {
        let mut entries = Vec::new();
        for (path, blanks) in &self.0 {
            let places: Vec<String> = path.iter().map(|index| (index + 1).to_string()).collect();
            for (letter, answer) in Blank::LETTERS.iter().zip(blanks) {
                let Some(answer) = answer else { continue };
                let sign: String = answer.sign.map(|sign| sign.letter).into_iter().collect();
                entries.push(format!("{}{letter}{sign}{}", places.join("."), answer.plain_numbers()));
            }
        }
        entries.join("_")
    }

    pub fn parse(text: &str) -> Result<Answers, String> {
        let entry = |entry: &str| {
            let (places, rest) = entry.split_at(entry.find(char::is_alphabetic)?);
            let path = places
                .split_terminator('.')
                .map(|place| place.parse::<usize>().ok()?.checked_sub(1))
                .collect::<Option<_>>()?;
            let blank = Blank::ALL.into_iter().find(|&blank| rest.starts_with(Blank::LETTERS[blank as usize]))?;
            let sign = SIGNS.iter().find(|sign| rest[1..].starts_with(sign.letter));
            let numbers = Number::read_several(&rest[1 + usize::from(sign.is_some())..]).ok()?;
            (numbers.is_empty() == matches!(blank, Blank::Cut | Blank::Best)).then_some((
                path,
                blank,
                Answer { sign, numbers },
            ))
        };
        let mut answers = Answers::default();
        for (count, text) in text.split_terminator('_').enumerate() {
            let read = entry(text).filter(|_| count < Answers::MOST);
            let (path, blank, answer) = read.ok_or_else(|| format!("{} is no answer", quoted(text)))?;
            answers.0.entry(path).or_default()[blank as usize].get_or_insert(answer);
        }
        Ok(answers)
    }
}

//! Which row of a gradebook is a student's: by ID, then email, then name. A doubt is reported, and never settled.

use plytree_core::words::join_with;
use rustc_hash::FxHashMap;

use super::super::Identity;
use super::super::name::composed;
use super::Earned;

/// A longer name is matched only as it stands.
const MOST_TURNED_WORDS: usize = 8;
/// Of the rows or the marks that a doubt is between.
const MOST_NAMED: usize = 4;

/// The rows that have each text.
#[derive(Default)]
struct Index(FxHashMap<String, Vec<usize>>);

impl Index {
    fn add(&mut self, key: String, row: usize) {
        let rows = self.0.entry(key).or_default();
        if rows.last() != Some(&row) {
            rows.push(row);
        }
    }

    fn rows(&self, keys: impl Iterator<Item = String>) -> Vec<usize> {
        let mut rows: Vec<usize> = keys.filter_map(|key| self.0.get(&key)).flatten().copied().collect();
        rows.sort_unstable();
        rows.dedup();
        rows
    }
}

pub(super) struct Students<'a> {
    rows: &'a [Option<Identity>],
    /// With the heading of the ID's column.
    by_kind_and_id: Index,
    by_id: Index,
    by_email: Index,
    by_name: Index,
}

/// A spreadsheet drops the zeros at the front of a number, and a script may add `.0`.
fn plain_id(text: &str) -> String {
    text.strip_suffix(".0").unwrap_or(text).trim_start_matches('0').to_lowercase()
}

fn words(name: &str) -> Vec<String> {
    let name = composed(name).to_lowercase();
    // A vowel sign of Hindi or Thai is no letter, and is still part of its word.
    let is_gap = |c: char| c.is_whitespace() || c.is_ascii_punctuation() || "，、・’".contains(c);
    name.split(is_gap).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// `Quill, Ada Mary` is `Ada Mary Quill` and `quilladamary`: the same words round, with nothing between them.
fn spellings(name: &str) -> impl Iterator<Item = String> {
    let words = words(name);
    let turns = if words.len() > MOST_TURNED_WORDS { 1 } else { words.len() };
    (0..turns).map(move |turn| words[turn..].concat() + &words[..turn].concat())
}

fn listed(students: impl ExactSizeIterator<Item = String>) -> String {
    let others = students.len().saturating_sub(MOST_NAMED);
    let mut named: Vec<String> = students.take(MOST_NAMED).collect();
    if others > 0 {
        named.push(format!("{others} more"));
    }
    join_with(&named, "and")
}

impl<'a> Students<'a> {
    pub fn new(rows: &'a [Option<Identity>]) -> Students<'a> {
        let [by_kind_and_id, by_id, by_email, by_name] = Default::default();
        let mut students = Students { rows, by_kind_and_id, by_id, by_email, by_name };
        for (row, student) in rows.iter().enumerate() {
            let Some(Identity { name, ids, emails }) = student else { continue };
            for id in ids {
                students.by_kind_and_id.add(format!("{} {}", id.kind, plain_id(&id.text)), row);
                students.by_id.add(plain_id(&id.text), row);
            }
            for email in emails.iter().map(|email| email.to_lowercase()) {
                // Folders are often named after the first part of an address.
                students.by_email.add(email.split('@').next().unwrap_or_default().to_owned(), row);
                students.by_email.add(email, row);
            }
            for spelling in spellings(name) {
                students.by_name.add(spelling, row);
            }
        }
        students
    }

    fn at(&self, row: usize) -> &Identity {
        self.rows[row].as_ref().expect("only students are in an index")
    }

    /// Whether the two have different IDs under one heading.
    fn has_other_id(&self, row: usize, student: &Identity) -> bool {
        let own = &self.at(row).ids;
        student
            .ids
            .iter()
            .any(|id| own.iter().any(|own| own.kind == id.kind && plain_id(&own.text) != plain_id(&id.text)))
    }

    /// The error is a clause that follows the student's name.
    fn row_of(&self, student: &Identity) -> Result<usize, String> {
        let mut by_id =
            self.by_kind_and_id.rows(student.ids.iter().map(|id| format!("{} {}", id.kind, plain_id(&id.text))));
        if by_id.is_empty() {
            by_id = self.by_id.rows(student.ids.iter().map(|id| plain_id(&id.text)));
            by_id.retain(|&row| !self.has_other_id(row, student));
        }
        let users = student.ids.iter().filter(|id| ["", "username"].contains(&id.kind.as_str())).map(|id| &id.text);
        let by_email = self.by_email.rows(student.emails.iter().chain(users).map(|email| email.to_lowercase()));
        let by_name = self.by_name.rows(std::iter::once(words(&student.name).concat()));
        let named = |rows: &[usize]| listed(rows.iter().map(|&row| self.at(row).in_words()));
        let shares_a_word =
            |row: usize| words(&self.at(row).name).iter().any(|word| words(&student.name).contains(word));
        let has_other_email = |row: usize| !student.emails.is_empty() && !self.at(row).emails.is_empty();

        match (&by_id[..], &by_email[..], &by_name[..]) {
            // A roster's own numbers may by chance be other students' IDs.
            (&[row], _, [_, ..]) if !by_name.contains(&row) && !by_email.contains(&row) && !shares_a_word(row) => {
                Err(format!("has the ID of {} but the name of {}", named(&by_id), named(&by_name)))
            }
            (&[row], ..) | ([], &[row], _) => Ok(row),
            ([], [], &[row]) if self.has_other_id(row, student) => {
                Err(format!("has another ID than {}", named(&by_name)))
            }
            // Namesakes have different addresses, but so has one student who filled in a form from home.
            ([], [], &[row]) if has_other_email(row) && self.has_same_domain(row, student) => {
                Err(format!("has another email than {}", named(&by_name)))
            }
            ([], [], &[row]) => Ok(row),
            ([], [], []) => Err("is not in the gradebook".to_owned()),
            ([], [], several) | ([], several, _) | (several, ..) => Err(format!("matches {}", named(several))),
        }
    }

    fn has_same_domain(&self, row: usize, student: &Identity) -> bool {
        let domain = |email: &String| email.rsplit('@').next().unwrap_or_default().to_lowercase();
        student.emails.iter().any(|email| self.at(row).emails.iter().any(|own| domain(own) == domain(email)))
    }

    /// For each of `earned`. Why a mark has no row goes to `problems`.
    pub fn rows_of(&self, earned: &[Earned], problems: &mut Vec<String>) -> Vec<Option<usize>> {
        let mut matched = Vec::new();
        let mut claims: Vec<Vec<usize>> = vec![Vec::new(); self.rows.len()];
        for (place, Earned { student, share }) in earned.iter().enumerate() {
            let row = self.row_of(student);
            match &row {
                Ok(row) => claims[*row].push(place),
                Err(cause) if share.is_some() => problems.push(format!("Not entered: {} {cause}.", student.in_words())),
                Err(_) => {}
            }
            matched.push(row.ok());
        }
        for (row, places) in claims.iter().enumerate().filter(|(_, places)| places.len() > 1) {
            if places.iter().any(|&place| earned[place].share.is_some()) {
                let rivals = listed(places.iter().map(|&place| earned[place].student.in_words()));
                problems.push(format!("Not entered: {rivals} each match {}.", self.at(row).in_words()));
            }
            for &place in places {
                matched[place] = None;
            }
        }
        matched
    }
}

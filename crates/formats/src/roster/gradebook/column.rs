//! The column of a gradebook that a teacher means, and the points that it is out of.

use plytree_core::error::quoted;
use plytree_core::words::{is_code, join_with};
use plytree_core::{Error, ErrorKind};
use unicode_normalization::UnicodeNormalization;

use super::super::details::heads_id;
use super::super::name::{composed, is_address, tidy};
use super::super::vocabulary::holds;
use super::Gradebook;
use crate::text::squeezed;

/// What the three sites put beside the marks, without their signs.
const NO_MARKS: [&str; 11] = [
    "section",
    "rootaccount",
    "institution",
    "department",
    "group",
    "groups",
    "lastaccess",
    "availability",
    "lastdownloadedfromthiscourse",
    "coursetotalreal",
    "emailaddress",
];

/// It is in the heading of each column that Blackboard works out itself.
const BLACKBOARDS_SUM: &str = "[Total Pts: up to";

/// One that is there, or is to be added.
#[derive(Clone, Debug)]
pub struct Column {
    pub(super) heading: String,
    pub(super) place: Option<usize>,
    pub(super) points: f64,
    /// What the gradebook itself says that it is out of.
    pub(super) stated_points: Option<f64>,
    /// In whole sentences.
    pub(super) doubts: Vec<String>,
}

pub(super) fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// The assignment's own name: Canvas has `Lab 1 (901)`, Moodle `Assignment: Lab 1 (Real)`, and Blackboard
/// `Lab 1 [Total Pts: 10 Score] |901`.
fn bare(heading: &str) -> Vec<&str> {
    if let Some(name) = heading.strip_suffix(" (Real)") {
        return without_activity(name);
    }
    let of_canvas = heading.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    let of_canvas = of_canvas.filter(|(_, id)| id.parse::<u64>().is_ok());
    heading.split_once(" [Total Pts:").or(of_canvas).map(|(name, _)| name).into_iter().collect()
}

fn without_activity(name: &str) -> Vec<&str> {
    name.split_once(": ").map(|(_, own)| own).into_iter().chain([name]).collect()
}

/// The same for a column in which Moodle shows something else than the points.
fn bare_of_other_display(heading: &str) -> Vec<&str> {
    let name = [" (Percentage)", " (Letter)", " (Feedback)"].iter().find_map(|display| heading.strip_suffix(display));
    name.map(without_activity).unwrap_or_default()
}

fn refusal(before: impl Into<String>, option: &str, after: impl Into<String>) -> Error {
    Error::about_option(ErrorKind::File, before, option, after)
}

impl Gradebook {
    /// Canvas's.
    pub(super) fn points_row(&self) -> Option<usize> {
        (1..self.rows.len()).take(3).find(|&row| squeezed(self.cell(row, 0)) == "pointspossible")
    }

    fn stated_points(&self, place: usize) -> Option<f64> {
        let of_blackboard = self.heading.cells[place].split_once("[Total Pts:").map(|(_, rest)| rest.trim_start());
        let of_blackboard = of_blackboard.and_then(|rest| number(rest.split([' ', ']']).next()?));
        of_blackboard.or_else(|| number(self.cell(self.points_row()?, place)))
    }

    fn takes_marks(&self, place: usize) -> bool {
        let heading = &self.heading.cells[place];
        let is_read_only = self.points_row().is_some_and(|row| self.cell(row, place) == "(read only)")
            || heading.contains(BLACKBOARDS_SUM)
            || !bare_of_other_display(heading).is_empty();
        let has_addresses = (1..self.rows.len()).any(|row| is_address(self.cell(row, place)));
        let says_who = holds(heading).is_some() || heads_id(heading) || has_addresses;
        !heading.is_empty() && !says_who && !is_read_only && !NO_MARKS.contains(&squeezed(heading).as_str())
    }

    /// The headings of those that could take marks, each with its points if it states them.
    pub fn columns(&self) -> Vec<(String, Option<f64>)> {
        let places = (0..self.heading.cells.len()).filter(|&place| self.takes_marks(place));
        places.map(|place| (self.heading.cells[place].clone(), self.stated_points(place))).collect()
    }

    fn place_of(&self, name: &str) -> Result<Option<usize>, Error> {
        let cells = &self.heading.cells;
        let plain = |text: &str| text.nfkc().collect::<String>();
        let letters = |text: &str| plain(text).to_lowercase().replace([' ', '_'], "");
        let is_same = |heading: &str| letters(heading) == letters(name);
        let mut places: Vec<usize> = (0..cells.len()).filter(|&place| is_same(&cells[place])).collect();
        if places.is_empty() {
            places = (0..cells.len()).filter(|&place| bare(&plain(&cells[place])).into_iter().any(is_same)).collect();
        }
        match places[..] {
            [] => match cells.iter().find(|cell| bare_of_other_display(&plain(cell)).into_iter().any(is_same)) {
                Some(shown) => Err(refusal(
                    format!("\"{shown}\" takes no points; export the grades as Real, or give another "),
                    "column",
                    "",
                )),
                None => Ok(None),
            },
            [only] if self.takes_marks(only) => Ok(Some(only)),
            [only] => Err(refusal(format!("{} takes no marks; give another ", quoted(&cells[only])), "column", "")),
            _ => {
                let headings: Vec<String> = places.iter().map(|&place| format!("\"{}\"", cells[place])).collect();
                let choices = format!(" as one of {}", join_with(&headings, "or"));
                Err(refusal(format!("{} heads several columns; give ", quoted(name)), "column", choices))
            }
        }
    }

    /// `name` is its heading, with or without what the site adds. Without `points`, the gradebook must state them.
    pub fn column(&self, name: &str, points: Option<f64>) -> Result<Column, Error> {
        if name.trim().is_empty() || name.contains(is_code) || name.trim().starts_with(['=', '+', '-', '@']) {
            return Err(Error::about_option(ErrorKind::Rules, "", "column", " is a heading, such as \"Lab 1\""));
        }
        if points.is_some_and(|points| !(points > 0.0 && points <= 1e6)) {
            return Err(Error::about_option(ErrorKind::Rules, "", "points", " is a number above 0, such as 10"));
        }
        let name = tidy(&composed(name));
        let place = self.place_of(&name)?;
        let stated_points = place.and_then(|place| self.stated_points(place));
        let Some(points) = points.or(stated_points.filter(|&points| points > 0.0)) else {
            return Err(refusal(format!("it does not say what {} is out of; give ", quoted(&name)), "points", ""));
        };
        let heading = place.map_or(name, |place| self.heading.cells[place].clone());
        let other = stated_points.filter(|&stated| stated != points);
        let doubt =
            |stated| format!("The gradebook has \"{heading}\" out of {stated}, and these marks are out of {points}.");
        Ok(Column { doubts: other.map(doubt).into_iter().collect(), heading, place, points, stated_points })
    }
}

//! A roster with a name on each line, below any titles and perhaps a heading.

use plytree_core::error::quoted;
use plytree_core::{Error, Place};

use super::heading::{Heading, is_decoration, is_named};
use super::name::{self, is_address, is_in_words, tidy, word_count};
use super::titles::{Entry, Usual, Verdict, above_heading, title_or_name};
use super::vocabulary::{Holds, Wording, holds, is_staff_title, is_student_role};
use super::{Refusal, Roster, at_most_a_class, on_line};
use crate::csv::{self, Separator};

/// The last is the one that Word copies.
const BULLETS: [&str; 10] = ["- [ ] ", "- ", "* ", "– ", "> ", "•", "·", "◦", "☐", "\u{f0b7}"];

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    /// Without its bullet or its number, and without the empty cells round it.
    text: &'a str,
    had_bullet: bool,
    has_gap_above: bool,
}

impl Line<'_> {
    fn entry(&self) -> Entry {
        let text = name::without_address(self.text);
        Entry { line: self.number, text: name::unquoted(text).unwrap_or_else(|| text.to_owned()) }
    }

    fn title_or_name(&self) -> Error {
        title_or_name(self.text, "a name in double quotes").at(Place::Line(self.number))
    }

    fn is_quoted(&self) -> bool {
        name::unquoted(name::without_address(self.text)).is_some()
    }
}

fn most<'a>(lines: &[Line<'a>], test: impl Fn(&Line<'a>) -> bool) -> bool {
    2 * lines.iter().filter(|line| test(line)).count() > lines.len()
}

pub(super) fn read(text: &str, heading: Option<&Heading>, chosen: &[String]) -> Result<Roster, Refusal> {
    let mut roster = Roster::default();
    let lines = lines(text)?;
    let lines = match heading {
        Some(heading) => below(heading, &lines, &mut roster)?,
        None => &lines,
    };
    let students = students(lines, heading.is_some(), &mut roster)?;
    if let [only] = students[..]
        && let Some(names) = name::run_of_names(only.text).filter(|_| chosen.is_empty() || heading.is_some())
    {
        names.into_iter().try_for_each(|name| roster.add(name))?;
        return Ok(roster);
    }
    check_columns(&students, heading, chosen)?;
    check_openings(&students, heading.is_some(), &mut roster)?;
    let has_surnames_first = most(&students, |line| line.text.contains(','))
        && students.iter().any(|line| name::is_surely_surname_first(line.text));
    for line in students {
        if has_spaced_columns(line.text) {
            let cause = "it has more than a name; put commas or tabs between the columns, and a heading above them";
            return Err(on_line(line.number, cause).into());
        }
        let name = name::one_on_line(line.text, has_surnames_first);
        name.and_then(|name| roster.add(name)).map_err(|error| error.at(Place::Line(line.number)))?;
        roster.add_address_in(line.text);
    }
    Ok(roster)
}

fn lines(text: &str) -> Result<Vec<Line<'_>>, Error> {
    let is_margin = |c: char| c.is_whitespace() || ",;|".contains(c);
    let filled = (1..).zip(text.lines()).filter(|(_, line)| !is_decoration(line));
    let mut bullets = 0;
    let mut above = 0;
    at_most_a_class(filled.map(|(number, line)| {
        let whole = line.trim_matches(is_margin);
        // Each group may count from 1.
        if whole.starts_with("1\t") || whole.starts_with("1 ") {
            bullets = 0;
        }
        let after_bullet = after_bullet(whole, bullets + 1);
        bullets += usize::from(after_bullet.is_some());
        let has_gap_above = number > std::mem::replace(&mut above, number) + 1;
        Line { number, text: after_bullet.unwrap_or(whole), had_bullet: after_bullet.is_some(), has_gap_above }
    }))
}

/// What follows `-`, `•`, `1.` or `1)`. A bare number counts only if it is the one that is `due`.
fn after_bullet(line: &str, due: usize) -> Option<&str> {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if after_digits.len() < line.len() {
        after_digits
            .strip_prefix(['.', ')'])
            .or_else(|| line.strip_prefix(&due.to_string())?.strip_prefix([' ', '\t']))?
    } else {
        BULLETS.iter().find_map(|bullet| line.strip_prefix(bullet))?
    };
    Some(rest.trim_start()).filter(|rest| !rest.is_empty() && !rest.starts_with(char::is_numeric))
}

/// The lines below the heading. Those above it are titles, or the staff.
fn below<'a>(heading: &Heading, lines: &'a [Line<'a>], roster: &mut Roster) -> Result<&'a [Line<'a>], Error> {
    let titles = &lines[..lines.partition_point(|line| line.number < heading.line)];
    let could_be_name = |line: &&Line| Wording::of(line.text).is_plain() && !line.text.contains([':', '#']);
    let begins_staff = |line: &Line| is_staff_title(line.text) && is_student_role(&heading.cells[0]);
    let names: Vec<&Line> = titles.iter().take_while(|line| !begins_staff(line)).filter(could_be_name).collect();
    // One with a gap below it is the course or the teacher.
    if let [first, others @ ..] = &names[..]
        && (!others.is_empty() || lines.iter().any(|line| line.number == first.number + 1))
    {
        return Err(above_heading(first.number, heading.line));
    }
    for title in titles {
        roster.pass_over(title.number, title.text, "as no student");
    }
    if holds(&heading.cells[0]).is_none_or(|holds| holds == Holds::SomePart) {
        roster.pass_over(heading.line, &heading.cells[0], "as the heading");
    }
    Ok(&lines[lines.partition_point(|line| line.number <= heading.line)..])
}

/// The lines that are neither titles nor totals.
fn students<'a>(lines: &[Line<'a>], has_heading: bool, roster: &mut Roster) -> Result<Vec<Line<'a>>, Error> {
    let entries: Vec<Entry> = lines.iter().map(Line::entry).collect();
    let usual = Usual::of(&entries)?;
    let has_bullets = most(lines, |line| line.had_bullet);
    let has_quotes = most(lines, Line::is_quoted);
    let mut students: Vec<Line> = Vec::new();
    let mut is_below_staff = false;
    for (&line, entry) in lines.iter().zip(&entries) {
        let is_at_top = students.is_empty() && !has_heading && !line.had_bullet;
        // Spreadsheets put quotes round every line, or round one with a comma, and mean nothing by it.
        let is_vouched_for = line.is_quoted() && !has_quotes && !line.text.contains(',');
        // Such a line is refused later, for its columns.
        let is_row = cells(line.text).is_some() || has_spaced_columns(line.text);
        let verdict = match usual.verdict(entry, is_at_top) {
            _ if is_vouched_for => Verdict::Student,
            _ if holds(line.text) == Some(Holds::Name) || (is_at_top && has_bullets) => Verdict::Title,
            Verdict::Title | Verdict::Doubtful if is_row => Verdict::Student,
            Verdict::Doubtful if line.is_quoted() || line.had_bullet => Verdict::Student,
            verdict => verdict,
        };
        if matches!(verdict, Verdict::NoStudent | Verdict::Title) {
            roster.pass_over(line.number, line.text, "as no student");
            is_below_staff = is_staff_title(line.text);
            continue;
        }
        if is_below_staff {
            let advice = "put # before each who is, or a line \"Students\" above the students";
            return Err(on_line(line.number, format!("{} could be on the staff; {advice}", quoted(line.text))));
        }
        if verdict == Verdict::Doubtful {
            // Only a heading speaks for a name, and not where a run of names begins.
            if !has_heading || students.is_empty() || line.has_gap_above || entry.text.contains(char::is_numeric) {
                return Err(line.title_or_name());
            }
            roster.note_doubt(line.number, line.text);
        }
        students.push(line);
    }
    if let Some(line) = lines.iter().find(|line| students.is_empty() && line.text.starts_with('#')) {
        return Err(on_line(line.number, "it has no names, since # makes a line a title; take it off each name"));
    }
    Ok(students)
}

/// `None` unless a line has several. A comma with a space after it is part of a name, unless a number or an address follows.
fn cells(line: &str) -> Option<Vec<String>> {
    let line = name::without_address(line);
    let separator = Separator::commonest_in(line);
    let cells: Vec<String> = csv::fields(line, separator).iter().map(|field| tidy(field)).collect();
    if cells.len() == 1 {
        return None;
    }
    let is_bare_comma = |(at, _): (usize, &str)| !line[at + 1..].starts_with(char::is_whitespace);
    (separator != Separator::Comma || line.match_indices(',').any(is_bare_comma) || has_data(&cells)).then_some(cells)
}

/// Whether a name has an address after it, or a number that is lined up with spaces.
fn has_spaced_columns(line: &str) -> bool {
    let line = name::without_address(line);
    let cells: Vec<String> = line.split("  ").map(tidy).filter(|cell| !cell.is_empty()).collect();
    (word_count(line) > 1 && line.split(' ').any(is_address)) || (cells.len() > 1 && has_data(&cells))
}

fn has_data(cells: &[String]) -> bool {
    cells.iter().any(|cell| is_address(cell) || (cell.contains(char::is_numeric) && Wording::of(cell).name_words == 0))
}

/// Refuses a table whose heading is missing or unknown, and a choice of columns that the list does not have.
fn check_columns(lines: &[Line], heading: Option<&Heading>, chosen: &[String]) -> Result<(), Refusal> {
    let mut rows = lines.iter().filter_map(|line| Some((line.number, cells(line.text)?)));
    let first_row = rows.next();
    let is_table = 2 * (1 + rows.count()) > lines.len();
    let unknown = chosen.iter().find(|chosen| heading.is_none_or(|heading| !is_named(&heading.cells[0], chosen)));
    Err(match (first_row, heading, unknown) {
        (None, _, None) => return Ok(()),
        (None, Some(heading), Some(unknown)) => Refusal::unknown_column(heading.line, &heading.cells, unknown),
        (None, None, Some(unknown)) => Error::file(format!("it is a list, with no heading {}", quoted(unknown))).into(),
        (Some((line, _)), ..) if heading.is_some() || !is_table => {
            let advice = "give each name a line, put one with a separator in quotes, or put # before a title";
            on_line(line, format!("it has several cells, where the list has one; {advice}")).into()
        }
        (Some((line, cells)), ..) if has_data(&cells) || lines[0].had_bullet => Refusal::no_heading(line),
        (Some((line, cells)), _, Some(unknown)) => Refusal::unknown_column(line, &cells, unknown),
        (Some((line, cells)), _, None) => {
            Refusal::unclear_line(line, &cells, "it has several columns, and no heading that plytree knows".to_owned())
        }
    })
}

/// The first line, and one below a gap, may be a heading or a title in words that plytree does not know.
fn check_openings(lines: &[Line], has_heading: bool, roster: &mut Roster) -> Result<(), Refusal> {
    let [first, below_first @ ..] = lines else { return Ok(()) };
    let is_double_spaced = most(below_first, |line| line.has_gap_above);
    let (openings, others): (Vec<Line>, Vec<Line>) =
        below_first.iter().partition(|line| line.has_gap_above && !is_double_spaced);
    let is_one_word = |line: &Line| word_count(line.text) == 1 && is_in_words(line.text);
    let ends_in_lower_case =
        |line: &Line| line.text.rsplit(' ').next().is_some_and(|word| word.chars().all(char::is_lowercase));
    let has_one_word = others.is_empty() || others.iter().any(is_one_word);
    let has_lower_case = others.is_empty() || others.iter().any(ends_in_lower_case);
    let is_unlike = |line: &Line| {
        !line.had_bullet && ((is_one_word(line) && !has_one_word) || (ends_in_lower_case(line) && !has_lower_case))
    };
    let is_vouched_for = first.had_bullet || (first.is_quoted() && !most(lines, Line::is_quoted));
    if !has_heading && !is_vouched_for && lines.len() > 2 {
        if is_unlike(first) || Wording::of(first.text).has_heading_word {
            let doubt =
                format!("{} is unlike the names below it; if it is a title, put # before it", quoted(first.text));
            return Err(Refusal::unclear_line(first.number, &[first.entry().text], doubt));
        }
        if below_first[0].has_gap_above && !below_first[1].has_gap_above {
            roster.note_doubt(first.number, first.text);
        }
    }
    match openings.iter().find(|line| is_unlike(line) && !line.is_quoted()) {
        Some(line) => Err(line.title_or_name().into()),
        None => Ok(()),
    }
}

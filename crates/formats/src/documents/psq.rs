//! Piskvork's record of a Gomoku game: a line with the size, a line for each move, and then names and codes.

use plytree_core::error::quoted;
use plytree_core::{Error, Game, Options, Outcome, Player};
use plytree_games::Mnk;
use plytree_games::mnk::Cell;

use super::gomoku_rules::{self, Rule};
use super::{Document, Foreign, Input, collection};
use crate::read_numbered_move;
use crate::record::{Annotation, Location, Save};
use crate::text::without_byte_order_mark;

const HEADER: &str = "piskvorky";
/// The word, the size, the players' levels, and which of them began.
const HEADER_FIELDS: usize = 4;

/// A line's number and its text.
type Line<'a> = (usize, &'a str);

fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",;\"".contains(c)
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_gap).filter(|field| !field.is_empty())
}

fn is_number(field: &str) -> bool {
    field.parse::<i64>().is_ok()
}

pub(super) fn is_header(line: &str) -> bool {
    let mut fields = fields(line);
    fields.next().is_some_and(|first| first.eq_ignore_ascii_case(HEADER))
        && fields.next().is_some_and(|size| size.starts_with(|c: char| c.is_ascii_digit()))
}

/// Whether a line is meant as `x,y,milliseconds`. What follows the moves is names, and codes of one number or with a name.
fn is_move(line: &str) -> bool {
    fields(line).take(2).filter(|field| is_number(field)).count() == 2
}

fn at(number: usize) -> impl Fn(Error) -> Error {
    move |error| error.in_file(plytree_core::Place::Line(number))
}

pub(super) fn find(input: &Input) -> Result<Option<Document>, Error> {
    let foreign =
        input.text.lines().any(is_header).then(|| read(input.text, input.flags, Rule::among(input.last_rules)));
    Ok(foreign.transpose()?.map(|foreign| Document::Foreign(Box::new(foreign))))
}

/// What follows the moves.
#[derive(Default)]
struct Ending<'a> {
    names: Vec<&'a str>,
    /// Gomocup's last line, such as `1,Standard1`: a code for the result, and the league.
    league: Option<(&'a str, &'a str)>,
    rule: Rule,
    others: Vec<&'a str>,
}

impl<'a> Ending<'a> {
    fn read(lines: &[Line<'a>]) -> Result<Ending<'a>, Error> {
        let (mut ending, mut has_code) = (Ending::default(), false);
        for &(number, line) in lines {
            let line = line.trim_matches(is_gap);
            let (first, rest) = line.split_once(is_gap).unwrap_or((line, ""));
            match rest.trim_matches(is_gap) {
                _ if collection::begins_record(line) => return Err(at(number)(collection::second_game())),
                // A code may be two numbers, but only a move has its time too.
                _ if is_move(line) && fields(line).count() > 2 => {
                    let (number, end) = lines[0];
                    return Err(at(number)(Error::file(format!("{} is not a move such as 10,10,0", quoted(end)))));
                }
                "" if is_number(first) => has_code = true,
                league if ["0", "1", "2"].contains(&first) && !is_move(line) && ending.league.is_none() => {
                    ending.rule = Rule::named(league).map_err(|error| at(number)(error.at(quoted(line))))?;
                    (ending.league, has_code) = (Some((first, league)), true);
                }
                _ if !has_code && !is_move(line) && ending.names.len() < 2 => ending.names.push(line),
                _ => ending.others.push(line),
            }
        }
        if ending.names.len() < 2 {
            ending.others.append(&mut ending.names);
        }
        Ok(ending)
    }

    fn annotation(&self, second_began: bool, outcome: Option<Outcome>) -> Annotation {
        let mut annotation = Annotation::default();
        let sides = if second_began { ["PW", "PB"] } else { ["PB", "PW"] };
        sides.into_iter().zip(&self.names).for_each(|(side, name)| annotation.add(side, name));
        if let Some((code, league)) = self.league {
            annotation.add("EV", league);
            // Codes 1 and 2 count from whoever moved first after the opening, and the file does not say where that ends.
            match (code, outcome) {
                (_, Some(Outcome::Win(winner))) => annotation.add("RE", ["B+", "W+"][winner.index()]),
                ("0", _) => annotation.add("RE", "0"),
                _ => annotation.add("GC", &format!("Gomocup's code for the result is {code}.")),
            }
        }
        annotation
    }
}

fn read_cell(rules: &Mnk, line: &str) -> Result<Cell, Error> {
    let mut numbers = fields(line).map(|field| field.parse::<u8>().unwrap_or(0));
    let [x, y] = [(); 2].map(|()| numbers.next().unwrap_or(0));
    let cell = Cell { column: x.wrapping_sub(1), row: rules.rows().wrapping_sub(y) };
    if fields(line).filter(|field| is_number(field)).count() > 4 {
        return Err(Error::file(format!("{} is more than a move; give each a line of its own", quoted(line))));
    } else if !rules.has_cell(cell) {
        let last = format!("{},{}", rules.columns(), rules.rows());
        return Err(Error::file(format!("{} is off the board, which runs from 1,1 to {last}", quoted(line))));
    }
    Ok(cell)
}

fn read(text: &str, flags: &Options, preferred: Rule) -> Result<Foreign, Error> {
    Foreign::settle("a psq game", flags, preferred, |flags| read_with(without_byte_order_mark(text), flags))
}

fn read_with(text: &str, flags: &Options) -> Result<Foreign, Error> {
    let missing = || Error::file("a psq game begins with a line such as Piskvorky 20x20");
    let (number, header) = (1..).zip(text.lines()).find(|(_, line)| is_header(line)).ok_or_else(missing)?;
    if fields(header).skip(HEADER_FIELDS).any(is_number) {
        return Err(at(number)(Error::file("the line breaks are lost; give each move a line of its own")));
    }
    let is_remark = |line: &str| fields(line).next().is_none_or(|first| first.starts_with(['#', '`']));
    let lines: Vec<Line> = (1..).zip(text.lines()).skip(number).filter(|(_, line)| !is_remark(line)).collect();
    let (moves, ending) = lines.split_at(lines.iter().take_while(|(_, line)| is_move(line)).count());
    let ending = Ending::read(ending)?;
    let size = Options::new().with("size", fields(header).nth(1).unwrap_or_default());
    let game = gomoku_rules::read(size, ending.rule, flags)?;

    let (mut grid, mut place) = (game.start(), Location::START);
    let mut foreign = Foreign::new(game, ending.rule, grid.clone());
    for &(number, line) in moves {
        let cell = read_cell(&game.rules(), line).map_err(at(number))?;
        if foreign.ends_by_foul(&grid, place, cell) {
            foreign.dropped.later_moves = moves.len() - place.ply - 1;
            break;
        }
        read_numbered_move(&game, &grid, &cell.to_string(), place.ply + 1).map_err(at(number))?;
        (grid, place) = (game.play(&grid, cell), foreign.save.add_move(place, cell.to_string()));
    }
    let is_lost_by_foul = place.ply + 1 == moves.len();
    let outcome = if is_lost_by_foul { Some(Outcome::Win(Player::Second)) } else { game.outcome(&grid) };
    foreign.save.annotate(Location::START, ending.annotation(fields(header).nth(3) == Some("1"), outcome));
    foreign.ends[1] = grid;

    let has_times = moves.iter().any(|(_, line)| fields(line).nth(2).is_some_and(|time| time != "0"));
    foreign.notes.extend(has_times.then(|| "Passed over the time that each move took.".to_owned()));
    let after_header = header.split_once(|c: char| c.is_ascii_digit()).map_or("", |(_, rest)| rest);
    let in_header = after_header.trim_start_matches(|c: char| is_gap(c) || c.is_ascii_digit() || "xX:-".contains(c));
    let remarks = text.lines().enumerate().filter(|&(index, line)| index + 1 < number || is_remark(line));
    foreign.pass_over(remarks.map(|(_, line)| line).chain([in_header]).chain(ending.others))?;
    Ok(foreign)
}

impl Save {
    /// Reads a Piskvork `.psq` game. `flags` may give the rules that the file does not: `exact`, `renju` and `line`.
    /// A game of Renju stops before a forbidden move, and a comment there says why.
    ///
    /// ```
    /// use plytree::{Options, games::Gomoku, record::Save};
    ///
    /// let save = Save::from_psq("Piskvorky 20x20, 7:7, 0\n10,10,456\n11,12,4500\n-1", &Options::new())?;
    /// assert_eq!(save.to_record::<Gomoku>()?.line().to_string(), "gomoku --size 20x20 j11 k9");
    /// # Ok::<(), plytree::Error>(())
    /// ```
    pub fn from_psq(text: &str, flags: &Options) -> Result<Save, Error> {
        read(text, flags, Rule::Unstated).map(|foreign| foreign.save)
    }
}

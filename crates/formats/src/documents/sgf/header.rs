//! What an SGF game says before its first move: which game it is, its rules and its start.

use plytree_core::error::quoted;
use plytree_core::{Error, Player};
use plytree_games::grid::GridRules;
use plytree_games::mnk::Cell;

use super::properties::COLOURS;
use super::tokens::Property;

/// They add black stones, add white ones, and empty points.
pub(super) const SETUP: [&str; 3] = ["AB", "AW", "AE"];
pub(super) const RULES: [&str; 3] = ["GM", "SZ", "RU"];

pub(super) fn read_player(value: &str) -> Result<Player, Error> {
    match value.to_ascii_lowercase().as_str() {
        "b" | "black" | "1" => Ok(Player::First),
        "w" | "white" | "2" => Ok(Player::Second),
        _ => Err(Error::file(format!("PL is B or W, not {}", quoted(value)))),
    }
}

#[derive(Default)]
pub(super) struct Header<'a> {
    setup: Vec<Property<'a>>,
    /// One of each name.
    pub others: Vec<Property<'a>>,
    pub notes: Vec<String>,
}

impl<'a> Header<'a> {
    pub fn find(&self, name: &str) -> Option<&Property<'a>> {
        self.others.iter().find(|property| property.name == name)
    }

    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.find(name).map(|property| property.value)
    }

    /// Keeps a property if it bears on the game or its start.
    pub fn take(&mut self, property: &Property<'a>) -> Result<(), Error> {
        let name = property.name.as_str();
        match self.get(name) {
            _ if SETUP.contains(&name) => self.setup.push(property.clone()),
            _ if property.value.is_empty() => {}
            Some(known) if known != property.value && RULES.contains(&name) => {
                return Err(Error::file(format!("{name} is both {} and {}", quoted(known), quoted(property.value))));
            }
            _ if RULES.contains(&name) || ["PL", "KM", "HA"].contains(&name) => {
                self.others.retain(|known| known.name != name);
                self.others.push(property.clone());
            }
            _ => {}
        }
        Ok(())
    }

    /// What the setup puts on an empty board, row by row as `read_point` counts them.
    pub fn marks(
        &mut self,
        size: GridRules,
        read_point: impl Fn(&str) -> Result<Cell, Error>,
        name_of: impl Fn(Cell) -> String,
    ) -> Result<Vec<Option<Player>>, Error> {
        let columns = usize::from(size.columns);
        let mut marks = vec![None; columns * usize::from(size.rows)];
        let mut recoloured = None;
        for Property { name, value, .. } in &self.setup {
            let mark = match name.as_str() {
                "AB" => Some(Player::First),
                "AW" => Some(Player::Second),
                _ => None,
            };
            // Two points are the corners of a rectangle.
            let (one, other) = value.split_once(':').unwrap_or((value, value));
            let one = read_point(one)?;
            let other = read_point(other)?;
            for row in one.row.min(other.row)..=one.row.max(other.row) {
                for column in one.column.min(other.column)..=one.column.max(other.column) {
                    let cell = Cell { column, row };
                    let earlier = std::mem::replace(&mut marks[usize::from(row) * columns + usize::from(column)], mark);
                    if earlier.is_some() && mark.is_some() && earlier != mark {
                        recoloured.get_or_insert(cell);
                    }
                }
            }
        }
        if let Some(cell) = recoloured.map(name_of) {
            self.notes.push(format!("Both AB and AW set up {cell}, and the later one counts."));
        }
        Ok(marks)
    }

    /// Who is to move at the start, if the first move or `PL` says so.
    pub fn first_mover(&mut self, first_mover: Option<Player>) -> Result<Option<Player>, Error> {
        let named = self.get("PL").map(read_player).transpose()?;
        if let Some(named) = named
            && let Some(mover) = first_mover
            && named != mover
        {
            let named = COLOURS[named.index()];
            let mover = COLOURS[mover.index()];
            self.notes.push(format!("Passed over PL[{named}], because the first move is {mover}'s."));
        }
        Ok(first_mover.or(named))
    }
}

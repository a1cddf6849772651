//! A class set as its links, which is all that marking it or adding to it needs.

use std::collections::BTreeMap;

use nanoserde::{DeJson, SerJson};
use plytree_core::{Error, Place};
use plytree_formats::link::Link;

use super::Sheet;
use crate::quiz::Assignment;

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct SetLinks {
    /// Each student's, with the site's address.
    pub addresses: Vec<String>,
}

fn assignment_in(address: &str) -> Option<Assignment> {
    Assignment::read(&Link::parse(address).ok()?.search).ok()?
}

impl SetLinks {
    /// From each address with its line. It refuses one that is no sheet.
    pub fn of_rows<'a>(rows: impl Iterator<Item = (usize, &'a str)>) -> Result<SetLinks, Error> {
        let mut addresses = Vec::new();
        for (line, address) in rows {
            Link::parse(address).and_then(|link| Sheet::of_link(&link)).map_err(|error| error.at(Place::Line(line)))?;
            addresses.push(address.to_owned());
        }
        if addresses.is_empty() { Err(Error::file("it has no links")) } else { Ok(SetLinks { addresses }) }
    }

    fn first(&self) -> Option<Assignment> {
        assignment_in(self.addresses.first()?)
    }

    /// As its sheets print it.
    pub fn id(&self) -> String {
        self.first().map(|first| first.set).unwrap_or_default()
    }

    pub fn first_name(&self) -> String {
        self.first().map(|first| first.name).unwrap_or_default()
    }

    pub fn site(&self) -> &str {
        self.addresses.first().and_then(|address| address.split('#').next()).unwrap_or_default()
    }

    pub fn sheets(&self) -> Result<Vec<Sheet>, Error> {
        self.addresses.iter().map(|address| Sheet::of_link(&Link::parse(address)?)).collect()
    }

    fn by_student(&self) -> BTreeMap<usize, &String> {
        self.addresses.iter().filter_map(|address| Some((assignment_in(address)?.student, address))).collect()
    }

    /// Both together, unless the other is of another set. Two classes that were given one seed have one id.
    pub fn joined(&self, other: &SetLinks) -> Option<SetLinks> {
        if self.id() != other.id() {
            return None;
        }
        let mut all = self.by_student();
        let is_same = |one: &str, other: &str| one.split('#').nth(1) == other.split('#').nth(1);
        for (student, address) in other.by_student() {
            let known = all.insert(student, address);
            if known.is_some_and(|known| !is_same(known, address)) {
                return None;
            }
        }
        Some(SetLinks { addresses: all.into_values().cloned().collect() })
    }
}

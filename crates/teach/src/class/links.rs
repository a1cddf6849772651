//! A class set as its links, which is all that marking it or adding to it needs.

use std::collections::BTreeMap;

use nanoserde::{DeJson, SerJson};
use plytree_core::{Error, Place};
use plytree_formats::link::{Link, field};
use plytree_formats::roster::Details;
use plytree_formats::submissions::LinkTable;

use super::Sheet;
use crate::quiz::Assignment;

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct SetLinks {
    /// Each student's, with the site's address.
    pub addresses: Vec<String>,
    /// The roster's other columns, in the same order.
    pub details: Details,
}

fn assignment_in(address: &str) -> Option<Assignment> {
    Assignment::read(&Link::parse(address).ok()?.search).ok()?
}

impl SetLinks {
    /// It refuses a link that is no sheet.
    pub fn of_table(LinkTable { addresses, details }: LinkTable) -> Result<SetLinks, Error> {
        for (line, address) in &addresses {
            Link::parse(address)
                .and_then(|link| Sheet::of_link(&link))
                .map_err(|error| error.at(Place::Line(*line)))?;
        }
        if addresses.is_empty() {
            return Err(Error::file("it has no links"));
        }
        Ok(SetLinks { addresses: addresses.into_iter().map(|(_, address)| address).collect(), details })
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

    pub fn title(&self) -> String {
        self.first().map(|first| first.title).unwrap_or_default()
    }

    pub fn site(&self) -> &str {
        self.addresses.first().and_then(|address| address.split('#').next()).unwrap_or_default()
    }

    pub fn sheets(&self) -> Result<Vec<Sheet>, Error> {
        self.addresses.iter().map(|address| Sheet::of_link(&Link::parse(address)?)).collect()
    }

    /// Each student's place in the set, by the number of their sheet.
    fn by_student(&self) -> BTreeMap<usize, (&SetLinks, usize)> {
        let places = self.addresses.iter().enumerate();
        places.filter_map(|(place, address)| Some((assignment_in(address)?.student, (self, place)))).collect()
    }

    /// Both together, unless the other is of another set. Two classes that were given one seed have one id.
    pub fn joined(&self, other: &SetLinks) -> Option<SetLinks> {
        if self.id() != other.id() {
            return None;
        }
        let mut all = self.by_student();
        let exercise = |(set, place): (&SetLinks, usize)| {
            Link::parse(&set.addresses[place]).ok().map(|link| (link.start, link.search.without(&[field::TITLE])))
        };
        for (student, sheet) in other.by_student() {
            let known = all.insert(student, sheet);
            if known.is_some_and(|known| exercise(known) != exercise(sheet)) {
                return None;
            }
        }
        let mut whole = SetLinks { addresses: Vec::new(), details: Details::default() };
        for (set, place) in all.into_values() {
            whole.details.set(whole.addresses.len(), set.details.of(place));
            whole.addresses.push(set.addresses[place].clone());
        }
        Some(whole)
    }
}

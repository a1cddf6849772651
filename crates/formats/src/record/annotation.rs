//! What a record says beside its moves: names, a date, a result, comments and markup.

/// The properties of one position, under their names in SGF, such as `PB` or `C`. A name may have several values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Annotation(Vec<Property>);

#[derive(Clone, Debug, PartialEq)]
struct Property {
    name: String,
    value: String,
}

impl Annotation {
    pub const COMMENT: &str = "C";

    /// A value may reach a terminal, so it keeps no control character but the line break.
    pub fn add(&mut self, name: &str, value: &str) {
        let value = value.replace("\r\n", "\n").replace(|c: char| plytree_core::words::is_code(c) && c != '\n', " ");
        self.0.push(Property { name: name.to_owned(), value: value.trim().to_owned() });
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.0.retain(|property| property.name != name);
    }

    pub(super) fn append(&mut self, other: &Annotation) {
        self.0.extend_from_slice(&other.0);
    }

    /// Brings the values of each name together, in the order they came.
    pub(super) fn sort(&mut self) {
        self.0.sort_by(|one, other| one.name.cmp(&other.name));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each name with its values.
    pub fn properties(&self) -> impl Iterator<Item = (&str, Vec<&str>)> {
        let groups = self.0.chunk_by(|one, other| one.name == other.name);
        groups.map(|group| (group[0].name.as_str(), group.iter().map(|property| property.value.as_str()).collect()))
    }

    /// All that stands under one name, unless that is nothing.
    pub fn text(&self, wanted: &str) -> Option<String> {
        let (_, values) = self.properties().find(|(name, _)| *name == wanted)?;
        Some(values.join("\n\n").trim().to_owned()).filter(|text| !text.is_empty())
    }
}

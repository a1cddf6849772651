//! All that can be said of one node, as a form. Each field is taken as it is left, so closing the form loses nothing.

use plytree_core::tree::numbers::{Kind, Number, NumberTree, check_name, path_name};
use plytree_core::words::capitalised;
use plytree_draw::theme::{ALERT, INK, MUTED};
use plytree_draw::{Align, Style, Tone};

use crate::scenes::Command;
use crate::scenes::dialogs::Sheet;
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Chord, Frame, Input, Key, Side, TextField, ViewAction};

const ADVICE_HEIGHT: f32 = 38.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Field {
    Value,
    Name,
    Estimate,
    Probability,
    Label,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum FormAction {
    Go(Field),
    SetKind(Option<Kind>),
    Done,
}

impl ViewAction for FormAction {}

impl Field {
    fn name(self) -> &'static str {
        match self {
            Field::Value => "Value",
            Field::Name => "Name",
            Field::Estimate => "Estimate",
            Field::Probability => "Probability",
            Field::Label => "Edge label",
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Field::Value => "A number such as −2.5 or 1/3, or one for each player.",
            Field::Name => "It stands above the node, and may be empty.",
            Field::Estimate => "What a search that stops here takes it to be worth. It may be empty.",
            Field::Probability => {
                "Such as 0.25, 1/4 or 25%. The branches after it share the rest, or after the last all the others."
            }
            Field::Label => "It stands on the edge into the node, and may be empty.",
        }
    }
}

pub struct NodeForm {
    /// With the fields that have been left.
    pub tree: NumberTree,
    path: Vec<usize>,
    field: Field,
    typed: TextField,
    refusal: Option<String>,
}

impl NodeForm {
    pub fn new(tree: &NumberTree, path: Vec<usize>) -> NodeForm {
        let mut form =
            NodeForm { tree: tree.clone(), path, field: Field::Name, typed: TextField::new(""), refusal: None };
        form.go(form.fields()[0]);
        form
    }

    fn node(&self) -> &NumberTree {
        self.tree.at(&self.path).unwrap_or(&self.tree)
    }

    /// The chance node above it, and its index there.
    fn chance_above(&self) -> Option<(&NumberTree, usize)> {
        let (&index, above) = self.path.split_last()?;
        self.tree
            .at(above)
            .filter(|parent| parent.is_chance() && parent.children().len() > 1)
            .map(|parent| (parent, index))
    }

    fn has_players(&self) -> bool {
        !self.tree.first_leaf().attributes().values.is_empty()
    }

    fn can_have_kind(&self) -> bool {
        self.node().number().is_none() && !self.has_players()
    }

    fn fields(&self) -> Vec<Field> {
        let all = [
            (Field::Value, self.node().number().is_some()),
            (Field::Name, true),
            (Field::Estimate, self.can_have_kind()),
            (Field::Probability, self.chance_above().is_some()),
            (Field::Label, !self.path.is_empty()),
        ];
        all.into_iter().filter_map(|(field, is_there)| is_there.then_some(field)).collect()
    }

    fn text(&self, field: Field) -> String {
        let attributes = self.node().attributes();
        match field {
            Field::Value => leaf_text(self.node()).unwrap_or_default(),
            Field::Name => attributes.name.to_owned(),
            Field::Estimate => attributes.estimate.map_or_else(String::new, Number::plain),
            Field::Probability => {
                self.chance_above().map_or_else(String::new, |(parent, index)| parent.probability_of(index).plain())
            }
            Field::Label => attributes.label.to_owned(),
        }
    }

    fn go(&mut self, field: Field) {
        self.field = field;
        self.typed = TextField::new(&self.text(field));
        self.refusal = None;
    }

    /// The tree with what is typed, and perhaps with another kind of node.
    fn edited(&self, new_kind: Option<Option<Kind>>) -> Result<NumberTree, String> {
        let mut tree = self.tree.clone();
        let path = &self.path;
        let typed = self.typed.text();
        let text = typed.trim();
        match self.field {
            _ if text == self.text(self.field) => {}
            Field::Value => set_leaf(&mut tree, path, text)?,
            Field::Name => {
                check_name(text)?;
                tree.change_attributes(path, |attributes| attributes.name = text.to_owned());
            }
            Field::Label => {
                check_name(text)?;
                tree.change_attributes(path, |attributes| attributes.label = text.to_owned());
            }
            Field::Probability => tree.set_probability(path, Number::read_share(text)?.check_probability()?),
            Field::Estimate => {
                let estimate = if text.is_empty() { None } else { Some(Number::read(text)?) };
                tree.change_attributes(path, |attributes| attributes.estimate = estimate);
            }
        }
        if let Some(kind) = new_kind {
            tree.set_kind(path, kind);
        }
        tree.validate().map(|_| tree).map_err(|error| error.to_string())
    }

    /// Puts what is typed into the tree, and perhaps changes the node's kind. False if that is refused.
    pub fn take_field(&mut self, new_kind: Option<Option<Kind>>) -> bool {
        match self.edited(new_kind) {
            Ok(tree) => {
                self.tree = tree;
                self.go(self.field);
            }
            Err(cause) => self.refusal = Some(format!("{}.", capitalised(&cause))),
        }
        self.refusal.is_none()
    }

    /// True once it is closed. A field that is refused holds it open, until Close is pressed again.
    pub fn update(&mut self, input: &Input) -> bool {
        if input.is(Command::Back) {
            let was_refused = self.refusal.is_some();
            return self.take_field(None) || was_refused;
        }
        match input.action() {
            Some(FormAction::Done) => return self.take_field(None),
            Some(FormAction::SetKind(kind)) => _ = self.take_field(Some(kind)),
            Some(FormAction::Go(field)) => {
                if self.take_field(None) {
                    self.go(field);
                }
            }
            None => self.typed.update(input),
        }
        false
    }

    pub fn draw(&self, frame: &mut Frame) {
        let fields = self.fields();
        let height = frame.screen.control_height();
        let count = fields.len() + usize::from(self.can_have_kind());
        let sheet = Sheet { width: 420.0, height: count as f32 * (height + GAP) + ADVICE_HEIGHT };
        let mut area = sheet.open(&capitalised(&path_name(&self.path)), frame);
        let mut below = area.cut_bottom(ADVICE_HEIGHT);
        let mut rows = plytree_draw::Rect { h: area.h - GAP, ..area }.rows(count, GAP);
        if self.can_have_kind()
            && let Some(row) = rows.next()
        {
            let button = |(label, kind): (&str, Option<Kind>)| {
                Button::keyless(label, FormAction::SetKind(kind))
                    .choice(self.node().attributes().kind == kind, Tone::Draw)
            };
            let kinds =
                [("By turn", None), ("MAX", Some(Kind::Max)), ("MIN", Some(Kind::Min)), ("Chance", Some(Kind::Chance))];
            widgets::fill_row(&kinds.map(button), row, frame);
        }
        for (&field, mut row) in fields.iter().zip(rows) {
            frame.text(row.cut_left(96.0), Align::Left, Style::regular(15.0, INK), field.name());
            if field == self.field {
                self.typed.draw(row, frame);
            } else {
                Button::keyless(self.text(field), FormAction::Go(field))
                    .named(format!("{}, {}", field.name(), self.text(field)))
                    .draw(row, frame);
            }
        }
        let place = fields.iter().position(|&field| field == self.field).unwrap_or(0);
        frame.bind(Key::Enter, fields.get(place + 1).map_or(FormAction::Done, |&next| FormAction::Go(next)));
        frame.bind(Key::Arrow(Side::Down), FormAction::Go(fields[(place + 1) % fields.len()]));
        frame.bind(Key::Arrow(Side::Up), FormAction::Go(fields[(place + fields.len() - 1) % fields.len()]));
        frame.bind(Chord::ctrl('v'), Command::Paste);
        let text = self.refusal.as_deref().unwrap_or(self.field.advice());
        let color = if self.refusal.is_some() { ALERT } else { MUTED };
        frame.fitted_paragraph(&mut below, Style::regular(14.0, color), text);
        frame.status = text.to_owned();
    }
}

/// A leaf's number, or its values, as they are typed.
pub fn leaf_text(node: &NumberTree) -> Option<String> {
    let values: Vec<String> = node.attributes().values.iter().map(|value| value.plain()).collect();
    node.number().map(|number| if values.is_empty() { number.plain() } else { values.join(",") })
}

pub fn set_leaf(tree: &mut NumberTree, path: &[usize], text: &str) -> Result<(), String> {
    if tree.at(path).is_some_and(|leaf| leaf.attributes().values.is_empty()) {
        tree.set(path, Number::read(text)?);
        return Ok(());
    }
    let values = Number::read_several(text)?;
    tree.change_attributes(path, |attributes| attributes.values = values);
    Ok(())
}

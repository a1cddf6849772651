//! Makes a class set, or adds late students to one: the names, a title, the size of the trees, a seed and the paper.

use plytree_core::error::quoted;
use plytree_core::words::{capitalised, plural};
use plytree_draw::theme::{ALERT, INK, MUTED};
use plytree_draw::{Style, Tone};
use plytree_formats::roster::Details;
use plytree_teach::class::files::Paper;
use plytree_teach::class::{DRAWN_SEEDS, SetLinks};
use rand::RngExt;

use super::class_roster::PastedRoster;
use crate::jobs::{Answer, ClassFinding, ClassOrder, ClassSearch, Conversion, Finding, JobId};
use crate::scenes::dialogs::{More, Question, Sheet};
use crate::scenes::steps::parts::Message;
use crate::scenes::{Command, Context, Effect, Scene, Settings};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Chord, Frame, Input, Key, TextField, ViewAction};

const USUAL_STUDENTS: &str = "30";
/// Room for what a roster had, with its notes.
const MESSAGE_HEIGHT: f32 = 128.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Setting {
    Depth,
    Branching,
    Seed,
}

impl Setting {
    const ALL: [Setting; 3] = [Setting::Depth, Setting::Branching, Setting::Seed];

    fn name(self) -> &'static str {
        match self {
            Setting::Depth => "Depth",
            Setting::Branching => "Branching",
            Setting::Seed => "Seed",
        }
    }

    fn value(self, order: &ClassOrder) -> u32 {
        match self {
            Setting::Depth => order.depth,
            Setting::Branching => order.branching,
            Setting::Seed => order.seed,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
enum ClassAction {
    Ask(Setting),
    Set(Setting, u32),
    AskTitle,
    SetTitle(String),
    TurnPaper,
    ListSets,
    /// One of the known sets, or a new one.
    Choose(Option<usize>),
    Forget,
    ListColumns,
    /// Chooses one of an unclear roster's headings, or takes it back.
    TurnColumn(usize),
    Make,
}

impl ViewAction for ClassAction {}

/// A form that was closed before its set was made.
pub struct ClassDraft {
    order: ClassOrder,
    field: TextField,
    roster: PastedRoster,
}

pub struct ClassForm {
    /// What was pasted or dropped is kept here, apart from the field, so that typing only adds to it.
    order: ClassOrder,
    field: TextField,
    /// The latest first.
    known_sets: Vec<SetLinks>,
    roster: PastedRoster,
    reading: Option<JobId>,
    making: Option<JobId>,
    refusal: Option<String>,
    is_made: bool,
}

fn describe(set: &SetLinks) -> String {
    format!("{}, {}", set.id(), plural(set.addresses.len(), "student"))
}

/// No name is an address, and a browser hands one pasted line to the field as if it had been typed.
fn is_for_reading(text: &str) -> bool {
    text.trim().contains('\n') || text.contains("://") || text.contains("game=")
}

impl ClassForm {
    pub fn new(search: ClassSearch, site: String, known_sets: Vec<SetLinks>, context: &mut Context) -> ClassForm {
        let order = ClassOrder {
            names: Vec::new(),
            details: Details::default(),
            typed: String::new(),
            depth: 3,
            branching: 3,
            seed: context.rng.random_range(DRAWN_SEEDS),
            search,
            site,
            title: String::new(),
            paper: Paper::A4,
            joins: None,
        };
        let empty = ClassForm {
            order,
            field: TextField::new(USUAL_STUDENTS),
            known_sets,
            roster: PastedRoster::default(),
            reading: None,
            making: None,
            refusal: None,
            is_made: false,
        };
        match context.class_draft.take() {
            Some(draft) => empty.filled_from(draft),
            None => empty,
        }
    }

    /// The search, the site and the known sets may have changed since the draft was left.
    fn filled_from(self, draft: ClassDraft) -> ClassForm {
        let joins = draft.order.joins.filter(|set| self.known_sets.contains(set));
        let order = ClassOrder { search: self.order.search, site: self.order.site, joins, ..draft.order };
        ClassForm { order, field: draft.field, roster: draft.roster, ..self }
    }

    fn read(&mut self, reading: Conversion, context: &mut Context) {
        self.reading = Some(context.jobs.convert(reading));
        self.refusal = None;
    }

    /// A number in the field was the whole class, which it no longer is.
    fn drop_count(&mut self) {
        if self.field.text().trim().parse::<usize>().is_ok() {
            self.field = TextField::new("");
        }
    }

    fn forget_roster(&mut self) {
        self.order.names.clear();
        self.order.details = Details::default();
    }

    fn join(&mut self, set: Option<SetLinks>) {
        self.order.joins = set;
        self.refusal = None;
        self.drop_count();
    }

    fn press(&mut self, action: ClassAction, context: &mut Context) {
        match action {
            ClassAction::Ask(setting) => {
                let answer = move |text: &str| match text.trim().parse() {
                    Ok(number) => Ok(Effect::Forward(ClassAction::Set(setting, number).into())),
                    Err(_) => Err("That is no whole number.".to_owned()),
                };
                let advice = "Type a whole number.".to_owned();
                let number = setting.value(&self.order).to_string();
                context.show(Question::new(setting.name().to_owned(), advice, &number, Box::new(answer)));
            }
            ClassAction::Set(Setting::Depth, depth) => self.order.depth = depth,
            ClassAction::Set(Setting::Branching, branching) => self.order.branching = branching,
            ClassAction::Set(Setting::Seed, seed) => self.order.seed = seed,
            ClassAction::AskTitle => {
                let answer = |text: &str| Ok(Effect::Forward(ClassAction::SetTitle(text.trim().to_owned()).into()));
                let advice = "Type what stands on each sheet: the course, the exercise and its date.".to_owned();
                context.show(Question::new("Title".to_owned(), advice, &self.order.title, Box::new(answer)));
            }
            ClassAction::SetTitle(title) => self.order.title = title,
            ClassAction::TurnPaper => {
                self.order.paper = if self.order.paper == Paper::A4 { Paper::Letter } else { Paper::A4 };
            }
            ClassAction::ListSets => {
                let new = Button::keyless("A new set", ClassAction::Choose(None));
                let mut buttons = vec![new.choice(self.order.joins.is_none(), Tone::Draw)];
                for (index, set) in self.known_sets.iter().enumerate() {
                    let button = Button::keyless(describe(set), ClassAction::Choose(Some(index)));
                    buttons.push(button.choice(self.order.joins.as_ref() == Some(set), Tone::Draw));
                }
                context.show(More::new("Add students to", buttons));
            }
            ClassAction::Choose(place) => self.join(place.and_then(|place| self.known_sets.get(place).cloned())),
            ClassAction::Forget => {
                let Some(set) = self.order.joins.take() else { return };
                self.known_sets.retain(|known| *known != set);
                context.effects.push(Effect::ForgetSet(set));
            }
            ClassAction::ListColumns => context.show(self.roster.menu(|place| ClassAction::TurnColumn(place).into())),
            ClassAction::TurnColumn(place) => {
                // The names that the last choice gave must not outlast it.
                self.forget_roster();
                let reading = self.roster.turn_column(place);
                self.read(reading, context);
            }
            ClassAction::Make => {
                let order = ClassOrder { typed: self.field.text(), ..self.order.clone() };
                self.making = Some(context.jobs.convert(Conversion::MakeClass(Box::new(order))));
                self.refusal = None;
            }
        }
    }

    fn take(&mut self, finding: &ClassFinding, context: &mut Context) {
        match finding.clone() {
            ClassFinding::Roster { names, details, report } => {
                self.order.names = names;
                self.order.details = details;
                self.roster.settle(report);
                self.drop_count();
            }
            ClassFinding::UnclearRoster { question, headings } => {
                self.forget_roster();
                self.roster.ask(question, headings);
                self.drop_count();
            }
            ClassFinding::Links(links) => {
                let whole = self.known_sets.iter().find_map(|known| known.joined(&links)).unwrap_or(links);
                self.known_sets.retain(|known| known.joined(&whole).is_none());
                self.known_sets.insert(0, whole.clone());
                context.effects.push(Effect::RememberSet(whole.clone()));
                self.join(Some(whole));
            }
            ClassFinding::HandIns(text) => context.effects.push(Effect::Mark(text)),
            ClassFinding::Made { files, links } => {
                self.is_made = true;
                context.effects.extend([
                    Effect::Close,
                    Effect::HandOver { files, warnings: Vec::new() },
                    Effect::RememberSet(links),
                ]);
            }
            ClassFinding::Marked { .. } | ClassFinding::Gradebook { .. } | ClassFinding::Filled { .. } => {}
        }
    }

    fn message(&self) -> Message {
        if let Some(refusal) = &self.refusal {
            Message { text: refusal.clone(), color: ALERT }
        } else if let Some(text) = self.roster.message() {
            Message { text, color: INK }
        } else if let Some(set) = &self.order.joins {
            let advice = "Type or paste the names of late students. To mark it, paste what they hand in.";
            Message { text: format!("Set {}, from {}. {advice}", describe(set), quoted(&set.first_name())), color: INK }
        } else {
            let advice = "Each student gets a tree of their own, with this search and this quiz. Paste their names, drop \
                          a roster on the window, or type how many there are. To mark, paste what they hand in.";
            Message { text: advice.to_owned(), color: MUTED }
        }
    }
}

impl Scene for ClassForm {
    fn update(&mut self, input: &Input, context: &mut Context) {
        match (input, input.action()) {
            (Input::Pasted(text) | Input::Typed(text), _) if is_for_reading(text) => {
                self.take_file(text.as_bytes(), context);
            }
            (_, Some(action)) => self.press(action, context),
            _ => self.field.update(input),
        }
    }

    fn take_file(&mut self, content: &[u8], context: &mut Context) -> bool {
        let reading = self.roster.begin(content);
        self.read(reading, context);
        true
    }

    fn rest(&mut self, context: &mut Context) {
        if !self.is_made {
            context.class_draft =
                Some(ClassDraft { order: self.order.clone(), field: self.field.clone(), roster: self.roster.clone() });
        }
    }

    fn receive(&mut self, answer: &Answer, context: &mut Context) {
        let is_own = |job: &mut JobId| *job == answer.id;
        if self.reading.take_if(is_own).is_none() && self.making.take_if(is_own).is_none() {
            return;
        }
        match &answer.finding {
            Finding::Class(finding) => self.take(finding, context),
            Finding::Failed(cause) => self.refusal = Some(format!("{}.", capitalised(cause))),
            _ => {}
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let step = frame.screen.control_height() + GAP;
        let columns = self.roster.opener(ClassAction::ListColumns.into());
        let rows = if columns.is_some() { 4.0 } else { 3.0 };
        let mut area = Sheet { width: 460.0, height: rows * step + MESSAGE_HEIGHT }.open("A class set", frame);
        let mut row = || area.cut_bottom(step).cut_bottom(step - GAP);
        let is_late = self.order.joins.is_some();
        let sets = Button::keyless(if is_late { "Late students" } else { "New set" }, ClassAction::ListSets);
        let paper =
            Button::keyless(if self.order.paper == Paper::Letter { "Letter" } else { "A4" }, ClassAction::TurnPaper);
        let make =
            Button::new(if self.making.is_some() { "Making…" } else { "Make it" }, Key::Enter, ClassAction::Make);
        let mut buttons = if self.known_sets.is_empty() { Vec::new() } else { vec![sets.opener()] };
        if !is_late {
            let label = if self.order.title.is_empty() { "Title" } else { "Title ✓" };
            buttons.push(Button::keyless(label, ClassAction::AskTitle));
        }
        buttons.extend([paper, make.primary().enabled(self.making.is_none() && self.reading.is_none())]);
        widgets::fill_row(&buttons, row(), frame);
        let setting = |setting: Setting| {
            Button::keyless(format!("{} {}", setting.name(), setting.value(&self.order)), ClassAction::Ask(setting))
        };
        let middle = if is_late {
            vec![Button::keyless("Forget this set", ClassAction::Forget)]
        } else {
            Setting::ALL.map(setting).into()
        };
        widgets::fill_row(&middle, row(), frame);
        self.field.draw(row(), frame);
        if let Some(columns) = columns {
            widgets::fill_row(&[columns], row(), frame);
        }
        frame.bind(Chord::ctrl('v'), Command::Paste);
        let Message { text, color } = self.message();
        frame.fitted_paragraph(&mut area, Style::regular(14.0, color), &text);
        frame.status = text;
    }
}

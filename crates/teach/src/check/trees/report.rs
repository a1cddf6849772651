//! The result of `check tree`: the program's cuts beside the right ones, as text and as the JSON of `docs/check-tree.md`.

use std::fmt;

use nanoserde::SerJson;
use plytree_core::tree::numbers::{Number, NumberTree};
use plytree_core::words::{counted, float, grouped, join_with};

use super::Case;
use super::convention::Convention;
use crate::check::fault_report::FaultReport;
use crate::check::json;
use crate::check::mistake::Hint;
use crate::comparison::is_close;
use crate::request::NumberedLeaves;
use crate::{Agent, Comparison, Event, Method, Visit, Window};

#[derive(Clone, Debug)]
pub struct TreeReport {
    pub(super) convention: Convention,
    pub planned: usize,
    pub answered: usize,
    pub wrong: usize,
    pub mistake: Option<TreeMistake>,
    pub fault: Option<FaultReport>,
}

#[derive(Clone, Debug)]
pub struct TreeMistake {
    pub first: TreeFirst,
    /// The tree, with what each search did at each leaf.
    outline: String,
}

#[derive(SerJson)]
#[nserde(serialize_none_as_null)]
pub struct TreeJson {
    pub checked: usize,
    pub wrong: usize,
    pub first: Option<TreeFirst>,
    pub fault: Option<json::Fault>,
    /// Of a program that is right.
    pub convention: Option<String>,
    pub text: String,
}

/// The smallest wrong tree. If only a fault went wrong, it has no `got` and no `want`.
#[derive(Clone, Debug, SerJson)]
#[nserde(serialize_none_as_null)]
pub struct TreeFirst {
    pub tree: String,
    pub link: Option<String>,
    pub got: Option<TreeValues>,
    pub want: Option<TreeValues>,
    pub why: String,
    pub hint: String,
    pub guess: bool,
}

#[derive(Clone, Debug, SerJson)]
pub struct TreeValues {
    pub value: json::Number,
    pub read: Option<Vec<u32>>,
    #[nserde(rename = "move")]
    pub best: Option<usize>,
}

/// Where the right search parts from the program's, and why.
struct Parting {
    step: u64,
    why: String,
}

pub(super) fn mistake(case: &Case, convention: Convention, hint: Hint) -> TreeMistake {
    let Case { asked, answer } = case;
    let right = convention.right_answer(asked);
    let Parting { step, why } = parting(case, convention);
    let for_max = Number::to_places(convention.as_given(asked, answer.value), 6);
    let comparison = Comparison::new(for_max, answer.read.clone().unwrap_or_else(|| right.read.clone()));
    let tree = asked.stated().to_string();
    let mut link = asked.lesson(Method { comparison, ..convention.method }).to_link(tree.clone());
    link.view.step = u32::try_from(step).ok();
    let outline = outline(case, &right.read);
    let best = answer.best.and(convention.right_moves(asked).first().copied());
    let first = TreeFirst {
        tree,
        link: Some(link.write()),
        got: Some(TreeValues { value: json::Number(answer.value), read: answer.read.clone(), best: answer.best }),
        want: Some(TreeValues { value: json::Number(right.value), read: Some(right.read), best }),
        why,
        hint: hint.text,
        guess: hint.is_guess,
    };
    TreeMistake { first, outline }
}

fn parting(case: &Case, convention: Convention) -> Parting {
    let mut trace = convention.start(&case.asked);
    let leaves = NumberedLeaves::new(trace.search_tree());
    let right = convention.right_answer(&case.asked).read;
    let given = case.answer.read.as_ref().filter(|given| !convention.are_same_leaves(given, &right));
    let mut cuts = Vec::new();
    let mut shared = 0;
    while trace.step() {
        if trace.event() == Some(Event::Cut) {
            cuts.extend(trace.current().map(|visit| Parting { step: trace.steps(), why: why_cut(visit) }));
        }
        let (Some(given), Some(leaf)) = (given, leaves.latest(&trace)) else { continue };
        if !given.contains(&leaf) && given.get(shared).is_none_or(|next| right.contains(next) || cuts.is_empty()) {
            let window = trace.state().stack.iter().rev().nth(1).map_or(Window::OPEN, |parent| parent.window);
            let why = if convention.prunes() {
                format!("when its turn comes, α = {} and β = {}, so it can still matter", window.alpha, window.beta)
            } else {
                "this search reads every leaf".to_owned()
            };
            return Parting { step: trace.steps(), why: format!("It skips leaf {leaf}, but {why}.") };
        } else if convention.prunes() && given.get(shared) != Some(&leaf) {
            return unwanted(given, shared, &right, cuts, trace.steps());
        }
        cuts.clear();
        shared += 1;
    }
    match given {
        Some(given) => unwanted(given, shared, &right, cuts, trace.steps()),
        None => Parting { step: trace.steps(), why: of_result(case, convention) },
    }
}

fn why_cut(visit: &Visit) -> String {
    let Window { alpha, beta } = visit.given_window;
    let bound = if visit.agent == Agent::Max { format!("β = {beta}") } else { format!("α = {alpha}") };
    format!(
        "the {} node above already has {}, and {bound}, so it should cut",
        visit.agent,
        visit.value_text(Agent::Max)
    )
}

/// It has read `shared` leaves as it should, and then another. `cuts` are the right search's since then.
fn unwanted(given: &[u32], shared: usize, right: &[u32], cuts: Vec<Parting>, step: u64) -> Parting {
    let leaf = given.get(shared).copied().unwrap_or_default();
    match cuts.into_iter().next() {
        _ if given[..shared.min(given.len())].contains(&leaf) => {
            Parting { step, why: format!("It reads leaf {leaf} twice.") }
        }
        Some(cut) if !right.contains(&leaf) => {
            Parting { why: format!("It reads leaf {leaf}, but {}.", cut.why), ..cut }
        }
        _ => Parting { step, why: format!("It reads leaf {leaf} out of turn.") },
    }
}

fn of_result(case: &Case, convention: Convention) -> String {
    let Case { asked, answer } = case;
    let values = convention.move_values(asked);
    let listed: Vec<String> = values.iter().map(|&value| Number::to_places(value, 6).to_string()).collect();
    let aim = if asked.root == Agent::Max { "highest" } else { "lowest" };
    let children =
        format!("The root's moves are worth {}, and {} takes the {aim}.", join_with(&listed, "and"), asked.root);
    match answer.best {
        Some(best) if is_close(answer.value, convention.right_answer(asked).value) => {
            format!("{children} Counting from {}, its move {best} is not that.", convention.first_move)
        }
        _ => children,
    }
}

fn outline(case: &Case, right: &[u32]) -> String {
    let mut rows = Vec::new();
    add_rows(&case.asked.tree, case.asked.root, "", "", &mut rows);
    let width = rows.iter().map(|(text, _)| text.chars().count()).max().unwrap_or(0) + 3;
    let word = |is_read: bool| if is_read { "read" } else { "cut" };
    let mut lines = vec![format!("{:width$}leaf  yours  right", "")];
    let mut leaf = 0;
    for (text, is_leaf) in rows {
        if !is_leaf {
            lines.push(text);
            continue;
        }
        leaf += 1;
        let should_read = right.contains(&leaf);
        let has_read = case.answer.read.as_ref().map(|read| read.contains(&leaf));
        let mark = if has_read == Some(!should_read) { "← differs" } else { "" };
        let line = format!("{text:width$}{leaf:<6}{:7}{:7}{mark}", has_read.map_or("", word), word(should_read));
        lines.push(line.trim_end().to_owned());
    }
    lines.join("\n")
}

/// Each row is its text, and whether it is a leaf.
fn add_rows(tree: &NumberTree, agent: Agent, branch: &str, indent: &str, rows: &mut Vec<(String, bool)>) {
    let share = tree.attributes().probability.map_or_else(String::new, |share| format!("{share}: "));
    let name = match tree.number() {
        Some(number) => number.to_string(),
        None if tree.is_chance() => Agent::Chance.to_string(),
        None => agent.to_string(),
    };
    rows.push((format!("{branch}{share}{name}"), tree.number().is_some()));
    let below = if tree.is_chance() { agent } else { agent.other() };
    for (index, child) in tree.children().iter().enumerate() {
        let is_last = index + 1 == tree.children().len();
        let branch = format!("{indent}{}", if is_last { "└─ " } else { "├─ " });
        add_rows(child, below, &branch, &format!("{indent}{}", if is_last { "   " } else { "│  " }), rows);
    }
}

impl TreeReport {
    pub fn is_all_right(&self) -> bool {
        self.mistake.is_none() && self.fault.is_none()
    }

    /// A fault counts as a wrong answer, so that a script which reads only `wrong` or `first` passes no crash.
    pub fn to_json(&self) -> TreeJson {
        let faults = usize::from(self.fault.is_some());
        let of_fault = |fault: &FaultReport| TreeFirst {
            tree: fault.position.as_ref().map(|tree| tree.notation.clone()).unwrap_or_default(),
            link: fault.position.as_ref().and_then(|tree| tree.link.clone()),
            got: None,
            want: None,
            why: fault.message.clone(),
            hint: fault.message.clone(),
            guess: false,
        };
        TreeJson {
            checked: self.answered + faults,
            wrong: self.wrong + faults,
            first: self.mistake.as_ref().map(|mistake| mistake.first.clone()).or(self.fault.as_ref().map(of_fault)),
            fault: self.fault.as_ref().map(json::Fault::of),
            convention: self.is_all_right().then(|| self.convention.to_string()),
            text: self.to_string(),
        }
    }
}

impl fmt::Display for TreeReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let planned = counted(&self.planned.to_string(), "tree");
        let name = self.convention.method.algorithm.name.to_lowercase();
        let wrong = grouped(self.wrong);
        if self.answered < self.planned {
            writeln!(formatter, "{name}: the check stopped after {} of {planned}, with {wrong} wrong.", self.answered)?;
        } else if self.wrong > 0 {
            writeln!(formatter, "{name}: wrong in {wrong} of {planned}.")?;
        } else {
            writeln!(formatter, "{name}: no wrong answer in {planned}. It {}.", self.convention)?;
        }
        if let Some(TreeMistake { first, outline }) = &self.mistake {
            writeln!(formatter, "\nThe smallest that goes wrong is {}:\n\n{outline}\n", first.tree)?;
            for (heading, values) in [("Its answer:  ", &first.got), ("Right answer:", &first.want)] {
                values.iter().try_for_each(|values| writeln!(formatter, "{heading}  {values}"))?;
            }
            writeln!(formatter, "Why:           {}\n\nHint: {}", first.why, first.hint)?;
            first.link.iter().try_for_each(|link| writeln!(formatter, "\nSee it: plytree play \"{link}\""))?;
        }
        self.fault.iter().try_for_each(|fault| write!(formatter, "\n{fault}"))
    }
}

impl fmt::Display for TreeValues {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "value {}", float(self.value.0))?;
        self.best.iter().try_for_each(|best| write!(formatter, ", move {best}"))?;
        self.read.iter().try_for_each(|read| write!(formatter, ", read {read:?}"))
    }
}

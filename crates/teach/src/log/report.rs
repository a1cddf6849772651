//! The verdict on a log: for people, and as the JSON that `docs/search-log.md` describes.

use std::fmt::Write;

use nanoserde::SerJson;
use plytree_core::tree::numbers::Number;
use plytree_core::words::{counted, grouped};

use super::{JudgedLog, MistakeKind, Pruning, WrongStep, name_of, short_label};
use crate::steppers::leaves;

/// Of the calls beside the wrong one.
const MOST_LISTED: usize = 8;

#[derive(Clone, Debug, SerJson)]
#[nserde(serialize_none_as_null)]
pub struct LogReport {
    pub nodes: usize,
    pub leaves: u64,
    pub searches: usize,
    pub wrong: usize,
    pub first: Option<FirstWrongStep>,
    pub minimax_leaves: Option<u64>,
    pub best_order_leaves: Option<u64>,
    pub estimated: bool,
    pub not_judged: Vec<String>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, SerJson)]
#[nserde(serialize_none_as_null)]
pub struct FirstWrongStep {
    /// Its places among its siblings from its root down, from 1.
    pub node: Vec<usize>,
    pub kind: String,
    pub text: String,
    pub hint: String,
    /// Of the nodes that `node` leads through.
    pub labels: Vec<String>,
    /// Which root it is below, from 1.
    pub search: usize,
    pub line: Option<u32>,
    pub step: u64,
}

impl JudgedLog {
    pub fn report(&self) -> LogReport {
        LogReport {
            nodes: self.log.calls().len(),
            leaves: self.effort.leaves,
            searches: self.log.roots().count(),
            wrong: self.wrong_steps(),
            first: self.first().map(|first| self.first_wrong_step(first)),
            minimax_leaves: self.effort.minimax,
            best_order_leaves: self.effort.best_order,
            estimated: self.effort.is_estimated,
            not_judged: self.not_judged(),
            text: self.text(),
        }
    }

    fn first_wrong_step(&self, first: &WrongStep) -> FirstWrongStep {
        let line = self.line_to(first.call);
        let places = self.places_to(first.call);
        FirstWrongStep {
            node: places[1..].iter().map(|place| place + 1).collect(),
            kind: first.kind.name().to_owned(),
            text: first.text.clone(),
            hint: first.hint.clone(),
            labels: line[1..].iter().map(|&call| self.log.label(call).to_owned()).collect(),
            search: places[0] + 1,
            line: self.log.calls()[first.call].line,
            step: first.step,
        }
    }

    /// The names from its root down to a call.
    fn names_to(&self, call: usize) -> Vec<String> {
        let line = self.line_to(call);
        let places = self.places_to(call);
        let mut names: Vec<String> =
            line.iter().zip(&places).map(|(&call, &at)| name_of(&self.log, call, at)).collect();
        let label = short_label(&self.log, line[0]);
        names[0] = match (self.log.has_several_roots(), label.is_empty()) {
            (true, true) => format!("search {}", grouped(places[0] + 1)),
            (true, false) => format!("search {} ({label})", grouped(places[0] + 1)),
            (false, true) => "root".to_owned(),
            (false, false) => label,
        };
        names
    }

    /// `root → b2 → a1`.
    pub fn path_in_words(&self, call: usize) -> String {
        self.names_to(call).join(" → ")
    }

    /// `No wrong step in 1,204 nodes`, or `The first wrong step is a missed cut`.
    pub fn verdict(&self) -> String {
        match self.first() {
            Some(first) => format!("The first wrong step is {}", first.kind.in_words()),
            None if self.judges_cuts() => format!("No wrong step in {}", self.size_in_words()),
            None => format!("No wrong value in {}", self.size_in_words()),
        }
    }

    pub(crate) fn text(&self) -> String {
        let mut text = self.verdict();
        if let Some(first) = self.first() {
            let line = self.log.calls()[first.call].line;
            let line = line.map_or_else(String::new, |line| format!(" (line {} of the log)", grouped(line)));
            _ = write!(text, ", at {}{line}.\n\n{}\n", self.path_in_words(first.call), self.outline(first));
            _ = write!(text, "{}\n\nHint: {}\n\n", first.text, first.hint);
        } else {
            text += ".\n";
        }
        for line in self.closing_lines() {
            _ = writeln!(text, "{line}");
        }
        if self.first().is_none() {
            text += "The evaluation, whose turn it is and a table's entries are taken on trust.\n";
        }
        text
    }

    pub(crate) fn closing_lines(&self) -> Vec<String> {
        let mut lines = vec![self.effort_in_words()];
        lines.extend(self.not_judged());
        lines
    }

    fn effort_in_words(&self) -> String {
        let effort = self.effort;
        let searches = match self.log.roots().count() {
            1 => String::new(),
            count => format!(" in {} searches", grouped(count)),
        };
        let read = format!("It read {}{searches}.", leaves(effort.leaves));
        let (Some(minimax), Some(best)) = (effort.minimax, effort.best_order) else { return read };
        let about = if effort.is_estimated { "about " } else { "" };
        format!(
            "{read} Minimax reads {about}{}, and alpha-beta in the best order about {}.",
            grouped(minimax),
            grouped(best)
        )
    }

    fn judges_cuts(&self) -> bool {
        self.pruning != Pruning::AsLogged || self.findings.has_windows
    }

    /// A sentence for each thing that the log does not show.
    pub fn not_judged(&self) -> Vec<String> {
        let findings = &self.findings;
        let gaps = &findings.gaps;
        let nodes = |count: usize| counted(&count.to_string(), "node");
        let judges_cuts = self.judges_cuts();
        let mut sentences = Vec::new();
        if !judges_cuts {
            sentences.push("It has no alpha and beta, so windows and cuts could not be judged.".to_owned());
        } else if gaps.without_window > 0 && self.pruning != Pruning::None {
            let count = nodes(gaps.without_window);
            sentences.push(format!("With no alpha or beta, the windows of {count} could not be judged."));
        }
        if gaps.without_moves > 0 && judges_cuts {
            let count = nodes(gaps.without_moves);
            sentences.push(format!("With no count of moves, a wrong cut could not be judged in {count}."));
        }
        if gaps.miscounted > 0 && judges_cuts {
            let count = nodes(gaps.miscounted);
            sentences.push(format!("\"moves\" is below the moves searched in {count}, so a wrong cut may be hidden."));
        }
        if gaps.without_probabilities > 0 {
            let count = nodes(gaps.without_probabilities);
            sentences.push(format!("With no probability, the average of {count} could only be held to its range."));
        }
        if gaps.unchecked > 0 {
            sentences.push(format!("{} did what a log cannot show, and could not be judged.", nodes(gaps.unchecked)));
        }
        if gaps.cuts_at_a_win > 0 && judges_cuts {
            let count = counted(&gaps.cuts_at_a_win.to_string(), "cut");
            sentences.push(format!("Its highest leaves look like wins, so {count} at a win counted as sound."));
        }
        if gaps.free_moves > 0 {
            sentences.push("The loop at the root gives each move the whole window. That is sound, but loses cuts: pass on its best value.".to_owned());
        }
        if findings.height == 0 {
            sentences.push("No node has children, so nothing could be judged.".to_owned());
        } else if self.first().is_none() {
            sentences.extend(self.root_bound_in_words());
            sentences.extend(self.one_player_in_words());
        }
        sentences
    }

    /// A root may have any window, but a value beyond that must be searched again.
    fn root_bound_in_words(&self) -> Option<String> {
        let value = self.log.calls()[0].value;
        let is_bound = !self.findings.has_exact_root && !self.log.has_several_roots() && value.is_finite();
        is_bound.then(|| {
            format!("The root's {} is only a bound, since it is not inside the root's window.", Number::decimal(value))
        })
    }

    /// A game may give a player several moves in a row, but seldom all.
    fn one_player_in_words(&self) -> Option<String> {
        let mut inner = (1..self.log.calls().len()).filter(|&call| !self.log.is_leaf(call));
        let agent = self.facts(inner.next()?).agent;
        let is_roots = self.facts(0).agent == agent;
        let has_one_player = (is_roots || self.height() > 2) && inner.all(|call| self.facts(call).agent == agent);
        let place = if is_roots { "" } else { " below the root" };
        has_one_player.then(|| format!("Every node{place} is a {agent} node. See that the turn changes."))
    }

    /// The way down to the wrong node, with the calls that show what is wrong.
    fn outline(&self, first: &WrongStep) -> String {
        let line = self.line_to(first.call);
        let names = self.names_to(first.call);
        let mut rows: Vec<Row> =
            line.iter().zip(names).enumerate().map(|(ply, (&call, name))| self.row(call, ply, name)).collect();
        let mut wrong = rows.pop().expect("a line has its own call");
        wrong.is_wrong = true;
        let returned = |parent: usize, ply: usize, before: usize| {
            let calls = self.log.children(parent).take_while(|&call| call < before).enumerate();
            let mut rows: Vec<Row> = Vec::new();
            for (place, call) in calls {
                rows.push(self.row(call, ply, name_of(&self.log, call, place)).with_return(self, call));
            }
            if rows.len() > MOST_LISTED + 1 {
                let cells = ["  ".repeat(ply) + "…", String::new(), String::new(), String::new()];
                rows.splice(..rows.len() - MOST_LISTED, [Row { cells, is_wrong: false }]);
            }
            rows
        };
        match (first.kind, line.len().checked_sub(2)) {
            (MistakeKind::WrongWindow, Some(above)) => {
                rows.extend(returned(line[above], above + 1, first.call));
                rows.push(wrong);
            }
            (MistakeKind::WrongWindow, None) => rows.push(wrong),
            (kind, _) => {
                rows.push(if kind == MistakeKind::WrongValue { wrong.with_return(self, first.call) } else { wrong });
                rows.extend(returned(first.call, line.len(), first.calls_before));
            }
        }
        table(&rows)
    }

    fn row(&self, call: usize, ply: usize, name: String) -> Row {
        let logged = &self.log.calls()[call];
        let bound = |name: &str, bound: Option<f64>| bound.map(|bound| format!("{name} = {}", Number::decimal(bound)));
        let bounds: Vec<String> = [bound("α", logged.alpha), bound("β", logged.beta)].into_iter().flatten().collect();
        let has_player = logged.player.is_some() && !self.log.is_leaf(call);
        let player = if has_player { self.facts(call).agent.to_string() } else { String::new() };
        Row { cells: ["  ".repeat(ply) + &name, player, bounds.join(", "), String::new()], is_wrong: false }
    }
}

struct Row {
    /// The name, the player, the window and the value.
    cells: [String; 4],
    is_wrong: bool,
}

impl Row {
    fn with_return(mut self, judged: &JudgedLog, call: usize) -> Row {
        self.cells[3] = format!("returns {}", Number::decimal(judged.log.calls()[call].value));
        self
    }
}

fn table(rows: &[Row]) -> String {
    let mut text = String::new();
    let width = |column: usize| rows.iter().map(|row| row.cells[column].chars().count()).max().unwrap_or(0);
    let widths = [0, 1, 2, 3].map(width);
    for row in rows {
        let mut line = String::new();
        for (cell, width) in row.cells.iter().zip(widths).filter(|&(_, width)| width > 0) {
            _ = write!(line, "  {cell:width$}");
        }
        if row.is_wrong {
            line += "  ← wrong";
        }
        _ = writeln!(text, "{}", line.trim_end());
    }
    text
}

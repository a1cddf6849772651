//! What must be searched before a trace can be shown.

use plytree_core::search::{Budget, Stop};
use plytree_core::tree::numbers::Number;
use plytree_core::words::grouped;
use plytree_core::{Error, ErrorKind};
use plytree_draw::diagram::Diagram;
use plytree_draw::export::slides::Slide;

use super::exact::{self, ExactSearch};
use super::leaves::{MOST_NUMBERED_NODES, NumberedLeaves};
use super::{Report, TextLines, TraceOutput, TraceRequest};
use crate::log::JudgedLog;
use crate::quiz::Quiz;
use crate::{Drawing, Keep, MOST_WHOLE_NODES, MOST_WHOLE_POSITIONS, Trace, exact_value_words, options};

/// Beyond this a PDF is no longer for showing.
const MOST_SLIDES: u64 = 2_000;

/// Text and reports take their steps as they are read, so that a long search is never held whole.
pub enum TraceResult {
    Text(Box<TextLines>),
    Report(Box<Report>),
    Diagram(Box<Diagram>),
    Slides(Vec<Slide>),
}

/// Call [`run`](TraceWork::run) until it is done, and then [`finish`](TraceWork::finish).
pub struct TraceWork {
    request: TraceRequest,
    /// Before its first step.
    start: Trace,
    /// The same, run as far as the output needs.
    ahead: Trace,
    /// Only a report numbers them.
    leaves: Option<NumberedLeaves>,
    /// While it is under way.
    exact_search: Option<ExactSearch>,
    exact_value: Option<Number>,
}

impl TraceWork {
    /// Refuses a tree that is too big for what is asked.
    pub fn new(request: TraceRequest) -> Result<TraceWork, Error> {
        let method = request.method;
        let search_tree = request.problem.search_tree(method);
        let too_big = |what: &str| {
            let before = format!("{what} is for trees of up to {} nodes; give less ", grouped(MOST_NUMBERED_NODES));
            Error::about_option(ErrorKind::Rules, before, options::DEPTH.name, "")
        };
        if method.sorts() && !search_tree.has_at_most(MOST_NUMBERED_NODES) {
            return Err(too_big("sorting first values every move, so it"));
        }
        let is_countable = search_tree.is_countable;
        // A slide has no more room for boards than the screen has.
        let has_boards_on_slides = request.output == TraceOutput::Slides && search_tree.is_game;
        let is_whole = search_tree.is_drawn_within(if is_countable && !has_boards_on_slides {
            MOST_WHOLE_NODES
        } else {
            MOST_WHOLE_POSITIONS
        });
        if matches!(request.output, TraceOutput::Worksheet | TraceOutput::AnswerSheet) && !is_whole && is_countable {
            return Err(Error::rules(format!("a quiz has at most {MOST_WHOLE_NODES} nodes")));
        }
        // Random games reach leaves that are past counting.
        let is_numbered = request.output == TraceOutput::Report
            && is_countable
            && !(method.algorithm.is_sampling && search_tree.is_game);
        let numbered = || NumberedLeaves::within(MOST_NUMBERED_NODES, &search_tree).ok_or_else(|| too_big("JSON"));
        let leaves = is_numbered.then(numbered).transpose()?;
        let start = Trace::new(&search_tree, method, if is_whole { Keep::WholeTree } else { Keep::CurrentLine });
        Ok(TraceWork {
            ahead: start.clone(),
            start,
            leaves,
            exact_search: if method.algorithm.is_sampling && is_countable { exact::begin(&request) } else { None },
            exact_value: None,
            request,
        })
    }

    /// After [`Stop::Budget`] it can be called again, and goes on.
    pub fn run(&mut self, budget: &mut dyn Budget) -> Result<(), Stop> {
        if let Some(search) = &mut self.exact_search {
            let search_tree = self.start.search_tree();
            self.exact_value = search(budget)?.map(|exact| self.request.method.counted(exact, search_tree));
            self.exact_search = None;
        }
        let first_wrong_step = self.request.problem.log().and_then(JudgedLog::first).map(|first| first.step);
        let last_step = match self.request.output {
            // Its summary comes before its steps.
            TraceOutput::Report => Trace::END,
            TraceOutput::Picture => self.request.step.or(first_wrong_step).unwrap_or(Trace::END),
            TraceOutput::Slides => MOST_SLIDES,
            // Only to learn whether there is such a step.
            TraceOutput::Text => self.request.step.unwrap_or(0),
            TraceOutput::Worksheet | TraceOutput::AnswerSheet => 0,
        };
        while self.ahead.steps() < last_step && self.ahead.step() {
            if let Some(leaves) = &mut self.leaves {
                leaves.note(&self.ahead);
            }
            if budget.is_spent() {
                return Err(Stop::Budget);
            }
        }
        Ok(())
    }

    /// Of work that was stopped, it gives as much as was found.
    pub fn finish(self) -> Result<TraceResult, Error> {
        let step = self.request.step;
        if self.ahead.result().is_some() && step.is_some_and(|step| step > self.ahead.steps()) {
            let after = format!(" is at most {} here", grouped(self.ahead.steps()));
            return Err(Error::about_option(ErrorKind::Rules, "", "step", after));
        }
        let diagram = match self.request.output {
            TraceOutput::Text => {
                let only_step = step.is_some().then_some(&self.ahead);
                return Ok(TraceResult::Text(Box::new(TextLines::new(self.start, only_step, self.exact_value))));
            }
            TraceOutput::Report => {
                let input = self.request.input_report()?;
                let report = Report::new(self.start, &self.ahead, step, self.leaves, self.exact_value, input);
                return Ok(TraceResult::Report(Box::new(report)));
            }
            TraceOutput::Slides => return self.slides().map(TraceResult::Slides),
            TraceOutput::Picture => self.picture(&self.ahead).diagram,
            TraceOutput::Worksheet => self.quiz()?.worksheet(),
            TraceOutput::AnswerSheet => self.quiz()?.answer_sheet(),
        };
        Ok(TraceResult::Diagram(Box::new(diagram)))
    }

    fn picture(&self, trace: &Trace) -> Drawing {
        let mut drawing = trace.drawing();
        if self.request.method.algorithm.is_sampling {
            drawing.diagram.caption += &format!(" {}.", exact_value_words(self.exact_value));
        }
        if let Some(first) = self.request.problem.log().and_then(JudgedLog::first)
            && first.step == trace.steps()
        {
            drawing.diagram.caption = format!("{} Hint: {}", trace.sentence(), first.hint);
        }
        drawing
    }

    fn slides(&self) -> Result<Vec<Slide>, Error> {
        if self.ahead.result().is_none() {
            let most = grouped(MOST_SLIDES);
            return Err(Error::rules(format!("this search has more than {most} steps, which is too many pages")));
        }
        let mut trace = self.start.clone();
        let mut slides = Vec::new();
        loop {
            let Drawing { mut diagram, nodes, .. } = self.picture(&trace);
            diagram.caption = format!("Step {} of {}. {}", trace.steps(), self.ahead.steps(), diagram.caption);
            slides.push(Slide { diagram, paths: nodes.into_iter().map(|node| node.path).collect() });
            if !trace.step() {
                return Ok(slides);
            }
        }
    }

    fn quiz(&self) -> Result<Quiz, Error> {
        Ok(self.request.problem.in_numbers(self.request.method)?.quiz())
    }
}

//! What `solve`, `count` and `tree` share: each answers a position, alone or as a line of a batch.

use std::io::{self, Write};

use nanoserde::SerJson;
use plytree_core::Error;
use plytree_core::search::Resources;
use plytree_formats::{ImportedGame, InputReport};
use plytree_games::catalog::{Listed, Visitor};
use plytree_tasks::solvers::SolverCache;

use super::args::Subject;
use super::json::Origin;
use super::{Failure, input};

/// A command that has an answer for any position.
pub(super) trait Question {
    fn answer<G: Listed>(&self, game: &G, state: &G::State, reply: &mut Reply) -> io::Result<()>;
}

/// Where one answer goes.
pub(super) struct Reply<'a> {
    pub out: &'a mut dyn Write,
    pub origin: Origin,
    pub solvers: &'a mut SolverCache,
}

impl Reply<'_> {
    /// The outer error is the position's, and the inner one is the output's.
    pub fn ask(&mut self, question: &impl Question, source: &ImportedGame) -> Result<io::Result<()>, Error> {
        source.kind.visit(Ask { question, source, reply: self })
    }

    /// A whole answer in JSON.
    pub fn send(&mut self, answer: &impl SerJson) -> io::Result<()> {
        self.origin.write_answer(answer, self.out)
    }
}

struct Ask<'a, 'b, Q> {
    question: &'a Q,
    source: &'a ImportedGame,
    reply: &'a mut Reply<'b>,
}

impl<Q: Question> Visitor for Ask<'_, '_, Q> {
    type Output = Result<io::Result<()>, Error>;

    fn visit<G: Listed>(self) -> Self::Output {
        let line = self.source.line::<G>()?;
        self.reply.origin.input = Some(InputReport::of_line(&line, &self.source.notes));
        Ok(self.question.answer(&line.game, &line.end(), self.reply))
    }
}

/// Answers the one position that the arguments name.
pub(super) fn answer(
    question: &impl Question,
    subject: &Subject,
    resources: Resources,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let source = input::source(subject)?;
    let mut reply = Reply { out, origin: Origin::default(), solvers: &mut SolverCache::new(resources) };
    match reply.ask(question, &source) {
        Ok(written) => Ok(written?),
        Err(error) if subject.has_position() => Err(input::blame(error, subject).into()),
        Err(error) => Err(Failure::Usage(error.to_string())),
    }
}

//! Hands what the user brings to a job, and opens what that makes of it.

use super::{App, Host};
use crate::jobs::{Answer, Bytes, Conversion, Expecting, Finding, JobId, PlainOptions};
use crate::scenes::Opening;

/// Only the latest counts, and only until another game is opened.
pub(super) struct Importing {
    job: JobId,
    /// What a refusal begins with.
    failure: String,
}

impl<H: Host> App<H> {
    /// A file from elsewhere is only read: Ctrl+S gives its game a file of its own.
    pub(super) fn open_file(&mut self, name: &str, content: Vec<u8>) {
        self.notice = None;
        self.import(Conversion::ImportFile(Bytes(content), self.expecting()), format!("Cannot open “{name}”"));
    }

    pub(super) fn paste(&mut self, text: String) {
        self.notice = None;
        self.import(Conversion::ImportText(text, self.expecting()), "Cannot paste that".to_owned());
    }

    fn expecting(&self) -> Expecting {
        match self.game.as_ref().filter(|_| self.menu.is_none()) {
            Some(game) => Expecting::OnTable(game.scene.name().to_owned(), PlainOptions::of(&game.scene.rules())),
            None => Expecting::Anything,
        }
    }

    pub(super) fn import(&mut self, conversion: Conversion, failure: String) {
        self.importing = Some(Importing { job: self.context.jobs.convert(conversion), failure });
        self.settle();
    }

    pub(super) fn finish_import(&mut self, answer: &Answer) {
        let Some(importing) = self.importing.take_if(|importing| importing.job == answer.id) else { return };
        let cause = match &answer.finding {
            Finding::Imported(imported) => {
                Opening::imported(imported).and_then(|opening| self.open(opening)).err().map(|error| error.to_string())
            }
            Finding::Failed(cause) => Some(cause.clone()),
            _ => None,
        };
        cause.into_iter().for_each(|cause| self.alert(format!("{}: {cause}", importing.failure)));
    }
}

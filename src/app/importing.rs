//! Hands what the user brings to a job, and opens what that makes of it.

use plytree_core::Error;

use super::notice::{Notice, Topic};
use super::{App, Host};
use crate::jobs::{Answer, Bytes, Conversion, Expecting, Finding, ImportedSave, JobId, PlainOptions};
use crate::scenes::dialogs::Reading;
use crate::scenes::{Brought, Effect, Openable};

/// Most imports are over by then. In a browser the first may have to wait for the worker to load.
const SILENT_SECONDS: f64 = 0.3;

/// Only the latest counts, and only until another game is opened.
pub(super) struct Importing {
    job: JobId,
    /// What a refusal begins with.
    failure: String,
    /// Empty for a text that was pasted.
    file_name: String,
    since: f64,
    pub is_address: bool,
}

impl Importing {
    pub fn notice(&self, now: f64) -> Option<Notice> {
        let is_slow = now >= self.since + SILENT_SECONDS;
        is_slow.then(|| Notice::new(Topic::News, "Reading…".to_owned(), self.since))
    }
}

impl<H: Host> App<H> {
    /// A file from elsewhere is only read: Ctrl+S gives its game a file of its own.
    pub(super) fn open_file(&mut self, name: &str, content: Vec<u8>) {
        self.notice = None;
        self.frame = None;
        if self.dialogs.last_mut().is_some_and(|dialog| dialog.take_file(&content, &mut self.context)) {
            return self.settle();
        }
        self.import(
            Conversion::ImportFile { content: Bytes(content), expecting: self.expecting() },
            format!("Cannot open “{name}”"),
        );
        if let Some(importing) = &mut self.importing {
            name.rsplit(['/', '\\']).next().unwrap_or(name).clone_into(&mut importing.file_name);
        }
    }

    pub(super) fn paste(&mut self, text: String) {
        self.notice = None;
        self.import(Conversion::ImportText { text, expecting: self.expecting() }, "Cannot paste that".to_owned());
    }

    /// What the dialog on screen shows of the last text.
    pub(super) fn brought(&self) -> Option<Brought> {
        self.dialogs.last()?.brought()
    }

    fn expecting(&self) -> Expecting {
        if self.brought() == Some(Brought::Marks) {
            return Expecting::HandIns;
        }
        match self.game.as_ref().filter(|_| self.menu.is_none()) {
            Some(game) => {
                Expecting::OnScreen { name: game.scene.name().to_owned(), rules: PlainOptions::of(&game.scene.rules()) }
            }
            None => Expecting::Anything,
        }
    }

    pub(super) fn import(&mut self, conversion: Conversion, failure: String) {
        let is_address = matches!(conversion, Conversion::ImportText { expecting: Expecting::Address, .. });
        let job = self.context.jobs.convert(conversion);
        self.importing =
            Some(Importing { job, failure, file_name: String::new(), since: self.context.now, is_address });
        self.settle();
    }

    /// They take the place of those on the last text.
    pub(super) fn show_notes(&mut self, notes: &[String]) {
        self.notice.take_if(|notice| notice.topic == Topic::Notes);
        if !notes.is_empty() {
            self.notify(Topic::Notes, notes.join(" "));
        }
    }

    /// What needed an assumption is shown first.
    fn open_or_ask(&mut self, imported: &ImportedSave) -> Result<(), Error> {
        let Some(reading) = Reading::of(imported, |openable| vec![Effect::Open(Box::new(openable))])? else {
            return self.open(Openable::imported(imported)?);
        };
        if self.brought() == Some(Brought::Reading) {
            self.close_dialog();
        }
        self.show_dialog(reading);
        Ok(())
    }

    pub(super) fn finish_import(&mut self, answer: &Answer) {
        let Some(importing) = self.importing.take_if(|importing| importing.job == answer.id) else { return };
        let opened = match &answer.finding {
            Finding::Imported(imported) => self.open_or_ask(imported),
            Finding::Collection(games) => self.open(Openable::one_of(games.clone())),
            Finding::Class(finding) => return self.take_for_class(finding.clone(), importing.file_name),
            Finding::Failed(cause) => return self.alert(format!("{}: {cause}", importing.failure)),
            _ => return,
        };
        if let Err(error) = opened {
            self.alert(format!("{}: {error}", importing.failure));
        }
    }
}

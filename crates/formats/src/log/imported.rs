//! A log that was brought: as its lines, in a save or in a link.

use std::io::Read;

use plytree_core::{Error, LinkDamage, Options, Place};

use super::SearchLog;
use super::lines::LogReader;
use crate::documents::Document;
use crate::input_report::InputReport;
use crate::link::{Link, View};
use crate::notes::Notes;
use crate::record::Save;

#[derive(Clone, Debug)]
pub struct ImportedLog {
    pub log: SearchLog,
    /// How it is to be judged.
    pub options: Options,
    pub view: View,
    pub notes: Notes,
}

impl ImportedLog {
    pub(super) fn new(log: SearchLog, notes: Notes) -> ImportedLog {
        ImportedLog { log, options: Options::new(), view: View::default(), notes }
    }

    /// A file of any size.
    pub fn read_stream(stream: impl Read) -> Result<ImportedLog, Error> {
        let mut reader = LogReader::default();
        crate::lines(stream).try_for_each(|line| reader.take_line(&line?))?;
        reader.finish()
    }

    pub fn read(text: &str) -> Result<ImportedLog, Error> {
        let mut reader = LogReader::default();
        text.lines().try_for_each(|line| reader.take_line(line))?;
        reader.finish()
    }

    pub fn from_save(save: &Save) -> Result<ImportedLog, Error> {
        let log = SearchLog::unpack(save.start()).map_err(|error| error.in_file(Place::Field("start")))?;
        Ok(ImportedLog { options: save.rules().clone(), ..ImportedLog::new(log, Notes::default()) })
    }

    pub fn from_link(link: &Link) -> Result<ImportedLog, Error> {
        link.options.allow_only("a log", &[]).map_err(LinkDamage::around)?;
        let log = SearchLog::unpack(&link.start)?;
        Ok(ImportedLog { options: link.search.clone(), view: link.view, ..ImportedLog::new(log, Notes::default()) })
    }

    /// A log is only named, because it may be megabytes.
    pub fn report(&self) -> InputReport {
        InputReport::new(SearchLog::NAME.to_owned(), &self.notes)
    }

    /// `None` for a game or a tree.
    pub(crate) fn of(document: &Document) -> Option<Result<ImportedLog, Error>> {
        match document {
            _ if !document.game().eq_ignore_ascii_case(SearchLog::NAME) => None,
            Document::Save(save) => Some(ImportedLog::from_save(save)),
            Document::Link(link) => Some(ImportedLog::from_link(link)),
            Document::Record { .. } | Document::Rules { .. } | Document::Typed { .. } => None,
        }
    }
}

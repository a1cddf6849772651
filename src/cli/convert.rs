//! `plytree convert`.

use std::io::{self, Write};

use super::args::{ConvertArgs, RecordFormat};
use super::{Failure, input};
use crate::catalog::Kind;
use crate::record::Save;

pub(super) fn run(args: &ConvertArgs) -> Result<(), Failure> {
    let source = input::source(&args.subject)?;
    let record = source.any_record().map_err(|error| input::blame(error, &args.subject))?;
    let text = match args.format {
        RecordFormat::Sgf if source.kind != Kind::Gomoku => {
            return Err(Failure::Usage("SGF is for gomoku only".to_owned()));
        }
        RecordFormat::Sgf => Save::of(&record).to_sgf()?,
        RecordFormat::Save => Save::of(&record).to_json(),
        RecordFormat::Text => format!("{}\n", record.line()),
        RecordFormat::Link => format!("{}\n", record.line().to_link()),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

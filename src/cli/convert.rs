//! `plytree convert`.

use std::io::Write;

use plytree_formats::Open;

use super::args::{ConvertArgs, RecordFormat};
use super::{Failure, input};

pub(super) fn run(args: &ConvertArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let source = input::source(&args.subject)?;
    let save = source.to_save().map_err(|error| input::blame(error, &args.subject))?;
    let text = match args.format {
        RecordFormat::Sgf if !source.kind.info().has_sgf => {
            return Err(Failure::Usage("SGF is for gomoku only".to_owned()));
        }
        RecordFormat::Sgf => save.to_sgf()?,
        RecordFormat::Save => save.to_openable_json().map_err(|error| input::blame(error, &args.subject))?,
        RecordFormat::Text => format!("{}\n", source.kind.saved(&save)?.line()),
        RecordFormat::Link => format!("{}\n", source.kind.saved(&save)?.line().to_link()),
    };
    Ok(out.write_all(text.as_bytes())?)
}

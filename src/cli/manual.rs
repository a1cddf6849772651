//! `plytree completions` and `plytree man`, both made from the flags' own descriptions.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::Cli;

const EXIT_STATUS: &str = "0 when done, 1 for a bad position or file, 2 for bad usage, \
                           3 for a checked program that is wrong, and 130 after Ctrl+C.";

pub(super) fn completions(shell: Shell) -> io::Result<()> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "plytree", &mut script);
    io::stdout().write_all(&script)
}

/// One page, with a section for each command.
pub(super) fn man() -> io::Result<()> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let mut page = Vec::new();
    let head = Man::new(program.clone());
    head.render_title(&mut page)?;
    head.render_name_section(&mut page)?;
    head.render_synopsis_section(&mut page)?;
    head.render_description_section(&mut page)?;
    for command in program.get_subcommands() {
        if command.has_subcommands() {
            for subcommand in command.get_subcommands() {
                write_section(subcommand, &mut page)?;
            }
        } else {
            write_section(command, &mut page)?;
        }
    }
    writeln!(page, ".SH \"EXIT STATUS\"\n{EXIT_STATUS}")?;
    io::stdout().write_all(&page)
}

fn write_section(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let man = Man::new(command.clone());
    let mut section = Vec::new();
    man.render_synopsis_section(&mut section)?;
    man.render_description_section(&mut section)?;
    man.render_options_section(&mut section)?;
    writeln!(page, ".SH \"{}\"", command.get_bin_name().unwrap_or_default().to_uppercase())?;
    // Its own headings go one level down.
    page.write_all(String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ").as_bytes())?;
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    writeln!(page, ".PP\n.nf\n{}\n.fi", escaped_for_roff(&examples))
}

fn escaped_for_roff(text: &str) -> String {
    text.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq")
}

//! `plytree completions` and `plytree man`, both made from the flags' own descriptions.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::Cli;

pub(super) fn completions(shell: Shell) -> io::Result<()> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "plytree", &mut script);
    io::stdout().write_all(&script)
}

/// One page, with a section for each command.
pub(super) fn man() -> io::Result<()> {
    let (mut program, mut page) = (Cli::command().disable_help_subcommand(true), Vec::new());
    program.build();
    let head = Man::new(program.clone());
    head.render_title(&mut page)?;
    head.render_name_section(&mut page)?;
    head.render_synopsis_section(&mut page)?;
    head.render_description_section(&mut page)?;
    let leaves = program.get_subcommands().flat_map(|command| match command.has_subcommands() {
        true => command.get_subcommands().collect(),
        false => vec![command],
    });
    for command in leaves {
        let (man, mut section) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut section)?;
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        writeln!(page, ".SH \"{}\"", command.get_bin_name().unwrap_or_default().to_uppercase())?;
        page.write_all(String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ").as_bytes())?;
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        writeln!(page, ".PP\n.nf\n{}\n.fi", examples.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq"))?;
    }
    writeln!(
        page,
        ".SH \"EXIT STATUS\"\n0 when done, 1 for a bad position or file, 2 for bad usage, 3 for a checked program that is wrong, and 130 after Ctrl+C."
    )?;
    io::stdout().write_all(&page)
}

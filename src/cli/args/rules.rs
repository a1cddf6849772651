//! The flags of every game's rules, made from the list of games.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use plytree_core::Options;
use plytree_core::words::{capitalised, join_with};
use plytree_games::catalog::Kind;
use plytree_games::describe::Flag;

#[derive(Clone, Default)]
pub struct RuleFlags {
    pub options: Options,
    /// One of them gives the start.
    pub has_start: bool,
}

/// Each with its game's name.
fn all_flags() -> impl Iterator<Item = (&'static str, &'static Flag)> {
    Kind::ALL.iter().map(|kind| kind.info()).flat_map(|info| info.flags.iter().map(|flag| (info.in_sentence, flag)))
}

/// One of each name.
fn flags() -> Vec<&'static Flag> {
    let mut flags: Vec<&Flag> = Vec::new();
    for (_, flag) in all_flags() {
        if flags.iter().all(|known| known.name != flag.name) {
            flags.push(flag);
        }
    }
    flags
}

/// Says which games have the flag, or what their defaults are.
fn help(flag: &Flag) -> String {
    let sharing = || all_flags().filter(|(_, other)| other.name == flag.name);
    let defaults: Vec<String> =
        sharing().filter_map(|(title, own)| Some(format!("{} for {title}", own.usual?))).collect();
    if defaults.is_empty() {
        let titles: Vec<String> = sharing().map(|(title, _)| title.to_owned()).collect();
        return format!("{}: {}", capitalised(&join_with(&titles, "and")), flag.help);
    }
    format!("{} [default: {}]", flag.help, defaults.join(", "))
}

impl Args for RuleFlags {
    fn augment_args(command: Command) -> Command {
        command.args(flags().into_iter().map(|flag| {
            let argument = Arg::new(flag.name).long(flag.name).help(help(flag)).help_heading("Rules");
            match flag.value {
                Some(example) => argument.value_name(example),
                None => argument.action(ArgAction::SetTrue),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut rules = RuleFlags::default();
        for flag in flags() {
            let value = match flag.value {
                Some(_) => matches.get_one::<String>(flag.name).map(String::as_str),
                None => matches.get_flag(flag.name).then_some("true"),
            };
            if let Some(value) = value {
                rules.options = rules.options.with(flag.name, value);
                rules.has_start |= flag.is_start;
            }
        }
        Ok(rules)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|rules| *self = rules)
    }
}

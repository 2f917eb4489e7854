//! `graphmatch completions`.

use clap::builder::PossibleValuesParser;
use clap::{Args, Command};
use clap_complete::Shell;
use graphmatch::{METHODS, Method};

use crate::failure::Failure;
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  graphmatch completions bash > ~/.local/share/bash-completion/completions/graphmatch
  graphmatch completions fish > ~/.config/fish/completions/graphmatch.fish
  source <(graphmatch completions zsh)";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The shell
    shell: Shell,
}

pub(crate) fn run(arguments: &Arguments, command: Command) -> Result<(), Failure> {
    // When the command runs, the library checks a method's name, so that Python says the same.
    let methods = PossibleValuesParser::new(METHODS.iter().map(Method::name));
    let mut command = command.mut_subcommand("match", |matching| {
        matching.mut_arg("method", |method| method.value_parser(methods))
    });
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "graphmatch", &mut script);
    Output::Standard.write(|out| out.write_all(&script))
}

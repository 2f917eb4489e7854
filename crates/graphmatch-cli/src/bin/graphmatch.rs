//! The `graphmatch` command.

fn main() -> std::process::ExitCode {
    graphmatch_cli::run(std::env::args_os()).into()
}

//! `graphmatch methods`.

use std::io::{self, Write};

use clap::Args;
use graphmatch::{DEFAULT_METHOD, METHODS, Method};
use serde_json::{Map, Value, json};

use crate::failure::Failure;
use crate::output::Output;

#[derive(Args)]
pub(crate) struct Arguments {
    /// Give one JSON document in place of the list
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    Output::Standard.write(|out| {
        if arguments.json {
            writeln!(out, "{}", json!({"methods": METHODS.iter().map(as_json).collect::<Value>()}))
        } else {
            METHODS.iter().try_for_each(|method| describe(out, method))
        }
    })
}

fn describe(out: &mut dyn Write, method: &Method) -> io::Result<()> {
    let mark = if method.name() == DEFAULT_METHOD { " (the default)" } else { "" };
    writeln!(out, "{}{mark}: {}", method.name(), method.summary())?;
    for setting in method.settings() {
        writeln!(out, "    --set {}={}", setting.name, setting.default)?;
    }
    Ok(())
}

fn as_json(method: &Method) -> Value {
    let settings =
        method.settings().into_iter().map(|setting| (setting.name, setting.default.into()));
    json!({"name": method.name(), "summary": method.summary(), "settings": settings.collect::<Map<_, _>>()})
}

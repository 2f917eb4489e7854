//! `--method NAME` and `--set KEY=VALUE`.

use clap::Args;
use graphmatch::{DEFAULT_METHOD, Matcher, Method};

#[derive(Args)]
pub(crate) struct MethodOptions {
    /// What matches two graphs: one of those that `graphmatch methods` lists
    #[arg(long, value_name = "NAME", default_value = DEFAULT_METHOD)]
    pub method: String,
    /// Change a setting of the method; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    set: Vec<(String, String)>,
}

impl MethodOptions {
    pub(crate) fn matcher(&self) -> graphmatch::Result<Box<dyn Matcher>> {
        Method::named(&self.method)?.build(&changes(&self.set))
    }
}

pub(crate) fn changes(set: &[(String, String)]) -> Vec<(&str, &str)> {
    set.iter().map(|(key, value)| (&**key, &**value)).collect()
}

pub(crate) fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().into(), value.trim().into()))
}

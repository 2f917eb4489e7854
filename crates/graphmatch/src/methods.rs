//! The one list of methods. A new method is one more line in [`METHODS`].

use gm_core::{Matcher, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::settings::{self, Setting, unknown};

/// The name of the method that is used when none is named.
pub const DEFAULT_METHOD: &str = "auto";

/// Every method, the default first.
pub static METHODS: &[Method] = &[Method::of::<gm_infer::Infer>(
    DEFAULT_METHOD,
    "chooses its approach from the input, and gives each pair a probability",
)];

type Build = fn(&[(&str, &str)]) -> Result<Box<dyn Matcher>>;

/// A [`Matcher`] that can be chosen by name and set up from text.
#[derive(Debug)]
pub struct Method {
    name: &'static str,
    summary: &'static str,
    settings: fn() -> Vec<Setting>,
    build: Build,
}

impl Method {
    /// The fields of `M` are the method's settings.
    const fn of<M>(name: &'static str, summary: &'static str) -> Self
    where
        M: Matcher + Default + Serialize + DeserializeOwned + 'static,
    {
        let build: Build = |changes| Ok(Box::new(settings::changed::<M>(changes)?));
        Self { name, summary, settings: settings::defaults::<M>, build }
    }

    /// The method called `name`, or an error that suggests the nearest name.
    pub fn named(name: &str) -> Result<&'static Self> {
        let method = METHODS.iter().find(|method| method.name == name);
        method.ok_or_else(|| unknown("method", name, METHODS.iter().map(Self::name)))
    }

    /// What `--method` calls it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does, in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// Its settings with their defaults, in alphabetical order.
    pub fn settings(&self) -> Vec<Setting> {
        (self.settings)()
    }

    /// The matcher with its defaults, but for `changes`: pairs of a setting's name and its value.
    pub fn build(&self, changes: &[(&str, &str)]) -> Result<Box<dyn Matcher>> {
        (self.build)(changes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_method_is_found_by_name_and_takes_its_listed_defaults() {
        for method in METHODS {
            assert!(std::ptr::eq(Method::named(method.name()).unwrap(), method));
            for setting in method.settings() {
                assert!(method.build(&[(&setting.name, &setting.default)]).is_ok(), "{setting:?}");
            }
        }
    }
}

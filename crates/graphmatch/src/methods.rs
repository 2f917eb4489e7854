//! The one list of methods. A new method is one more line in [`METHODS`].

use gm_core::{DEFAULT_METHOD, Matcher, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::settings::{self, Setting, unknown};

/// Every method, the default first.
pub static METHODS: &[Method] = &[
    Method::of::<gm_infer::Infer>(
        DEFAULT_METHOD,
        "chooses its approach from the input, and gives each pair a probability",
    ),
    Method::of::<crate::MostEdges>("edges", "keeps the most edges, and proves it on small graphs"),
    Method::of::<gm_sdp::Sdp>(
        "sdp",
        "embeds both graphs, aligns the points and solves a semidefinite program",
    ),
    Method::of::<gm_softassign::Softassign>(
        "softassign",
        "anneals a soft matching towards one that keeps many edges",
    ),
    Method::of::<gm_softassign::KernelSoftassign>(
        "kernel-softassign",
        "Softassign, steered by a regularization kernel",
    ),
    Method::of::<gm_baselines::Umeyama>(
        "umeyama",
        "compares the eigenvectors of two graphs of equal size",
    ),
    Method::of::<gm_baselines::ScottLonguetHiggins>(
        "scott-longuet-higgins",
        "pairs nearby points of two sets in the same pose",
    ),
    Method::of::<gm_baselines::ShapiroBrady>(
        "shapiro-brady",
        "compares the modes of two point sets in any pose",
    ),
    Method::of::<gm_baselines::Faq>(
        "faq",
        "climbs the kept edge weight over doubly stochastic matrices",
    ),
    Method::of::<gm_baselines::Rrwm>("rrwm", "takes reweighted random walks on pairs of nodes"),
    Method::of::<gm_baselines::Ipfp>(
        "ipfp",
        "climbs the kept edge weight from matching to matching",
    ),
    Method::of::<gm_baselines::SpectralMatching>(
        "spectral",
        "rounds the leading eigenvector of the affinity of pairs",
    ),
    Method::of::<gm_baselines::Grampa>(
        "grampa",
        "compares all pairs of eigenvectors, by how near their eigenvalues lie",
    ),
];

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

//! `cargo xtask experiments`: the figures of both papers, from fixed seeds.

mod chart;
mod copies;
mod embedding_figures;
mod kernel_figures;
mod kernel_pictures;
mod lab;
mod scene;
mod view_figures;

use std::path::PathBuf;

use crate::Result;
use lab::Lab;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Draw every figure from a few trials
    #[arg(long)]
    quick: bool,
    /// Where the files go
    #[arg(long, value_name = "DIR", default_value = "target/experiments")]
    out: PathBuf,
    /// The CMU house, as point tables house000.csv to house110.csv here or in cmu-house/
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Run only these experiments
    #[arg(value_parser = EXPERIMENTS.map(|(name, _)| name))]
    only: Vec<String>,
}

type Experiment = fn(&Lab) -> Result<()>;

const EXPERIMENTS: [(&str, Experiment); 10] = [
    ("added-nodes", embedding_figures::added_nodes),
    ("jitter", embedding_figures::jitter),
    ("scene", view_figures::scene),
    ("house", view_figures::house),
    ("trees", embedding_figures::trees),
    ("embeddings", embedding_figures::embeddings),
    ("kernel-steps", kernel_pictures::steps),
    ("match-strengths", kernel_pictures::match_strengths),
    ("kernels", kernel_figures::kernels),
    ("copies", copies::recovery_rates),
];

pub(crate) fn run(options: &Options) -> Result<()> {
    let house = options.data.as_deref().map(view_figures::read_house).transpose()?;
    let lab = Lab::new(&options.out, options.quick, house)?;
    let is_wanted = |name: &str| options.only.is_empty() || options.only.iter().any(|x| x == name);
    for (name, experiment) in EXPERIMENTS.into_iter().filter(|(name, _)| is_wanted(name)) {
        lab.conduct(name, experiment)?;
    }
    eprintln!("the figures are in {}", options.out.display());
    Ok(())
}

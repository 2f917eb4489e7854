//! Runs trials, averages their scores and saves files.

use std::path::{Path, PathBuf};
use std::time::Instant;

use graphmatch::delaunay::delaunay_graph;
use graphmatch::generate::Pair;
use graphmatch::io::Destination;
use graphmatch::{
    DEFAULT_METHOD, Error, Graph, Matcher, Matching, Method, Problem, Random, Run, seeded,
};
use indicatif::{ProgressBar, ProgressStyle};
use ndarray::Array2;
use rayon::prelude::*;
use serde::Serialize;

use super::Experiment;
use crate::Result;

/// A quick run makes one in this many trials.
const QUICK_SHARE: usize = 25;

pub(super) struct Lab {
    out: PathBuf,
    quick: bool,
    bar: ProgressBar,
    /// The landmarks in each frame of the CMU house.
    pub house: Option<Vec<Array2<f64>>>,
}

/// One line of a chart.
#[derive(Clone)]
pub(super) struct Series {
    pub label: String,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Point {
    pub x: f64,
    pub mean: f64,
    /// The standard error of the mean.
    pub error: f64,
}

/// A method with its settings, under the name that a legend gives it.
pub(super) struct Contender {
    pub label: String,
    matcher: Box<dyn Matcher>,
    sees_points: bool,
}

impl Contender {
    /// Sees only edges: a point set comes as its Delaunay graph, without coordinates.
    /// `settings` reads "key=value key=value".
    pub(super) fn on_edges(label: &str, method: &str, settings: &str) -> Result<Self> {
        let changes: Vec<_> = settings.split(' ').filter_map(|text| text.split_once('=')).collect();
        let matcher = Method::named(method)?.build(&changes)?;
        Ok(Self { label: label.into(), matcher, sees_points: false })
    }

    /// Sees the coordinates.
    pub(super) fn on_points(label: &str, method: &str, settings: &str) -> Result<Self> {
        Ok(Self { sees_points: true, ..Self::on_edges(label, method, settings)? })
    }

    pub(super) fn default_on_edges() -> Result<Self> {
        Self::on_edges("default matcher", DEFAULT_METHOD, "")
    }

    pub(super) fn default_on_points() -> Result<Self> {
        Self::on_points("default matcher, on points", DEFAULT_METHOD, "")
    }

    /// The matching, unless the method refuses this input.
    pub(super) fn answer(&self, pair: &Pair) -> Result<Option<Matching>> {
        let seen =
            |graph: &Graph| if self.sees_points { Ok(graph.clone()) } else { edges_only(graph) };
        let (a, b) = (seen(&pair.a)?, seen(&pair.b)?);
        match self.matcher.solve(&Problem::new(&a, &b)?, &Run::default()) {
            Ok(solution) => Ok(Some(solution.matching().clone())),
            Err(Error::Unsupported { .. }) => Ok(None),
            Err(error) => Err(format!("{}: {error}", self.label).into()),
        }
    }
}

/// A point set's Delaunay graph without its coordinates, or any other graph as it is.
pub(super) fn edges_only(graph: &Graph) -> graphmatch::Result<Graph> {
    let Some(points) = graph.points() else { return Ok(graph.clone()) };
    let mesh = delaunay_graph(points)?;
    let edges = mesh.edges().map(|(from, to, _)| (from, to));
    Graph::from_edges(mesh.node_count(), mesh.direction(), edges)
}

impl Lab {
    pub(super) fn new(out: &Path, quick: bool, house: Option<Vec<Array2<f64>>>) -> Result<Self> {
        std::fs::create_dir_all(out).map_err(|cause| format!("{}: {cause}", out.display()))?;
        let style = ProgressStyle::with_template("{msg:16} {wide_bar} {pos}/{len} trials")?;
        Ok(Self { out: out.into(), quick, bar: ProgressBar::new(0).with_style(style), house })
    }

    pub(super) fn conduct(&self, name: &'static str, experiment: Experiment) -> Result<()> {
        let start = Instant::now();
        self.bar.reset();
        self.bar.set_message(name);
        experiment(self)?;
        self.bar.finish_and_clear();
        eprintln!("{name:16} {:5.1} s", start.elapsed().as_secs_f64());
        Ok(())
    }

    /// For each of `N` scores, a line for each of `contenders`. All meet the same pairs.
    pub(super) fn compare<const N: usize>(
        &self,
        contenders: &[Contender],
        (xs, trials): (&[f64], usize),
        draw: impl Fn(f64, &mut Random) -> graphmatch::Result<Pair> + Sync,
        score: impl Fn(&Pair, &Matching) -> [f64; N] + Sync,
    ) -> Result<[Vec<Series>; N]> {
        let labels: Vec<_> = contenders.iter().map(|contender| &*contender.label).collect();
        self.sweep(&labels, (xs, trials), |x, random| {
            let pair = draw(x, random)?;
            let scored = |answer: Option<Matching>| answer.map(|matching| score(&pair, &matching));
            contenders.iter().map(|contender| contender.answer(&pair).map(scored)).collect()
        })
    }

    /// Repeats `trial` at each of `xs`. It gives `N` scores, or none, for each of `labels`.
    pub(super) fn sweep<const N: usize>(
        &self,
        labels: &[&str],
        (xs, trials): (&[f64], usize),
        trial: impl Fn(f64, &mut Random) -> Result<Vec<Option<[f64; N]>>> + Sync,
    ) -> Result<[Vec<Series>; N]> {
        let trials = if self.quick { trials.div_ceil(QUICK_SHARE) } else { trials };
        self.bar.set_position(0);
        self.bar.set_length((xs.len() * trials) as u64);
        let outcomes: Vec<_> = (0..xs.len() * trials)
            .into_par_iter()
            .with_max_len(1)
            .map(|index| trial(xs[index / trials], &mut seeded(index as u64)))
            .inspect(|_| self.bar.inc(1))
            .collect::<Result<_>>()?;
        let series = |score: usize, (line, label): (usize, &&str)| {
            let points = xs.iter().zip(outcomes.chunks(trials)).filter_map(|(&x, outcomes)| {
                let values = outcomes.iter().map(|scores| Some(scores[line]?[score]));
                Some(Point::of_sample(x, &values.collect::<Option<Vec<_>>>()?))
            });
            Series { label: label.to_string(), points: points.collect() }
        };
        let lines = || labels.iter().enumerate();
        Ok(std::array::from_fn(|score| lines().map(|line| series(score, line)).collect()))
    }

    pub(super) fn save(&self, file: &str, content: &[u8]) -> Result<()> {
        Ok(Destination::check(&self.out.join(file))?.write(|out| out.write_all(content))?)
    }

    pub(super) fn save_table(
        &self,
        name: &str,
        header: &[&str],
        rows: impl IntoIterator<Item = impl Serialize>,
    ) -> Result<()> {
        let mut table = csv::Writer::from_writer(Vec::new());
        table.write_record(header)?;
        rows.into_iter().try_for_each(|row| table.serialize(row))?;
        self.save(&format!("{name}.csv"), &table.into_inner()?)
    }
}

impl Point {
    pub(super) fn exact(x: f64, mean: f64) -> Self {
        Self { x, mean, error: 0.0 }
    }

    fn of_sample(x: f64, values: &[f64]) -> Self {
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        Self { x, mean, error: (squares / (count - 1.0).max(1.0) / count).sqrt() }
    }
}

/// The share of the true pairs that were found, in percent.
pub(super) fn percent_correct(pair: &Pair, matching: &Matching) -> [f64; 1] {
    [100.0 * graphmatch::accuracy(matching, &pair.truth)]
}

/// 100 if the whole graph was matched, up to its symmetries, and otherwise 0.
pub(super) fn percent_solved(pair: &Pair, matching: &Matching) -> [f64; 1] {
    [100.0 * f64::from(pair.is_solved_by(matching))]
}

#[cfg(test)]
mod tests {
    use super::Point;

    #[test]
    fn an_error_bar_is_the_standard_error_of_the_mean() {
        let point = Point::of_sample(0.0, &[0.0, 0.0, 0.0, 100.0]);
        assert_eq!(point, Point { x: 0.0, mean: 25.0, error: 25.0 });
    }
}

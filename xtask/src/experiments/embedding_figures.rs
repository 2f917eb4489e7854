//! Bai, Yu and Hancock's Figures 3 and 4, and their future work.

use graphmatch::embed::{Embedding, distortion};
use graphmatch::generate::{Pair, jittered, random_tree, scatter, turned, with_added_points};
use graphmatch::{Graph, Matching, Node, Random, edges_kept};
use ndarray::Array2;

use super::chart::{Panel, save_chart};
use super::lab::{Contender, Lab, Series, edges_only, percent_correct};
use crate::Result;

const NODES: usize = 30;
const TRIALS: usize = 100;
const CORRECT: &str = "% of nodes correct";

const EMBEDDINGS: [(&str, &str, Embedding); 4] = [
    ("Isomap", "embedding=isomap", Embedding::Isomap),
    ("Laplacian eigenmap", "embedding=laplacian-eigenmap", Embedding::LaplacianEigenmap),
    ("heat kernel", "embedding=heat-kernel", Embedding::HeatKernel),
    ("commute time", "embedding=commute-time", Embedding::CommuteTime),
];

/// A way to corrupt a point set, and the amounts to try.
struct Noise {
    label: &'static str,
    amounts: &'static [f64],
    apply: fn(&Array2<f64>, f64, &mut Random) -> Array2<f64>,
}

const ADDED: Noise = Noise {
    label: "added nodes, %",
    amounts: &[0.0, 10.0, 20.0, 30.0, 50.0],
    apply: |points, percent, random| with_added_points(points.view(), share(percent), random),
};

const JITTER: Noise = Noise {
    label: "jitter, on the unit square",
    amounts: &[0.0, 0.005, 0.01, 0.02, 0.03, 0.05],
    apply: |points, deviation, random| jittered(points.view(), deviation, random),
};

fn share(percent: f64) -> usize {
    (percent / 100.0 * NODES as f64).round() as usize
}

impl Noise {
    fn pair(&self, amount: f64, turn: bool, random: &mut Random) -> graphmatch::Result<Pair> {
        let points = scatter(NODES, 2, random);
        let noisy = (self.apply)(&points, amount, random);
        // Drawn in both cases, so that both shuffle alike.
        let moved = turned(noisy.view(), random);
        Pair::of_points(points, if turn { moved } else { noisy }, NODES, random)
    }

    fn measure(&self, lab: &Lab, contenders: &[Contender], turn: bool) -> Result<Vec<Series>> {
        let draw = |amount, random: &mut Random| self.pair(amount, turn, random);
        let [lines] = lab.compare(contenders, (self.amounts, TRIALS), draw, percent_correct)?;
        Ok(lines)
    }

    fn chart(&self, lab: &Lab, name: &str) -> Result<()> {
        let on_edges = [
            Contender::on_edges("embedding and SDP, aligned", "sdp", "")?,
            Contender::on_edges("embedding and SDP, signs only", "sdp", "alignment=signs")?,
            Contender::on_edges("embedding and SDP, as printed", "sdp", "alignment=none")?,
            Contender::on_edges("Umeyama", "umeyama", "")?,
            Contender::default_on_edges()?,
        ];
        let on_points = [
            Contender::on_points("Scott and Longuet-Higgins", "scott-longuet-higgins", "")?,
            Contender::on_points("Shapiro and Brady", "shapiro-brady", "")?,
            Contender::default_on_points()?,
        ];
        // A turn leaves the triangulation as it is, so one run serves both panels.
        let unmoved = self.measure(lab, &on_edges, true)?;
        let panel = |title, turn| -> Result<Panel> {
            let lines = [unmoved.clone(), self.measure(lab, &on_points, turn)?].concat();
            Ok(Panel::new(title, [self.label, CORRECT], lines))
        };
        save_chart(lab, name, 2, &[panel("same pose", false)?, panel("one set turned", true)?])
    }
}

pub(super) fn added_nodes(lab: &Lab) -> Result<()> {
    ADDED.chart(lab, "added-nodes")
}

pub(super) fn jitter(lab: &Lab) -> Result<()> {
    JITTER.chart(lab, "jitter")
}

fn each_embedding() -> Result<Vec<Contender>> {
    let sdp = EMBEDDINGS.map(|(label, settings, _)| Contender::on_edges(label, "sdp", settings));
    sdp.into_iter().chain([Contender::default_on_edges()]).collect()
}

/// Twin leaves cannot be told apart, so the share of edges kept stands beside the share of nodes.
pub(super) fn trees(lab: &Lab) -> Result<()> {
    let draw = |percent, random: &mut Random| {
        let grown = random_tree(NODES + share(percent), random)?;
        let first: Vec<Node> = (0..NODES as Node).collect();
        Pair::shuffled(&grown.subgraph(&first)?, &grown, NODES, random)
    };
    let score = |pair: &Pair, matching: &Matching| {
        let kept = edges_kept(&pair.a, &pair.b, matching) as f64 / pair.a.edge_count() as f64;
        [percent_correct(pair, matching)[0], 100.0 * kept]
    };
    let [correct, kept] = lab.compare(&each_embedding()?, (ADDED.amounts, TRIALS), draw, score)?;
    let panels = [
        Panel::new("trees: nodes", [ADDED.label, CORRECT], correct),
        Panel::new("trees: edges", [ADDED.label, "% of edges kept"], kept),
    ];
    save_chart(lab, "trees", 2, &panels)
}

pub(super) fn embeddings(lab: &Lab) -> Result<()> {
    let contenders = each_embedding()?;
    let accuracy = |title, noise: Noise| -> Result<Panel> {
        Ok(Panel::new(title, [noise.label, CORRECT], noise.measure(lab, &contenders, true)?))
    };
    let mesh = |random: &mut Random| edges_only(&Graph::from_points(scatter(NODES, 2, random))?);
    let panels = [
        accuracy("meshes with jitter", JITTER)?,
        accuracy("meshes with added nodes", ADDED)?,
        stress(lab, "distortion of meshes", mesh)?,
        stress(lab, "distortion of trees", |random| random_tree(NODES, random))?,
    ];
    save_chart(lab, "embeddings", 2, &panels)
}

fn stress(
    lab: &Lab,
    title: &str,
    draw: impl Fn(&mut Random) -> graphmatch::Result<Graph> + Sync,
) -> Result<Panel> {
    let (labels, dimensions) =
        (EMBEDDINGS.map(|(label, ..)| label), [1.0, 2.0, 3.0, 4.0, 6.0, 12.0]);
    let [lines] = lab.sweep(&labels, (&dimensions, TRIALS), |dimensions, random| {
        let graph = draw(random)?;
        let stresses = EMBEDDINGS.iter().map(|(.., embedding)| {
            let points = embedding.embed(&graph, dimensions as usize)?;
            Ok(Some([distortion(&graph, points.view())?]))
        });
        stresses.collect()
    })?;
    Ok(Panel::new(title, ["dimensions", "stress"], lines))
}

//! How many shuffled copies each method recovers.

use graphmatch::delaunay::delaunay_graph;
use graphmatch::generate::{Pair, random_tree, scatter};
use graphmatch::{METHODS, Random};

use super::chart::{Panel, save_points};
use super::kernel_figures::{DENSITIES, NODES, with_lost_nodes};
use super::lab::{Contender, Lab, percent_solved};
use crate::Result;

const COPIES: usize = 100;

type Draw<'d> = &'d (dyn Fn(f64, &mut Random) -> graphmatch::Result<Pair> + Sync);

pub(super) fn recovery_rates(lab: &Lab) -> Result<()> {
    let contenders =
        METHODS.iter().map(|method| Contender::on_points(method.name(), method.name(), ""));
    let contenders: Vec<_> = contenders.collect::<Result<_>>()?;
    let rates = |title, x_label, xs: &[f64], draw: Draw| -> Result<Panel> {
        let [lines] = lab.compare(&contenders, (xs, COPIES), draw, percent_solved)?;
        Ok(Panel::new(title, [x_label, "% of copies recovered"], lines))
    };
    let panels = [
        rates("random graphs", "density", &DENSITIES, &|density, random| {
            with_lost_nodes(density, 0.0, random)
        })?,
        rates("meshes", "nodes", &[NODES as f64], &|_, random| {
            Pair::copies(&delaunay_graph(scatter(NODES, 2, random).view())?, random)
        })?,
        rates("trees", "nodes", &[NODES as f64], &|_, random| {
            Pair::copies(&random_tree(NODES, random)?, random)
        })?,
    ];
    save_points(lab, "copies", &panels)
}

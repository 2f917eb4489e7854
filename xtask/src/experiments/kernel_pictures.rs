//! Lozano and Escolano's Figures 1 and 2.

use graphmatch::generate::scatter;
use graphmatch::kernels::{Kernel, Laplacian};
use graphmatch::softassign::{KernelFamily, KernelSoftassign};
use graphmatch::{Graph, Problem, Run, seeded};
use ndarray::{Array2, Axis};
use plotters::prelude::*;

use super::chart::{
    Area, COLOURS, FONT, Legend, Panel, TITLE_FONT, rounded, save_picture, save_points,
};
use super::kernel_figures::with_lost_nodes;
use super::lab::{Lab, Point, Series, edges_only};
use super::view_figures::draw_mesh;
use crate::Result;

const P_STEP: Kernel = Kernel::PStep { a: 2.0, p: 2 };
const KERNELS: [(&str, Kernel); 4] = [
    ("regularised Laplacian", Kernel::RegularisedLaplacian { beta: 1.0 }),
    ("diffusion", Kernel::Diffusion { beta: 1.0 }),
    ("p-step", P_STEP),
    ("inverse cosine", Kernel::InverseCosine),
];

/// From a graph of ten nodes to its p-step kernel.
pub(super) fn steps(lab: &Lab) -> Result<()> {
    let set = Graph::from_points(scatter(10, 2, &mut seeded(2)))?;
    let spectrum = Laplacian::Normalised.spectrum(&edges_only(&set)?)?;
    let line = |label: &str, points: Vec<Point>| Series { label: label.into(), points };
    let by_rank = |f: &dyn Fn(f64) -> f64| -> Vec<Point> {
        (1..=10).zip(spectrum.values()).map(|(rank, &x)| Point::exact(rank.into(), f(x))).collect()
    };
    // Two of the penalties have a pole at 2.
    let eigenvalues = || (0..=16).map(|tenths| f64::from(tenths) / 10.0);
    let penalties = KERNELS.map(|(label, kernel)| {
        line(label, eigenvalues().map(|x| Point::exact(x, kernel.penalty(x))).collect())
    });
    let responses = KERNELS.map(|(label, kernel)| line(label, by_rank(&|x| kernel.response(x))));
    let panels = [
        Panel::new("(b) penalties", ["λ", "r(λ)"], penalties.into()),
        Panel::new(
            "(c) normalised spectrum",
            ["rank", "λ"],
            vec![line("eigenvalue", by_rank(&|x| x))],
        ),
        Panel::new("(d) spectra of the kernels", ["rank", "1 / r(λ)"], responses.into()),
    ];
    let legend = Legend::of(&panels);
    save_picture(lab, "kernel-steps", (1050, 580), |whole| {
        let areas = whole.split_evenly((2, 3));
        let graph_area = areas[0].margin(10, 0, 0, 0).titled("(a) graph", TITLE_FONT)?;
        for (node, (x, y)) in draw_mesh(&graph_area, &set, 0.5)?.into_iter().enumerate() {
            whole.draw(&Circle::new((x, y), 9, COLOURS[5].filled()))?;
            whole.draw(&Text::new(node.to_string(), (x - 3, y - 5), FONT))?;
        }
        for (panel, area) in panels.iter().zip(&areas[1..]) {
            panel.draw(area, &legend)?;
        }
        draw_matrix(&areas[4], "(e) p-step kernel, a = 2, p = 2", &P_STEP.matrix(&spectrum)?)?;
        legend.draw(&areas[5].margin(80, 0, 0, 0))
    })?;
    save_points(lab, "kernel-steps", &panels)
}

/// The match matrix before rounding, with its columns ordered so that the truth is the diagonal.
pub(super) fn match_strengths(lab: &Lab) -> Result<()> {
    const PAIRS: usize = 4;
    let kernels =
        [("inverse cosine", KernelFamily::InverseCosine), ("p-step", KernelFamily::PStep)];
    let mut rows = Vec::new();
    save_picture(lab, "match-strengths", (260 * PAIRS as u32, 480), |whole| {
        let areas = whole.split_evenly((kernels.len(), PAIRS));
        for (index, area) in areas.iter().enumerate() {
            let ((label, kernel), number) = (kernels[index / PAIRS], index % PAIRS + 1);
            let pair = with_lost_nodes(0.1, 20.0, &mut seeded(number as u64))?;
            let mut matcher = KernelSoftassign::default();
            matcher.kernel = kernel;
            let strengths =
                matcher.match_strengths(&Problem::new(&pair.a, &pair.b)?, &Run::default())?;
            let mut order: Vec<usize> = (0..pair.b.node_count()).collect();
            order.sort_by_key(|&b| pair.truth.partner_of_b(b as u32).unwrap_or(u32::MAX));
            let strengths = strengths.select(Axis(1), &order).mapv(|x| rounded(x.into()));
            draw_matrix(area, &format!("pair {number}, {label}"), &strengths)?;
            let entries = strengths.indexed_iter().filter(|&(_, &strength)| strength > 0.0);
            rows.extend(entries.map(|(place, &strength)| (number, label, place, strength)));
        }
        Ok(())
    })?;
    lab.save_table("match-strengths", &["pair", "kernel", "a", "b", "strength"], rows)
}

/// White is zero, and black is the largest entry.
fn draw_matrix(area: &Area, title: &str, matrix: &Array2<f64>) -> Result<()> {
    let area = area.margin(10, 10, 10, 10).titled(title, TITLE_FONT)?;
    let (width, height) = area.dim_in_pixel();
    let (rows, columns) = (matrix.nrows() as i32, matrix.ncols() as i32);
    let cell = (width as i32 / columns).min(height as i32 / rows);
    let left = (width as i32 - cell * columns) / 2;
    let corner = |row: i32, column: i32| (left + column * cell, row * cell);
    let largest = matrix.fold(0.0, |largest, entry| entry.max(largest));
    for ((row, column), entry) in matrix.indexed_iter().filter(|&(_, &x)| x > largest / 255.0) {
        let corners = [0, 1].map(|step| corner(row as i32 + step, column as i32 + step));
        area.draw(&Rectangle::new(corners, BLACK.mix(rounded(entry / largest)).filled()))?;
    }
    Ok(area.draw(&Rectangle::new([corner(0, 0), corner(rows, columns)], BLACK.mix(0.4)))?)
}

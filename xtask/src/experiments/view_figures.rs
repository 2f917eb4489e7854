//! Bai, Yu and Hancock's Figures 1 and 2 and Tables 1 and 2, on a generated scene and the CMU house.

use std::path::Path;

use graphmatch::generate::Pair;
use graphmatch::{Direction, Graph, Matching, Node, Random, seeded};
use ndarray::{Array2, ArrayView2, Axis, array};
use plotters::prelude::*;
use rand::RngExt;

use super::chart::{Area, COLOURS, FONT, Panel, rounded, save_chart, save_picture};
use super::lab::{Contender, Lab, edges_only};
use super::scene::{VIEWS, corners};
use crate::Result;

/// The corners of a scene, and how many scenes a table averages.
const SCENES: [(usize, usize); 2] = [(140, 10), (400, 3)];

const HOUSE_FRAMES: usize = 111;
const HOUSE_GAPS: [f64; 4] = [10.0, 30.0, 60.0, 90.0];
const HOUSE_TRIALS: usize = 20;

/// The pixels for one view.
const VIEW_SIZE: (u32, u32) = (340, 270);

/// Views of one object: the points of each, and how many of them begin the first view's too.
type Sequence = Vec<(Array2<f64>, usize)>;

pub(super) fn scene(lab: &Lab) -> Result<()> {
    let sequence = |count: usize, random: &mut Random| -> Sequence {
        let real = corners(count, random);
        VIEWS.iter().map(|view| view.detect(&real, random)).collect()
    };
    save_pictures(lab, "scene", &SCENES.map(|(count, _)| sequence(count, &mut seeded(0))))?;
    let angles: Vec<f64> = VIEWS[1..].iter().map(|view| view.degrees).collect();
    let mut panels = Vec::new();
    for (count, trials) in SCENES {
        let draw = |degrees, random: &mut Random| {
            let view = VIEWS.iter().take_while(|view| view.degrees < degrees).count();
            pair_of(&sequence(count, random), view, random)
        };
        let title = format!("{count} points");
        panels.extend(tables(lab, (&title, "camera moved, degrees"), (&angles, trials), draw)?);
    }
    save_chart(lab, "scene-tables", 3, &panels)
}

pub(super) fn house(lab: &Lab) -> Result<()> {
    let Some(frames) = &lab.house else { return Ok(()) };
    let view = |frame: usize| (frames[frame].clone(), frames[frame].nrows());
    save_pictures(lab, "house", &[[0, 10, 30, 60].map(view).into()])?;
    let draw = |gap: f64, random: &mut Random| {
        let first = random.random_range(0..HOUSE_FRAMES - gap as usize);
        pair_of(&vec![view(first), view(first + gap as usize)], 1, random)
    };
    let panels = tables(lab, ("CMU house", "frames apart"), (&HOUSE_GAPS, HOUSE_TRIALS), draw)?;
    save_chart(lab, "house-tables", 3, &panels)
}

/// The landmarks of each frame, in the order of their ids and with y upwards.
pub(super) fn read_house(folder: &Path) -> Result<Vec<Array2<f64>>> {
    let inner = folder.join("cmu-house");
    let folder = if inner.is_dir() { &inner } else { folder };
    let mut first_ids = None;
    let read = |frame: usize| {
        let path = folder.join(format!("house{frame:03}.csv"));
        let graph = graphmatch::io::read_graph(&path, Direction::Undirected)?.graph;
        let mut rows: Vec<_> =
            graph.nodes().map(|node| (graph.name(node).into_owned(), node as usize)).collect();
        rows.sort();
        let (ids, rows): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        let same_ids = *first_ids.get_or_insert_with(|| ids.clone()) == ids;
        let points = graph.points().filter(|points| points.ncols() == 2 && same_ids);
        let fault = || format!("{} needs x and y for the ids of the first frame", path.display());
        Ok(points.ok_or_else(fault)?.select(Axis(0), &rows) * array![1.0, -1.0])
    };
    (0..HOUSE_FRAMES).map(read).collect()
}

/// The first view and a later one.
fn pair_of(sequence: &Sequence, view: usize, random: &mut Random) -> graphmatch::Result<Pair> {
    Pair::of_points(sequence[0].0.clone(), sequence[view].0.clone(), sequence[view].1, random)
}

fn paper_method() -> Result<Contender> {
    Contender::on_edges("embedding and SDP", "sdp", "mutual=true")
}

/// Counts the points of the later view that have a correct partner, a false one and none.
fn tables(
    lab: &Lab,
    (title, x_label): (&str, &'static str),
    grid: (&[f64], usize),
    draw: impl Fn(f64, &mut Random) -> graphmatch::Result<Pair> + Sync,
) -> Result<Vec<Panel>> {
    let contenders = [
        paper_method()?,
        Contender::on_edges("Umeyama", "umeyama", "mutual=true")?,
        Contender::on_points("Scott and Longuet-Higgins", "scott-longuet-higgins", "mutual=true")?,
        Contender::on_points("Shapiro and Brady", "shapiro-brady", "mutual=true")?,
        Contender::default_on_edges()?,
        Contender::default_on_points()?,
    ];
    let count = |pair: &Pair, matching: &Matching| {
        let correct = matching.pairs().filter(|&found| is_true(pair, found)).count();
        [correct, matching.len() - correct, pair.b.node_count() - matching.len()].map(|n| n as f64)
    };
    let counts = lab.compare(&contenders, grid, draw, count)?;
    let panel = |(kind, lines)| Panel::new(format!("{title}: {kind}"), [x_label, "points"], lines);
    Ok(["correct", "false", "no correspondence"].into_iter().zip(counts).map(panel).collect())
}

fn is_true(pair: &Pair, (a, b): (Node, Node)) -> bool {
    pair.truth.partner_of_a(a) == Some(b)
}

/// Each view with its Delaunay graph, and the paper's matches between the first and the third.
fn save_pictures(lab: &Lab, name: &str, sequences: &[Sequence]) -> Result<()> {
    let (down, across) = (sequences.len(), sequences[0].len());
    let (views, matches) = (format!("{name}-views"), format!("{name}-matches"));
    let mut rows = Vec::new();
    save_picture(lab, &views, (VIEW_SIZE.0 * across as u32, VIEW_SIZE.1 * down as u32), |area| {
        let areas = area.split_evenly((down, across));
        for (index, (points, _)) in sequences.iter().flatten().enumerate() {
            draw_mesh(&areas[index], &Graph::from_points(points.clone())?, 0.6)?;
            areas[index].draw(&Text::new(format!("{} points", points.nrows()), (10, 5), FONT))?;
            rows.extend(
                points.outer_iter().map(|point| (index, [point[0], point[1]].map(rounded))),
            );
        }
        Ok(())
    })?;
    lab.save_table(&views, &["picture", "x", "y"], rows)?;

    let mut rows = Vec::new();
    save_picture(lab, &matches, (VIEW_SIZE.0 * 3, VIEW_SIZE.1 * 3 / 2 * down as u32), |whole| {
        for (index, area) in whole.split_evenly((down, 1)).iter().enumerate() {
            let pair = pair_of(&sequences[index], 2, &mut seeded(0))?;
            let matching = paper_method()?.answer(&pair)?.ok_or("the method refused two views")?;
            let halves = area.split_evenly((1, 2));
            let (left, right) =
                (draw_mesh(&halves[0], &pair.a, 0.2)?, draw_mesh(&halves[1], &pair.b, 0.2)?);
            let mut counts = [0, 0];
            for (a, b) in matching.pairs() {
                let (correct, ends) =
                    (is_true(&pair, (a, b)), [left[a as usize], right[b as usize]]);
                whole.draw(&PathElement::new(ends, COLOURS[usize::from(!correct)].mix(0.6)))?;
                counts[usize::from(!correct)] += 1;
                rows.push((index, a, b, correct));
            }
            let caption = format!("{} correct (blue), {} false (orange)", counts[0], counts[1]);
            area.draw(&Text::new(caption, (10, 5), FONT))?;
        }
        Ok(())
    })?;
    lab.save_table(&matches, &["picture", "a", "b", "correct"], rows)
}

/// Draws a point set's Delaunay graph, and gives each node's pixel in the whole picture.
pub(super) fn draw_mesh(area: &Area, set: &Graph, opacity: f64) -> Result<Vec<(i32, i32)>> {
    let pixels = fitted(set.points().ok_or("a mesh needs points")?, area.dim_in_pixel());
    for (from, to, _) in edges_only(set)?.edges() {
        let ends = [from, to].map(|node| pixels[node as usize]);
        area.draw(&PathElement::new(ends, BLACK.mix(opacity)))?;
    }
    let (left, top) = area.get_base_pixel();
    Ok(pixels.iter().map(|(x, y)| (left + x, top + y)).collect())
}

/// Pixels for `points` that fill an area, at one scale on both axes.
fn fitted(points: ArrayView2<f64>, (width, height): (u32, u32)) -> Vec<(i32, i32)> {
    const FILL: f64 = 0.85;
    let low = points.fold_axis(Axis(0), f64::INFINITY, |low, &x| low.min(x));
    let high = points.fold_axis(Axis(0), f64::NEG_INFINITY, |high, &x| high.max(x));
    let (size, span) = (array![f64::from(width), f64::from(height)], &high - &low);
    let scale = FILL * (size[0] / span[0]).min(size[1] / span[1]);
    let pixels = (&points - (low + high) / 2.0) * array![scale, -scale] + size / 2.0;
    pixels.outer_iter().map(|pixel| (pixel[0] as i32, pixel[1] as i32)).collect()
}

//! Both graphs side by side in SVG. Colours are attributes and not styles, so that the picture
//! looks the same in any viewer, and changes nothing in a page around it.

use gm_core::Solution;

use crate::escape::{Escaped, shortened};
use crate::labels::{self, FONT_SIZE};
use crate::layout::{self, Place};
use crate::scene::{Scene, Slot};
use crate::{Report, describe};

const PANEL: Place = [580.0, 600.0];
/// Room inside a panel for the names of the outermost nodes.
const PADDING: Place = [48.0, 26.0];
const MARGIN: f64 = 12.0;
const HEADING: f64 = 44.0;
const LEGEND_LINE: f64 = 24.0;

/// More names than this would cover each other, and show only under the pointer.
const MOST_LABELS: usize = 70;
const LONGEST_LABEL: usize = 24;

/// With more edges than this, nobody follows a single one, and no place is clear of them all.
const MOST_TRACEABLE_EDGES: usize = 150;
const CLEARANCE: f64 = 14.0;

/// A layout is stretched up to this much to fill its panel.
const STRETCH: f64 = 1.6;

// Okabe and Ito's colours, which people with colour blindness can tell apart.
pub(crate) const SURE: &str = "#0072b2";
pub(crate) const UNSURE: &str = "#e69f00";
const ONE_SIDED: [&str; 2] = ["#d55e00", "#009e73"];
const KEPT: &str = "#a9b4c0";
const INK: &str = "#1c2630";
const PALE_INK: &str = "#5b6875";
const PAPER: &str = "#f6f8fa";
const UNRATED: &str = PALE_INK;
const UNMATCHED: &str = "#ffffff";

struct Picture<'p> {
    report: &'p Report<'p>,
    scene: &'p Scene<'p>,
    /// In each panel, the place of each slot.
    places: [Vec<Place>; 2],
    radius: f64,
}

pub(crate) fn draw(report: &Report, scene: &Scene) -> String {
    let radius = (48.0 / (scene.slots.len() as f64).sqrt()).clamp(2.5, 7.0);
    let picture = Picture { report, scene, places: places(scene), radius };
    let caption = scene.caption().map(|caption| text([0.0, LEGEND_LINE], PALE_INK, "", &caption));
    let legend_top = MARGIN + HEADING + PANEL[1] + LEGEND_LINE;
    let width = 2.0 * PANEL[0] + 3.0 * MARGIN;
    let height = legend_top + LEGEND_LINE * (0.8 + caption.iter().len() as f64);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" viewBox=\"0 0 {width} {height}\" \
         style=\"max-width:100%;height:auto\" role=\"img\" aria-label=\"Two matched graphs\" \
         font-family=\"Helvetica, Arial, sans-serif\" font-size=\"13\">\n\
         <rect width=\"100%\" height=\"100%\" rx=\"10\" fill=\"#fff\"/>\n{}{}\
         <g transform=\"translate({} {legend_top})\">\n{}{}</g>\n</svg>\n",
        picture.panel(0),
        picture.panel(1),
        2.0 * MARGIN,
        picture.legend(),
        caption.unwrap_or_default(),
    )
}

/// Graphs share one layout, and points keep their own coordinates, seen from above.
fn places(scene: &Scene) -> [Vec<Place>; 2] {
    let inner = [0, 1].map(|axis| PANEL[axis] - 2.0 * PADDING[axis]);
    let places = if scene.sides.has_points() {
        [0, 1].map(|side| {
            let points = scene.sides.graphs[side].points().expect("both graphs have points");
            let place = |node: u32| [points[[node as usize, 0]], -points[[node as usize, 1]]];
            let own = scene.slots.iter().map(|slot| place(slot[side].unwrap_or(0)));
            let mut places: Vec<_> = own.collect();
            layout::fit(&mut places, inner, 1.0);
            places
        })
    } else {
        let edges: Vec<_> = scene.edges.iter().flatten().map(|edge| edge.ends).collect();
        let mut places = layout::by_stress(scene.slots.len(), &edges);
        layout::fit(&mut places, inner, STRETCH);
        layout::separate(&mut places, 0.5 * inner[0] / (scene.slots.len() as f64).sqrt());
        if edges.len() <= 2 * MOST_TRACEABLE_EDGES {
            layout::clear_edges(&mut places, &edges, CLEARANCE);
        }
        layout::fit(&mut places, inner, STRETCH);
        [places.clone(), places]
    };
    places.map(|all| all.iter().map(|[x, y]| [x + PADDING[0], y + PADDING[1]]).collect())
}

fn text([x, y]: Place, colour: &str, attributes: &str, words: &str) -> String {
    format!(
        "<text x=\"{x:.1}\" y=\"{y:.1}\" fill=\"{colour}\"{attributes}>{}</text>\n",
        Escaped(words)
    )
}

fn dot([x, y]: Place, radius: f64, colour: &str, attributes: &str, inside: &str) -> String {
    let rim = if colour == UNMATCHED { PALE_INK } else { "#fff" };
    format!(
        "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" fill=\"{colour}\" stroke=\"{rim}\"\
         {attributes}>{inside}</circle>\n"
    )
}

/// The pen for edges that are kept, or else for those that only this `side` has.
fn stroke(path: &str, side: Option<usize>, width: f64) -> String {
    let colour = side.map_or(KEPT, |side| ONE_SIDED[side]);
    format!(
        "<path fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width:.1}\" \
         stroke-linecap=\"round\" d=\"{path}\"/>\n"
    )
}

impl Picture<'_> {
    fn panel(&self, side: usize) -> String {
        let (left, [width, height]) = (MARGIN + side as f64 * (PANEL[0] + MARGIN), PANEL);
        let title = shortened(&self.report.titles[side], 60);
        format!(
            "<g transform=\"translate({left} {})\">\n{}{}\
             <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{PAPER}\"/>\n{}{}{}</g>\n",
            MARGIN + HEADING,
            text([MARGIN, -26.0], INK, " font-size=\"16\" font-weight=\"bold\"", &title),
            text([MARGIN, -9.0], PALE_INK, "", &describe(self.scene.sides.graphs[side])),
            self.edges(side),
            self.nodes(side),
            self.labels(side),
        )
    }

    fn edges(&self, side: usize) -> String {
        let edges = &self.scene.edges[side];
        let width = (16.0 / (edges.len() as f64).sqrt()).clamp(0.4, 1.6);
        let path = |is_kept: bool| -> String {
            let edges = edges.iter().filter(|edge| edge.is_kept == is_kept);
            edges.map(|edge| self.edge(edge.ends.map(|end| self.places[side][end]), side)).collect()
        };
        // A few differences must stand out, but many must not hide what is kept.
        let are_few = 10 * edges.iter().filter(|edge| !edge.is_kept).count() <= edges.len();
        let bold = if are_few { 1.7 * width } else { width };
        stroke(&path(true), None, width) + &stroke(&path(false), Some(side), bold)
    }

    fn edge(&self, [from, to]: [Place; 2], side: usize) -> String {
        let (length, radius) = (layout::distance(from, to), self.radius);
        if length == 0.0 {
            return format!("M{:.1} {:.1}a{radius:.1} {radius:.1} 0 1 1 .1 .1", from[0], from[1]);
        }
        let line = format!("M{:.1} {:.1}L{:.1} {:.1}", from[0], from[1], to[0], to[1]);
        if !self.scene.sides.graphs[side].is_directed() {
            return line;
        }
        let [x, y] = [0, 1].map(|axis| radius * (from[axis] - to[axis]) / length);
        let [left, tip, right] = [(2.2, 0.5), (1.1, 0.0), (2.2, -0.5)].map(|(back, aside)| {
            format!("{:.1} {:.1}", to[0] + back * x - aside * y, to[1] + back * y + aside * x)
        });
        format!("{line}M{left}L{tip}L{right}")
    }

    /// The place among the slots, and the name, of each node of one graph.
    fn named(&self, side: usize) -> impl Iterator<Item = (usize, std::borrow::Cow<'_, str>)> {
        let name = move |slot: &Slot| Some(self.scene.sides.graphs[side].name(slot[side]?));
        self.scene.slots.iter().enumerate().filter_map(move |(k, slot)| Some((k, name(slot)?)))
    }

    fn nodes(&self, side: usize) -> String {
        let nodes = self.named(side).map(|(k, name)| {
            let title = format!("<title>{}</title>", Escaped(&name));
            dot(
                self.places[side][k],
                self.radius,
                &self.colour(k),
                &format!(" data-row=\"{k}\""),
                &title,
            )
        });
        nodes.collect()
    }

    fn colour(&self, slot: usize) -> String {
        let [Some(a), Some(_)] = self.scene.slots[slot] else { return UNMATCHED.into() };
        if self.scene.sides.has_points() {
            // Partners do not share a place here, so they share a colour from their place in A.
            let [x, y] = [0, 1].map(|axis| self.places[0][slot][axis] / PANEL[axis]);
            let [red, green, blue] = [x, y, 1.0 - x].map(|share| (30.0 + 200.0 * share) as u8);
            return format!("#{red:02x}{green:02x}{blue:02x}");
        }
        let of = |confidence| if confidence >= Solution::SURE { SURE } else { UNSURE };
        self.report.solution.confidence(a).map_or(UNRATED, of).into()
    }

    fn labels(&self, side: usize) -> String {
        if self.scene.slots.len() > MOST_LABELS {
            return String::new();
        }
        let places = &self.places[side];
        let nodes = self.named(side).map(|(k, name)| (places[k], shortened(&name, LONGEST_LABEL)));
        let nodes: Vec<_> = nodes.collect();
        let edges = self.scene.edges[side].iter().map(|edge| edge.ends.map(|end| places[end]));
        let anchors = labels::place(&nodes, &edges.collect::<Vec<_>>(), self.radius, PANEL);
        let names = nodes.iter().zip(anchors);
        let names = names.map(|(node, ([x, y], anchor))| {
            text([x, y + 0.35 * FONT_SIZE], INK, &format!(" text-anchor=\"{anchor}\""), &node.1)
        });
        format!(
            "<g font-size=\"{FONT_SIZE}\" stroke=\"{PAPER}\" stroke-width=\"3\" \
             stroke-linejoin=\"round\" paint-order=\"stroke\" pointer-events=\"none\">\n{}</g>\n",
            names.collect::<String>()
        )
    }

    /// It counts the whole graphs, whatever part is drawn.
    fn legend(&self) -> String {
        let (solution, sides) = (self.report.solution, self.scene.sides);
        let (pairs, kept) = (solution.matching().len(), solution.edges_kept());
        let [lost, new] = sides.graphs.map(|graph| graph.edge_count() - kept);
        let sure = solution.sure_pairs().filter(|_| !sides.has_points());
        let unrated = if sides.has_points() { "pairs, each in its own colour" } else { "matched" };
        let node = |colour| dot([12.0, -4.5], 6.0, colour, "", "");
        let edge = |side| stroke("M0 -4.5h18", side, 1.6);
        let entries = [
            (node(SURE), sure.unwrap_or(0), "sure"),
            (node(UNSURE), sure.map_or(0, |sure| pairs - sure), "unsure"),
            (node(UNRATED), if sure.is_some() { 0 } else { pairs }, unrated),
            (node(UNMATCHED), sides.slot_count() - pairs, "without a partner"),
            (edge(None), kept, "kept"),
            (edge(Some(0)), lost, "lost (left only)"),
            (edge(Some(1)), new, "new (right only)"),
        ];
        let mut left = 0.0;
        let shown = entries.iter().filter(|entry| entry.1 > 0).map(|(mark, count, what)| {
            let (words, x) = (format!("{count} {what}"), left);
            left += 52.0 + 6.4 * words.len() as f64;
            format!(
                "<g transform=\"translate({x:.0})\">{mark}{}</g>\n",
                text([25.0, 0.0], INK, "", &words)
            )
        });
        shown.collect()
    }
}

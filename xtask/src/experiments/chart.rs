//! Draws figures as SVG.

use plotters::coord::Shift;
use plotters::prelude::*;

use super::lab::{Lab, Series};
use crate::Result;

pub(super) type Area<'s> = DrawingArea<SVGBackend<'s>, Shift>;

pub(super) const FONT: (&str, u32) = ("sans-serif", 15);
pub(super) const TITLE_FONT: (&str, u32) = ("sans-serif", 18);

/// Okabe and Ito's colours, which colour-blind readers can tell apart, with a purple for their yellow.
pub(super) const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(230, 159, 0),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(106, 61, 154),
    RGBColor(140, 140, 140),
];

const PANEL_SIZE: (u32, u32) = (450, 310);
const LEGEND_ENTRY: (u32, u32) = (295, 20);

/// Saves what `draw` puts on a white picture of the given size.
pub(super) fn save_picture(
    lab: &Lab,
    name: &str,
    size: (u32, u32),
    draw: impl FnOnce(&Area) -> Result<()>,
) -> Result<()> {
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        area.fill(&WHITE)?;
        draw(&area)?;
        area.present()?;
    }
    lab.save(&format!("{name}.svg"), svg.as_bytes())
}

/// One set of axes with its lines.
pub(super) struct Panel {
    pub title: String,
    pub x_label: &'static str,
    pub y_label: &'static str,
    pub lines: Vec<Series>,
}

impl Panel {
    pub(super) fn new(
        title: impl Into<String>,
        [x_label, y_label]: [&'static str; 2],
        lines: Vec<Series>,
    ) -> Self {
        Self { title: title.into(), x_label, y_label, lines }
    }

    pub(super) fn draw(&self, area: &Area, legend: &Legend) -> Result<()> {
        let points = || self.lines.iter().flat_map(|line| &line.points);
        let left = points().map(|point| point.x).fold(f64::INFINITY, f64::min);
        let right = points().map(|point| point.x).fold(left, f64::max);
        let highest = points().map(|point| point.mean + point.error).fold(1e-9, f64::max);
        let top = if self.y_label.starts_with('%') { 100.0 } else { highest };
        let margin = 0.03 * (right - left);
        let mut axes = ChartBuilder::on(area)
            .caption(&self.title, TITLE_FONT)
            .margin(10)
            .x_label_area_size(40)
            .y_label_area_size(50)
            .build_cartesian_2d(left - margin..right + margin, -0.02 * top..1.03 * top)?;
        let short = |value: &f64| rounded(*value).to_string();
        axes.configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .x_labels(8)
            .y_labels(7)
            .x_label_formatter(&short)
            .y_label_formatter(&short)
            .x_desc(self.x_label)
            .y_desc(self.y_label)
            .label_style(FONT)
            .draw()?;
        for line in &self.lines {
            let colour = legend.colour(&line.label);
            let means = line.points.iter().map(|point| (point.x, point.mean));
            axes.draw_series([PathElement::new(
                means.clone().collect::<Vec<_>>(),
                colour.stroke_width(2),
            )])?;
            axes.draw_series(means.map(|place| Circle::new(place, 3, colour.filled())))?;
            axes.draw_series(line.points.iter().filter(|point| point.error > 0.0).map(|point| {
                let ends = [-point.error, point.error].map(|error| (point.x, point.mean + error));
                PathElement::new(ends, colour)
            }))?;
        }
        Ok(())
    }
}

/// The labels of a figure's lines, each with one colour in all its panels.
pub(super) struct Legend(Vec<String>);

impl Legend {
    pub(super) fn of(panels: &[Panel]) -> Self {
        let mut labels: Vec<String> = Vec::new();
        for line in panels.iter().flat_map(|panel| &panel.lines) {
            if !labels.contains(&line.label) && !line.points.is_empty() {
                labels.push(line.label.clone());
            }
        }
        labels.sort_by_key(|label| label.starts_with("default"));
        Self(labels)
    }

    /// The default matcher is black or grey in every figure.
    fn colour(&self, label: &str) -> RGBColor {
        match label.strip_prefix("default matcher") {
            Some("") => BLACK,
            Some(_) => COLOURS[COLOURS.len() - 1],
            None => {
                COLOURS[self.0.iter().take_while(|&other| other != label).count() % COLOURS.len()]
            }
        }
    }

    fn height(&self, width: u32) -> u32 {
        (self.0.len() as u32).div_ceil(width / LEGEND_ENTRY.0) * LEGEND_ENTRY.1 + 10
    }

    pub(super) fn draw(&self, area: &Area) -> Result<()> {
        let across = area.dim_in_pixel().0 / LEGEND_ENTRY.0;
        for (index, label) in (0..).zip(&self.0) {
            let x = (index % across * LEGEND_ENTRY.0) as i32 + 30;
            let y = (index / across * LEGEND_ENTRY.1) as i32 + 10;
            area.draw(&PathElement::new(
                [(x, y), (x + 24, y)],
                self.colour(label).stroke_width(3),
            ))?;
            area.draw(&Text::new(&**label, (x + 30, y - 6), FONT))?;
        }
        Ok(())
    }
}

/// Saves `panels`, so many `across`, as a picture and as a table.
pub(super) fn save_chart(lab: &Lab, name: &str, across: usize, panels: &[Panel]) -> Result<()> {
    let (legend, down) = (Legend::of(panels), panels.len().div_ceil(across));
    let (width, height) = (PANEL_SIZE.0 * across as u32, PANEL_SIZE.1 * down as u32);
    save_picture(lab, name, (width, height + legend.height(width)), |area| {
        let (above, below) = area.split_vertically(height);
        for (panel, area) in panels.iter().zip(above.split_evenly((down, across))) {
            panel.draw(&area, &legend)?;
        }
        legend.draw(&below)
    })?;
    save_points(lab, name, panels)
}

/// Saves every point of `panels` as a row of a table.
pub(super) fn save_points(lab: &Lab, name: &str, panels: &[Panel]) -> Result<()> {
    let lines = panels.iter().flat_map(|panel| panel.lines.iter().map(move |line| (panel, line)));
    let rows = lines.flat_map(|(panel, line)| {
        let numbers = line.points.iter().map(|p| [p.x, p.mean, p.error].map(rounded));
        numbers.map(move |numbers| (&panel.title, &line.label, numbers))
    });
    lab.save_table(name, &["panel", "line", "x", "mean", "standard_error"], rows)
}

/// To three decimals, and never −0.
pub(super) fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}

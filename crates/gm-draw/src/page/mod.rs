//! The page. Its script builds the table from JSON, and sets names only as text.

mod histogram;
mod rows;

use crate::escape::Escaped;
use crate::scene::Scene;
use crate::{Report, Verdict, picture};

/// The browser itself then refuses to fetch anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub(crate) fn write(report: &Report, scene: &Scene) -> String {
    let verdict = Verdict::new(report.problem, report.solution);
    let (rows, caption) = rows::of(report, scene);
    let rows = serde_json::to_string(&rows).expect("rows are plain data");
    let notes = match paragraphs(&report.notes, "note") {
        notes if notes.is_empty() => notes,
        notes => format!("<h2>Notes</h2>\n{notes}"),
    };
    format!(
        include_str!("page.html"),
        policy = POLICY,
        a = Escaped(&report.titles[0]),
        b = Escaped(&report.titles[1]),
        style = include_str!("page.css"),
        headline = verdict.headline,
        facts = Escaped(&verdict.facts.join(" ")),
        warnings = paragraphs(&verdict.warnings, "warning"),
        picture = picture::draw(report, scene),
        histogram = histogram::section(report.solution),
        caption = caption,
        notes = notes,
        // No name can then end the element that holds the JSON.
        rows = rows.replace('<', "\\u003c"),
        script = include_str!("page.js"),
    )
}

fn paragraphs(texts: &[String], class: &str) -> String {
    texts.iter().map(|text| format!("<p class=\"{class}\">{}</p>\n", Escaped(text))).collect()
}

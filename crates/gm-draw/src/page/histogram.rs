//! How many pairs have each confidence.

use gm_core::Solution;

use crate::picture::{SURE, UNSURE};

/// With ten, the last holds exactly the sure pairs.
const BARS: usize = 10;
const TALLEST_PIXELS: usize = 110;

/// Empty for a method without probabilities.
pub(super) fn section(solution: &Solution) -> String {
    let mut counts = [0; BARS];
    for confidence in solution.matching().pairs().filter_map(|(a, _)| solution.confidence(a)) {
        counts[((confidence * BARS as f32) as usize).min(BARS - 1)] += 1;
    }
    let Some(most) = counts.into_iter().max().filter(|&most| most > 0) else {
        return String::new();
    };
    let bars = counts.iter().enumerate().map(|(bar, &count): (_, &usize)| {
        let [low, high] = [bar, bar + 1].map(|edge| edge as f32 / BARS as f32);
        let colour = if low >= Solution::SURE { SURE } else { UNSURE };
        let height = (TALLEST_PIXELS * count).div_ceil(most);
        format!(
            "<li><b>{count}</b><i style=\"height:{height}px;background:{colour}\"></i>\
             <span>{low}–{high}</span></li>\n"
        )
    });
    format!(
        "<h2>Confidence</h2>\n<p class=\"note\">The number of pairs by the probability that they \
         are right.</p>\n<ol id=\"histogram\">\n{}</ol>\n",
        bars.collect::<String>()
    )
}

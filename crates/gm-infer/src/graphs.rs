//! Matches two graphs: finds starts, and samples from them.

use gm_core::{Problem, Result, Run, Solution};
use gm_model::{Effort, Model, knob, sample};

use crate::dense;

pub(crate) fn solve(problem: &Problem, run: &Run) -> Result<Solution> {
    let t = std::time::Instant::now();
    let model = Model::of_graphs(problem);
    let t1 = t.elapsed();
    let all = [&model.a, &model.b].map(|side| side.nodes().collect::<Vec<_>>());
    let mut beliefs = dense::Beliefs::new(&model, [&all[0], &all[1]]);
    let mut starts = Vec::new();
    for _ in 0..knob!("STARTS", 2) as usize {
        if let Some(last) = starts.last() {
            beliefs.discourage(last);
        }
        beliefs.anneal(run);
        starts.push(beliefs.rounded(&model, 0.0)?);
    }
    let t15 = t.elapsed();
    let spread = |side: &gm_model::Network| {
        side.nodes().map(|i| side.degree(i).pow(2)).sum::<usize>() as f32
            / side.link_count().max(1) as f32
    };
    if spread(&model.a).max(spread(&model.b)) < knob!("SHAPE", 12.0) {
        if knob!("FIX", 1) > 0.0 {
            starts = starts
                .iter()
                .map(|s| crate::shapes::repaired(&model, &s.pairs().collect::<Vec<_>>(), 7, run))
                .collect();
        }
        starts.extend(crate::shapes::starts(&model, knob!("GROWN", 8) as usize, run));
    }
    let t2 = t.elapsed();
    let effort = Effort {
        settling_rounds: knob!("SETTLE", 4) as usize,
        counted_rounds: knob!("COUNT", 6) as usize,
        sweeps: knob!("SWEEPS", 12) as usize,
    };
    let mut posterior = gm_model::sample_with(&model, &starts, effort, run, &|best| {
        if starts.len() > 6 {
            crate::shapes::variations(&model, best, knob!("VARY", 64) as usize, run)
        } else {
            vec![]
        }
    });
    if knob!("DEBUG", 0) > 0.0 {
        eprintln!("model {t1:?} dense {t15:?} shapes {t2:?} sample {:?}", t.elapsed());
    }
    posterior.respect(&[wl(problem.a()), wl(problem.b())]);
    Ok(posterior.into_solution(problem, run)?.with_approach("dense beliefs"))
}

fn wl(g: &gm_core::Graph) -> gm_model::Classes {
    let h = |x: u64| {
        let m = (x ^ 0x55).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (m ^ m >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    };
    let mut c: Vec<u64> = g.nodes().map(|i| u64::from(g.has_edge(i, i))).collect();
    for _ in 0..10 {
        c = g
            .nodes()
            .map(|i| {
                let s = |a: &gm_core::Adjacency| {
                    a.weighted_neighbours(i)
                        .map(|(j, w)| h(h(c[j as usize]) ^ w.to_bits()))
                        .fold(0, u64::wrapping_add)
                };
                h(h(h(c[i as usize]) ^ s(g.outgoing())) ^ s(g.incoming()))
            })
            .collect();
    }
    gm_model::Classes::from_labels(&c)
}

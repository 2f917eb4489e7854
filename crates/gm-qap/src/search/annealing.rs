//! Annealing over listed pairs, whose moves cost only as much as the pairs that they touch.

use gm_core::{ListedPairs, Matching, Node, Quadratic, Random, Run};
use rand::RngExt;

use super::LocalSearch;

/// Each search draws its first temperature between these multiples of what a row typically pays for
/// its second-best choice. Cool searches keep the parents' work, and hot ones escape it.
const HEAT: [f64; 2] = [0.1, 1.5];
/// Sweeps over all rows for each unit of effort.
const SWEEPS: usize = 4;
/// The most sweeps of a plain descent, which rounding could otherwise keep going.
const MOST_DESCENTS: usize = 20;

pub(super) struct Annealing<'c> {
    costs: &'c Quadratic,
    listed: &'c ListedPairs,
    linear: Vec<f64>,
}

impl<'c> Annealing<'c> {
    pub(super) fn new(costs: &'c Quadratic, listed: &'c ListedPairs) -> Self {
        let linear =
            (0..listed.count() as u32).map(|pair| costs.linear()[listed.pair(pair)]).collect();
        Self { costs, listed, linear }
    }
}

impl LocalSearch for Annealing<'_> {
    fn improve(
        &self,
        start: Vec<usize>,
        effort: usize,
        random: &mut Random,
        run: &Run,
    ) -> Vec<usize> {
        let (listed, (rows, columns)) = (self.listed, self.listed.sizes());
        let mut state =
            State { listed, matching: Matching::empty(rows, columns), prices: self.linear.clone() };
        let pairs = start.iter().enumerate().filter_map(|(row, &column)| listed.find(row, column));
        pairs.for_each(|pair| state.enter(pair));

        state.descend(random, run);
        let settled = self.costs.permutation(&state.matching);
        let heat = state.typical_rise() * HEAT[0] * (HEAT[1] / HEAT[0]).powf(random.random());
        let sweeps = SWEEPS * effort;
        for left in (1..=sweeps).rev().take_while(|_| !run.should_stop()) {
            state.sweep(heat * left as f64 / sweeps as f64, random);
        }
        state.descend(random, run);
        let annealed = self.costs.permutation(&state.matching);
        if self.costs.cost(&annealed) <= self.costs.cost(&settled) { annealed } else { settled }
    }

    fn work(&self) -> usize {
        500 * SWEEPS * (self.listed.count() + self.costs.size())
    }
}

/// A row takes another column or none. The row that had that column may take the one left free.
#[derive(Clone, Copy, Default)]
struct Move {
    leaving: [Option<u32>; 2],
    entering: [Option<u32>; 2],
}

struct State<'c> {
    listed: &'c ListedPairs,
    matching: Matching,
    /// What each pair costs together with the chosen ones.
    prices: Vec<f64>,
}

impl State<'_> {
    fn enter(&mut self, pair: u32) {
        let (row, column) = self.listed.pair(pair);
        self.matching.try_pair(row as Node, column as Node);
        self.listed
            .interactions(pair)
            .for_each(|(other, cost)| self.prices[other as usize] += cost);
    }

    fn leave(&mut self, pair: u32) {
        self.matching.unpair(self.listed.pair(pair).0 as Node);
        self.listed
            .interactions(pair)
            .for_each(|(other, cost)| self.prices[other as usize] -= cost);
    }

    /// Calls `visit` with each move of `row` and its change in cost.
    fn moves(&self, row: usize, mut visit: impl FnMut(Move, f64)) {
        let listed = self.listed;
        let price = |pair: Option<u32>| pair.map_or(0.0, |pair| self.prices[pair as usize]);
        let together = |p: Option<u32>, q| p.zip(q).map_or(0.0, |(p, q)| listed.between(p, q));
        let held = self.matching.partner_of_a(row as Node).map(|column| column as usize);
        let own = held.and_then(|column| listed.find(row, column));
        if own.is_some() {
            visit(Move { leaving: [own, None], entering: [None; 2] }, -price(own));
        }
        for new in listed.in_row(row).filter(|&pair| Some(pair) != own) {
            let column = listed.pair(new).1;
            let holder = self.matching.partner_of_b(column as Node).map(|row| row as usize);
            let ousted = holder.and_then(|holder| listed.find(holder, column));
            let (leaving, new) = ([own, ousted], Some(new));
            let change = price(new) - price(own) - price(ousted) + together(own, ousted);
            let back = holder.zip(held).and_then(|(holder, held)| listed.find(holder, held));
            let extra = price(back) + together(new, back);
            let entering = [new, back.filter(|_| extra < 0.0)];
            visit(Move { leaving, entering }, change + extra.min(0.0));
        }
    }

    /// Draws a move for each row from the Boltzmann distribution, and says whether any was made.
    fn sweep(&mut self, temperature: f64, random: &mut Random) -> bool {
        /// A move that is this many temperatures worse than the best is not worth a draw.
        const HOPELESS: f64 = 12.0;
        let mut moved = false;
        for row in 0..self.listed.sizes().0 {
            let mut gumbel =
                || temperature * f64::from(-random.random::<f32>().max(1e-9).ln()).ln();
            let (mut chosen, mut least) = (None, gumbel());
            self.moves(row, |candidate, change| {
                if change < least + HOPELESS * temperature {
                    let drawn = change + gumbel();
                    if drawn < least {
                        (chosen, least) = (Some(candidate), drawn);
                    }
                }
            });
            if let Some(Move { leaving, entering }) = chosen {
                leaving.into_iter().flatten().for_each(|pair| self.leave(pair));
                entering.into_iter().flatten().for_each(|pair| self.enter(pair));
                moved = true;
            }
        }
        moved
    }

    fn descend(&mut self, random: &mut Random, run: &Run) {
        for _ in 0..MOST_DESCENTS {
            if run.should_stop() || !self.sweep(0.0, random) {
                break;
            }
        }
    }

    /// The median over the rows of the cheapest move that raises the cost.
    fn typical_rise(&self) -> f64 {
        let cheapest = |row| {
            let mut least = f64::INFINITY;
            self.moves(row, |_, change| {
                least = if change > 0.0 { least.min(change) } else { least }
            });
            least
        };
        let mut rises: Vec<_> =
            (0..self.listed.sizes().0).map(cheapest).filter(|x| x.is_finite()).collect();
        rises.sort_by(f64::total_cmp);
        rises.get(rises.len() / 2).copied().unwrap_or(0.0)
    }
}

//! A memetic search: each generation crosses good permutations and improves the children locally.

mod annealing;
mod swaps;
mod tabu;

use gm_core::{Interactions, Quadratic, Random, Run};
use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::local_bounds::FREE;
use crate::twins::Twins;
use annealing::Annealing;
use tabu::Tabu;

/// More members search more widely, and converge later.
const MEMBERS: usize = 16;
/// The children of one generation. Fixed, so that the answer does not depend on the number of threads.
const CHILDREN: usize = 8;
/// The effort for each child in the first population, in moves for each row. Later populations
/// double it up to the most, since rugged problems need long searches.
const FIRST_EFFORT: usize = 4;
const MOST_EFFORT: usize = 256;
/// Generations without a better member, after which the population is replaced.
const PATIENCE: usize = 12;
/// A child that differs from a member in less than this share of rows competes with that member.
/// More keeps the population diverse, and slows its convergence.
const KIN_SHARE: f64 = 0.2;
/// A run without a time limit ends after this many populations without a better answer.
const FRUITLESS_POPULATIONS: usize = 3;
/// Or after this much work, in moves times the cost of a move: a few seconds.
const MOST_WORK: usize = 20_000_000_000;

/// A permutation with its cost.
#[derive(Clone)]
pub(crate) struct Scored {
    pub permutation: Vec<usize>,
    pub cost: f64,
}

impl Scored {
    pub(crate) fn new(costs: &Quadratic, permutation: Vec<usize>) -> Self {
        Self { cost: costs.cost(&permutation), permutation }
    }

    pub(crate) fn keep_better(&mut self, other: Self) {
        if other.cost < self.cost {
            *self = other;
        }
    }
}

trait LocalSearch: Sync {
    /// The best permutation seen in about `effort` moves for each row.
    fn improve(
        &self,
        start: Vec<usize>,
        effort: usize,
        random: &mut Random,
        run: &Run,
    ) -> Vec<usize>;

    /// The time that an effort of one takes, in tenths of a nanosecond or so.
    fn work(&self) -> usize;
}

pub(crate) struct Population<'c> {
    costs: &'c Quadratic,
    twins: &'c Twins,
    local_search: Box<dyn LocalSearch + 'c>,
    members: Vec<Scored>,
    effort: usize,
    born: u64,
    work: usize,
    idle_generations: usize,
    fruitless_populations: usize,
}

impl<'c> Population<'c> {
    pub(crate) fn new(costs: &'c Quadratic, twins: &'c Twins) -> Self {
        let local_search: Box<dyn LocalSearch> = match costs.interactions() {
            Interactions::Listed(listed) => Box::new(Annealing::new(costs, listed)),
            Interactions::Product { a, b }
                if tabu::needs_double_precision([a, b], costs.linear()) =>
            {
                Box::new(Tabu::<f64>::new([a, b], costs.linear(), twins))
            }
            Interactions::Product { a, b } => {
                Box::new(Tabu::<f32>::new([a, b], costs.linear(), twins))
            }
        };
        Self {
            costs,
            twins,
            local_search,
            members: Vec::new(),
            effort: FIRST_EFFORT,
            born: 0,
            work: 0,
            idle_generations: 0,
            fruitless_populations: 0,
        }
    }

    /// The rows that are not spare.
    pub(crate) fn real_rows(&self) -> usize {
        match self.costs.interactions() {
            Interactions::Listed(listed) => listed.sizes().0,
            Interactions::Product { .. } => self.costs.size(),
        }
    }

    pub(crate) fn has_stalled(&self) -> bool {
        self.fruitless_populations >= FRUITLESS_POPULATIONS || self.work >= MOST_WORK
    }

    /// `start` after one short local search.
    pub(crate) fn polished(&self, start: &Scored, run: &Run) -> Scored {
        let start = start.permutation.clone();
        Scored::new(self.costs, self.local_search.improve(start, 2, &mut run.random(0), run))
    }

    /// Adds one generation, and improves `best` if it can.
    pub(crate) fn breed(&mut self, best: &mut Scored, run: &Run) {
        run.report("searching", self.work / 1_000_000, MOST_WORK / 1_000_000);
        let child = |number: usize| {
            let random = &mut run.random(1 + self.born + number as u64);
            let start = self.conceive(best, random);
            Scored::new(self.costs, self.local_search.improve(start, self.effort, random, run))
        };
        let children: Vec<_> = (0..CHILDREN).into_par_iter().with_max_len(1).map(child).collect();
        self.born += CHILDREN as u64;
        self.work += CHILDREN * self.effort * self.local_search.work();
        self.idle_generations += 1;
        for child in children {
            if child.cost < best.cost {
                (*best, self.fruitless_populations) = (child.clone(), 0);
            }
            if self.members.iter().all(|member| child.cost < member.cost) {
                self.idle_generations = 0;
            }
            self.admit(child);
        }
        if self.idle_generations >= PATIENCE {
            self.members.clear();
            self.effort = (2 * self.effort).min(MOST_EFFORT);
            self.fruitless_populations += 1;
        }
    }

    /// Takes each row's column from either parent where it is still free, and else at random. Until
    /// the population is full there are no parents, but for a few children of the `best` answer.
    fn conceive(&self, best: &Scored, random: &mut Random) -> Vec<usize> {
        let size = self.costs.size();
        let (mut child, mut taken) = (vec![FREE; size], vec![false; size]);
        let mut inherit = |parent: &Scored, share: f64, random: &mut Random| {
            for (own, &column) in child.iter_mut().zip(&parent.permutation) {
                if *own == FREE && !taken[column] && random.random_bool(share) {
                    (*own, taken[column]) = (column, true);
                }
            }
        };
        let count = self.members.len();
        if count >= MEMBERS {
            let first = random.random_range(0..count);
            let second = (first + random.random_range(1..count)) % count;
            for (parent, share) in [(first, 0.5), (second, 1.0), (first, 1.0)] {
                inherit(&self.members[parent], share, random);
            }
        } else if random.random_range(0..MEMBERS) == 0 {
            inherit(best, 0.5, random);
        }
        let mut left: Vec<_> = (0..size).filter(|&column| !taken[column]).collect();
        left.shuffle(random);
        child
            .iter_mut()
            .filter(|own| **own == FREE)
            .zip(left)
            .for_each(|(own, column)| *own = column);
        child
    }

    /// Lets `child` replace its nearest kin, or else the worst member, if it is better.
    fn admit(&mut self, child: Scored) {
        if self.members.len() < MEMBERS {
            return self.members.push(child);
        }
        let (rows, classes) = (self.real_rows(), &self.twins.columns);
        let distance = |member: &Scored| {
            let columns = member.permutation[..rows].iter().zip(&child.permutation);
            columns.filter(|&(&k, &l)| classes[k] != classes[l]).count()
        };
        let members = || self.members.iter().enumerate();
        let nearest = members().map(|(place, member)| (distance(member), place)).min();
        let kin = nearest.filter(|&(distance, _)| distance as f64 <= KIN_SHARE * rows as f64);
        let worst =
            || members().max_by(|x, y| x.1.cost.total_cmp(&y.1.cost)).map_or(0, |worst| worst.0);
        let rival = kin.map_or_else(worst, |(_, place)| place);
        self.members[rival].keep_better(child);
    }
}

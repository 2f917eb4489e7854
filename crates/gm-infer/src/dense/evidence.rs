//! What the beliefs of a pair's neighbours say about the pair.

use gm_simd::vectorised;
use rayon::prelude::*;

use super::matrix::Matrix;
use super::products::{Layer, Panels};

/// The chance that an edge is kept, as the beliefs assume it. Their result depends little on it.
const SURVIVAL: f32 = 0.9;

/// What one neighbour says: `linked` is the belief that its partner is linked to the pair's other
/// node, and `by_chance` what degrees alone would give.
#[inline(always)]
fn vote(linked: f32, by_chance: f32) -> f32 {
    gm_simd::ln(1.0 - SURVIVAL + SURVIVAL * linked / (by_chance + 1e-6).min(1.0))
}

pub(super) struct Evidence {
    /// The votes for each pair so far.
    pub(super) total: Matrix,
    /// What each node of A says about each node of B.
    votes: Matrix,
}

impl Evidence {
    pub(super) fn new(rows: usize, columns: usize) -> Self {
        Self { total: Matrix::zeros(rows, columns), votes: Matrix::zeros(rows, columns) }
    }

    /// Adds to each pair the votes of the neighbours of its node of B.
    pub(super) fn add_votes_of_b(&mut self, beliefs: &Matrix, [ours, theirs]: [&Layer; 2]) {
        let expected = beliefs.weighted_row_sum(ours.in_shares());
        self.total.blocks_mut().for_each_init(
            || Panels::new(beliefs),
            |panels, (first, block)| {
                vectorised(
                    #[inline(always)]
                    || {
                        for (lane, row) in (first..first + block.len()).enumerate() {
                            let votes = panels.row_mut(lane);
                            ours.mix_rows(row, beliefs, votes, false);
                            let degree = ours.degrees()[row];
                            for (linked, expected) in votes.iter_mut().zip(&expected) {
                                *linked = vote(*linked, expected * degree);
                            }
                        }
                        panels.mix_columns(theirs);
                        for (lane, row) in block.enumerate() {
                            gm_simd::add_scaled(row, 1.0, panels.row_mut(lane));
                        }
                    },
                );
            },
        );
    }

    /// Adds to each pair the votes of the neighbours of its node of A.
    pub(super) fn add_votes_of_a(&mut self, beliefs: &Matrix, [ours, theirs]: [&Layer; 2]) {
        self.votes.blocks_mut().for_each_init(
            || Panels::new(beliefs),
            |panels, (first, block)| {
                vectorised(
                    #[inline(always)]
                    || {
                        for lane in 0..block.len() {
                            panels.row_mut(lane).copy_from_slice(beliefs.padded_row(first + lane));
                        }
                        panels.mix_columns(theirs);
                        for (lane, row) in block.enumerate() {
                            let expected =
                                gm_simd::dot(theirs.in_shares(), beliefs.padded_row(first + lane));
                            let entries = row.iter_mut().zip(&*panels.row_mut(lane));
                            for ((entry, &linked), degree) in entries.zip(theirs.degrees()) {
                                *entry = vote(linked, expected * degree);
                            }
                        }
                    },
                );
            },
        );
        let votes = &self.votes;
        self.total.padded_rows_mut().for_each(|(row, entries)| {
            vectorised(
                #[inline(always)]
                || ours.mix_rows(row, votes, entries, true),
            );
        });
    }
}

//! A k-d tree that is nothing but an order of the points, so that near points are near in memory.
//! It takes any number of equal points, and a query allocates nothing.

use gm_core::Node;

use crate::vector::{Vector, square_distance};

/// Larger leaves mean fewer branches and more distances.
const LEAF: usize = 24;

/// A subtree with fewer points is not worth sharing out among threads.
const LEAST_SHARED: usize = 4096;

/// A point and the square of its distance.
pub(crate) type Near = (Node, f64);

pub(crate) struct Tree<const D: usize> {
    pub points: Vec<Vector<D>>,
    /// Each span of points is cut at its middle, along the axis that is noted there.
    axes: Vec<u8>,
}

impl<const D: usize> Tree<D> {
    /// The tree, and the row that each of its points had in `points`.
    pub(crate) fn new(points: Vec<Vector<D>>) -> (Self, Vec<Node>) {
        let mut rows: Vec<_> = points.into_iter().zip(0..).collect();
        let mut axes = vec![0; rows.len()];
        arrange(&mut rows, &mut axes);
        let (points, rows) = rows.into_iter().unzip();
        (Self { points, axes }, rows)
    }

    /// Fills the start of `found` with the points nearest to `centre`, nearest first, leaving out
    /// those past the square distance `reach`.
    pub(crate) fn nearest<'f>(
        &self,
        centre: Vector<D>,
        reach: f64,
        found: &'f mut [Near],
    ) -> &'f [Near] {
        let mut query = Query { centre, reach, found, count: 0 };
        self.search(0, self.points.len(), &mut query);
        &query.found[..query.count]
    }

    fn search(&self, start: usize, end: usize, query: &mut Query<D>) {
        if end - start <= LEAF {
            return (start..end).for_each(|index| query.offer(index, self.points[index]));
        }
        let middle = start.midpoint(end);
        let axis = usize::from(self.axes[middle]);
        let gap = query.centre[axis] - self.points[middle][axis];
        let halves = [(start, middle), (middle + 1, end)];
        let (near, far) = (halves[usize::from(gap >= 0.0)], halves[usize::from(gap < 0.0)]);
        self.search(near.0, near.1, query);
        if gap * gap < query.reach {
            query.offer(middle, self.points[middle]);
            self.search(far.0, far.1, query);
        }
    }
}

struct Query<'f, const D: usize> {
    centre: Vector<D>,
    reach: f64,
    found: &'f mut [Near],
    count: usize,
}

impl<const D: usize> Query<'_, D> {
    #[inline(always)]
    fn offer(&mut self, index: usize, point: Vector<D>) {
        let distance = square_distance(point, self.centre);
        if distance < self.reach {
            self.count = self.found.len().min(self.count + 1);
            let mut place = self.count - 1;
            while place > 0 && self.found[place - 1].1 > distance {
                self.found[place] = self.found[place - 1];
                place -= 1;
            }
            self.found[place] = (index as Node, distance);
            if self.count == self.found.len() {
                self.reach = self.found[self.count - 1].1;
            }
        }
    }
}

fn arrange<const D: usize>(rows: &mut [(Vector<D>, Node)], axes: &mut [u8]) {
    if rows.len() <= LEAF {
        return;
    }
    let extent = |axis: usize| {
        let along = rows.iter().map(|row| row.0[axis]);
        along.clone().fold(f64::MIN, f64::max) - along.fold(f64::MAX, f64::min)
    };
    let extents: Vector<D> = std::array::from_fn(extent);
    let axis = (0..D).max_by(|&x, &y| extents[x].total_cmp(&extents[y])).unwrap_or(0);
    let middle = rows.len() / 2;
    axes[middle] = axis as u8;
    let (low, _, high) =
        rows.select_nth_unstable_by(middle, |x, y| x.0[axis].total_cmp(&y.0[axis]));
    let (low_axes, high_axes) = axes.split_at_mut(middle);
    if middle < LEAST_SHARED {
        arrange(low, low_axes);
        arrange(high, &mut high_axes[1..]);
    } else {
        rayon::join(|| arrange(low, low_axes), || arrange(high, &mut high_axes[1..]));
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_nearest_points_are_those_of_a_full_scan_even_with_many_ties() {
        let mut random = gm_core::seeded(1);
        let mut point = || [9, 9, 2].map(|steps| f64::from(random.random_range(0..steps)));
        let (tree, _) = Tree::new((0..500).map(|_| point()).collect());
        for reach in (0..100).map(f64::from) {
            let centre = point();
            let mut all: Vec<_> = tree.points.iter().map(|&x| square_distance(x, centre)).collect();
            all.sort_by(f64::total_cmp);
            let expected = all.into_iter().filter(|&distance| distance < reach).take(10);
            assert!(
                tree.nearest(centre, reach, &mut [(0, 0.0); 10])
                    .iter()
                    .map(|near| near.1)
                    .eq(expected)
            );
        }
    }
}

//! Rotation, scale and shift.

use std::array::from_fn;

use crate::vector::{Vector, determinant, dot, mean, minus, plus_scaled, scaled, square};

/// Passes over the planes of rotation when a pose is fitted. One is exact in 2D.
const MOST_TURNING_PASSES: usize = 20;

/// x ↦ scale · turn · x + shift.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose<const D: usize> {
    /// Orthonormal rows.
    turn: [Vector<D>; D],
    pub scale: f64,
    pub shift: Vector<D>,
}

impl<const D: usize> Pose<D> {
    /// The numbers that fix the scale and the turn.
    pub(crate) const FREEDOM: f64 = (1 + D * (D - 1) / 2) as f64;

    /// The pose that takes `origin` to zero, `base` to the end of the first axis, and in 3D `side`
    /// into the plane of the first two.
    pub(crate) fn framing(
        origin: Vector<D>,
        base: Vector<D>,
        side: Vector<D>,
        mirrored: bool,
    ) -> Self {
        let unit = |x: Vector<D>| scaled(1.0 / square(x).sqrt(), x);
        let first = unit(minus(base, origin));
        let mut turn = [first; D];
        if D == 2 {
            turn[1] = from_fn(|k| [-first[1], first[0]][k]);
        } else {
            let across = |x: Vector<D>| plus_scaled(x, -dot(x, first), first);
            let mut second = across(minus(side, origin));
            if square(second) <= 1e-12 * square(minus(side, origin)) {
                second = across(from_fn(|k| f64::from(k == usize::from(first[0].abs() > 0.5))));
            }
            let second = unit(second);
            turn[1] = second;
            turn[D - 1] = from_fn(|k| {
                first[(k + 1) % D] * second[(k + 2) % D] - first[(k + 2) % D] * second[(k + 1) % D]
            });
        }
        if mirrored {
            turn[D - 1] = scaled(-1.0, turn[D - 1]);
        }
        Self { turn, scale: 1.0 / square(minus(base, origin)).sqrt(), shift: [0.0; D] }
            .taking(origin, [0.0; D])
    }

    /// The same turn and scale, shifted to take `from` to `to`.
    pub(crate) fn taking(self, from: Vector<D>, to: Vector<D>) -> Self {
        Self { shift: minus(to, Self { shift: [0.0; D], ..self }.apply(from)), ..self }
    }

    #[inline(always)]
    pub(crate) fn apply(&self, x: Vector<D>) -> Vector<D> {
        from_fn(|k| self.scale * dot(self.turn[k], x) + self.shift[k])
    }

    pub(crate) fn is_mirrored(&self) -> bool {
        determinant(self.turn) < 0.0
    }

    /// Whether adding a displacement with these `slopes` would turn the image inside out.
    pub(crate) fn is_flipped_by(&self, slopes: [Vector<D>; D]) -> bool {
        let warped = from_fn(|row| {
            from_fn(|column| self.scale * self.turn[row][column] + slopes[column][row])
        });
        (determinant::<D>(warped) < 0.0) != self.is_mirrored()
    }

    /// This pose, followed by the inverse of `other`.
    pub(crate) fn then_undo(&self, other: &Self) -> Self {
        let back =
            |x: Vector<D>| (0..D).fold([0.0; D], |sum, k| plus_scaled(sum, x[k], other.turn[k]));
        let columns: [Vector<D>; D] = from_fn(|column| back(from_fn(|row| self.turn[row][column])));
        Self {
            turn: from_fn(|row| from_fn(|column| columns[column][row])),
            scale: self.scale / other.scale,
            shift: scaled(1.0 / other.scale, back(minus(self.shift, other.shift))),
        }
    }

    /// The mean square distance between the images under two poses of points at `radius` from
    /// `centre`.
    pub(crate) fn gap(&self, other: &Self, centre: Vector<D>, radius: f64) -> f64 {
        let row = |k: usize| {
            square(plus_scaled(scaled(self.scale, self.turn[k]), -other.scale, other.turn[k]))
        };
        square(minus(self.apply(centre), other.apply(centre)))
            + radius * radius * (0..D).map(row).sum::<f64>() / D as f64
    }

    /// The pose of the same hand that fits weighted pairs best, by least squares. What the pairs
    /// leave open stays as it is.
    pub(crate) fn refitted(
        mut self,
        pairs: impl Iterator<Item = (Vector<D>, Vector<D>, f64)> + Clone,
    ) -> Self {
        let (from, total) = mean(pairs.clone().map(|(x, _, weight)| (x, weight)));
        let (to, _) = mean(pairs.clone().map(|(_, y, weight)| (y, weight)));
        let (mut moments, mut spread) = ([[0.0; D]; D], 0.0);
        for (x, y, weight) in pairs {
            let (x, y) = (minus(x, from), minus(y, to));
            moments = from_fn(|k| plus_scaled(moments[k], weight * y[k], x));
            spread += weight * square(x);
        }
        for _ in 0..if D == 2 { 1 } else { MOST_TURNING_PASSES } {
            let mut turned = 0.0;
            for (p, q) in (0..D).flat_map(|q| (0..q).map(move |p| (p, q))) {
                let (row_p, row_q) = (self.turn[p], self.turn[q]);
                let cosine = dot(moments[p], row_p) + dot(moments[q], row_q);
                let sine = dot(moments[q], row_p) - dot(moments[p], row_q);
                let length = (cosine * cosine + sine * sine).sqrt();
                if length > 1e-12 * spread * self.scale {
                    let (cosine, sine) = (cosine / length, sine / length);
                    self.turn[p] = plus_scaled(scaled(cosine, row_p), -sine, row_q);
                    self.turn[q] = plus_scaled(scaled(cosine, row_q), sine, row_p);
                    turned += sine.abs() + (1.0 - cosine);
                }
            }
            if turned < 1e-9 {
                break;
            }
        }
        let scale = (0..D).map(|k| dot(moments[k], self.turn[k])).sum::<f64>() / spread;
        if scale.is_normal() && scale > 0.0 {
            self.scale = scale;
        }
        if total > 0.0 { self.taking(from, to) } else { self }
    }
}

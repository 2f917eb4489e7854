//! A house in space, and what a corner detector sees of it from a moving camera.

use graphmatch::Random;
use graphmatch::generate::jittered;
use ndarray::{Array2, Axis};
use rand::RngExt;

/// A corner and two sides of each face that the camera sees: front wall, side wall and roof.
const FACES: [[[f64; 3]; 3]; 3] = [
    [[-0.6, -0.45, 0.4], [1.2, 0.0, 0.0], [0.0, 0.55, 0.0]],
    [[0.6, -0.45, 0.4], [0.0, 0.0, -0.8], [0.0, 0.55, 0.0]],
    [[-0.6, 0.1, 0.4], [1.2, 0.0, 0.0], [0.0, 0.35, -0.4]],
];

const FIRST_AZIMUTH_DEGREES: f64 = 30.0;
const CAMERA_DISTANCE: f64 = 3.0;

/// The detector's error, in a picture that is about 1.4 wide: a pixel in 700.
const DETECTOR_ERROR: f64 = 0.002;

/// How far the camera has moved, and the shares of the corners that the detector loses and invents.
pub(super) struct View {
    pub degrees: f64,
    lost: f64,
    invented: f64,
}

/// From 140 corners these give 140, 134, 130 and 140 points, as in the paper's Table 1.
pub(super) const VIEWS: [View; 4] = [
    View { degrees: 0.0, lost: 0.0, invented: 0.0 },
    View { degrees: 5.0, lost: 0.043, invented: 0.0 },
    View { degrees: 10.0, lost: 0.071, invented: 0.0 },
    View { degrees: 20.0, lost: 0.05, invented: 0.05 },
];

/// Random places on the faces.
pub(super) fn corners(count: usize, random: &mut Random) -> Vec<[f64; 3]> {
    let corner = |_| {
        let [origin, across, up] = FACES[random.random_range(0..FACES.len())];
        let (u, v): (f64, f64) = random.random();
        [0, 1, 2].map(|axis| origin[axis] + u * across[axis] + v * up[axis])
    };
    (0..count).map(corner).collect()
}

impl View {
    /// The detected points, and how many of them are the first of `real` in order.
    pub(super) fn detect(&self, real: &[[f64; 3]], random: &mut Random) -> (Array2<f64>, usize) {
        let count = |share: f64| (share * real.len() as f64).round() as usize;
        let kept = real.len() - count(self.lost);
        let seen = [&real[..kept], &corners(count(self.invented), random)].concat();
        let mut points = Array2::zeros((seen.len(), 2));
        for (mut point, &corner) in points.axis_iter_mut(Axis(0)).zip(&seen) {
            [point[0], point[1]] = self.project(corner);
        }
        (jittered(points.view(), DETECTOR_ERROR, random), kept)
    }

    /// The camera circles the house, rolls by half that angle and comes closer.
    fn project(&self, [x, y, z]: [f64; 3]) -> [f64; 2] {
        let turn = |u: f64, v: f64, degrees: f64| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            (cos * u - sin * v, sin * u + cos * v)
        };
        let (x, depth) = turn(x, z, FIRST_AZIMUTH_DEGREES + self.degrees);
        let (x, y) = turn(x, y, self.degrees / 2.0);
        let zoom = CAMERA_DISTANCE / (CAMERA_DISTANCE - self.degrees.to_radians() - depth);
        [x * zoom, y * zoom]
    }
}

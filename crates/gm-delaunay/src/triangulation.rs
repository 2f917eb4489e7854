//! The triangulation itself.

use gm_core::{Direction, Error, Graph, Node, Result};
use ndarray::ArrayView2;
use spade::{DelaunayTriangulation, HasPosition, Point2, Triangulation as _};

/// The Delaunay triangulation of a point set, whose rows are its nodes.
///
/// - Collinear points give a path and no triangle.
/// - Cocircular points have several triangulations. The choice depends on the coordinates alone,
///   not on the order of the rows.
/// - Of equal points, the first joins the triangulation and each other has one edge, to the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Triangulation {
    edges: Vec<(Node, Node)>,
    triangles: Vec<[Node; 3]>,
}

impl Triangulation {
    /// Triangulates rows of two finite coordinates, in O(n log n) time.
    pub fn new(points: ArrayView2<f64>) -> Result<Self> {
        if points.ncols() != 2 || points.iter().any(|x| !x.is_finite()) {
            return Err(Error::Invalid("a Delaunay graph needs two finite coordinates".into()));
        }
        let mut sites = sorted_sites(points);
        let mut edges = Vec::new();
        sites.dedup_by(|site, first| {
            let equal = site.position == first.position;
            if equal {
                edges.push((first.node, site.node));
            }
            equal
        });
        let mesh = DelaunayTriangulation::<Site>::bulk_load(sites)
            .map_err(|error| Error::Numerical(format!("the triangulation failed: {error}")))?;
        let ends = mesh.undirected_edges().map(|edge| edge.vertices().map(|end| end.data().node));
        edges.extend(ends.map(|[from, to]| (from, to)));
        let corners = mesh.inner_faces().map(|face| face.vertices().map(|end| end.data().node));
        Ok(Self { edges, triangles: corners.collect() })
    }

    /// Every edge, once.
    pub fn edges(&self) -> &[(Node, Node)] {
        &self.edges
    }

    /// The corners of each triangle, anticlockwise.
    pub fn triangles(&self) -> &[[Node; 3]] {
        &self.triangles
    }
}

/// The edges of the [`Triangulation`] of `points`, as a graph that keeps the coordinates.
pub fn delaunay_graph(points: ArrayView2<f64>) -> Result<Graph> {
    let edges = Triangulation::new(points)?.edges;
    Graph::from_edges(points.nrows(), Direction::Undirected, edges)?.with_points(points.to_owned())
}

struct Site {
    position: Point2<f64>,
    node: Node,
}

impl HasPosition for Site {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        self.position
    }
}

/// The points in the order of their coordinates, scaled into the range where the predicates are
/// exact. The scale is a power of two, which rounds nothing.
fn sorted_sites(points: ArrayView2<f64>) -> Vec<Site> {
    let largest = points.fold(f64::MIN_POSITIVE, |largest, x| largest.max(x.abs()));
    let unit = f64::from_bits(largest.to_bits() & f64::INFINITY.to_bits());
    let site = |(point, node): (ndarray::ArrayView1<f64>, Node)| {
        // Adding zero turns −0 into 0, so that equal points sort together.
        let position = Point2::new(point[0] / unit + 0.0, point[1] / unit + 0.0);
        Site { position: spade::mitigate_underflow(position), node }
    };
    let mut sites: Vec<Site> = points.outer_iter().zip(0..).map(site).collect();
    sites.sort_by(|Site { position: p, .. }, Site { position: q, .. }| {
        p.x.total_cmp(&q.x).then(p.y.total_cmp(&q.y))
    });
    sites
}

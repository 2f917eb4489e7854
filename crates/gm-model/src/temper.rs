//! How far the model is believed, by the kind of input.

/// The model takes every edge as a separate witness, which overstates the evidence.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Temper {
    /// The power to which the probability of a matching is raised. Lower is more modest, until the
    /// answer melts.
    pub(crate) trust: f32,
    /// A further power for the start of each round. Lower crosses higher barriers, and lists more
    /// moves.
    pub(crate) hot: f32,
    /// The weight of signatures where no edge is lost. They repeat what the edges say, but decide
    /// among nodes with few edges.
    pub(crate) signatures: f32,
    /// The weight of the agreement between the two levels of a kept edge.
    pub(crate) agreement: f32,
    /// The weight of priors and attributes, whose worth is measured and so needs little tempering.
    pub(crate) knowledge: f32,
}

impl Temper {
    pub(crate) const NETWORK: Self =
        Self { trust: 0.7, hot: 0.5, signatures: 0.45, agreement: 0.55, knowledge: 0.9 };

    /// A point that moves in a triangulation flips edges, and each flip reads as two losses.
    pub(crate) const MESH: Self =
        Self { trust: 0.42, hot: 0.7, signatures: 0.3, agreement: 0.7, knowledge: 0.9 };

    /// A mesh whose levels are closures, which repeat what the edges say.
    pub(crate) const PLAIN_MESH: Self = Self { agreement: 0.3, ..Self::MESH };

    /// Listed pair terms are exact likelihoods.
    pub(crate) const EXACT: Self =
        Self { trust: 1.0, hot: 0.7, signatures: 0.0, agreement: 0.0, knowledge: 1.0 };
}

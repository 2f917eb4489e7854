//! Runs the Rust examples in the docs.

/// One item for each page.
#[cfg(doctest)]
mod pages {
    #[doc = include_str!("../../docs/first-match.md")]
    struct FirstMatch;
    #[doc = include_str!("../../docs/methods.md")]
    struct Methods;
}

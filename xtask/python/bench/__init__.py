"""Times every feature through Rust, the command and Python, beside its peers: `cargo xtask bench`."""

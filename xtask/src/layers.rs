//! The order of the crates: each uses only those before it.

use std::process::Command;

use serde_json::Value;

use crate::Result;

/// Words, tools, solvers, the facade and the front ends.
#[rustfmt::skip]
const LAYERS: [&[&str]; 5] = [
    &["gm-core", "gm-simd"],
    &["gm-assign", "gm-spectral", "gm-kernels", "gm-embed", "gm-delaunay", "gm-generate", "gm-io", "gm-draw", "gm-model"],
    &["gm-softassign", "gm-sdp", "gm-baselines", "gm-exact", "gm-qap", "gm-points", "gm-infer", "gm-collection"],
    &["graphmatch"],
    &["graphmatch-cli", "graphmatch-python", "xtask", "tests"],
];

pub(crate) fn check() -> Result<()> {
    let arguments = ["metadata", "--format-version", "1", "--no-deps"];
    let output = Command::new(env!("CARGO")).args(arguments).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let metadata: Value = serde_json::from_slice(&output.stdout)?;
    let packages = metadata["packages"].as_array().ok_or("cargo listed no packages")?;
    let faults: Vec<String> = packages.iter().flat_map(faults).collect();
    if !faults.is_empty() {
        return Err(faults.join("\n").into());
    }
    println!("{} crates keep to their layers", packages.len());
    Ok(())
}

fn faults(package: &Value) -> Vec<String> {
    let place = |name: &Value| LAYERS.concat().iter().position(|listed| name == listed);
    let name = &package["name"];
    if place(name).is_none() {
        return vec![format!("{name} has no place in {}", file!())];
    }
    // Tests may use any crate: those who depend on this one do not build them.
    let used = package["dependencies"].as_array().into_iter().flatten();
    used.filter(|other| other["kind"] != "dev" && place(&other["name"]) > place(name))
        .map(|other| format!("{name} uses {}, which comes after it", other["name"]))
        .collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::faults;

    #[test]
    fn a_later_or_unlisted_crate_is_a_fault() {
        let count =
            |name, used| faults(&json!({"name": name, "dependencies": [{"name": used}]})).len();
        assert_eq!(
            [count("gm-io", "gm-core"), count("gm-io", "gm-assign"), count("gm-io", "rayon")],
            [0; 3]
        );
        assert_eq!(
            [count("gm-io", "gm-infer"), count("gm-io", "gm-model"), count("gm-new", "rayon")],
            [1; 3]
        );
    }
}

//! The commands that the docs show, run as they are written.

use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn every_command_in_the_docs_works() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("docs")).unwrap();
    std::os::unix::fs::symlink(root.join("docs/example"), folder.path().join("docs/example"))
        .unwrap();
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.is_file()).chain([root.join("README.md")]);
    let mut count = 0;
    for page in pages.map(|path| fs::read_to_string(path).unwrap()) {
        for block in page.split("```").skip(1).step_by(2) {
            let (_language, block) = block.split_once('\n').unwrap();
            let block =
                block.replace("cargo run --release --package graphmatch-cli --", "graphmatch");
            if !block.lines().any(|line| line.starts_with("graphmatch ")) {
                continue;
            }
            let script = format!("graphmatch() {{ \"$0\" \"$@\"; }}\n{block}");
            let mut shell = Command::new("sh");
            shell.args(["-ec", &script, env!("CARGO_BIN_EXE_graphmatch")]).current_dir(&folder);
            let output = shell.output().unwrap();
            assert!(output.status.success(), "{block}{}", String::from_utf8_lossy(&output.stderr));
            count += 1;
        }
    }
    assert!(count >= 8, "only {count} blocks were found");
}

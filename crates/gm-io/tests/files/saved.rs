//! Text saved to a scratch file, and read back.

use std::io::Write;
use std::path::PathBuf;

use gm_core::Direction::Directed;
use gm_core::Graph;
use gm_io::{Error, GraphFile, Reading, read_graph};

pub(crate) struct Saved {
    pub path: PathBuf,
    _folder: tempfile::TempDir,
}

pub(crate) fn save(name: &str, bytes: impl AsRef<[u8]>) -> Saved {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    Saved { path: folder.path().join(name), _folder: folder }
}

pub(crate) fn gzipped(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    packer.write_all(bytes.as_ref()).unwrap();
    packer.finish().unwrap()
}

pub(crate) fn read_named(name: &str, bytes: impl AsRef<[u8]>) -> gm_io::Result<GraphFile> {
    read_graph(save(name, bytes).path, Directed)
}

#[track_caller]
pub(crate) fn read_as(text: &str, reading: impl Into<Reading>) -> GraphFile {
    let file = read_graph(save("graph.txt", text).path, reading);
    file.unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

#[track_caller]
pub(crate) fn read(text: &str) -> GraphFile {
    read_as(text, Directed)
}

/// The edges by name, as `from>to:weight`.
pub(crate) fn edges(graph: &Graph) -> String {
    let named = graph.edges().map(|(a, b, w)| format!("{}>{}:{w}", graph.name(a), graph.name(b)));
    named.collect::<Vec<_>>().join("|")
}

#[track_caller]
pub(crate) fn assert_refused(bytes: impl AsRef<[u8]>, at: Option<usize>, word: &str) {
    match read_named("graph.txt", bytes) {
        Err(Error::File { line, cause, .. }) => {
            assert!(line == at && cause.contains(word), "not {word}: {line:?}: {cause}")
        }
        other => panic!("not refused: {:?}", other.map(|file| edges(&file.graph))),
    }
}

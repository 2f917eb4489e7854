//! A scratch folder in which to run the command.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

pub(crate) struct Folder(tempfile::TempDir);

pub(crate) struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<std::process::Output> for Outcome {
    fn from(output: std::process::Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }
}

impl Folder {
    /// A folder with two graphs, in the files `a` and `b`.
    pub(crate) fn with_graphs(a: &str, b: &str) -> Self {
        Self(tempfile::tempdir().unwrap()).with("a", a).with("b", b)
    }

    pub(crate) fn with(self, name: &str, text: &str) -> Self {
        std::fs::write(self.path(name), text).unwrap();
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_graphmatch"));
        command.args(arguments.split(' ')).current_dir(&self.0);
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Outcome {
        self.command(arguments).output().unwrap().into()
    }

    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> Value {
        let outcome = self.run(&format!("{arguments} --json"));
        assert_eq!(outcome.status, Some(0), "{}", outcome.err);
        serde_json::from_str(&outcome.out).unwrap()
    }

    /// The rows of the answer as `a=b`, in alphabetical order.
    #[track_caller]
    pub(crate) fn pairs(&self, arguments: &str) -> String {
        let document = self.json(arguments);
        let row = |pair: &Value| ["a", "b"].map(|side| pair[side].as_str().unwrap_or("")).join("=");
        let mut rows: Vec<_> = document["pairs"].as_array().unwrap().iter().map(row).collect();
        rows.sort();
        rows.join(" ")
    }
}

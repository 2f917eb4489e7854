//! What the comments above an edge list from SNAP say about it.

use gm_core::Direction;

use crate::draft::Draft;
use crate::edge_columns::direction_named;
use crate::table::lines;

#[derive(Default)]
pub(super) struct Header {
    direction: Option<Direction>,
    edges: Option<usize>,
}

impl Header {
    /// Reads `# Directed graph ...` and `# Nodes: 7115 Edges: 103689`.
    pub(super) fn of(top: &str) -> Self {
        let mut header = Self::default();
        let mut direction = None;
        for comment in lines(top).filter(|line| !line.is_empty()).map_while(|x| x.strip_prefix('#'))
        {
            match comment.to_lowercase().split_ascii_whitespace().collect::<Vec<_>>()[..] {
                [word, "graph" | "graph:", ..] => direction = direction_named(word),
                // Both lines together tell SNAP's header from someone's remark.
                ["nodes:", _, "edges:", edges] => {
                    header = Self { direction, edges: edges.parse().ok() }
                }
                _ => {}
            }
        }
        header
    }

    pub(super) fn apply(self, mut draft: Draft) -> Draft {
        draft.direction = self.direction;
        if let Some(edges) = self.edges.filter(|&edges| edges > draft.edges.len()) {
            let found = draft.edges.len();
            draft.notes.push(format!(
                "the file may be cut short: its header promises {edges} edges, and it has {found}"
            ));
        }
        draft
    }
}

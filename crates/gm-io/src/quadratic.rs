//! Quadratic assignment problems: QAPLIB's `.dat` and the `.dd` of computer vision.

use std::collections::HashMap;
use std::path::Path;

use gm_core::{Node, Quadratic};
use ndarray::Array2;

use crate::Result;
use crate::error::{Fault, Parsed, shown};
use crate::table::{Table, is_comment};

/// Reads a `.dat` or a `.dd` file, told apart by whether it begins with a number.
pub fn read_quadratic(path: impl AsRef<Path>) -> Result<Quadratic> {
    read(path.as_ref()).map_err(|fault| fault.in_file(path.as_ref()))
}

fn read(path: &Path) -> Parsed<Quadratic> {
    let table = Table::open(path, &|_| true)?;
    let first = table.sample().lines().next().unwrap_or("").trim_start().chars().next();
    if first.is_some_and(|first| first.is_ascii_digit()) {
        let mut matrices = Matrices::default();
        each_line(table, |line, words| matrices.read(line, words))?;
        matrices.finish()
    } else {
        let mut lists = Lists::default();
        each_line(table, |line, words| lists.read(line, words))?;
        lists.finish()
    }
}

fn each_line(table: Table, mut read: impl FnMut(usize, &[&str]) -> Parsed<()>) -> Parsed<()> {
    table.read_lines(|line, text| {
        let words: Vec<_> = text.split_ascii_whitespace().collect();
        if words.is_empty() || is_comment(text) { Ok(()) } else { read(line, &words) }
    })
}

fn cost(word: &str, line: usize) -> Parsed<f64> {
    let value = word.parse().ok().filter(|value: &f64| value.is_finite());
    value.ok_or_else(|| Fault::at(line, format!("{} is no finite number", shown(word))))
}

fn count(word: &str, role: &str, line: usize) -> Parsed<usize> {
    word.parse()
        .map_err(|_| Fault::at(line, format!("the {role} {} is no whole number", shown(word))))
}

/// The size, then two or three matrices whose rows wrap freely.
#[derive(Default)]
struct Matrices {
    size: usize,
    /// Whether the size has exactly one number beside it, as some files have their optimum.
    has_remark: bool,
    entries: Vec<f64>,
    last_line: usize,
}

impl Matrices {
    fn read(&mut self, line: usize, mut words: &[&str]) -> Parsed<()> {
        if self.size == 0 {
            self.size = count(words[0], "size", line)?;
            Quadratic::check_size(self.size).map_err(|error| Fault::at(line, error))?;
            words = &words[1..];
            self.has_remark = words.len() == 1;
        }
        for word in words {
            self.entries.push(cost(word, line)?);
        }
        self.last_line = line;
        if self.entries.len() > 3 * self.size * self.size + 1 {
            Err(self.miscount())
        } else {
            Ok(())
        }
    }

    fn miscount(&self) -> Fault {
        let (size, found) = (self.size, self.entries.len());
        let cause = format!(
            "two matrices of size {size} have {} numbers, and {} with linear costs, but {found} \
             follow the size up to here",
            2 * size * size,
            3 * size * size
        );
        Fault::at(self.last_line, cause)
    }

    fn finish(self) -> Parsed<Quadratic> {
        let (size, entries) = (self.size, &self.entries[usize::from(self.has_remark)..]);
        if ![2, 3].map(|matrices| matrices * size * size).contains(&entries.len()) {
            return Err(self.miscount());
        }
        let matrix = |index: usize| {
            let entries = entries.chunks(size * size).nth(index)?;
            Array2::from_shape_vec((size, size), entries.to_vec()).ok()
        };
        let (a, b) = matrix(0).zip(matrix(1)).ok_or_else(|| self.miscount())?;
        Quadratic::from_matrices(a, b, matrix(2)).map_err(Fault::whole)
    }
}

/// `p` gives the counts, each `a` a pair with its cost, and each `e` the cost of two pairs.
#[derive(Default)]
struct Lists {
    /// The `p` line's number, and its nodes of A, nodes of B, pairs and interactions.
    header: Option<(usize, [usize; 4])>,
    /// Each pair under its number in the file.
    pairs: HashMap<usize, (Node, Node, f64)>,
    lines: HashMap<(Node, Node), usize>,
    interactions: Vec<(u32, u32, f64)>,
}

impl Lists {
    fn read(&mut self, line: usize, words: &[&str]) -> Parsed<()> {
        let fault = |cause: &str| Err(Fault::at(line, cause));
        let index = |word: &str, role: &str, limit: usize| match count(word, role, line)? {
            index if index < limit => Ok(index as u32),
            index => Err(Fault::at(
                line,
                format!("there is no {role} {index}: the `p` line allows {limit}, counted from 0"),
            )),
        };
        match (words, self.header) {
            // Comments, and the coordinates and neighbours that only some solvers use.
            (["c" | "i0" | "i1" | "n0" | "n1", ..], _) => {}
            (["gm", ..], _) | (["p", ..], Some(_)) => {
                return fault(
                    "this file holds several problems; put each in a file of its own, from its `p` line on",
                );
            }
            (["p", a, b, pairs, interactions], None) => {
                let [a, b, pairs, interactions] =
                    [a, b, pairs, interactions].map(|word| count(word, "count", line));
                let (a, b, pairs) = (a?, b?, pairs?);
                Quadratic::check_size(a.saturating_add(b))
                    .map_err(|error| Fault::at(line, error))?;
                if pairs > a * b {
                    return fault("there are more pairs than the nodes can form");
                }
                self.header = Some((line, [a, b, pairs, interactions?]));
            }
            (["a", number, a, b, price], Some((_, [nodes_a, nodes_b, pairs, _]))) => {
                let (a, b) = (index(a, "node", nodes_a)?, index(b, "node", nodes_b)?);
                if let Some(earlier) = self.lines.insert((a, b), line) {
                    return fault(&format!("line {earlier} has the same pair"));
                }
                if self
                    .pairs
                    .insert(index(number, "pair", pairs)? as usize, (a, b, cost(price, line)?))
                    .is_some()
                {
                    return fault("an earlier pair has the same number");
                }
            }
            (["e", first, second, price], Some((_, [_, _, pairs, _]))) => {
                let (first, second) = (index(first, "pair", pairs)?, index(second, "pair", pairs)?);
                self.interactions.push((first, second, cost(price, line)?));
            }
            (_, None) => {
                return fault(
                    "a `.dat` file begins with its size, and a `.dd` file with `p NODES NODES PAIRS INTERACTIONS`",
                );
            }
            _ => return fault("expected `a NUMBER NODE NODE COST` or `e NUMBER NUMBER COST`"),
        }
        Ok(())
    }

    fn finish(self) -> Parsed<Quadratic> {
        let (line, [a, b, pairs, interactions]) =
            self.header.ok_or_else(|| Fault::whole("the file has no `p` line"))?;
        let found = (self.pairs.len(), self.interactions.len());
        if found != (pairs, interactions) {
            let cause = format!(
                "this announces {pairs} `a` lines and {interactions} `e` lines, but the file has {} and {}",
                found.0, found.1
            );
            return Err(Fault::at(line, cause));
        }
        let pairs: Vec<_> = (0..pairs).map(|number| self.pairs[&number]).collect();
        Quadratic::from_lists((a, b), &pairs, &self.interactions).map_err(Fault::whole)
    }
}

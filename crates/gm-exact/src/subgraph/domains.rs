//! The images that each node of the small graph can still have, as others are placed.
//!
//! Only a node next to a placed one has a list, so a step costs nothing for the size of the large
//! graph.

use gm_core::{Graph, Matching, Node};

use super::side::Side;

const UNPLACED: Node = Node::MAX;

/// Whether the small graph's node suits the large one's is remembered for this many pairs. More
/// make a search in a large graph quicker, and its start slower.
const MOST_REMEMBERED_PAIRS: usize = 1 << 22;

/// The images of a node, as a span of [`Domains::lists`].
#[derive(Clone, Copy)]
struct Domain {
    node: Node,
    start: usize,
    len: usize,
}

/// The state before a step.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    lists: usize,
    domains: usize,
    first_domain: usize,
}

pub(super) struct Domains<'g> {
    small: Side<'g>,
    large: Side<'g>,
    known: &'g Matching,
    induced: bool,
    images: Vec<Node>,
    /// Each step appends its lists, and a domain for each unplaced node next to a placed one.
    lists: Vec<Node>,
    domains: Vec<Domain>,
    first_domain: usize,
    /// How often each node was left without an image. Such nodes are placed sooner.
    troubles: Vec<u32>,
    suits: Vec<Option<bool>>,
    /// The last count of images in which each node of the large graph was met.
    counted_in: Vec<u64>,
    counts: u64,
    steps: usize,
}

impl<'g> Domains<'g> {
    pub(super) fn new(
        small: &'g Graph,
        large: &'g Graph,
        known: &'g Matching,
        induced: bool,
    ) -> Self {
        let pairs = small.node_count() * large.node_count();
        let domains =
            known.pairs().enumerate().map(|(start, (node, _))| Domain { node, start, len: 1 });
        let mut all = Self {
            small: Side::new(small),
            large: Side::new(large),
            known,
            induced,
            images: vec![UNPLACED; small.node_count()],
            lists: known.pairs().map(|(_, image)| image).collect(),
            domains: domains.collect(),
            first_domain: 0,
            troubles: vec![0; small.node_count()],
            suits: vec![None; if pairs <= MOST_REMEMBERED_PAIRS { pairs } else { 0 }],
            counted_in: vec![0; large.node_count()],
            counts: 0,
            steps: 0,
        };
        for (place, (node, image)) in known.pairs().enumerate() {
            all.domains[place].len = all.suits(node, image).into();
        }
        all
    }

    pub(super) fn images(&self) -> &[Node] {
        &self.images
    }

    /// The steps taken since the last call.
    pub(super) fn take_steps(&mut self) -> usize {
        std::mem::take(&mut self.steps)
    }

    /// The node to place next, with its possible images; none if all are placed.
    pub(super) fn most_constrained(&mut self) -> Option<(Node, Vec<Node>)> {
        let urgency =
            |node: Node| self.small.degree(node) as u64 + u64::from(self.troubles[node as usize]);
        let listed = self.domains[self.first_domain..].iter().min_by(|x, y| {
            let ease = |own: &Domain, other: &Domain| {
                own.len.saturating_sub(1) as u64 * urgency(other.node)
            };
            (ease(x, y), x.len).cmp(&(ease(y, x), y.len))
        });
        if let Some(domain) = listed {
            return Some((domain.node, self.lists[domain.start..][..domain.len].to_vec()));
        }
        let unplaced =
            self.small.graph.nodes().filter(|&node| !self.small.is_placed[node as usize]);
        let node = unplaced.max_by_key(|&node| urgency(node))?;
        self.steps += self.large.graph.node_count() + self.images.len();
        let images = self.large.graph.nodes().filter(|&image| {
            let is_free = if self.induced {
                self.large.is_untouched(image)
            } else {
                !self.large.is_placed[image as usize]
            };
            is_free && self.suits(node, image)
        });
        Some((node, images.collect()))
    }

    pub(super) fn mark(&self) -> Mark {
        Mark {
            lists: self.lists.len(),
            domains: self.domains.len(),
            first_domain: self.first_domain,
        }
    }

    /// Places `node` on `image`, and says whether the other nodes may still find room.
    pub(super) fn place(&mut self, node: Node, image: Node) -> bool {
        self.images[node as usize] = image;
        self.small.place(node);
        self.large.place(image);
        self.steps += 8 + 2 * (self.small.degree(node) + self.large.degree(image));
        let earlier = self.first_domain..self.domains.len();
        self.first_domain = self.domains.len();
        let has_room = !self.induced || self.small.untouched <= self.large.untouched;
        let fits = has_room
            && self.narrow(earlier, node, image)
            && self.open_around(node, image)
            && self.can_all_differ();
        self.small.end_step(node);
        self.large.end_step(image);
        fits
    }

    pub(super) fn take_back(&mut self, node: Node, mark: Mark) {
        self.small.take_back(node);
        self.large.take_back(self.images[node as usize]);
        self.lists.truncate(mark.lists);
        self.domains.truncate(mark.domains);
        self.first_domain = mark.first_domain;
    }

    /// The bits of a link in the large graph that must equal `link`.
    fn mask(&self, link: u8) -> u8 {
        if self.induced { u8::MAX } else { link }
    }

    /// Keeps in each list the nodes that are joined to `image` as the list's node is to `placed`.
    fn narrow(&mut self, earlier: std::ops::Range<usize>, placed: Node, image: Node) -> bool {
        earlier.into_iter().all(|index| {
            let Domain { node, start: old, len } = self.domains[index];
            if node == placed {
                return true;
            }
            let link = self.small.links[node as usize];
            let (mask, start) = (self.mask(link), self.lists.len());
            self.lists.extend_from_within(old..old + len);
            let (list, mut kept) = (&mut self.lists[start..], 0);
            for place in 0..len {
                let other = list[place];
                list[kept] = other;
                kept += usize::from(
                    (self.large.links[other as usize] & mask == link) & (other != image),
                );
            }
            self.lists.truncate(start + kept);
            self.steps += 4 + len / 2;
            self.close_list(node, start)
        })
    }

    /// Gives a list to each node for which `placed` is the first placed neighbour.
    fn open_around(&mut self, placed: Node, image: Node) -> bool {
        let [outgoing, incoming] = self.small.around(placed);
        let only_incoming = incoming.iter().filter(|end| outgoing.binary_search(end).is_err());
        outgoing.iter().chain(only_incoming).all(|&node| {
            let link = self.small.links[node as usize];
            let contacts = self.small.contacts[node as usize];
            if contacts > link.count_ones() || self.known.partner_of_a(node).is_some() {
                return true;
            }
            let (mask, start) = (self.mask(link), self.lists.len());
            let ends = self.large.around(image)[usize::from(link == 2)];
            for &other in ends {
                let is_free = match self.induced {
                    true => self.large.contacts[other as usize] == contacts,
                    false => !self.large.is_placed[other as usize],
                };
                if is_free
                    && self.large.links[other as usize] & mask == link
                    && self.suits(node, other)
                {
                    self.lists.push(other);
                }
            }
            self.steps += 4 + ends.len();
            self.close_list(node, start)
        })
    }

    fn close_list(&mut self, node: Node, start: usize) -> bool {
        let len = self.lists.len() - start;
        self.domains.push(Domain { node, start, len });
        self.troubles[node as usize] += u32::from(len == 0);
        len > 0
    }

    /// Whether, for every k, the k shortest lists hold k different images.
    fn can_all_differ(&mut self) -> bool {
        let domains = &mut self.domains[self.first_domain..];
        domains.sort_unstable_by_key(|domain| (domain.len, domain.node));
        self.counts += 1;
        let mut different = 0;
        for (shorter, domain) in domains.iter().enumerate() {
            if different.max(domain.len) >= domains.len() {
                break;
            }
            for &image in &self.lists[domain.start..][..domain.len] {
                let last = std::mem::replace(&mut self.counted_in[image as usize], self.counts);
                different += usize::from(last != self.counts);
            }
            self.steps += 4 + domain.len;
            if different <= shorter {
                self.troubles[domain.node as usize] += 1;
                return false;
            }
        }
        true
    }

    /// Whether `image` could be that of `node`, whatever else is placed.
    #[inline]
    fn suits(&mut self, node: Node, image: Node) -> bool {
        let pair = node as usize * self.large.graph.node_count() + image as usize;
        match self.suits.get(pair) {
            Some(&Some(suits)) => suits,
            Some(None) => {
                let suits = self.has_the_edges(node, image) && self.has_the_neighbours(node, image);
                self.suits[pair] = Some(suits);
                suits
            }
            None => self.has_the_edges(node, image),
        }
    }

    fn has_the_edges(&self, node: Node, image: Node) -> bool {
        let (own, other) = (self.small.around(node), self.large.around(image));
        own[0].len() <= other[0].len()
            && own[1].len() <= other[1].len()
            && self.known.partner_of_b(image).is_none_or(|owner| owner == node)
            && match self.small.graph.has_edge(node, node) {
                false if !self.induced => true,
                has_loop => has_loop == self.large.graph.has_edge(image, image),
            }
    }

    fn has_the_neighbours(&mut self, node: Node, image: Node) -> bool {
        let (own, other) = (self.small.degrees_around(node), self.large.degrees_around(image));
        self.steps += 4 * other.len();
        own.iter().zip(&other).all(|(own, other)| own <= other)
    }
}

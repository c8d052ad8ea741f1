//! The points-to analysis: which roots each pointer may point into.
//!
//! Roots flow one way along edges, so a buffer that meets another in one `select` is still known alone everywhere else.
//! But where two roots of one [`Class`] meet, they are united, since they will share a variable anyway. A node thus
//! holds at most one root of each class beside the host's resources, and the work is linear in the edges.
//!
//! Integers are not followed. A pointer that becomes one, by a cast or by being read from memory as plain data, is
//! *exposed*, and a pointer that is made from an integer may be any exposed one.

use super::roots::Class;
use cranelift_entity::{PrimaryMap, entity_impl};
use smallvec::SmallVec;

/// A set of pointers: values, or all those that are stored in one root.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node(u32);
entity_impl!(Node);

/// Something that a pointer can point into.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Root(u32);
entity_impl!(Root);

impl Root {
    /// No object: the pointer may be null, or any other number.
    pub const NUMBER: Self = Self(0);
    /// No object: the pointer may have been written as plain data.
    pub const DATA: Self = Self(1);
    /// No object: the pointer may come from outside the module.
    pub const FOREIGN: Self = Self(2);

    /// Whether this is none of the markers above.
    pub fn is_object(self) -> bool {
        self > Self::FOREIGN
    }
}

/// What follows for each root that reaches a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// It reaches this node too.
    Flow(Node),
    /// The pointers stored in it reach this node.
    Load(Node),
    /// The pointers of this node are stored in it.
    Store(Node),
    /// It is read as plain data.
    ReadData,
    /// Plain data is written to it.
    WriteData,
    /// If it is [`Root::DATA`], every exposed pointer reaches the node.
    Recover,
}

#[derive(Default)]
struct NodeData {
    roots: SmallVec<[Root; 4]>,
    rules: SmallVec<[Rule; 2]>,
    read_as_data: bool,
    written_as_data: bool,
    exposed: bool,
    observed: bool,
}

struct RootData {
    class: Option<Class>,
    /// The next root towards the leader of those that it was united with.
    parent: Root,
    contents: Node,
}

/// The constraints, and as much of their solution as has been found.
pub struct Graph {
    nodes: PrimaryMap<Node, NodeData>,
    roots: PrimaryMap<Root, RootData>,
    pending: Vec<(Node, Root)>,
    /// The exposed nodes, until a pointer is made from an integer. Most programs only subtract and test addresses, and
    /// their roots need not meet.
    waiting: Option<Vec<Node>>,
}

impl Default for Graph {
    fn default() -> Self {
        let nodes = [Self::EXPOSED, Self::HOST].map(|_| NodeData::default()).into_iter().collect();
        let mut graph = Self { nodes, roots: PrimaryMap::new(), pending: Vec::new(), waiting: Some(Vec::new()) };
        for _marker in [Root::NUMBER, Root::DATA, Root::FOREIGN] {
            graph.add_root(None);
        }
        graph.insert(Self::HOST, Root::DATA);
        graph.insert(Self::HOST, Root::FOREIGN);
        graph.expose(Self::HOST);
        graph
    }
}

impl Graph {
    const EXPOSED: Node = Node(0);
    /// The contents of all that the host supplies, since it may bind one buffer twice.
    const HOST: Node = Node(1);

    pub fn add_node(&mut self) -> Node {
        self.nodes.push(NodeData::default())
    }

    pub fn add_root(&mut self, class: Option<Class>) -> Root {
        let contents = if class.is_some() { self.add_node() } else { Self::HOST };
        self.roots.push(RootData { class, parent: self.roots.next_key(), contents })
    }

    /// The node of the pointers that are stored in a root.
    pub fn contents(&self, root: Root) -> Node {
        self.roots[root].contents
    }

    pub fn class(&self, root: Root) -> Option<Class> {
        self.roots[root].class
    }

    pub fn insert(&mut self, node: Node, root: Root) {
        self.pending.push((node, root));
    }

    pub fn add_rule(&mut self, node: Node, rule: Rule) {
        let data = &mut self.nodes[node];
        let repeated = match rule {
            Rule::ReadData => std::mem::replace(&mut data.read_as_data, true),
            Rule::WriteData => std::mem::replace(&mut data.written_as_data, true),
            _ => data.rules.last() == Some(&rule),
        };
        if !repeated {
            data.rules.push(rule);
            for root in data.roots.clone() {
                self.apply(node, rule, root);
            }
        }
    }

    /// Notes that the pointers of a node may become integers.
    pub fn expose(&mut self, node: Node) {
        if !std::mem::replace(&mut self.nodes[node].exposed, true) {
            match &mut self.waiting {
                Some(waiting) => waiting.push(node),
                None => self.add_rule(node, Rule::Flow(Self::EXPOSED)),
            }
        }
    }

    /// Notes that the pointers of a node take the form of integers, though only to become pointers again.
    pub fn observe(&mut self, node: Node) {
        self.nodes[node].observed = true;
    }

    /// Follows the rules until nothing changes.
    pub fn solve(&mut self) {
        while let Some((node, root)) = self.pending.pop() {
            if self.admit(node, root) {
                // A rule that is added meanwhile sees the root already.
                for index in 0..self.nodes[node].rules.len() {
                    self.apply(node, self.nodes[node].rules[index], root);
                }
            }
        }
    }

    /// Adds a root to a node, unless it has that root or another of the class. Tells whether it did.
    fn admit(&mut self, node: Node, root: Root) -> bool {
        let class = self.class(root);
        let is_like = |other: &Root| *other == root || (class.is_some() && self.class(*other) == class);
        if let Some(other) = self.nodes[node].roots.iter().copied().find(is_like) {
            self.unite(other, root);
            return false;
        }
        let admitted = root.is_object() || node != Self::EXPOSED;
        if admitted {
            self.nodes[node].roots.push(root);
        }
        admitted
    }

    fn apply(&mut self, node: Node, rule: Rule, root: Root) {
        let contents = self.contents(root);
        match rule {
            Rule::Flow(to) => self.insert(to, root),
            Rule::Recover if root == Root::DATA => {
                for exposed in self.waiting.take().unwrap_or_default() {
                    self.add_rule(exposed, Rule::Flow(Self::EXPOSED));
                }
                self.add_rule(Self::EXPOSED, Rule::Flow(node));
            }
            Rule::Recover => {}
            _ if !root.is_object() => {}
            Rule::Load(to) => self.add_rule(contents, Rule::Flow(to)),
            Rule::ReadData => self.expose(contents),
            _ if self.class(root) == Some(Class::Constant) => {}
            Rule::Store(from) => self.add_rule(from, Rule::Flow(contents)),
            Rule::WriteData => self.insert(contents, Root::DATA),
        }
    }

    /// Makes two roots of one class share a variable.
    pub fn unite(&mut self, first: Root, second: Root) {
        let (first, second) = (self.find(first), self.find(second));
        if first != second {
            self.roots[first.max(second)].parent = first.min(second);
            let (first, second) = (self.contents(first), self.contents(second));
            self.add_rule(first, Rule::Flow(second));
            self.add_rule(second, Rule::Flow(first));
        }
    }

    /// The first of the roots that `root` was united with.
    pub fn find(&mut self, mut root: Root) -> Root {
        while self.roots[root].parent != root {
            let grandparent = self.roots[self.roots[root].parent].parent;
            self.roots[root].parent = grandparent;
            root = grandparent;
        }
        root
    }

    /// The roots of a node, markers included. Each stands for all that it was united with.
    pub fn roots(&self, node: Node) -> &[Root] {
        &self.nodes[node].roots
    }

    /// The roots, with repeats, whose addresses are ever seen as integers or kept in memory.
    pub fn observed(&self) -> impl Iterator<Item = Root> {
        let exposed = self.nodes.values().filter(|node| node.exposed || node.observed);
        let stored = self.roots.values().map(|root| &self.nodes[root.contents]);
        exposed.chain(stored).flat_map(|node| node.roots.iter().copied()).filter(|root| root.is_object())
    }
}

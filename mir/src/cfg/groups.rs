//! Adjacency lists in one allocation, and the components of the graph that they describe.

use cranelift_entity::EntityRef;
use std::marker::PhantomData;
use std::ops::Index;

/// A list of items for each key.
#[derive(Clone, Debug)]
pub struct Groups<Key, Item> {
    starts: Vec<u32>,
    items: Vec<Item>,
    key: PhantomData<Key>,
}

impl<Key: EntityRef, Item: Copy> Groups<Key, Item> {
    /// Groups the items by their keys, which are below `key_count`. Each group keeps their order.
    pub fn new(key_count: usize, pairs: impl IntoIterator<Item = (Key, Item)>) -> Self {
        let pairs: Vec<_> = pairs.into_iter().collect();
        let mut starts = vec![0; key_count + 1];
        for (key, _) in &pairs {
            starts[key.index()] += 1;
        }
        for index in 0..key_count {
            starts[index + 1] += starts[index];
        }
        let mut items: Vec<_> = pairs.iter().map(|&(_, item)| item).collect();
        for &(key, item) in pairs.iter().rev() {
            starts[key.index()] -= 1;
            items[starts[key.index()] as usize] = item;
        }
        Self { starts, items, key: PhantomData }
    }
}

impl<Key, Item> Groups<Key, Item> {
    pub(super) fn key_count(&self) -> usize {
        self.starts.len() - 1
    }
}

impl<Key: EntityRef, Item> Index<Key> for Groups<Key, Item> {
    type Output = [Item];

    /// A key that came into being later has no items.
    #[inline]
    fn index(&self, key: Key) -> &[Item] {
        match self.starts.get(key.index()..key.index() + 2) {
            Some(&[start, end]) => &self.items[start as usize..end as usize],
            _ => &[],
        }
    }
}

/// The strongly connected components of a graph, each after all that it leads to. This is Tarjan's algorithm.
pub fn strongly_connected_components<Node: EntityRef>(successors: &Groups<Node, Node>) -> Vec<Vec<Node>> {
    const UNSEEN: usize = 0;
    const FINISHED: usize = usize::MAX;
    let count = successors.key_count();
    // The lowest height on the stack that each node is known to reach.
    let mut lowest = vec![UNSEEN; count];
    let (mut components, mut stack, mut path) = (Vec::new(), Vec::new(), Vec::new());
    for root in (0..count).map(Node::new) {
        let mut entering = (lowest[root.index()] == UNSEEN).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                stack.push(node);
                lowest[node.index()] = stack.len();
                path.push((node, stack.len(), &successors[node]));
            }
            let Some((node, height, rest)) = path.last_mut() else { break };
            match rest.split_first() {
                Some((&next, _)) if lowest[next.index()] == UNSEEN => entering = Some(next),
                Some((next, others)) => {
                    lowest[node.index()] = lowest[node.index()].min(lowest[next.index()]);
                    *rest = others;
                }
                None => {
                    if lowest[node.index()] == *height {
                        let component = stack.split_off(*height - 1);
                        component.iter().for_each(|member| lowest[member.index()] = FINISHED);
                        components.push(component);
                    }
                    path.pop();
                }
            }
        }
    }
    components
}

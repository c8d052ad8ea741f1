//! Analyses of control flow, within a function and between functions. None recurses, and all are near-linear.

mod call_graph;
mod dominators;
mod frontiers;
mod groups;
mod predecessors;
mod reach;

pub use call_graph::CallGraph;
pub use dominators::DominatorTree;
pub(crate) use frontiers::Frontiers;
pub use groups::{Groups, strongly_connected_components};
pub use predecessors::{Incoming, Predecessors};
pub use reach::Reach;

//! Turns the target description into the tables of selection patterns and builtin overloads.

use spirv_td::generate::{builtins, patterns};

fn main() {
    spirv_td::build::generate("SPIRV.td", &[("builtins.rs", builtins::generate), ("patterns.rs", patterns::generate)]);
}

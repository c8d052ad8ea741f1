//! Turns the target description into the tables of selection patterns and builtin overloads.

use spirv_td::generate::{builtins, equivalents, patterns};

fn main() {
    spirv_td::build::generate("SPIRV.td", &[("builtins.rs", builtins::generate), ("patterns.rs", patterns::generate)]);
    spirv_td::build::generate("Equivalents.td", &[("equivalents.rs", equivalents::generate)]);
}

//! Generates the tables from the target description.

use spirv_td::generate::{instructions, registers};

fn main() {
    spirv_td::build::generate(
        "Machine.td",
        &[("registers.rs", registers::generate), ("instructions.rs", instructions::generate)],
    );
}

//! Generates the enumerations and flag sets from their records.

fn main() {
    spirv_td::build::generate("DXContainer.td", &[("enumerations.rs", spirv_td::generate::enumerations::generate)]);
}

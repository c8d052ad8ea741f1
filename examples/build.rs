fn main() {
    cargo_spirv::build_script("kernels");
    cargo_spirv::build_script("crates");
}

fn main() {
    cargo_spirv::build_script("kernels");
}

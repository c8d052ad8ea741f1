//! The suite in `tests/`. It is a test of this package so that cargo builds the driver for it.

fn main() -> std::process::ExitCode {
    spirv_tests::main(Some(env!("CARGO_BIN_EXE_spirv-llc").as_ref()))
}

//! Runs the suite on a compiler that is already built: `$SPIRV_LLC`, or else the checkout's debug build.

fn main() -> std::process::ExitCode {
    spirv_tests::main(None)
}

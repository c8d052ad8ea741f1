//! Tests of the text form, the verifier, the analyses and the passes, through the public interface.

mod analyses;
mod passes;
mod text;
mod verifier;

use spirv_mir::{Module, Workers};

/// The module in `text`, which must be sound.
fn verified(text: &str) -> Module {
    let module = spirv_mir::text::parse(text).unwrap();
    spirv_mir::verify(&module, &Workers::default()).unwrap();
    module
}

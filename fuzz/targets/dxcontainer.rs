//! DXContainer files: one that is read must be written back byte for byte.

#![no_main]

use spirv_dxcontainer::{Container, check};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(bytes);
    if let Ok(container) = Container::from_bytes(bytes) {
        assert_eq!(container.to_bytes().expect("what was read can be written"), bytes);
    }
});

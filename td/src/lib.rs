//! A TableGen reader, and the generators that turn the target description into Rust.

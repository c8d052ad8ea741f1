//! Symbols as their authors wrote them.

use std::borrow::Cow;

/// The source form of a Rust or C++ symbol, for messages. Any other symbol is its own.
pub fn demangle(symbol: &str) -> Cow<'_, str> {
    if let Ok(rust) = rustc_demangle::try_demangle(symbol) {
        return format!("{rust:#}").into();
    }
    // Without the prefix, a name such as `f` would be read as a type.
    let parsed = symbol.starts_with("_Z").then(|| cpp_demangle::Symbol::new(symbol).ok()).flatten();
    parsed.and_then(|parsed| parsed.demangle().ok()).map_or(symbol.into(), Cow::Owned)
}

#[cfg(test)]
mod tests {
    use super::demangle;

    #[test]
    fn each_language_is_read() {
        assert_eq!(demangle("_ZN4core9panicking5panic17h0123456789abcdefE"), "core::panicking::panic");
        assert_eq!(demangle("_Z3maxii"), "max(int, int)");
        assert_eq!(demangle("f"), "f");
    }
}

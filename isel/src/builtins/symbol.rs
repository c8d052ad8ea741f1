//! What a symbol says about the builtin that it may name.

use spirv_mir::Rounding;

/// The start of the names of the SPIR-V friendly functions.
pub(super) const SPIRV_PREFIX: &str = "__spirv_";
/// The start of the names of intrinsics.
pub(super) const LLVM_PREFIX: &str = "llvm.";

/// A symbol without its mangling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Symbol<'a> {
    /// The name, with any suffixes that are part of it.
    pub name: &'a str,
    pub is_mangled: bool,
}

/// What follows the instruction in a `__spirv_*` name, as in `__spirv_ConvertFToU_Ruchar_sat_rte`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Postfix {
    pub result_is_signed: Option<bool>,
    pub saturate: bool,
    pub rounding: Option<Rounding>,
}

impl<'a> Symbol<'a> {
    /// Builtins are in no namespace, so a mangled one starts with the length of its name. Reading no further here
    /// keeps the name of a function whose parameters are mangled wrongly.
    pub fn new(symbol: &'a str) -> Self {
        let mangled_name = symbol.strip_prefix("_Z").and_then(|rest| {
            let (length, rest) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
            rest.get(..length.parse().ok()?)
        });
        Self { name: mangled_name.unwrap_or(symbol), is_mangled: mangled_name.is_some() }
    }

    /// The ways to split the name into that of a builtin and suffixes, from the longest name down.
    pub fn splits(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let (prefix, separators) = match self.name {
            name if name.starts_with(LLVM_PREFIX) => (LLVM_PREFIX, &['.'][..]),
            name if name.starts_with(SPIRV_PREFIX) => (SPIRV_PREFIX, &['_', '.'][..]),
            _ => ("", &[][..]),
        };
        let ends = self.name.rmatch_indices(separators).map(|(end, _)| end).take_while(move |&end| end > prefix.len());
        [self.name.len()].into_iter().chain(ends).map(move |end| self.name.split_at(end))
    }
}

impl Postfix {
    pub fn new(suffixes: &str) -> Self {
        let mut postfix = Self::default();
        for suffix in suffixes.split('_') {
            postfix.saturate |= suffix == "sat";
            postfix.rounding = postfix.rounding.or(Rounding::ALL.iter().copied().find(|mode| mode.name() == suffix));
            if let Some(ty) = suffix.strip_prefix('R') {
                postfix.result_is_signed = Some(!ty.starts_with('u'));
            }
        }
        postfix
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mangled_name_ends_at_its_length() {
        assert_eq!(Symbol::new("_Z3minDv2_ii"), Symbol { name: "min", is_mangled: true });
        for other in ["min", "_ZN2cl3minEii", "_Z9min", "_Z", "_Z99999999999999999999999x", "_Z1é"] {
            assert_eq!(Symbol::new(other), Symbol { name: other, is_mangled: false });
        }
    }

    #[test]
    fn only_intrinsics_and_instructions_have_suffixes() {
        let names = |symbol| Symbol::new(symbol).splits().map(|(name, _)| name).collect::<Vec<_>>();
        assert_eq!(names("llvm.sadd.sat.i8"), ["llvm.sadd.sat.i8", "llvm.sadd.sat", "llvm.sadd"]);
        assert_eq!(names("__spirv_SConvert_Rchar"), ["__spirv_SConvert_Rchar", "__spirv_SConvert"]);
        assert_eq!(names("_Z6sin_ptf"), ["sin_pt"]);
    }

    #[test]
    fn a_postfix_gives_sign_saturation_and_rounding() {
        let expected = Postfix { result_is_signed: Some(false), saturate: true, rounding: Some(Rounding::Up) };
        assert_eq!(Postfix::new("_Ruchar4_sat_rtp"), expected);
    }
}

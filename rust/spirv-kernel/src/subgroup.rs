//! Operations among the invocations that a device runs in step. On the CPU, each invocation is a subgroup of its own.

/// Calls a SPIR-V instruction with these leading operands, or on the CPU gives `$alone`.
macro_rules! instruction {
    ($name:literal($($fixed:expr),*; $($arg:ident: $ty:ty),*) -> $result:ty, $alone:expr) => {{
        #[cfg(spirv)]
        {
            unsafe extern "C" {
                #[link_name = concat!("__spirv_", $name)]
                safe fn function($(_: instruction!(@fixed $fixed),)* $($arg: $ty),*) -> $result;
            }
            function($($fixed,)* $($arg),*)
        }
        #[cfg(not(spirv))]
        {
            let _ = ($($arg,)*);
            $alone
        }
    }};
    (@fixed $fixed:expr) => { u32 };
}

#[cfg(spirv)]
const SUBGROUP: u32 = 3;
#[cfg(spirv)]
const REDUCE: u32 = 0;
#[cfg(spirv)]
const EXCLUSIVE_SCAN: u32 = 2;

/// The most invocations that a subgroup has.
#[inline]
pub fn size() -> u32 {
    instruction!("BuiltInSubgroupMaxSize"(;) -> u32, 1)
}

/// The invocation's place in its subgroup.
#[inline]
pub fn lane() -> u32 {
    instruction!("BuiltInSubgroupLocalInvocationId"(;) -> u32, 0)
}

/// Whether `condition` holds for all of the active invocations.
#[inline]
pub fn all(condition: bool) -> bool {
    instruction!("GroupNonUniformAll"(SUBGROUP; condition: bool) -> bool, condition)
}

/// Whether `condition` holds for any of the active invocations.
#[inline]
pub fn any(condition: bool) -> bool {
    instruction!("GroupNonUniformAny"(SUBGROUP; condition: bool) -> bool, condition)
}

/// The `value` of the invocation at `lane`, or any value if that one is not active.
#[inline]
pub fn shuffle<T: Number>(value: T, lane: u32) -> T {
    let bits: u32 = bytemuck::cast(value);
    bytemuck::cast(instruction!("GroupNonUniformShuffle"(SUBGROUP; bits: u32, lane: u32) -> u32, bits))
}

/// A type that subgroups compute with. Each method combines the values of the active invocations.
pub trait Number: bytemuck::Pod {
    /// The sum. Integers wrap.
    fn subgroup_sum(self) -> Self;
    /// The sum over the lanes before this one.
    fn subgroup_prefix_sum(self) -> Self;
    /// The smallest value.
    fn subgroup_min(self) -> Self;
    /// The largest value.
    fn subgroup_max(self) -> Self;
}

macro_rules! number {
    ($ty:ty, $sum:literal, $min:literal, $max:literal) => {
        impl Number for $ty {
            number!(@method subgroup_sum, $ty, $sum, REDUCE, |x| x);
            number!(@method subgroup_prefix_sum, $ty, $sum, EXCLUSIVE_SCAN, |x| Self::default());
            number!(@method subgroup_min, $ty, $min, REDUCE, |x| x);
            number!(@method subgroup_max, $ty, $max, REDUCE, |x| x);
        }
    };
    (@method $method:ident, $ty:ty, $name:literal, $operation:ident, |$x:ident| $alone:expr) => {
        #[inline]
        #[allow(clashing_extern_declarations, reason = "SPIR-V's integers have no sign")]
        fn $method(self) -> Self {
            let $x = self;
            instruction!($name(SUBGROUP, $operation; $x: $ty) -> $ty, $alone)
        }
    };
}

number!(u32, "GroupNonUniformIAdd", "GroupNonUniformUMin", "GroupNonUniformUMax");
number!(i32, "GroupNonUniformIAdd", "GroupNonUniformSMin", "GroupNonUniformSMax");
number!(f32, "GroupNonUniformFAdd", "GroupNonUniformFMin", "GroupNonUniformFMax");

//! The parameters of binary floating-point formats.

use spirv_mir::{Context, FloatKind, Type};

/// A sign bit, an exponent field and a fraction, as in IEEE 754.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) struct Format {
    pub width: i32,
    /// The bits of the significand, with the one that is not stored.
    pub precision: i32,
}

impl Format {
    pub const HALF: Self = Self { width: 16, precision: 11 };
    const BFLOAT: Self = Self { width: 16, precision: 8 };
    pub const SINGLE: Self = Self { width: 32, precision: 24 };
    pub const DOUBLE: Self = Self { width: 64, precision: 53 };

    /// The format of a float type of at most 64 bits, or of a vector's lanes.
    pub fn of(cx: &Context, ty: Type) -> Self {
        match cx.float_kind(ty) {
            Some(FloatKind::Half) => Self::HALF,
            Some(FloatKind::BFloat) => Self::BFLOAT,
            Some(FloatKind::Single) => Self::SINGLE,
            _ => Self::DOUBLE,
        }
    }

    pub fn fraction_bits(self) -> i32 {
        self.precision - 1
    }

    /// What the exponent field holds for 1.0, which is also the largest exponent.
    pub fn bias(self) -> i32 {
        (1 << (self.width - self.precision - 1)) - 1
    }

    /// The bits of 2 to the power of `exponent`.
    pub fn power_of_two(self, exponent: i32) -> i64 {
        i64::from(exponent + self.bias()) << self.fraction_bits()
    }

    /// The bits of positive infinity.
    pub fn infinity(self) -> i64 {
        self.power_of_two(self.bias() + 1)
    }

    /// The bits of the smallest normal number, which are also the significand's hidden bit.
    pub fn smallest_normal(self) -> i64 {
        1 << self.fraction_bits()
    }

    /// The bits of the quiet NaN with no payload.
    pub fn nan(self) -> i64 {
        self.infinity() | self.smallest_normal() >> 1
    }

    /// All the bits but the sign.
    pub fn magnitude_mask(self) -> i64 {
        i64::MAX >> (64 - self.width)
    }

    /// The largest relative error of rounding to nearest.
    pub fn roundoff(self) -> f64 {
        0.5f64.powi(self.precision)
    }
}

//! Rounding to whole numbers.
//!
//! Doubles do without the device's instructions. Those of lavapipe leave large numbers as they are, and round 1.5 to 1.

use super::{Format, Num, Operand};
use spirv::GlslStd450Op as Glsl;

impl Num<'_> {
    fn round_by(self, instruction: Glsl, for_doubles: impl FnOnce() -> Self) -> Self {
        if self.format() == Format::DOUBLE { for_doubles() } else { self.apply(instruction) }
    }

    pub fn trunc(self) -> Self {
        self.round_by(Glsl::Trunc, || {
            let (format, bits) = (self.format(), self.bits());
            let exponent = (self.magnitude() >> format.fraction_bits()) - format.bias();
            let after_point = (format.smallest_normal() - 1).like(bits) >> exponent.clamp(0, format.fraction_bits());
            (bits & !after_point.except(exponent.lt(0), format.magnitude_mask())).reinterpret(self.scalar())
        })
    }

    pub fn floor(self) -> Self {
        self.round_by(Glsl::Floor, || {
            let whole = self.trunc();
            whole.except(self.is_negative() & whole.bits().differs(self.bits()), whole - 1.0)
        })
    }

    pub fn ceil(self) -> Self {
        self.round_by(Glsl::Ceil, || -(-self).floor())
    }

    pub fn round_even(self) -> Self {
        self.round_by(Glsl::RoundEven, || {
            // A sum this large has no digits after the point.
            let whole = 0.5 / self.format().roundoff();
            ((self.abs() + whole).rounded() - whole).copysign(self).except(!self.abs().lt(whole), self)
        })
    }
}

//! Which types the target has.

use crate::Target;
use spirv::Capability;
use spirv_mir::{Contents, Context, Error, FloatKind, Op, Result, Type};

/// The widest integer that is computed on. A product's code grows with the square of the width.
const MAX_INT_BITS: u32 = 4096;
/// The longest vector that is computed on. Each operation becomes one for every lane.
const MAX_LANES: u32 = 16_384;
/// The most bits in all the lanes of such a vector, since the two limits above would multiply.
const MAX_VECTOR_BITS: u32 = 1 << 19;

/// The widths that a capability stands for.
const OPTIONAL_WIDTHS: [(Capability, Contents); 3] =
    [(Capability::Int8, Contents::I8), (Capability::Int16, Contents::I16), (Capability::Int64, Contents::I64)];

/// The types of a target.
#[derive(Clone, Copy)]
pub(super) struct Legality<'a> {
    pub cx: &'a Context,
    pub target: &'a Target,
    /// The ordinary integer widths to do without.
    avoided: Contents,
    has_any_width: bool,
    has_int4: bool,
    has_bfloat: bool,
}

impl<'a> Legality<'a> {
    pub fn new(cx: &'a Context, target: &'a Target) -> Self {
        let widths = OPTIONAL_WIDTHS.into_iter().filter(|&(capability, _)| target.avoids(capability));
        let mut avoided: Contents = widths.map(|(_, width)| width).collect();
        if !target.is_vulkan() && target.pointer_bits == 64 {
            // Addresses need them.
            avoided.remove(Contents::I64);
        }
        let kernel_extension = |name| !target.is_vulkan() && target.has_extension(name);
        Self {
            cx,
            target,
            avoided,
            has_any_width: kernel_extension("SPV_ALTERA_arbitrary_precision_integers")
                || kernel_extension("SPV_INTEL_arbitrary_precision_integers"),
            has_int4: kernel_extension("SPV_INTEL_int4"),
            has_bfloat: target.has_extension("SPV_KHR_bfloat16") && !target.wgpu,
        }
    }

    /// Whether integers of this width have every instruction, the extended ones too.
    pub fn is_native(&self, bits: u32) -> bool {
        matches!(bits, 8 | 16 | 32 | 64) && !self.cx.contents(self.cx.int_type(bits)).intersects(self.avoided)
    }

    /// The widest native width.
    pub fn widest(&self) -> u32 {
        if self.avoided.contains(Contents::I64) { 32 } else { 64 }
    }

    /// Whether the target has integers of this width as a type.
    pub fn has_int(&self, bits: u32) -> bool {
        let is_ordinary = matches!(bits, 8 | 16 | 32 | 64);
        bits == 1 || self.is_native(bits) || (self.has_any_width && !is_ordinary) || (self.has_int4 && bits == 4)
    }

    /// Whether integers of this width are kept as several words.
    pub fn needs_limbs(&self, bits: u32) -> bool {
        bits > self.widest() && !self.has_int(bits)
    }

    /// Whether the target has floats of this format as a type.
    pub fn has_float(&self, kind: FloatKind) -> bool {
        kind.bits() <= 64 && (kind != FloatKind::BFloat || self.has_bfloat)
    }

    /// Whether the target has this vector type.
    pub fn has_vector(&self, ty: Type) -> bool {
        !self.cx.contents(ty).intersects(self.suspects())
    }

    /// A type that holds none of these is legal.
    pub fn suspects(&self) -> Contents {
        let mut suspects = Contents::ODD_VECTOR | Contents::EMPTY | Contents::WIDE_FLOAT | self.suspect_ints();
        suspects.set(Contents::LONG_VECTOR, self.target.is_vulkan());
        suspects.set(Contents::BFLOAT, !self.has_bfloat);
        suspects
    }

    /// A type that holds none of these has only legal integers.
    pub fn suspect_ints(&self) -> Contents {
        Contents::ODD_INT | self.avoided
    }

    /// Refuses a scalar or vector that would take too much code.
    pub fn check_size(&self, ty: Type) -> Result<()> {
        let refuse = |limit| Err(Error::limit(format!("`{}` is past the limit of {limit}", self.cx.show(ty))));
        match (self.cx.lanes(ty).unwrap_or(1), self.cx.bits(ty)) {
            (lanes, _) if lanes > MAX_LANES => refuse(format!("{MAX_LANES} lanes")),
            (_, bits) if bits > MAX_INT_BITS => refuse(format!("{MAX_INT_BITS} bits")),
            (lanes, bits) if lanes * bits > MAX_VECTOR_BITS => refuse(format!("{MAX_VECTOR_BITS} bits")),
            _ => Ok(()),
        }
    }
}

/// Whether an operation only hands whole values on, and so works on any type that stands for them.
pub(super) fn only_moves(op: Op) -> bool {
    use Op::*;
    matches!(op, Extract | Insert | Construct | Call(_) | CallIndirect(_) | DebugValue | DebugDeclare | DebugInfo(_))
}

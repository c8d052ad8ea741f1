//! Float operations whose results LLVM, OpenCL and Vulkan all specify to the last bit.
//!
//! That leaves out division and roots, subnormals, and the sign and payload of a NaN. Every float is therefore
//! *tamed* as it is made: all NaNs become one, and numbers so small that a product could be subnormal become zero.

use super::builder::Builder;
use super::program::Dialect;
use super::types::{BOOL, Type, Value, WORD};

const NAN: &str = "0x7FF8000000000000";
/// Exact in every float type, and tame.
const FINITE_CONSTANTS: &[&str] =
    &["0.0", "1.0", "-1.0", "0.5", "-1.5", "2.5", "0.375", "3.0", "-127.0", "1024.0", "65504.0"];
const SPECIAL_CONSTANTS: &[&str] = &["-0.0", NAN, "0x7FF0000000000000", "0xFFF0000000000000"];
const PREDICATES: &[&str] = &[
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true",
];
/// `llvm.is.fpclass` takes a mask of ten classes.
const CLASS_MASKS: u32 = 1 << 10;
/// LLVM's x86 backend, which gives the expected values, fails on conversions of wider integers.
const WIDEST_CONVERSION: u32 = 128;

/// The bits of a float's fraction, and the bias of its exponent, which is also the largest exponent.
fn layout(ty: &Type) -> (u32, i32) {
    match ty.width() {
        16 => (10, 15),
        32 => (23, 127),
        _ => (52, 1023),
    }
}

/// The exponent of the smallest tame number.
fn smallest_exponent(ty: &Type) -> i32 {
    if ty.width() == 16 { -4 } else { -40 }
}

fn power_of_two(exponent: i32) -> String {
    format!("0x{:016X}", 2f64.powi(exponent).to_bits())
}

impl Builder {
    /// Any float instruction or intrinsic.
    pub fn float(&mut self) {
        let ty = self.palette.float(&mut self.rng);
        let (left, right) = (self.operand(&ty), self.operand(&ty));
        let result = match self.rng.u32(..12) {
            0..3 => self.float_arithmetic(&left, &right),
            3 | 4 => self.unary_float(&left),
            5 | 6 => self.binary_float_intrinsic(&left, &right),
            7 => {
                let predicate = self.pick(PREDICATES);
                self.compare(predicate, &left, &right)
            }
            8 => {
                let classes = WORD.literal(self.rng.u32(..CLASS_MASKS));
                self.intrinsic(&ty.with_scalar(BOOL), "is.fpclass", &[&left, &classes])
            }
            _ => self.conversion(&left),
        };
        let result = self.tame(result);
        self.result(result);
    }

    pub fn float_constant(&mut self) -> &'static str {
        let special = self.one_in(4) && self.dialect == Dialect::Full;
        self.pick(if special { SPECIAL_CONSTANTS } else { FINITE_CONSTANTS })
    }

    pub fn fresh_float(&mut self, ty: &Type) -> Value {
        let value = if self.one_in(3) {
            let bits = self.operand(&ty.with_scalar(Type::Int(ty.width())));
            self.cast("bitcast", &bits, ty)
        } else {
            // Small quarters, among which rounding meets its ties and comparison its equals.
            let words = self.operand(&ty.with_scalar(WORD));
            let small = self.binary_with("srem", &words, 50);
            let whole = self.cast("sitofp", &small, ty);
            self.binary_with("fmul", &whole, "0.25")
        };
        self.tame(value)
    }

    /// Makes a float or a vector of them tame, and leaves other values alone.
    pub fn tame(&mut self, value: Value) -> Value {
        if !value.ty.is_float() {
            return value;
        }
        if self.dialect == Dialect::Wgpu {
            return self.make_finite(&value);
        }
        let ty = &value.ty;
        let magnitude = self.intrinsic(ty, "fabs", &[&value]);
        let is_tiny = self.compare_with("olt", &magnitude, power_of_two(smallest_exponent(ty)));
        let flushed = self.select(&is_tiny, &ty.literal("0.0"), &value);
        // A device may flush a subnormal itself, keeping its sign.
        let signed = self.intrinsic(ty, "copysign", &[&flushed, &value]);
        let is_nan = self.compare("uno", &value, &value);
        self.select(&is_nan, &ty.literal(NAN), &signed)
    }

    /// Turns all but ordinary numbers into zero. It looks at the bits, which no device may reason away.
    fn make_finite(&mut self, value: &Value) -> Value {
        let (ty, (fraction_bits, bias)) = (&value.ty, layout(&value.ty));
        let bits = self.cast("bitcast", value, &ty.with_scalar(Type::Int(ty.width())));
        let shifted = self.binary_with("lshr", &bits, fraction_bits);
        let exponent = self.binary_with("and", &shifted, 2 * bias + 1);
        let above_smallest = self.binary_with("sub", &exponent, bias + smallest_exponent(ty));
        let ordinary = self.compare_with("ule", &above_smallest, bias - smallest_exponent(ty));
        let kept = self.select(&ordinary, &bits, &bits.ty.literal(0));
        self.cast("bitcast", &kept, ty)
    }

    /// Two operations, which must be neither fused nor reordered.
    fn float_arithmetic(&mut self, left: &Value, right: &Value) -> Value {
        let first = self.pick(&["fadd", "fsub", "fmul"]);
        let partial = self.binary(first, left, right);
        // A second product could be subnormal, and so could the difference of a product and a tame half.
        if left.ty.width() == 16 || self.dialect == Dialect::Wgpu || self.rng.bool() {
            return partial;
        }
        let (second, third) = (self.pick(&["fadd", "fsub"]), self.operand(&left.ty));
        self.binary(second, &partial, &third)
    }

    fn unary_float(&mut self, value: &Value) -> Value {
        match self.pick(&["fneg", "fabs", "floor", "ceil", "trunc", "rint", "nearbyint", "round", "roundeven"]) {
            "fneg" => self.emit(&value.ty, format!("fneg {value}")),
            name => self.intrinsic(&value.ty, name, &[value]),
        }
    }

    fn binary_float_intrinsic(&mut self, left: &Value, right: &Value) -> Value {
        let name = self.pick(&["copysign", "minnum", "maxnum", "minimum", "maximum", "minimumnum", "maximumnum"]);
        let result = self.intrinsic(&left.ty, name, &[left, right]);
        // These two may return either zero, and adding one makes both positive.
        if matches!(name, "minnum" | "maxnum") { self.binary_with("fadd", &result, "0.0") } else { result }
    }

    fn conversion(&mut self, value: &Value) -> Value {
        let ty = &value.ty;
        let width = self.pick(&self.palette.integers.clone()).width().min(WIDEST_CONVERSION);
        let integer = ty.with_scalar(Type::Int(width));
        let other = ty.with_scalar(self.pick(&self.palette.floats.clone()));
        match self.pick(&["fptosi.sat", "fptoui.sat", "sitofp", "uitofp", "resize", "resize"]) {
            "resize" if other.width() > ty.width() => self.cast("fpext", value, &other),
            "resize" if other.width() < ty.width() => self.cast("fptrunc", value, &other),
            "resize" => self.truncate_in_range(value, &integer),
            saturating if saturating.ends_with("sat") => self.intrinsic(&integer, saturating, &[value]),
            operation => {
                let source = self.operand(&integer);
                self.cast(operation, &source, ty)
            }
        }
    }

    /// `fptosi` or `fptoui` of `value` where that fits `integer`, and of zero elsewhere.
    fn truncate_in_range(&mut self, value: &Value, integer: &Type) -> Value {
        let ty = &value.ty;
        let limit = power_of_two((integer.width() as i32 - 1).min(layout(ty).1));
        let magnitude = self.intrinsic(ty, "fabs", &[value]);
        let fits = self.compare_with("olt", &magnitude, limit);
        let (operation, source) = if self.rng.bool() { ("fptosi", value) } else { ("fptoui", &magnitude) };
        let source = self.select(&fits, source, &ty.literal("0.0"));
        self.cast(operation, &source, integer)
    }
}

//! Prints literals so that the assembler reads back exactly the same bits.
//!
//! Integers, zeros and normal floats are decimal. Subnormals, infinities and NaNs are hexadecimal floats, in which the
//! assembler takes the exponent after the largest to mean an infinity or a NaN with that payload. Anything else is
//! written as raw `!` words.

use spirv::{FPEncoding, Op};

#[derive(Clone, Copy)]
pub enum NumberType {
    Int { width: u32, is_signed: bool },
    Float { width: u32, fraction_bits: u32 },
}

impl NumberType {
    pub const FLOAT: Self = Self::Float { width: 32, fraction_bits: f32::MANTISSA_DIGITS - 1 };

    /// The type that an `OpTypeInt` or `OpTypeFloat` with these operands declares.
    pub fn of(op: Op, operands: &[u32]) -> Option<Self> {
        let (&width, rest) = operands.split_first()?;
        if op == Op::TypeInt {
            return Some(Self::Int { width, is_signed: *rest.first()? != 0 });
        }
        let fraction_bits = match (width, rest.first().map(|&encoding| FPEncoding::from_u32(encoding))) {
            (64, None) => 52,
            (32, None) => 23,
            (16, None) => 10,
            (16, Some(Some(FPEncoding::BFloat16KHR))) => 7,
            (8, Some(Some(FPEncoding::Float8E4M3EXT))) => 3,
            (8, Some(Some(FPEncoding::Float8E5M2EXT))) => 2,
            _ => return None,
        };
        Some(Self::Float { width, fraction_bits })
    }

    /// The length of a literal of this type.
    pub fn words(self) -> usize {
        let (Self::Int { width, .. } | Self::Float { width, .. }) = self;
        width.div_ceil(u32::BITS) as usize
    }
}

pub fn push(text: &mut String, ty: Option<NumberType>, words: &[u32]) {
    if ty.and_then(|ty| push_typed(text, ty, words)).is_none() {
        text.push_str(&words.iter().map(|word| format!("!{word:#x}")).collect::<Vec<_>>().join(" "));
    }
}

/// Writes nothing, and returns `None`, unless `words` are the one right encoding of a `ty`.
fn push_typed(text: &mut String, ty: NumberType, words: &[u32]) -> Option<()> {
    let (bits, signed) = match *words {
        _ if words.len() != ty.words() => return None,
        [word] => (u64::from(word), i64::from(word.cast_signed())),
        [low, high] => {
            let bits = u64::from(high) << u32::BITS | u64::from(low);
            (bits, bits.cast_signed())
        }
        _ => return None,
    };
    let fits = |width| bits.unbounded_shr(width) == 0;
    match ty {
        NumberType::Int { width, is_signed: true } => {
            matches!(signed >> (width - 1), 0 | -1).then(|| text.push_str(itoa::Buffer::new().format(signed)))
        }
        NumberType::Int { width, .. } => fits(width).then(|| text.push_str(itoa::Buffer::new().format(bits))),
        NumberType::Float { width, fraction_bits } => fits(width).then(|| push_float(text, bits, width, fraction_bits)),
    }
}

fn push_float(text: &mut String, bits: u64, width: u32, fraction_bits: u32) {
    let fraction_mask = (1 << fraction_bits) - 1;
    let largest_field = (1 << (width - 1 - fraction_bits)) - 1;
    let (field, fraction) = ((bits >> fraction_bits) as i32 & largest_field, bits & fraction_mask);
    let exponent = field - largest_field / 2;
    if bits >> (width - 1) == 1 {
        text.push('-');
    }
    let magnitude = match field {
        0 if fraction == 0 => "0".to_owned(),
        0 => {
            let shift = fraction_bits - fraction.ilog2();
            hexadecimal(fraction << shift & fraction_mask, fraction_bits, exponent + 1 - shift as i32)
        }
        _ if field == largest_field => hexadecimal(fraction, fraction_bits, exponent),
        _ => decimal(fraction, fraction_bits, exponent, width),
    };
    text.push_str(&magnitude);
}

/// `1.fraction` times two to the `exponent`, in the fewest digits that name it. Narrow formats are read through `f32`.
fn decimal(fraction: u64, fraction_bits: u32, exponent: i32, width: u32) -> String {
    let double_fraction_bits = f64::MANTISSA_DIGITS - 1;
    let field = (exponent + f64::MAX_EXP - 1) as u64;
    let value = f64::from_bits(field << double_fraction_bits | fraction << (double_fraction_bits - fraction_bits));
    let digits = if width == 64 { format!("{value:?}") } else { format!("{:?}", value as f32) };
    digits.strip_suffix(".0").unwrap_or(&digits).to_owned()
}

fn hexadecimal(fraction: u64, fraction_bits: u32, exponent: i32) -> String {
    let digits = format!("{:016x}", fraction << (u64::BITS - fraction_bits));
    let significand = format!("0x1.{digits}");
    format!("{}p{exponent:+}", significand.trim_end_matches('0').trim_end_matches('.'))
}

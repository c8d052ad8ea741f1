//! OpenCL's conversions, with saturation and rounding modes.

use super::formula::{Format, Num, routine};
use super::lanes::by_lane;
use super::maths::exact::{Unpacked, narrow};
use spirv_mir::{Conversion, Op, Rounding, Type};

/// Converts each lane to `scalar`.
pub(super) fn convert(x: Num<'_>, scalar: Type, how: Conversion) -> Num<'_> {
    match (x.is_float(), x.code.cx.is_float(scalar)) {
        (false, false) => int_to_int(x, scalar, how),
        (false, true) => int_to_float(x, scalar, how),
        (true, false) => float_to_int(x, scalar, how),
        (true, true) => float_to_float(x, scalar, how.rounding),
    }
}

fn extend(x: Num<'_>, scalar: Type, signed: bool) -> Num<'_> {
    if signed { x.signed(scalar) } else { x.unsigned(scalar) }
}

fn int_to_int(mut x: Num<'_>, scalar: Type, how: Conversion) -> Num<'_> {
    let from_digits = x.width() - i32::from(how.from_signed);
    let to_digits = x.code.cx.bits(scalar) as i32 - i32::from(how.to_signed);
    if how.saturate && how.from_signed && !how.to_signed {
        x = x.max(0);
    }
    if how.saturate && to_digits < from_digits {
        let largest = i64::MAX >> (63 - to_digits.min(63));
        x = if how.from_signed && how.to_signed { x.clamp(!largest, largest) } else { x.with(Op::UMin, largest) };
    }
    extend(x, scalar, how.from_signed)
}

fn int_to_float(x: Num<'_>, scalar: Type, how: Conversion) -> Num<'_> {
    let inexact = x.width() > Format::of(x.code.cx, scalar).precision;
    let Some(rounding) = how.rounding.filter(|_| inexact) else { return extend(x, scalar, how.from_signed) };
    let name = format!("convert_{}_{}_{}", x.code.cx.show(scalar), rounding.name(), how.from_signed);
    let [converted] = by_lane([x], |args| {
        routine(&name, args, |[x]| {
            let negative = x.lt(0) & how.from_signed;
            [Unpacked { significand: x.negated_if(negative), exponent: x.code.u32(0) }
                .round(scalar, negative, rounding)]
        })
    });
    converted
}

fn float_to_int<'a>(x: Num<'a>, scalar: Type, how: Conversion) -> Num<'a> {
    let round = |whole: fn(Num<'a>) -> Num<'a>| by_lane([x], |[x]| [whole(x)])[0];
    let whole = match how.rounding {
        Some(Rounding::NearestEven) => round(Num::round_even),
        Some(Rounding::Up) => round(Num::ceil),
        Some(Rounding::Down) => round(Num::floor),
        Some(Rounding::TowardZero) | None => x,
    };
    match (how.saturate, how.to_signed) {
        (true, true) => whole.cast(Op::FpToSiSat, scalar),
        (true, false) => whole.cast(Op::FpToUiSat, scalar),
        (false, signed) => extend(whole, scalar, signed),
    }
}

fn float_to_float(x: Num<'_>, scalar: Type, rounding: Option<Rounding>) -> Num<'_> {
    let format = Format::of(x.code.cx, scalar);
    match rounding.filter(|_| format.width < x.width()) {
        Some(rounding) => narrowed_bits(x, format, rounding).reinterpret(scalar),
        None => x.signed(scalar),
    }
}

/// The bits of each lane in a narrower format.
pub(super) fn narrowed_bits(x: Num<'_>, format: Format, rounding: Rounding) -> Num<'_> {
    let name = format!("narrow_to_{}_digits_{}", format.precision, rounding.name());
    by_lane([x], |args| routine(&name, args, |[x]| [narrow(x, format, rounding)]))[0].resize(format.width)
}

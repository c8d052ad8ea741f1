//! Conversions between numbers, and the modes that names and metadata state for them.

use super::{Call, nothing};
use spirv_mir::{ConstData, Conversion, Error, FloatPredicate, Op, Result, Rounding, Value};

/// Stands in place of an `FPRoundingMode` for the mode that a cast has.
pub const DEFAULT_ROUNDING: u32 = u32::MAX;

/// A plain cast where that does what is asked, and else an [`Op::Convert`].
pub fn convert(
    call: &mut Call,
    value: Value,
    from_signed: Value,
    to_signed: Value,
    saturate: Value,
    rounding: Value,
) -> Result<Value> {
    let (cx, from, to) = (call.cx, call.ty(value), call.wanted);
    let [from_signed, to_signed, saturate] = [from_signed, to_signed, saturate].map(|flag| !cx.is_zero(flag));
    let rounding = cx.as_u64(rounding).and_then(|mode| Rounding::ALL.get(mode as usize).copied());
    let widens = cx.bits(from) < cx.bits(to);

    let (cast, exact, default_rounding) = match (cx.is_float(from), cx.is_float(to)) {
        (true, true) if from == to => return Ok(value),
        (true, true) if widens => (Op::FpExt, true, None),
        (true, true) if cx.bits(from) == cx.bits(to) => {
            // A float holds every half and every bfloat.
            let wide = call.cast(Op::FpExt, value, cx.with_scalar(from, spirv_mir::Type::F32));
            return Ok(call.op(
                Op::Convert(Conversion { from_signed, to_signed, saturate: false, rounding }),
                to,
                &[wide],
            ));
        }
        (true, true) => (Op::FpTrunc, false, Some(Rounding::NearestEven)),
        (true, false) => (if to_signed { Op::FpToSi } else { Op::FpToUi }, false, Some(Rounding::TowardZero)),
        (false, true) => (if from_signed { Op::SiToFp } else { Op::UiToFp }, false, Some(Rounding::NearestEven)),
        (false, false) if !widens => (Op::Trunc, true, None),
        (false, false) => (if from_signed { Op::SExt } else { Op::ZExt }, true, None),
    };
    let always_in_range =
        cx.is_int(from) && if from_signed == to_signed { widens || from == to } else { widens && to_signed };
    let saturate = saturate && cx.is_int(to) && !always_in_range;
    let rounding = rounding.filter(|_| !exact && rounding != default_rounding);
    Ok(match (saturate, rounding) {
        (false, None) => call.cast(cast, value, to),
        _ => call.op(Op::Convert(Conversion { from_signed, to_signed, saturate, rounding }), to, &[value]),
    })
}

/// Whether the builtin's name ends in `_sat`, as an `i32`.
pub fn stated_saturation(call: &mut Call) -> Result<Value> {
    Ok(call.u32(call.builtin.postfix.saturate.into()))
}

/// The rounding mode that the builtin's name ends in, as an `i32`.
pub fn stated_rounding(call: &mut Call) -> Result<Value> {
    Ok(rounding_operand(call, call.builtin.postfix.rounding))
}

/// The rounding mode that a metadata string names, as an `i32`.
pub fn named_rounding(call: &mut Call, name: Value) -> Result<Value> {
    let rounding = match metadata_string(call, name) {
        "round.dynamic" | "round.tonearest" => Rounding::NearestEven,
        "round.towardzero" => Rounding::TowardZero,
        "round.upward" => Rounding::Up,
        "round.downward" => Rounding::Down,
        other => return Err(Error::unsupported(format!("SPIR-V has no rounding mode `{other}`"))),
    };
    Ok(rounding_operand(call, Some(rounding)))
}

/// Refuses arithmetic that counts on another rounding mode than the one that devices have.
pub fn rounds_to_nearest(call: &mut Call, environment: &[Value]) -> Result<Value> {
    let mut modes = environment.iter().filter_map(|&name| metadata_string(call, name).strip_prefix("round."));
    match modes.find(|mode| !matches!(*mode, "dynamic" | "tonearest")) {
        Some(mode) => Err(Error::unsupported(format!("SPIR-V's arithmetic rounds to nearest, and not `{mode}`"))),
        None => Ok(nothing()),
    }
}

/// Compares floats by the predicate that a metadata string names.
pub fn named_comparison(call: &mut Call, left: Value, right: Value, name: Value) -> Result<Value> {
    let name = metadata_string(call, name);
    let predicate = FloatPredicate::ALL.iter().find(|predicate| predicate.name() == name);
    let &predicate = predicate.ok_or_else(|| Error::invalid(format!("`{name}` is no comparison")))?;
    Ok(call.fcmp(predicate, left, right))
}

fn rounding_operand(call: &Call, rounding: Option<Rounding>) -> Value {
    call.u32(rounding.map_or(DEFAULT_ROUNDING, |mode| mode as u32))
}

fn metadata_string<'a>(call: &Call<'a, '_>, value: Value) -> &'a str {
    match call.cx.data_of(value) {
        Some(&ConstData::Metadata(node)) => call.module.metadata.string(node).unwrap_or_default(),
        _ => "",
    }
}

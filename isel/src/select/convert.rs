//! OpenCL's conversions: an opcode for the kinds of number, and decorations for rounding and saturation.

use spirv::Op::{
    ConvertFToS, ConvertFToU, ConvertSToF, ConvertUToF, FConvert, SConvert, SatConvertSToU, SatConvertUToS, UConvert,
};
use spirv_mir::*;

pub(super) fn select(b: &mut Builder<'_>, inst: &Inst, conversion: Conversion) -> Value {
    let Conversion { from_signed, to_signed, saturate, rounding } = conversion;
    let (value, ty) = (b.body.args(inst)[0], b.body.result_type(inst));
    let (from_float, to_float) = (b.cx.is_float(b.ty(value)), b.cx.is_float(ty));
    let opcode = match (from_float, to_float) {
        (false, false) if saturate && from_signed != to_signed => {
            return b.emit(if from_signed { SatConvertSToU } else { SatConvertUToS }, ty, &[value]);
        }
        _ if b.ty(value) == ty => return value,
        (false, false) if from_signed => SConvert,
        (false, false) => UConvert,
        (false, true) if from_signed => ConvertSToF,
        (false, true) => ConvertUToF,
        (true, false) if to_signed => ConvertFToS,
        (true, false) => ConvertFToU,
        (true, true) => FConvert,
    };
    let converted = b.emit(opcode, ty, &[value]);
    if saturate && !to_float {
        b.decorate(converted, spirv::Decoration::SaturatedConversion, &[]);
    }
    if let Some(rounding) = rounding.filter(|_| from_float || to_float) {
        b.decorate(converted, spirv::Decoration::FPRoundingMode, &[Value::literal(rounding as i32)]);
    }
    converted
}

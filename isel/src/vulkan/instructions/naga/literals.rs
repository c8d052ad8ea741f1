//! Infinities and NaNs, which naga rejects as literals.

use super::super::formula::Format;
use crate::vulkan::replace_on_entry;
use rustc_hash::FxHashMap;
use spirv_mir::cfg::Reach;
use spirv_mir::*;

/// Whether a constant is or holds an infinity or a NaN.
fn is_special(cx: &Context, constant: Const) -> bool {
    let ty = cx.const_type(constant);
    match cx.const_data(constant) {
        ConstData::Aggregate(members) => members.iter().any(|&member| is_special(cx, member)),
        &ConstData::Bits(bits) if cx.is_float(ty) => {
            let infinity = Format::of(cx, ty).infinity() as u64;
            bits & infinity == infinity
        }
        _ => false,
    }
}

/// Turns each initializer that holds one into a store at the start of the entry points that reach its variable.
pub(super) fn store_special_initializers(module: &mut Module) {
    let cx = &module.cx;
    let take =
        |(id, global): (GlobalId, &mut Global)| Some((id, global.initializer.take_if(|it| is_special(cx, *it))?));
    let special: Vec<_> = module.globals.iter_mut().filter_map(take).collect();
    let entries = module.functions.iter().filter(|(_, function)| function.entry_point.is_some() && !special.is_empty());
    for (entry, _) in entries {
        let reach = Reach::of_functions(module, [entry]);
        let reached = special.iter().filter(|&&(id, _)| reach.has_global(id));
        let stores: Vec<_> = reached.map(|&(id, contents)| (module.variable(id), contents)).collect();
        let Some(body) = &mut module.bodies[entry] else { continue };
        replace_on_entry(&module.cx, body, |builder| {
            stores
                .into_iter()
                .for_each(|(variable, contents)| builder.store(variable.into(), contents.into(), Align::ONE));
            FxHashMap::default()
        });
    }
}

/// Makes them from their bits when the function starts.
pub(super) fn spell_out_special_values(cx: &Context, body: &mut Body) {
    let mut specials = Vec::new();
    body.for_each_operand(|value| specials.extend(value.as_const().filter(|&constant| is_special(cx, constant))));
    if !specials.is_empty() {
        replace_on_entry(cx, body, |builder| {
            let mut made = FxHashMap::default();
            for constant in specials {
                made.entry(constant.into()).or_insert_with(|| from_bits(builder, constant));
            }
            made
        });
    }
}

fn from_bits(builder: &mut Builder<'_>, constant: Const) -> Value {
    let (cx, ty) = (builder.cx, builder.cx.const_type(constant));
    match cx.const_data(constant) {
        _ if !is_special(cx, constant) => constant.into(),
        ConstData::Aggregate(members) => {
            let members: Args = members.iter().map(|&member| from_bits(builder, member)).collect();
            builder.emit(Op::Construct, ty, &members)
        }
        // Halves come by way of `float`, as the output may have no 16-bit integers.
        &ConstData::Bits(bits) if ty == Type::F16 => {
            let wide = from_bits(builder, cx.float(Type::F32, special_half(bits as i64)));
            builder.emit(Op::FpTrunc, ty, &[wide])
        }
        _ => {
            let bits = cx.from_words(cx.int_type(cx.bits(ty)), cx.as_u64(constant).as_slice());
            builder.emit(Op::Bitcast, ty, &[bits.into()])
        }
    }
}

fn special_half(bits: i64) -> f64 {
    let magnitude = bits & Format::HALF.magnitude_mask();
    let value = if magnitude == Format::HALF.infinity() { f64::INFINITY } else { f64::NAN };
    if bits == magnitude { value } else { -value }
}

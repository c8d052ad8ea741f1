//! Prepares the variables of each function for pointer lowering.

use crate::Pipeline;
use spirv_mir::*;

pub(super) fn simplify(pipeline: &mut Pipeline<'_>) -> Result<()> {
    pipeline.module_pass("copy-by-value", |module, _, _| Ok(copy_by_value(module)))
}

/// Gives each function its own copy of what it takes `byval`.
fn copy_by_value(module: &mut Module) {
    let cx = &module.cx;
    for (id, body) in module.bodies.iter_mut().filter_map(|(id, body)| Some((id, body.as_deref_mut()?))) {
        let by_value = |(param, &vreg): (&Param, &VReg)| {
            let ty = param.pointee.filter(|_| param.attributes.contains(ParamAttributes::BY_VALUE))?;
            Some((vreg, ty, param.align.unwrap_or(cx.align(ty))))
        };
        let params: Vec<_> = module.functions[id].params.iter().zip(body.params()).filter_map(by_value).collect();
        if !params.is_empty() {
            super::replace_on_entry(cx, body, |builder| {
                let copy = |(param, ty, align): (VReg, Type, Align)| {
                    let (copy, bytes) = (builder.alloca(ty, align), builder.int(Type::I32, cx.size(ty) as i64));
                    builder.emit_aligned(Op::MemCopy, Type::VOID, &[copy, param.into(), bytes], align);
                    (param.into(), builder.cast(Op::AddrSpaceCast, copy, builder.ty(param.into())))
                };
                params.into_iter().map(copy).collect()
            });
        }
    }
}

//! The types and stages that Vulkan gives the built-in variables.

use super::require;
use spirv::BuiltIn::{self, *};
use spirv::ExecutionModel::{self, Fragment, GLCompute, Kernel, Vertex};
use spirv_mir::{Body, ConstData, Context, Op, Result, Type, Value};

const COMPUTE: &[ExecutionModel] = &[Kernel, GLCompute];
const ANY_STAGE: &[ExecutionModel] = &[Kernel, GLCompute, Vertex, Fragment];

/// The lane type, the number of lanes, and the stages.
fn describe(built_in: BuiltIn) -> Option<(Type, u32, &'static [ExecutionModel])> {
    Some(match built_in {
        NumWorkgroups | WorkgroupSize | WorkgroupId | LocalInvocationId | GlobalInvocationId => (Type::I32, 3, COMPUTE),
        LocalInvocationIndex | NumSubgroups | SubgroupId => (Type::I32, 1, COMPUTE),
        SubgroupSize | SubgroupLocalInvocationId => (Type::I32, 1, ANY_STAGE),
        SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask => (Type::I32, 4, ANY_STAGE),
        VertexIndex | InstanceIndex | BaseVertex | BaseInstance | DrawIndex => (Type::I32, 1, &[Vertex]),
        Position => (Type::F32, 4, &[Vertex]),
        PointSize => (Type::F32, 1, &[Vertex]),
        FragCoord => (Type::F32, 4, &[Fragment]),
        PointCoord | SamplePosition => (Type::F32, 2, &[Fragment]),
        FragDepth => (Type::F32, 1, &[Fragment]),
        SampleId | PrimitiveId => (Type::I32, 1, &[Fragment]),
        FrontFacing | HelperInvocation => (Type::BOOL, 1, &[Fragment]),
        _ => return None,
    })
}

/// Checks a variable of type `ty`. Kernels may count in OpenCL's `size_t`.
pub(super) fn check(cx: &Context, model: ExecutionModel, built_in: BuiltIn, ty: Type) -> Result<()> {
    let Some((lane, lanes, models)) = describe(built_in) else { return Ok(()) };
    require(models.contains(&model), format_args!("the model {model:?} has no built-in variable {built_in:?}"))?;
    let shaped = |lane| if lanes == 1 { lane } else { cx.vector_type(lane, lanes) };
    let fits = ty == shaped(lane) || (models == COMPUTE && ty == shaped(Type::I64));
    require(fits, format_args!("the built-in variable {built_in:?} is a `{}`", cx.show(shaped(lane))))
}

/// Checks each `built_in` constant, which may only be loaded whole.
pub(super) fn check_in_body(cx: &Context, model: ExecutionModel, body: &Body) -> Result<()> {
    let variable = |operand: Value| match cx.data_of(operand)? {
        &ConstData::BuiltIn(built_in) => Some((built_in, cx.pointee(cx.const_type(operand.as_const()?))?)),
        _ => None,
    };
    for inst in body.insts() {
        for (built_in, ty) in body.args(inst).iter().filter_map(|&operand| variable(operand)) {
            let is_read = matches!(inst.op, Op::Load | Op::Spirv(spirv::Op::Load)) && body.result_type(inst) == ty;
            check(cx, model, built_in, ty)
                .and_then(|()| {
                    require(is_read, format_args!("the built-in variable {built_in:?} can only be loaded whole"))
                })
                .map_err(|error| error.at_inst(cx, body, inst))?;
        }
    }
    Ok(())
}

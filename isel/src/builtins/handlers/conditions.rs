//! What overloads ask of a call beyond its types. Each refuses the call, or else builds nothing.

use super::super::handles::{Image, SAMPLED_IMAGE, STORAGE, sampled};
use super::super::matrix_types::Cooperative;
use super::{Call, nothing};
use spirv::CooperativeMatrixUse::{MatrixAKHR, MatrixAccumulatorKHR, MatrixBKHR};
use spirv::Dim;
use spirv_mc::Version;
use spirv_mir::{AddrSpace, ConstData, Context, Error, Result, Type, TypeData, Value};
use std::fmt::Display;

/// The position of an image type's `Sampled` operand.
const SAMPLED_OPERAND: usize = 4;

fn holds(call: &Call, is_kept: bool, rule: impl Display) -> Result<Value> {
    call.require(is_kept, rule).map(|()| nothing())
}

/// A constant, which the host may specialize.
pub fn is_constant(call: &mut Call, value: Value) -> Result<Value> {
    let is_number = matches!(call.cx.data_of(value), Some(ConstData::Bits(_) | ConstData::Spec { .. }));
    holds(call, is_number, "a constant where it has a computed value")
}

/// A lane's index, which can be computed only from SPIR-V 1.5 on.
pub fn is_lane_index(call: &mut Call, value: Value) -> Result<Value> {
    let may_vary = call.target.version >= Version::V1_5;
    if may_vary { Ok(nothing()) } else { is_constant(call, value).map_err(|error| error.note("before SPIR-V 1.5")) }
}

/// The size of a cluster.
pub fn is_cluster_size(call: &mut Call, size: Value) -> Result<Value> {
    is_constant(call, size)?;
    holds(call, call.cx.as_u64(size).is_none_or(u64::is_power_of_two), "a cluster size that is a power of two")
}

/// The first value is one of the others, which are constants.
pub fn is_one_of(call: &mut Call, values: &[Value]) -> Result<Value> {
    let numbers: Vec<u64> = values[1..].iter().filter_map(|&value| call.cx.as_u64(value)).collect();
    match call.cx.as_u64(values[0]) {
        Some(given) => holds(call, numbers.contains(&given), format_args!("one of {numbers:?} where it has {given}")),
        None => Ok(nothing()),
    }
}

/// Anything but the constant zero.
pub fn is_not_zero(call: &mut Call, value: Value) -> Result<Value> {
    holds(call, !call.cx.is_zero(value), "a size other than zero")
}

/// Lanes with as many bits as the result's.
pub fn is_as_wide_as_result(call: &mut Call, value: Value) -> Result<Value> {
    let ty = call.ty(value);
    let rule = format_args!("lanes as wide as its result's, unlike those of `{}`", call.cx.show(ty));
    holds(call, call.cx.bits(ty) == call.cx.bits(call.wanted), rule)
}

/// A `size_t` of the target, where a signature takes one of any.
pub fn is_as_wide_as_addresses(call: &mut Call, size: Value) -> Result<Value> {
    holds(call, call.ty(size) == call.cx.address_type(AddrSpace::GLOBAL), "a size as wide as an address")
}

/// Lanes that fit in the result.
pub fn is_no_wider_than_result(call: &mut Call, value: Value) -> Result<Value> {
    let fits = call.cx.bits(call.ty(value)) <= call.cx.bits(call.wanted);
    holds(call, fits, "a result at least as wide as the lanes of its operands")
}

/// A scalar, or a vector whose lane count is among the other values.
pub fn has_lanes(call: &mut Call, values: &[Value]) -> Result<Value> {
    let counts: Vec<u64> = values[1..].iter().filter_map(|&value| call.cx.as_u64(value)).collect();
    let fits = call.cx.lanes(call.ty(values[0])).is_none_or(|lanes| counts.contains(&lanes.into()));
    holds(call, fits, format_args!("vectors whose length is one of {counts:?}"))
}

/// The first two parameters point to the same type.
pub fn have_one_pointee(call: &mut Call) -> Result<Value> {
    let parameters = &call.builtin.signature.parameters;
    holds(call, parameters[0].pointee == parameters[1].pointee, "two pointers to one type")
}

/// The first parameter points to a number or a vector of them, as far as the name says.
pub fn points_to_numbers(call: &mut Call) -> Result<Value> {
    let is_number = |ty| matches!(call.cx.type_data(call.cx.scalar(ty)), TypeData::Int(2..) | TypeData::Float(_));
    holds(call, call.builtin.signature.parameters[0].pointee.is_none_or(is_number), "a pointer to numbers")
}

/// Another type than the result's.
pub fn is_not_the_result(call: &mut Call, value: Value) -> Result<Value> {
    holds(call, call.ty(value) != call.wanted, "an operand of another type than its result")
}

/// Another type than the result's, with the same members.
pub fn is_logically_the_result(call: &mut Call, value: Value) -> Result<Value> {
    is_not_the_result(call, value)?;
    holds(call, match_logically(call.cx, call.ty(value), call.wanted), "two types with the same members")
}

fn match_logically(cx: &Context, first: Type, second: Type) -> bool {
    let (first_data, second_data) = (cx.type_data(first), cx.type_data(second));
    let is_struct = |data: &TypeData| matches!(data, TypeData::Struct(_));
    let mut members = first_data.members().iter().zip(second_data.members());
    first == second
        || (cx.is_aggregate(first) && cx.is_aggregate(second) && is_struct(first_data) == is_struct(second_data))
            && cx.member_count(first) == cx.member_count(second)
            && members.all(|(&first, &second)| match_logically(cx, first, second))
}

/// The operands of a product of cooperative matrices, and what it is added to.
pub fn are_factors(call: &mut Call, left: Value, right: Value, sum: Value) -> Result<Value> {
    let types = [call.ty(left), call.ty(right), call.ty(sum), call.wanted];
    let fits = match types.map(|ty| Cooperative::new(call.cx, ty).map(|matrix| matrix.shape)) {
        [Some(a), Some(b), Some(c), Some(result)] => {
            [a.role, b.role, c.role] == [MatrixAKHR, MatrixBKHR, MatrixAccumulatorKHR].map(|role| role as u32)
                && (a.rows, a.columns, b.columns) == (c.rows, b.rows, c.columns)
                && [a.scope, b.scope] == [c.scope; 2]
                && result == c
        }
        _ => false,
    };
    holds(call, fits, "matrices of M by K, K by N and M by N, each with its use, and a result like the last")
}

/// A layout of a cooperative matrix that is neither by rows nor by columns.
pub fn needs_no_stride(call: &mut Call, layout: Value) -> Result<Value> {
    is_constant(call, layout)?;
    let is_vendors = |layout| layout > spirv::CooperativeMatrixLayout::ColumnMajorKHR as u64;
    holds(call, call.cx.as_u64(layout).is_none_or(is_vendors), "a stride with this layout")
}

/// The sizes of a range in one, two or three dimensions, and the structure that holds them.
pub fn is_range(call: &mut Call, sizes: Value) -> Result<Value> {
    let (cx, given) = (call.cx, call.ty(sizes));
    let size = cx.address_type(AddrSpace::GLOBAL);
    let [pair, triple] = [2, 3].map(|dimensions| cx.array_type(size, dimensions));
    let gives_range = cx.type_data(call.wanted).members() == [Type::I32, triple, triple, triple];
    let rule = format_args!("one, two or three of `{}`, and an `ndrange_t` as its result", cx.show(size));
    holds(call, [size, pair, triple].contains(&given) && gives_range, rule)
}

/// An image that a sampler can read. The result is made of it, unless the declaration has a pointer there.
pub fn can_be_sampled(call: &mut Call, image: Value) -> Result<Value> {
    let (cx, ty) = (call.cx, call.ty(image));
    let is_texture = Image::new(cx, ty).is_some_and(|image| image.dim != Dim::DimBuffer)
        && cx.as_opaque(ty).is_some_and(|image| image.ints[SAMPLED_OPERAND] != STORAGE);
    call.require(is_texture, format_args!("an image that can be sampled, and not a `{}`", cx.show(ty)))?;
    let is_declared = cx.as_opaque(call.builtin.signature.result.ty).is_some();
    holds(
        call,
        !is_declared || sampled(cx, ty) == Some(call.wanted),
        "a sampled image of its image's type as its result",
    )
}

/// The result is an image.
pub fn gives_image(call: &mut Call) -> Result<Value> {
    holds(call, Image::new(call.cx, call.wanted).is_some(), "an image as its result")
}

/// The result is a sampled image.
pub fn gives_sampled_image(call: &mut Call) -> Result<Value> {
    let is_sampled = call.cx.as_opaque(call.wanted).is_some_and(|ty| *ty.name == *SAMPLED_IMAGE);
    holds(call, is_sampled, "a sampled image as its result")
}

/// A write may name its level of detail, which only OpenCL lets it do.
pub fn can_write_levels(call: &mut Call) -> Result<Value> {
    if call.target.is_vulkan() {
        Err(Error::unsupported("Vulkan cannot write to a mipmap level"))
    } else {
        Ok(nothing())
    }
}

//! The matrices of clang's extension, which are vectors that hold one column after another.

use super::vectors::{lanes_of, misfit, sum, vector_of};
use super::{Call, nothing};
use spirv_mir::{Align, Args, Error, Op, Result, Type, Value};

/// The most multiplications that one product of matrices is written out as.
const MAX_TERMS: usize = 1 << 20;

/// The rows and columns of the matrix in a vector of type `ty`.
fn shape(call: &Call, ty: Type, rows: Value, columns: Value) -> Result<(usize, usize)> {
    let (rows, columns) =
        (call.constant(rows, "the number of rows")?, call.constant(columns, "the number of columns")?);
    if call.cx.lanes(ty).map(u64::from) != rows.checked_mul(columns) {
        return Err(misfit());
    }
    Ok((rows as usize, columns as usize))
}

/// Each row and column, in the order of the lanes.
fn places((rows, columns): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    (0..columns).flat_map(move |column| (0..rows).map(move |row| (row, column)))
}

/// The transpose.
pub fn transpose(call: &mut Call, matrix: Value, rows: Value, columns: Value) -> Result<Value> {
    let ((rows, columns), lanes) = (shape(call, call.ty(matrix), rows, columns)?, lanes_of(call, matrix)?);
    let transposed: Args = places((columns, rows)).map(|(row, column)| lanes[row * rows + column]).collect();
    vector_of(call, call.wanted, &transposed)
}

/// The product.
pub fn product(call: &mut Call, left: Value, right: Value, rows: Value, inner: Value, columns: Value) -> Result<Value> {
    let (rows, _) = shape(call, call.ty(left), rows, inner)?;
    let (inner, columns) = shape(call, call.ty(right), inner, columns)?;
    if (rows * inner).saturating_mul(columns) > MAX_TERMS {
        return Err(Error::limit(format!("a product of matrices may have at most {MAX_TERMS} terms")));
    }
    let multiply = if call.cx.is_float(call.wanted) { Op::FMul } else { Op::Mul };
    let (left, right) = (lanes_of(call, left)?, lanes_of(call, right)?);
    let element = |(row, column)| {
        let terms: Args =
            (0..inner).map(|k| call.apply(multiply, &[left[k * rows + row], right[column * inner + k]])).collect();
        terms[1..].iter().fold(terms[0], |total, &term| sum(call, total, term))
    };
    let elements: Args = places((rows, columns)).map(element).collect();
    vector_of(call, call.wanted, &elements)
}

/// The address and alignment of an element, where columns start `stride` elements apart.
fn element_at(call: &mut Call, start: Value, stride: Value, element: Type, place: (usize, usize)) -> (Value, Align) {
    let (row, column, size) = (place.0 as u64, call.int_like(stride, place.1 as i64), call.cx.size(element));
    let skipped = call.mul(stride, column);
    (call.ptr_add(start, (row * size) as i64, &[(skipped, element)]), call.align.at_offset(size))
}

/// Loads a matrix.
pub fn read_columns(call: &mut Call, start: Value, stride: Value, rows: Value, columns: Value) -> Result<Value> {
    let (ty, element) = (call.wanted, call.cx.scalar(call.wanted));
    let mut lanes = lanes_of(call, call.undef(ty))?;
    for (lane, place) in lanes.iter_mut().zip(places(shape(call, ty, rows, columns)?)) {
        let (address, align) = element_at(call, start, stride, element, place);
        *lane = call.load(element, address, align);
    }
    vector_of(call, ty, &lanes)
}

/// Stores a matrix.
pub fn write_columns(
    call: &mut Call,
    matrix: Value,
    start: Value,
    stride: Value,
    rows: Value,
    columns: Value,
) -> Result<Value> {
    let ty = call.ty(matrix);
    for (lane, place) in lanes_of(call, matrix)?.into_iter().zip(places(shape(call, ty, rows, columns)?)) {
        let (address, align) = element_at(call, start, stride, call.cx.scalar(ty), place);
        call.store(address, lane, align);
    }
    Ok(nothing())
}

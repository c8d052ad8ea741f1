//! A kernel's arguments, and the bytes that each binding gets from them.

use crate::Error;
use crate::reflection::{EntryPoint, Place, Role};
use bytemuck::{NoUninit, Pod};
use std::borrow::Cow;

const TRAP_REPORT_BYTES: usize = 4;

/// What the host passes for one of a kernel's parameters.
pub struct Argument<'a> {
    bytes: Bytes<'a>,
    /// The number of elements, for a slice.
    length: Option<usize>,
}

pub(crate) enum Bytes<'a> {
    Read(Cow<'a, [u8]>),
    Updated(&'a mut [u8]),
}

impl Bytes<'_> {
    pub fn as_slice(&self) -> &[u8] {
        match self {
            Self::Read(bytes) => bytes,
            Self::Updated(bytes) => bytes,
        }
    }
}

/// For a number or a struct.
pub fn value<T: NoUninit>(value: &T) -> Argument<'_> {
    Argument { bytes: Bytes::Read(bytemuck::bytes_of(value).into()), length: None }
}

/// For a `&[T]`.
pub fn input<T: NoUninit>(elements: &[T]) -> Argument<'_> {
    Argument { bytes: Bytes::Read(bytemuck::cast_slice(elements).into()), length: Some(elements.len()) }
}

/// For an `Output<T>` or a slice of atomics. The kernel sees the elements, and they get its results.
pub fn output<T: Pod>(elements: &mut [T]) -> Argument<'_> {
    Argument { length: Some(elements.len()), bytes: Bytes::Updated(bytemuck::cast_slice_mut(elements)) }
}

/// The contents of each of the entry point's bindings, in their order.
pub(crate) fn bind<'a>(
    entry: &'a EntryPoint,
    arguments: impl IntoIterator<Item = Argument<'a>>,
) -> Result<Vec<Bytes<'a>>, Error> {
    let (mut places, mut values, mut buffers) = (entry.arguments.iter().copied(), Vec::new(), Vec::new());
    let mut count = 0;
    for Argument { bytes, length } in arguments {
        let misfit = || Error::Argument(count);
        let length = length.map(u32::try_from).transpose().map_err(|_| misfit())?;
        let length = length.map(|length| Bytes::Read(length.to_le_bytes().to_vec().into()));
        for bytes in [bytes].into_iter().chain(length) {
            match (places.next(), bytes) {
                (Some(Place::Resource), bytes) => buffers.push(bytes),
                (Some(Place::Value { offset, size }), Bytes::Read(bytes)) if bytes.len() == size => {
                    values.resize(offset, 0);
                    values.extend_from_slice(&bytes);
                }
                _ => return Err(misfit()),
            }
        }
        count += 1;
    }
    if places.next().is_some() {
        return Err(Error::Argument(count));
    }
    let mut buffers = buffers.into_iter();
    let contents = entry.bindings.iter().map(|binding| match &binding.role {
        Role::Argument => buffers.next().ok_or(Error::Argument(count)),
        &Role::Values { size } => {
            values.resize(size, 0);
            Ok(Bytes::Read(values.clone().into()))
        }
        Role::Globals { initial_bytes } => Ok(Bytes::Read(initial_bytes.into())),
        Role::Traps => Ok(Bytes::Read(vec![0; TRAP_REPORT_BYTES].into())),
    });
    contents.collect()
}

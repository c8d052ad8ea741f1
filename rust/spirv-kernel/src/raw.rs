//! What the code that `#[kernel]` writes calls. The bounds say which types may come from the host's bytes.
//!
//! # Safety
//! Each function takes a buffer that the host has bound, with its true length, and that no other parameter writes.

use crate::{Output, Owner};
use bytemuck::{AnyBitPattern, Pod};
use core::marker::PhantomData;
use core::sync::atomic::{AtomicI32, AtomicI64, AtomicU32, AtomicU64};

#[cfg(not(spirv))]
pub use crate::platform::{Shared, dispatch};

pub trait Atomic: Sync {}
impl Atomic for AtomicU32 {}
impl Atomic for AtomicI32 {}
impl Atomic for AtomicU64 {}
impl Atomic for AtomicI64 {}

#[inline]
pub unsafe fn reference<'a, T: AnyBitPattern>(pointer: *const T) -> &'a T {
    unsafe { &*pointer }
}

#[inline]
pub unsafe fn slice<'a, T: AnyBitPattern>(start: *const T, length: u32) -> &'a [T] {
    unsafe { core::slice::from_raw_parts(start, length as usize) }
}

#[inline]
pub unsafe fn atomics<'a, T: Atomic>(start: *const T, length: u32) -> &'a [T] {
    unsafe { core::slice::from_raw_parts(start, length as usize) }
}

#[inline]
pub unsafe fn output<'a, T: Pod, By: Owner>(start: *mut T, length: u32) -> Output<'a, T, By> {
    Output { start, length: length as usize, marker: PhantomData }
}

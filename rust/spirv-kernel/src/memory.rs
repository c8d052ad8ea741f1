//! Memory that several invocations may write.

use crate::{global_index, local_index, workgroup_index};
use bytemuck::Pod;
use core::cell::UnsafeCell;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::sync::atomic::AtomicU32;

/// Says which element of an [`Output`] belongs to the running invocation.
///
/// # Safety
/// No two invocations of a dispatch may get the same index.
pub unsafe trait Owner {
    /// The index, if the invocation has an element.
    fn index() -> Option<usize>;
}

/// Each invocation owns the element at its [`global_index`].
pub struct PerInvocation;

/// The first invocation of each workgroup owns the element at its [`workgroup_index`].
pub struct PerWorkgroup;

// SAFETY: invocations differ in their global index.
unsafe impl Owner for PerInvocation {
    #[inline]
    fn index() -> Option<usize> {
        Some(global_index())
    }
}

// SAFETY: workgroups differ in their index, and each has one first invocation.
unsafe impl Owner for PerWorkgroup {
    #[inline]
    fn index() -> Option<usize> {
        (local_index() == 0).then(workgroup_index)
    }
}

/// A buffer that a kernel writes. Each invocation may safely use its own element; for several, make `T` an array.
pub struct Output<'a, T, By: Owner = PerInvocation> {
    pub(crate) start: *mut T,
    pub(crate) length: usize,
    pub(crate) marker: PhantomData<(&'a mut [T], By)>,
}

impl<T: Pod, By: Owner> Output<'_, T, By> {
    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.length
    }

    /// Whether there are no elements.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// The invocation's own element, unless the buffer ends before it.
    #[inline]
    pub fn own(&mut self) -> Option<&mut T> {
        // SAFETY: the element is inside the buffer, and no other invocation has its index.
        By::index().filter(|&index| index < self.length).map(|index| unsafe { &mut *self.start.add(index) })
    }

    /// Any element. Panics if there is none at `index`.
    ///
    /// # Safety
    /// No other invocation may write or [own](Self::own) it, unless a [`buffer_barrier`](crate::buffer_barrier) lies between.
    #[inline]
    #[track_caller]
    pub unsafe fn read(&self, index: usize) -> T {
        assert!(index < self.length);
        // SAFETY: the element is inside the buffer, and the caller rules out races.
        unsafe { self.start.add(index).read() }
    }

    /// Sets any element. Panics if there is none at `index`.
    ///
    /// # Safety
    /// No other invocation may use it, unless a [`buffer_barrier`](crate::buffer_barrier) lies between.
    #[inline]
    #[track_caller]
    pub unsafe fn write(&mut self, index: usize, value: T) {
        assert!(index < self.length);
        // SAFETY: as for `read`.
        unsafe { self.start.add(index).write(value) }
    }
}

/// Declares arrays of which each workgroup has its own: `workgroup! { static TILE: [f32; 256]; }`.
#[macro_export]
macro_rules! workgroup {
    ($($(#[$attribute:meta])* $visibility:vis static $name:ident: [$element:ty; $length:expr];)*) => {$(
        $crate::in_workgroup_section! {
            $(#[$attribute])*
            $visibility static $name: $crate::Workgroup<$element, { $length }> = $crate::Workgroup::UNINITIALIZED;
        }
    )*};
}

/// An array in workgroup memory; see [`workgroup!`]. It starts with no values.
pub struct Workgroup<T, const N: usize>(UnsafeCell<[MaybeUninit<T>; N]>);

// SAFETY: every access is unsafe, and its caller rules out races.
unsafe impl<T: Pod, const N: usize> Sync for Workgroup<T, N> {}

impl<T: Pod, const N: usize> Workgroup<T, N> {
    #[doc(hidden)]
    #[expect(clippy::declare_interior_mutable_const, reason = "it only initializes statics")]
    pub const UNINITIALIZED: Self = Self(UnsafeCell::new([MaybeUninit::uninit(); N]));

    #[inline]
    #[track_caller]
    fn element(&self, index: usize) -> *mut T {
        assert!(index < N);
        // SAFETY: the element is inside the array.
        unsafe { self.0.get().cast::<T>().add(index) }
    }

    /// An element. Panics if there is none at `index`.
    ///
    /// # Safety
    /// It must have been written, and a [`barrier`](crate::barrier) must lie between this and other invocations' writes.
    #[inline]
    #[track_caller]
    pub unsafe fn read(&self, index: usize) -> T {
        // SAFETY: the caller's.
        unsafe { self.element(index).read() }
    }

    /// Sets an element. Panics if there is none at `index`.
    ///
    /// # Safety
    /// A [`barrier`](crate::barrier) must lie between this and any other invocation's use of the element.
    #[inline]
    #[track_caller]
    pub unsafe fn write(&self, index: usize, value: T) {
        // SAFETY: the caller's.
        unsafe { self.element(index).write(value) }
    }
}

impl<const N: usize> Workgroup<u32, N> {
    /// An element that invocations update together. Panics if there is none at `index`.
    ///
    /// # Safety
    /// It must have been written, and a [`barrier`](crate::barrier) must lie between its plain and its atomic uses.
    #[inline]
    #[track_caller]
    pub unsafe fn atomic(&self, index: usize) -> &AtomicU32 {
        // SAFETY: the caller's.
        unsafe { AtomicU32::from_ptr(self.element(index)) }
    }
}

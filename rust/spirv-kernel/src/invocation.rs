//! Where an invocation stands in its dispatch.

use crate::platform;

/// The invocation's place among all of them.
#[inline]
pub fn global_id() -> [u32; 3] {
    platform::global_id()
}

/// The invocation's place in its workgroup.
#[inline]
pub fn local_id() -> [u32; 3] {
    platform::local_id()
}

/// The workgroup's place among all of them.
#[inline]
pub fn workgroup_id() -> [u32; 3] {
    platform::workgroup_id()
}

/// The invocations of a workgroup.
#[inline]
pub fn workgroup_size() -> [u32; 3] {
    platform::workgroup_size()
}

/// The workgroups of the dispatch.
#[inline]
pub fn workgroup_count() -> [u32; 3] {
    platform::workgroup_count()
}

/// [`global_id`], counted row by row. A dispatch has at most 2³² invocations.
#[inline]
pub fn global_index() -> usize {
    let (count, size) = (workgroup_count(), workgroup_size());
    linear(global_id(), [count[0].wrapping_mul(size[0]), count[1].wrapping_mul(size[1]), 0])
}

/// [`local_id`], counted row by row.
#[inline]
pub fn local_index() -> usize {
    linear(local_id(), workgroup_size())
}

/// [`workgroup_id`], counted row by row.
#[inline]
pub fn workgroup_index() -> usize {
    linear(workgroup_id(), workgroup_count())
}

#[inline]
fn linear([x, y, z]: [u32; 3], [width, height, _]: [u32; 3]) -> usize {
    z.wrapping_mul(height).wrapping_add(y).wrapping_mul(width).wrapping_add(x) as usize
}

/// Waits for the rest of the workgroup, and makes what each has written to workgroup memory visible to all.
///
/// All of the workgroup's invocations must reach the same call together.
#[inline]
pub fn barrier() {
    platform::barrier(false);
}

/// A [`barrier`] that also covers what the workgroup has written to buffers.
#[inline]
pub fn buffer_barrier() {
    platform::barrier(true);
}

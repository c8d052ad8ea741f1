//! The CPU's side, for tests. Workgroups run one after another, each with a thread for every invocation.

use std::cell::OnceCell;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

struct Invocation {
    local_id: [u32; 3],
    workgroup: Arc<Workgroup>,
}

struct Workgroup {
    id: [u32; 3],
    size: [u32; 3],
    count: [u32; 3],
    meeting: Mutex<Meeting>,
    released: Condvar,
}

/// The state of a barrier that invocations may leave for good, by returning or by a panic.
struct Meeting {
    running: u32,
    waiting: u32,
    round: u64,
}

thread_local! {
    static CURRENT: OnceCell<Invocation> = const { OnceCell::new() };
}

fn current<T>(read: impl FnOnce(&Invocation) -> T) -> T {
    CURRENT.with(|current| read(current.get().expect("a kernel runs on the CPU only through its `dispatch`")))
}

pub fn global_id() -> [u32; 3] {
    std::array::from_fn(|dimension| workgroup_id()[dimension] * workgroup_size()[dimension] + local_id()[dimension])
}

pub fn local_id() -> [u32; 3] {
    current(|invocation| invocation.local_id)
}

pub fn workgroup_id() -> [u32; 3] {
    current(|invocation| invocation.workgroup.id)
}

pub fn workgroup_size() -> [u32; 3] {
    current(|invocation| invocation.workgroup.size)
}

pub fn workgroup_count() -> [u32; 3] {
    current(|invocation| invocation.workgroup.count)
}

pub fn barrier(_covers_buffers: bool) {
    current(|Invocation { workgroup, .. }| {
        let mut meeting = lock(&workgroup.meeting);
        let round = meeting.round;
        meeting.waiting += 1;
        workgroup.release_if_complete(&mut meeting);
        drop(workgroup.released.wait_while(meeting, |meeting| meeting.round == round));
    });
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Workgroup {
    fn release_if_complete(&self, meeting: &mut Meeting) {
        if meeting.waiting == meeting.running {
            (meeting.waiting, meeting.round) = (0, meeting.round + 1);
            self.released.notify_all();
        }
    }
}

/// Takes an invocation out of its workgroup's barriers when it ends.
struct Departure<'a>(&'a Workgroup);

impl Drop for Departure<'_> {
    fn drop(&mut self) {
        let mut meeting = lock(&self.0.meeting);
        meeting.running -= 1;
        self.0.release_if_complete(&mut meeting);
    }
}

fn grid([width, height, depth]: [u32; 3]) -> impl Iterator<Item = [u32; 3]> {
    (0..depth).flat_map(move |z| (0..height).flat_map(move |y| (0..width).map(move |x| [x, y, z])))
}

/// Runs `kernel` for every invocation, and panics if one does.
pub fn dispatch(count: [u32; 3], size: [u32; 3], kernel: impl Fn() + Sync) {
    // Workgroup memory is a static, which tests on other threads would share.
    static DEVICE: Mutex<()> = Mutex::new(());
    let _device = lock(&DEVICE);
    let invocations: u128 = count.into_iter().chain(size).map(u128::from).fold(1, u128::saturating_mul);
    assert!(invocations <= 1 << u32::BITS, "a dispatch has at most 2³² invocations");
    for id in grid(count) {
        let meeting = Mutex::new(Meeting { running: size.iter().product(), waiting: 0, round: 0 });
        let workgroup = Arc::new(Workgroup { id, size, count, meeting, released: Condvar::new() });
        std::thread::scope(|scope| {
            for local_id in grid(size) {
                let (workgroup, kernel) = (&workgroup, &kernel);
                scope.spawn(move || {
                    let _departure = Departure(workgroup);
                    CURRENT.with(|current| _ = current.set(Invocation { local_id, workgroup: workgroup.clone() }));
                    kernel();
                });
            }
        });
    }
}

/// A buffer that all the threads of a dispatch get.
pub struct Shared<T>(*mut [T]);

// SAFETY: it gives out only a raw pointer.
unsafe impl<T> Sync for Shared<T> {}

impl<T> Shared<T> {
    /// Takes the buffer's address.
    pub fn new(buffer: *mut [T]) -> Self {
        Self(buffer)
    }

    /// The first element.
    pub fn start(&self) -> *mut T {
        self.0.cast()
    }

    /// The number of elements.
    pub fn length(&self) -> u32 {
        self.0.len().try_into().expect("a buffer has fewer than 2³² elements")
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! entry_point {
    ($symbol:literal $entry_point:item $dispatch:item) => {
        $entry_point
        $dispatch
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! describe_kernel {
    ($($description:tt)*) => {};
}

#[doc(hidden)]
#[macro_export]
macro_rules! in_workgroup_section {
    ($static:item) => {
        $static
    };
}

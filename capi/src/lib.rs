//! The C interface of `target-spirv`. `include/target_spirv.h` declares and documents it.

#![expect(unsafe_code, reason = "C calls us")]

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::panic::catch_unwind;
use std::ptr;
use target_spirv::{Error, Options, Profile, Result, Target};

const DEBUG_INFO: u32 = 1;
const PRIVATE_GLOBALS: u32 = 2;
const REPORT_TRAPS: u32 = 4;
const WGPU: u32 = 8;

/// `target_spirv_options`.
#[repr(C)]
pub struct COptions {
    triple: *const c_char,
    extensions: *const c_char,
    entries: *const *const c_char,
    workgroup_size: [u32; 3],
    max_recursion_depth: u32,
    threads: u32,
    flags: u32,
}

/// `target_spirv_result`.
#[repr(C)]
#[derive(Default)]
pub struct CResult {
    words: *mut u32,
    word_count: usize,
    reflection: *mut c_char,
    message: *mut c_char,
}

/// # Safety
/// `text` is null, or a string that ends in NUL and outlives `'a`.
unsafe fn optional_str<'a>(text: *const c_char) -> Result<Option<&'a str>> {
    // SAFETY: the caller promises it.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_str());
    text.transpose().map_err(|_| Error::invalid("an option is not UTF-8"))
}

impl COptions {
    /// # Safety
    /// The pointers are as the header describes them.
    unsafe fn to_options(&self) -> Result<Options> {
        if self.flags & !(DEBUG_INFO | PRIVATE_GLOBALS | REPORT_TRAPS | WGPU) != 0 {
            return Err(Error::invalid(format!("the flags {:#x} have an unknown bit", self.flags)));
        }
        let has = |flag| self.flags & flag != 0;
        let mut options = Options::new()
            .workgroup_size((self.workgroup_size != [0; 3]).then(|| self.workgroup_size.map(|count| count.max(1))))
            .max_recursion_depth(Some(self.max_recursion_depth).filter(|&depth| depth > 0))
            .threads(self.threads as usize)
            .debug_info(has(DEBUG_INFO))
            .private_globals(has(PRIVATE_GLOBALS))
            .report_traps(has(REPORT_TRAPS))
            .profile(has(WGPU).then_some(Profile::Wgpu));
        // SAFETY: each string is null or ends in NUL, and the list of entries is null or ends in a null.
        unsafe {
            options = options.extensions(optional_str(self.extensions)?.unwrap_or_default().parse()?);
            if let Some(triple) = optional_str(self.triple)? {
                options = options.target(Target::from_triple(triple)?);
            }
            let mut entry = self.entries;
            while let Some(name) = optional_str(entry.as_ref().map_or(ptr::null(), |&name| name))? {
                options = options.entries([name]);
                entry = entry.add(1);
            }
        }
        Ok(options)
    }
}

fn into_c_string(text: &str) -> *mut c_char {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default().into_raw()
}

fn compile(input: &[u8], options: &Options) -> Result<CResult> {
    let output = target_spirv::compile(input, options)?;
    let reflection = serde_json::to_string(output.reflection()).map_err(|error| Error::internal(error.to_string()))?;
    let words = Box::leak(output.into_words().into_boxed_slice());
    Ok(CResult {
        word_count: words.len(),
        words: words.as_mut_ptr(),
        reflection: into_c_string(&reflection),
        message: ptr::null_mut(),
    })
}

/// Compiles a module, and returns 0 if that succeeded.
///
/// # Safety
/// `input` points to `size` bytes, `options` is null or valid as the header describes, and `result` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn target_spirv_compile(
    input: *const c_void,
    size: usize,
    options: *const COptions,
    result: *mut CResult,
) -> c_int {
    if result.is_null() {
        return 1;
    }
    let outcome = catch_unwind(|| {
        // SAFETY: the caller promises it.
        let input = if input.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(input.cast(), size) } };
        // SAFETY: as above.
        compile(input, &unsafe { options.as_ref().map_or(Ok(Options::new()), |options| options.to_options()) }?)
    });
    let outcome = outcome.unwrap_or_else(|_| Err(Error::internal("the compiler panicked")));
    let status = c_int::from(outcome.is_err());
    let failure =
        |error| CResult { message: into_c_string(&target_spirv::render(&error, "input", false)), ..CResult::default() };
    // SAFETY: the caller promises it.
    unsafe { result.write(outcome.unwrap_or_else(failure)) };
    status
}

/// Frees what a result holds, and clears it.
///
/// # Safety
/// `result` is null, cleared, or as [`target_spirv_compile`] left it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn target_spirv_free(result: *mut CResult) {
    // SAFETY: each pointer that is not null came from `Box::leak` or `CString::into_raw`, and is freed only here.
    unsafe {
        let Some(CResult { words, word_count, reflection, message }) = result.as_mut().map(std::mem::take) else {
            return;
        };
        if !words.is_null() {
            drop(Box::from_raw(ptr::slice_from_raw_parts_mut(words, word_count)));
        }
        [reflection, message].into_iter().filter(|text| !text.is_null()).for_each(|text| drop(CString::from_raw(text)));
    }
}

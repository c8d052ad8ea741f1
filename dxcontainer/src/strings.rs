//! Tables of NUL-terminated names, which fields refer to by offset.

use std::collections::HashMap;
use std::ffi::CStr;

use crate::codec::Codec;
use crate::fault::Result;

#[derive(Default)]
pub struct Strings {
    pub bytes: Vec<u8>,
    offsets: HashMap<String, u32>,
}

impl Strings {
    /// A table whose new names go after `bytes`.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, offsets: HashMap::new() }
    }

    /// The offset of `name`, which is added unless it has been.
    pub fn add(&mut self, name: &str) -> u32 {
        *self.offsets.entry(name.to_owned()).or_insert_with(|| {
            let offset = self.bytes.len() as u32;
            self.bytes.extend(name.bytes().chain([0]));
            offset
        })
    }

    /// Pads the table to a whole number of words.
    pub fn align(&mut self) {
        self.bytes.resize(self.bytes.len().next_multiple_of(size_of::<u32>()), 0);
    }

    /// A field that holds the offset of `name`.
    pub fn reference(&mut self, codec: &mut Codec, field: &str, name: &mut String) -> Result {
        let mut offset = if codec.input().is_some() { 0 } else { self.add(name) };
        codec.field(field, &mut offset)?;
        self.resolve(codec, field, offset, name)
    }

    /// Sets `name` from the offset that `field` holds.
    pub fn resolve(&self, codec: &mut Codec, field: &str, offset: u32, name: &mut String) -> Result {
        if name.contains('\0') {
            return Err(codec.fault(field, "a name cannot hold a NUL"));
        }
        let text =
            self.bytes.get(offset as usize..).and_then(|rest| CStr::from_bytes_until_nul(rest).ok()?.to_str().ok());
        let text = text.ok_or_else(|| codec.fault(field, format!("no UTF-8 name with a NUL starts at {offset:#x}")))?;
        text.clone_into(name);
        codec.spend(field, name.len())
    }
}

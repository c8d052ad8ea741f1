//! What a compilation gives.

use crate::reflection::Reflection;
use spirv_mir::{Error, Result};

/// A SPIR-V module, and what a host must know to run it.
#[derive(Clone, Debug)]
pub struct Output {
    pub(crate) words: Vec<u32>,
    pub(crate) reflection: Reflection,
    pub(crate) root_signature: Option<Vec<u8>>,
}

impl Output {
    /// The module.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The module, without a copy.
    pub fn into_words(self) -> Vec<u32> {
        self.words
    }

    /// The module as the bytes of a `.spv` file, in the host's byte order, which its first word tells.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    /// The module as text, which `spirv-as --preserve-numeric-ids` turns into the same words.
    pub fn assembly(&self) -> Result<String> {
        spirv_mc::print(&self.words).map_err(|error| Error::internal(error.to_string()))
    }

    /// The entry points, and how their arguments are bound.
    pub fn reflection(&self) -> &Reflection {
        &self.reflection
    }

    /// The root signature as a DXContainer file, if the [options](crate::Options::root_signature) asked for it.
    pub fn root_signature(&self) -> Option<&[u8]> {
        self.root_signature.as_deref()
    }
}

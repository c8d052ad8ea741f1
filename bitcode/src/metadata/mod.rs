//! Metadata.
//!
//! Most of it is of no use to the backend. So a [`NodeTable`] only notes where each record is, and the [`Importer`]
//! decodes those that something kept refers to.

mod debug;
mod import;
mod table;

use crate::codes::metadata as code;
use crate::stream::{BlockInfo, Fields, Span, lookup};
pub use import::Importer;
use spirv_mir::Result;
use std::ops::Range;
pub use table::{Node, NodeTable, Nodes};

/// What becomes of an attachment to an instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Treatment {
    Drop,
    Keep,
    /// It becomes a flag.
    NonTemporal,
}

/// The names of the kinds of attachment. Every file lists some fifty, and uses few.
#[derive(Default)]
pub struct Kinds {
    names: Vec<u8>,
    kinds: Vec<(Range<usize>, Treatment)>,
}

impl Kinds {
    pub fn read(span: Span, info: &BlockInfo) -> Result<Self> {
        let (mut names, mut kinds) = (Vec::with_capacity(span.size()), Vec::with_capacity(64));
        span.for_each(info, |record| {
            let mut fields = Fields(&record.fields);
            if record.code == code::KIND {
                if fields.take()? != kinds.len() as u64 {
                    return Err(crate::damaged("the kinds of metadata are out of order"));
                }
                let start = names.len();
                names.extend(fields.0.iter().map(|&field| field as u8));
                let treatment = match &names[start..] {
                    b"nontemporal" => Treatment::NonTemporal,
                    b"alias.scope" | b"noalias" | b"fpmath" | b"llvm.loop" => Treatment::Keep,
                    name if name.starts_with(b"spirv.") || name.starts_with(b"hlsl.") => Treatment::Keep,
                    _ => Treatment::Drop,
                };
                kinds.push((start..names.len(), treatment));
            }
            Ok(())
        })?;
        Ok(Self { names, kinds })
    }

    /// A name that is not UTF-8 means nothing to the backend, and is given as empty.
    pub fn name(&self, kind: u64) -> &str {
        lookup(&self.kinds, kind).and_then(|(name, _)| str::from_utf8(&self.names[name.clone()]).ok()).unwrap_or("")
    }

    #[inline]
    pub fn treatment(&self, kind: u64) -> Treatment {
        lookup(&self.kinds, kind).map_or(Treatment::Drop, |&(_, treatment)| treatment)
    }
}

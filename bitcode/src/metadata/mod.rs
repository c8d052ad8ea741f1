//! Metadata.
//!
//! Most of it is of no use to the backend. So a [`NodeTable`] only notes where each record is, and the [`Importer`]
//! decodes those that something kept refers to.

mod debug;
mod import;
mod table;

use crate::codes::metadata as code;
use crate::stream::{BlockInfo, Fields, Span, lookup, text};
pub use import::Importer;
use spirv_mir::Result;
pub use table::{Node, NodeTable, Nodes};

/// What becomes of an attachment to an instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Treatment {
    Drop,
    Keep,
    /// It becomes a flag.
    NonTemporal,
}

/// The names of the kinds of attachment.
#[derive(Default)]
pub struct Kinds(Vec<(String, Treatment)>);

impl Kinds {
    pub fn read(span: Span, info: &BlockInfo) -> Result<Self> {
        let mut kinds = Vec::with_capacity(64);
        span.for_each(info, |record| {
            let mut fields = Fields(&record.fields);
            if record.code == code::KIND {
                if fields.take()? != kinds.len() as u64 {
                    return Err(crate::damaged("the kinds of metadata are out of order"));
                }
                let name = text(fields.0);
                let treatment = match name.as_str() {
                    "nontemporal" => Treatment::NonTemporal,
                    "alias.scope" | "noalias" | "fpmath" | "llvm.loop" => Treatment::Keep,
                    _ if name.starts_with("spirv.") || name.starts_with("hlsl.") => Treatment::Keep,
                    _ => Treatment::Drop,
                };
                kinds.push((name, treatment));
            }
            Ok(())
        })?;
        Ok(Self(kinds))
    }

    pub fn name(&self, kind: u64) -> &str {
        lookup(&self.0, kind).map_or("", |(name, _)| name)
    }

    #[inline]
    pub fn treatment(&self, kind: u64) -> Treatment {
        lookup(&self.0, kind).map_or(Treatment::Drop, |&(_, treatment)| treatment)
    }
}

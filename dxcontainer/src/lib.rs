//! Reads, writes and checks DXContainer files and Direct3D 12 root signatures.
//!
//! A [`Container`] is plain data that serde can turn into JSON and back. Reading refuses only what cannot be decoded;
//! [`check`] also finds illegal values.
//!
//! ```
//! use spirv_dxcontainer::{Container, RangeType, Resource, RootSignature, check};
//!
//! let output = Resource { range_type: RangeType::UAV, space: 0, first: 3, last: 3, needs_table: false };
//! let bytes = Container::from(RootSignature::derive(&[output])).to_bytes()?;
//! assert!(check(&bytes).is_empty());
//! # Ok::<(), spirv_dxcontainer::Fault>(())
//! ```

#![forbid(unsafe_code)]

mod checksum;
mod codec;
mod container;
mod fault;
mod numbers;
mod part;
mod pipeline_state;
mod root_signature;
mod signature;
mod strings;

pub use checksum::Checksum;
pub use codec::MAX_DECODED_BYTES;
pub use container::{Container, MAX_FILE_BYTES, MAX_PARTS, check};
pub use fault::Fault;
pub use numbers::*;
pub use part::{Content, Part, ShaderHash};
pub use pipeline_state::{PipelineElement, PipelineState, ResourceBinding};
pub use root_signature::{
    Binding, Coverage, DescriptorRange, MAX_ROOT_WORDS, Resource, RootConstants, RootDescriptor, RootParameter,
    RootSignature, StaticSampler, Uncovered,
};
pub use signature::{Signature, SignatureElement};

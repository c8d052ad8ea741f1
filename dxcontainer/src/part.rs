//! The parts of a container, and which layout each name stands for.

use serde::{Deserialize, Serialize};

use crate::checksum::Digest;
use crate::codec::{Codec, fields};
use crate::fault::{Fault, Findings, Result};
use crate::{FeatureFlags, HashFlags, PartType, PipelineState, RootSignature, ShaderStage, Signature};

/// One part of a [`Container`](crate::Container).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// Four characters, such as `RTS0`.
    pub name: String,
    /// What it holds.
    pub content: Content,
    /// The bytes that it was read from, if their producer laid them out otherwise than this crate does. They are
    /// written in place of `content` for as long as they agree with it.
    #[serde(default, with = "hex", skip_serializing_if = "Vec::is_empty")]
    pub original: Vec<u8>,
}

/// What a [`Part`] holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    /// `RTS0`.
    RootSignature(RootSignature),
    /// `ISG1`, `OSG1` or `PSG1`.
    Signature(Signature),
    /// `PSV0`.
    PipelineState(Box<PipelineState>),
    /// `HASH`.
    Hash(ShaderHash),
    /// `SFI0`.
    Features(FeatureFlags),
    /// Any other part, such as `DXIL`.
    Bytes(#[serde(with = "hex")] Vec<u8>),
}

/// The hash that names a shader to debuggers and caches.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ShaderHash {
    /// What was hashed.
    pub flags: HashFlags,
    /// The hash.
    #[serde(with = "hex")]
    pub digest: Digest,
}

/// A part that has not been decoded.
pub(crate) struct RawPart<'a> {
    pub name: String,
    /// Where `bytes` are in the file.
    pub offset: usize,
    pub bytes: &'a [u8],
}

/// The stage that the header of the `DXIL` part states. The oldest `PSV0` depends on it.
pub(crate) fn stage_of(parts: &[RawPart]) -> ShaderStage {
    match parts.iter().find(|part| PartType::from_name(&part.name) == Some(PartType::DXIL)).map(|part| part.bytes) {
        Some(&[_version, _, low, high, ..]) => ShaderStage(u16::from_le_bytes([low, high]).into()),
        _ => ShaderStage::INVALID,
    }
}

impl Part {
    pub(crate) fn new(raw: &RawPart, content: Content) -> Self {
        let is_reproduced = content.to_bytes().is_ok_and(|bytes| bytes == raw.bytes);
        Self { name: raw.name.clone(), content, original: if is_reproduced { Vec::new() } else { raw.bytes.to_vec() } }
    }

    /// Appends the name, the size and the content.
    pub(crate) fn write(&self, out: &mut Vec<u8>) -> Result {
        let name: Option<Vec<u8>> = self.name.chars().map(|character| character.try_into().ok()).collect();
        let name = name.filter(|name| name.len() == 4).ok_or_else(|| Fault::new("name", "must be four bytes"))?;
        let stage = if let Content::PipelineState(state) = &self.content { state.stage } else { ShaderStage::INVALID };
        let expected = std::mem::discriminant(&Content::empty(&self.name, stage));
        if std::mem::discriminant(&self.content) != expected && !matches!(self.content, Content::Bytes(_)) {
            return Err(Fault::new("content", "is not what a part of this name holds"));
        }
        let original = Content::read(&self.name, stage, &mut Codec::reading(&self.original, 0, 0));
        let bytes =
            if original.as_ref() == Ok(&self.content) { self.original.clone() } else { self.content.to_bytes()? };
        out.extend([name, (bytes.len() as u32).to_le_bytes().to_vec(), bytes].concat());
        Ok(())
    }
}

impl Content {
    fn empty(name: &str, stage: ShaderStage) -> Self {
        match PartType::from_name(name) {
            Some(PartType::RTS0) => Self::RootSignature(RootSignature::default()),
            Some(PartType::ISG1 | PartType::OSG1 | PartType::PSG1) => Self::Signature(Signature::default()),
            Some(PartType::PSV0) => Self::PipelineState(Box::new(PipelineState { stage, ..PipelineState::default() })),
            Some(PartType::HASH) => Self::Hash(ShaderHash::default()),
            Some(PartType::SFI0) => Self::Features(FeatureFlags::default()),
            _ => Self::Bytes(Vec::new()),
        }
    }

    fn describe(&mut self, codec: &mut Codec) -> Result {
        match self {
            Self::RootSignature(signature) => signature.describe(codec),
            Self::Signature(signature) => signature.describe(codec),
            Self::PipelineState(state) => state.describe(codec),
            Self::Features(flags) => codec.field("flags", flags),
            Self::Hash(hash) => {
                fields!(codec, hash, flags);
                codec.array("digest", &mut hash.digest)
            }
            Self::Bytes(bytes) => {
                match codec.input() {
                    Some(input) => input.clone_into(bytes),
                    None => std::mem::swap(bytes, &mut codec.output),
                }
                Ok(())
            }
        }
    }

    pub(crate) fn read(name: &str, stage: ShaderStage, codec: &mut Codec) -> Result<Self> {
        let mut content = Self::empty(name, stage);
        content.describe(codec).map(|()| content)
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut codec = Codec::writing();
        self.clone().describe(&mut codec).map(|()| codec.output)
    }

    /// The root signature, if this is one.
    pub fn as_root_signature(&self) -> Option<&RootSignature> {
        if let Self::RootSignature(signature) = self { Some(signature) } else { None }
    }

    /// The faults that no single field's type shows. `root_signature` is the one in the same container.
    pub(crate) fn broken_rules(&self, root_signature: Option<&RootSignature>) -> Vec<Fault> {
        let mut findings = Findings::default();
        match self {
            Self::RootSignature(signature) => signature.apply_rules(&mut findings),
            Self::Signature(signature) => signature.apply_rules(&mut findings),
            Self::PipelineState(state) => state.apply_rules(root_signature, &mut findings),
            Self::Hash(_) | Self::Features(_) | Self::Bytes(_) => {}
        }
        findings.0
    }
}

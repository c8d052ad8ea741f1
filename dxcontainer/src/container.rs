//! The container: a header, a table of offsets, and the parts, each with a name and a size before it.

use serde::{Deserialize, Serialize};

use crate::checksum::Digest;
use crate::codec::{Codec, Field, fields};
use crate::fault::{Fault, Result};
use crate::part::{RawPart, stage_of};
use crate::{Checksum, Content, Part, PartType, RootSignature};

/// The largest file that is read or written.
pub const MAX_FILE_BYTES: usize = 1 << 28;
/// The most parts in a container.
pub const MAX_PARTS: usize = 1 << 10;

const MAGIC: [u8; 4] = *b"DXBC";
const VERSION: [u16; 2] = [1, 0];
const COVERED_START: usize = MAGIC.len() + size_of::<Digest>();
/// The magic number, the checksum, the version, the file's size and the number of parts.
const HEADER_BYTES: usize = 32;
/// The name and the size.
const PART_HEADER_BYTES: usize = 8;

/// A DXContainer file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Container {
    /// The major and minor version of the format.
    pub version: [u16; 2],
    /// What the checksum field holds.
    pub checksum: Checksum,
    /// The parts, in the file's order.
    pub parts: Vec<Part>,
    /// The file that this was read from, if it has bytes that belong to no part. It is written in place of the other
    /// fields for as long as it agrees with them.
    #[serde(with = "hex", skip_serializing_if = "Vec::is_empty")]
    pub original: Vec<u8>,
}

impl Default for Container {
    fn default() -> Self {
        Self { version: VERSION, checksum: Checksum::Correct, parts: Vec::new(), original: Vec::new() }
    }
}

impl From<RootSignature> for Container {
    /// The container that `CreateRootSignature` takes.
    fn from(signature: RootSignature) -> Self {
        let part =
            Part { name: PartType::RTS0.to_string(), content: Content::RootSignature(signature), original: Vec::new() };
        Self { parts: vec![part], ..Self::default() }
    }
}

#[derive(Default)]
struct Header {
    magic: [u8; 4],
    checksum: Digest,
    version: [u16; 2],
    file_size: u32,
    part_offsets: Vec<u32>,
}

impl Header {
    fn describe(&mut self, codec: &mut Codec) -> Result {
        codec.within("magic", |codec| codec.array("", &mut self.magic))?;
        if self.magic != MAGIC {
            return Err(codec.fault("magic", "this is not a DXContainer file, which starts with DXBC"));
        }
        codec.within("checksum", |codec| codec.array("", &mut self.checksum))?;
        codec.within("version", |codec| codec.array("", &mut self.version))?;
        fields!(codec, self, file_size);
        codec.count("parts", &mut self.part_offsets, u32::WIDTH)?;
        if self.part_offsets.len() > MAX_PARTS {
            return Err(codec.fault("parts", format!("there are more than {MAX_PARTS}")));
        }
        codec.array("part_offsets", &mut self.part_offsets)
    }
}

/// A file cut into its parts, which have not been decoded.
struct Frame<'a> {
    version: [u16; 2],
    checksum: Checksum,
    parts: Vec<RawPart<'a>>,
    /// Whether some bytes belong to no part.
    has_gaps: bool,
    codec: Codec<'a>,
}

impl<'a> Frame<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self> {
        let (mut header, mut codec) = (Header::default(), Codec::reading(bytes, 0, 0));
        header.describe(&mut codec)?;
        check_size(bytes.len()).map_err(|fault| codec.locate(fault))?;
        if header.file_size as usize != bytes.len() {
            return Err(
                codec.fault("file_size", format!("is {}, but the file has {} bytes", header.file_size, bytes.len()))
            );
        }
        let (mut parts, mut end, mut has_gaps) = (Vec::new(), codec.position(), false);
        for (index, start) in header.part_offsets.iter().map(|&offset| offset as usize).enumerate() {
            let fault = |message| codec.fault(&format!("part_offsets[{index}]"), format!("{start:#x} {message}"));
            if start < end {
                return Err(fault("overlaps what comes before it"));
            }
            let rest = bytes.get(start..).and_then(<[u8]>::split_first_chunk);
            let part = raw_part(rest.ok_or_else(|| fault("leaves no room for a part"))?, start)?;
            has_gaps |= start > end;
            end = part.offset + part.bytes.len();
            parts.push(part);
        }
        let checksum = Checksum::classify(header.checksum, &bytes[COVERED_START..]);
        Ok(Self { version: header.version, checksum, parts, has_gaps: has_gaps || end < bytes.len(), codec })
    }

    /// Decodes the parts in order, all from one budget. Each comes with the codec that knows its fields.
    fn decode(&self) -> impl Iterator<Item = (&RawPart<'a>, Result<Content>, Codec<'a>)> {
        let (stage, mut spent) = (stage_of(&self.parts), 0);
        self.parts.iter().map(move |part| {
            let mut codec = Codec::reading(part.bytes, part.offset, spent);
            let content = Content::read(&part.name, stage, &mut codec).map_err(|fault| fault.in_part(&part.name));
            spent = codec.spent;
            (part, content, codec)
        })
    }

    fn header_faults(&self) -> impl Iterator<Item = Fault> {
        let checksum = match self.checksum {
            Checksum::Correct => None,
            Checksum::Unsigned => Some("is zero: the container has not been signed"),
            Checksum::Other(_) => Some("does not match the contents"),
        };
        let version = (self.version != VERSION).then_some("is not 1.0");
        let faults = [("checksum", checksum), ("version", version)].into_iter();
        faults.filter_map(|(field, message)| Some(self.codec.fault(field, message?)))
    }
}

fn raw_part<'a>((header, rest): (&[u8; PART_HEADER_BYTES], &'a [u8]), start: usize) -> Result<RawPart<'a>> {
    let [name @ .., a, b, c, d] = *header;
    let size = u32::from_le_bytes([a, b, c, d]);
    let (size_offset, name): (_, String) = (start + name.len(), name.into_iter().map(char::from).collect());
    match rest.get(..size as usize) {
        Some(bytes) => Ok(RawPart { name, offset: start + PART_HEADER_BYTES, bytes }),
        None => {
            Err(Fault::new("size", format!("{size} bytes run past the end of the file")).in_part(&name).at(size_offset))
        }
    }
}

fn check_size(size: usize) -> Result {
    if size > MAX_FILE_BYTES {
        Err(Fault::new("file_size", format!("is more than {MAX_FILE_BYTES} bytes")))
    } else {
        Ok(())
    }
}

impl Container {
    /// Decodes a file. [`to_bytes`](Self::to_bytes) gives back the same bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let frame = Frame::read(bytes)?;
        let parts = frame.decode().map(|(raw, content, _)| Ok(Part::new(raw, content?))).collect::<Result<_>>()?;
        let original = if frame.has_gaps { bytes.to_vec() } else { Vec::new() };
        Ok(Self { version: frame.version, checksum: frame.checksum, parts, original })
    }

    /// Encodes the container. This fails only on what the format cannot hold; [`check`] finds illegal values.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        if Self::from_bytes(&self.original).is_ok_and(|original| original == *self) {
            return Ok(self.original.clone());
        }
        let mut header = Header { magic: MAGIC, version: self.version, ..Header::default() };
        let (start, mut body) = (HEADER_BYTES + self.parts.len() * size_of::<u32>(), Vec::new());
        for part in &self.parts {
            header.part_offsets.push((start + body.len()) as u32);
            part.write(&mut body).map_err(|fault| fault.in_part(&part.name))?;
            check_size(start + body.len())?;
        }
        header.file_size = (start + body.len()) as u32;
        let mut codec = Codec::writing();
        header.describe(&mut codec)?;
        let mut bytes = [codec.output, body].concat();
        let digest = self.checksum.digest(&bytes[COVERED_START..]);
        bytes[MAGIC.len()..COVERED_START].copy_from_slice(&digest);
        Ok(bytes)
    }
}

/// Every fault of a file, each with its offset. Within a part, it stops at the first one that prevents decoding.
pub fn check(bytes: &[u8]) -> Vec<Fault> {
    let frame = match Frame::read(bytes) {
        Ok(frame) => frame,
        Err(fault) => return vec![fault],
    };
    let mut faults: Vec<_> = frame.header_faults().collect();
    let parts: Vec<_> = frame.decode().collect();
    let root_signature = parts.iter().find_map(|(_, content, _)| content.as_ref().ok()?.as_root_signature());
    for (index, (raw, content, codec)) in parts.iter().enumerate() {
        let mut found = codec.objections.clone();
        if frame.parts[..index].iter().any(|earlier| earlier.name == raw.name) {
            found.push(Fault::new("name", "an earlier part has the same name").at(raw.offset - PART_HEADER_BYTES));
        }
        match content {
            Ok(content) => found.extend(content.broken_rules(root_signature).into_iter().map(|it| codec.locate(it))),
            Err(fault) => found.push(fault.clone()),
        }
        faults.extend(found.into_iter().map(|fault| fault.in_part(&raw.name)));
    }
    faults.sort_by_key(|fault| fault.offset);
    faults
}

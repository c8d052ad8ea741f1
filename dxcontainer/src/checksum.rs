//! The checksum in a container's header.
//!
//! It is MD5 of everything after the checksum, but for the padding. MD5 ends its last block with the length in bits.
//! Here that length starts the last block, and twice the length in bytes, plus one, ends it.

use serde::{Deserialize, Serialize};

const BLOCK_BYTES: usize = 64;
const MD5_INITIAL_STATE: [u32; 4] = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476];
/// A single set bit, which marks the end of the data.
const END_MARK: u8 = 0x80;

pub type Digest = [u8; 16];

/// What the header's checksum field holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Checksum {
    /// The right checksum for the contents. Writing computes it afresh.
    #[default]
    Correct,
    /// Zeros, as a compiler leaves it for a validator to fill in.
    Unsigned,
    /// Some other value.
    Other(#[serde(with = "hex")] Digest),
}

impl Checksum {
    pub(crate) fn classify(stated: Digest, covered: &[u8]) -> Self {
        let known = [Self::Correct, Self::Unsigned].into_iter().find(|checksum| checksum.digest(covered) == stated);
        known.unwrap_or(Self::Other(stated))
    }

    /// The field's value in a container that goes on with `covered`.
    pub(crate) fn digest(self, covered: &[u8]) -> Digest {
        match self {
            Self::Correct => compute(covered),
            Self::Unsigned => Digest::default(),
            Self::Other(digest) => digest,
        }
    }
}

fn compute(covered: &[u8]) -> Digest {
    let (blocks, rest) = covered.as_chunks::<BLOCK_BYTES>();
    let bit_count = (covered.len() as u32).wrapping_mul(u8::BITS);
    let (first, last) = (bit_count.to_le_bytes(), (bit_count >> 2 | 1).to_le_bytes());
    let mut tail = [rest, &[END_MARK]].concat();
    if first.len() + tail.len() + last.len() <= BLOCK_BYTES {
        tail.splice(..0, first);
    } else {
        tail.resize(BLOCK_BYTES, 0);
        tail.extend(first);
    }
    tail.resize(tail.len().next_multiple_of(BLOCK_BYTES) - last.len(), 0);
    tail.extend(last);

    let mut state = MD5_INITIAL_STATE;
    md5::block_api::compress(&mut state, blocks);
    md5::block_api::compress(&mut state, tail.as_chunks().0);
    let bytes = state.map(u32::to_le_bytes);
    std::array::from_fn(|index| bytes.as_flattened()[index])
}

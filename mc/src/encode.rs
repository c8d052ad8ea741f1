//! Writes instructions as words.

use std::ops::Deref;

use spirv::Op;

use crate::{Version, describe};

/// The length of a module's header.
pub const HEADER_WORDS: usize = 5;
/// The longest that an instruction can be, since its length has 16 bits.
pub const MAX_INSTRUCTION_WORDS: usize = u16::MAX as usize;
/// An instruction's first word holds its length above this many bits of opcode.
pub(crate) const OPCODE_BITS: u32 = 16;

/// An instruction has more than [`MAX_INSTRUCTION_WORDS`] words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an {} needs {words} words, but SPIR-V allows an instruction {MAX_INSTRUCTION_WORDS}", describe(*op).name)]
pub struct TooLong {
    /// The instruction.
    pub op: Op,
    /// The length that it would have had.
    pub words: usize,
}

/// A growing run of encoded instructions. Dereferences to its words.
#[derive(Clone, Debug)]
pub struct Words {
    words: Vec<u32>,
    /// The instruction that was begun last, and where it starts.
    current: (Op, usize),
}

impl Words {
    /// An empty buffer.
    pub fn new() -> Self {
        Self::with_capacity(0)
    }

    /// An empty buffer with room for `capacity` words.
    pub fn with_capacity(capacity: usize) -> Self {
        Vec::with_capacity(capacity).into()
    }

    /// The start of a module whose ids are all below `bound`.
    pub fn with_header(version: Version, generator: u32, bound: u32) -> Self {
        let header: [u32; HEADER_WORDS] = [spirv::MAGIC_NUMBER, version.word(), generator, bound, 0];
        header.to_vec().into()
    }

    /// Starts an instruction, which [`end`](Self::end) completes.
    #[inline]
    pub fn begin(&mut self, op: Op) {
        self.current = (op, self.words.len());
        self.words.push(op as u32);
    }

    /// Adds one word.
    #[inline]
    pub fn push(&mut self, word: u32) {
        self.words.push(word);
    }

    /// Adds operands, or whole instructions that were encoded elsewhere.
    #[inline]
    pub fn extend_from_slice(&mut self, words: &[u32]) {
        self.words.extend_from_slice(words);
    }

    /// Adds a literal string. SPIR-V ends a string at its first NUL, so nothing after one is written.
    pub fn push_str(&mut self, text: &str) {
        let text = text.split_once('\0').map_or(text, |(before, _)| before);
        let (whole_words, rest) = text.as_bytes().as_chunks();
        self.words.extend(whole_words.iter().map(|&bytes| u32::from_le_bytes(bytes)));
        let mut last = [0; size_of::<u32>()];
        last[..rest.len()].copy_from_slice(rest);
        self.words.push(u32::from_le_bytes(last));
    }

    /// Completes the instruction by writing its length. One that is too long is removed.
    #[inline]
    pub fn end(&mut self) -> Result<(), TooLong> {
        let (op, start) = self.current;
        let length = self.words.len() - start;
        if length > MAX_INSTRUCTION_WORDS {
            self.words.truncate(start);
            return Err(TooLong { op, words: length });
        }
        self.words[start] = (length as u32) << OPCODE_BITS | op as u32;
        Ok(())
    }

    /// Adds a whole instruction. `operands` starts with the result type and the result, if it has them.
    #[inline]
    pub fn emit(&mut self, op: Op, operands: &[u32]) -> Result<(), TooLong> {
        self.begin(op);
        self.extend_from_slice(operands);
        self.end()
    }

    /// The words since the last [`begin`](Self::begin).
    #[inline]
    pub fn last_instruction(&self) -> &[u32] {
        &self.words[self.current.1..]
    }

    /// The words, for patching.
    pub fn as_mut_slice(&mut self) -> &mut [u32] {
        &mut self.words
    }

    /// Empties the buffer and keeps its memory.
    pub fn clear(&mut self) {
        self.words.clear();
        self.current = (Op::Nop, 0);
    }

    /// Gives up the words.
    pub fn into_vec(self) -> Vec<u32> {
        self.words
    }
}

impl Default for Words {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Vec<u32>> for Words {
    fn from(words: Vec<u32>) -> Self {
        Self { current: (Op::Nop, words.len()), words }
    }
}

impl Deref for Words {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        &self.words
    }
}

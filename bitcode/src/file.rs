//! The outside of a file: its wrapper, its producer, and where the module and the symbol names are.

use crate::codes::{block, identification};
use crate::damaged;
use crate::stream::{BlockInfo, Span, text};
use spirv_mir::{Error, Result};

const MAGIC: &[u8] = b"BC\xc0\xde";
const WRAPPER_MAGIC: &[u8] = b"\xde\xc0\x17\x0b";

/// Whether `bytes` start as bitcode does, bare or in Apple's wrapper.
pub fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || bytes.starts_with(WRAPPER_MAGIC)
}

/// The top-level blocks that we read.
pub struct File<'a> {
    pub producer: Producer,
    pub module: Span<'a>,
    /// The names of all symbols, end to end.
    pub string_table: &'a [u8],
}

/// The program that wrote a file, such as `LLVM22.1.8`.
pub struct Producer(String);

impl Producer {
    /// The error for a number that no LLVM known to us writes.
    #[cold]
    pub fn unknown(&self, what: &str, code: u64) -> Error {
        Error::unsupported(format!("unknown {what} (code {code}) in bitcode from {}", self.0.escape_debug()))
            .help("bitcode from LLVM 15 to 22 is supported; if this file is from one of those, it is damaged")
    }
}

impl<'a> File<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let stream = unwrap(bytes)?.strip_prefix(MAGIC).ok_or_else(|| Error::invalid("this is not LLVM bitcode"))?;
        let (mut producer, mut module, mut string_table) = (Producer("an unnamed producer".into()), None, None);
        for span in Span::top_level(stream) {
            let span = span?;
            match span.id {
                block::IDENTIFICATION => identify(span, &mut producer)?,
                block::MODULE if module.replace(span).is_some() => {
                    let error = Error::unsupported("the file holds several modules");
                    return Err(error.help("join them with `llvm-link`"));
                }
                block::STRING_TABLE => string_table = Some(span.blob()?),
                _ => {}
            }
        }
        let missing = |part| damaged(format_args!("it is cut short, or has no {part}"));
        let module = module.ok_or_else(|| missing("module"))?;
        Ok(Self { producer, module, string_table: string_table.ok_or_else(|| missing("string table"))? })
    }
}

fn unwrap(bytes: &[u8]) -> Result<&[u8]> {
    if !bytes.starts_with(WRAPPER_MAGIC) {
        return Ok(bytes);
    }
    let inner = || {
        let [_magic, _version, offset, size] = bytes.as_chunks().0.first_chunk()?.map(u32::from_le_bytes);
        bytes.get(offset as usize..)?.get(..size as usize)
    };
    inner().ok_or_else(|| damaged("its wrapper states a range outside the file"))
}

fn identify(span: Span, producer: &mut Producer) -> Result<()> {
    span.for_each(&BlockInfo::default(), |record| {
        match (record.code, &record.fields[..]) {
            (identification::PRODUCER, name) => producer.0 = text(name),
            (identification::EPOCH, &[epoch]) if epoch != 0 => return Err(producer.unknown("epoch", epoch)),
            _ => {}
        }
        Ok(())
    })
}

//! `printf`. A call appends a record to a buffer, and the host formats it; [`PrintfFormat`] has the layout.

use super::formula::Num;
use crate::reflection::{PrintfArgument, PrintfFormat};
use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;
use spirv::Op as Spirv;
use spirv_mir::*;

const WORD_BYTES: u32 = 4;

/// Stands for a string that is not a literal.
const UNKNOWN: u32 = u32::MAX;

/// The buffer that `printf` writes, and the table that its records refer to.
pub(crate) struct Printf {
    /// A storage buffer of words.
    pub buffer: GlobalId,
    pub formats: Vec<PrintfFormat>,
}

/// A [`Printf`] that is being filled.
pub(super) struct Table {
    pub printf: Printf,
    /// The place of each of its formats.
    places: FxHashMap<PrintfFormat, u32>,
}

impl Table {
    /// Adds the buffer to `globals`.
    pub(super) fn new(cx: &Context, globals: &mut PrimaryMap<GlobalId, Global>) -> Self {
        let buffer = Global::new("printf.output", cx.array_type(Type::I32, 0), AddrSpace::STORAGE_BUFFER);
        Self { printf: Printf { buffer: globals.push(buffer), formats: Vec::new() }, places: FxHashMap::default() }
    }

    fn entry(&mut self, text: &[u8], arguments: &[PrintfArgument]) -> u32 {
        let format = PrintfFormat { format: String::from_utf8_lossy(text).into(), arguments: arguments.to_vec() };
        *self.places.entry(format).or_insert_with_key(|format| {
            self.printf.formats.push(format.clone());
            self.printf.formats.len() as u32 - 1
        })
    }
}

/// The strings that a function's pointers may point to.
#[derive(Default)]
pub(super) struct Strings {
    /// The pointer that each cast or constant offset was made from, with that offset.
    sources: FxHashMap<Value, (Value, i64)>,
    /// The constant strings that the function names, by their addresses.
    texts: FxHashMap<Value, Vec<u8>>,
    /// Those addresses, in the order of their first mention.
    addresses: Vec<Value>,
}

impl Strings {
    pub fn survey(module: &Module, body: &Body) -> Self {
        let cx = &module.cx;
        let mut strings = Self::default();
        for inst in body.insts() {
            let (source, offset) = match (inst.op, body.args(inst)) {
                (Op::Bitcast | Op::AddrSpaceCast, &[source]) => (source, 0),
                (Op::PtrAdd(_), args @ [_, _]) => (args[0], PtrAdd::new(args).offset),
                _ => continue,
            };
            let (root, before) = strings.root(source);
            strings.sources.extend(inst.result.expand().map(|result| (result.into(), (root, before + offset))));
        }
        let mut seen = rustc_hash::FxHashSet::default();
        body.for_each_operand(|value| {
            if let Some(&ConstData::Global(id)) = cx.data_of(value)
                && module.globals[id].constant
                && seen.insert(id)
                && let Some(text) = module.globals[id].initializer.and_then(|text| cx.as_c_string(text))
            {
                strings.texts.insert(value, text);
                strings.addresses.push(value);
            }
        });
        strings
    }

    fn root(&self, pointer: Value) -> (Value, i64) {
        self.sources.get(&pointer).copied().unwrap_or((pointer, 0))
    }

    fn text(&self, pointer: Value) -> Option<&[u8]> {
        let (root, offset) = self.root(pointer);
        self.texts.get(&root)?.get(offset as usize..)
    }

    /// The place in `table` of the string at `pointer`, or [`UNKNOWN`]. Where the optimizer has merged calls, that is
    /// decided at run time among all the function's strings.
    fn look_up<'a>(&self, pointer: Num<'a>, arguments: &[PrintfArgument], table: &mut Table) -> Num<'a> {
        let code = pointer.code;
        if let Some(text) = self.text(pointer.value) {
            return code.u32(table.entry(text, arguments));
        }
        let pointer = pointer.untyped();
        self.addresses.iter().fold(code.u32(UNKNOWN), |index, address| {
            let is_this = pointer.equals(code.num(*address).cast(Op::AddrSpaceCast, pointer.ty()));
            index.except(is_this, code.u32(table.entry(&self.texts[address], arguments)))
        })
    }
}

/// Appends a record. Gives 0, or -1 if the buffer is full or the format is not a literal.
pub(super) fn lower<'a>(args: &[Num<'a>], buffer: Num<'a>, strings: &Strings, table: &mut Table) -> Result<Num<'a>> {
    let code = buffer.code;
    let (&format, args) = args.split_first().ok_or_else(|| Error::invalid("`printf` has no format"))?;
    if strings.texts.is_empty() {
        return Err(Error::unsupported("on Vulkan, the format of `printf` must be a string literal"));
    }
    let (mut words, mut arguments) = (Vec::new(), Vec::new());
    for &arg in args {
        let value = match code.cx.space(arg.ty()) {
            Some(space) if space == AddrSpace::CONSTANT || strings.text(arg.value).is_some() => {
                strings.look_up(arg, &[], table)
            }
            Some(_) => arg.cast(Op::PtrToInt, Type::I32),
            None if arg.width() == 0 || arg.width() > 64 => {
                return Err(Error::unsupported(format!("`printf` cannot print a {}", code.cx.show(arg.ty()))));
            }
            None => arg,
        };
        let lanes = value.lanes();
        arguments.push(PrintfArgument { bytes: (value.width() as u32).div_ceil(8), lanes: lanes.len() as u32 });
        for lane in lanes.into_iter().map(Num::bits) {
            words.push(lane.unsigned(Type::I32));
            words.extend((lane.width() > 32).then(|| (lane >> 32).unsigned(Type::I32)));
        }
    }
    words.insert(0, strings.look_up(format, &arguments, table));

    Ok(code.u32(0).except(!append(buffer, &words), -1))
}

/// Tells whether the record was written whole.
fn append<'a>(buffer: Num<'a>, record: &[Num<'a>]) -> Num<'a> {
    let code = buffer.code;
    let has_format = record[0].differs(code.u32(UNKNOWN));
    let size = has_format.select(code.u32(record.len() as u32), 0);
    let reserve = Op::AtomicRmw(RmwOp::Add, Atomicity { ordering: Ordering::Relaxed, scope: SyncScope::Device });
    let align = code.cx.align(Type::I32);
    let start = code.build(|builder| builder.emit_aligned(reserve, Type::I32, &[buffer.value, size.value], align)) + 1;
    let capacity = code.op(Spirv::ArrayLength, Type::I32, &[buffer, code.num(Value::literal(WORD_BYTES as i32))]);
    let starts = has_format & start.below(capacity);
    let fits = starts & !(capacity - start).below(size);
    // A record that is cut short keeps its head, by which the host can tell.
    let write = |index: usize| buffer.element(Type::I32, start + index as i64).store(record[index]);
    code.when(starts, || write(0));
    code.when(fits, || (1..record.len()).for_each(write));
    fits
}

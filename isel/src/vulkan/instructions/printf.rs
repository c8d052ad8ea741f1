//! `printf`. A call appends a record to a buffer, and the host formats it; [`PrintfFormat`] has the layout.

use super::formula::Num;
use crate::reflection::{PrintfArgument, PrintfFormat};
use rustc_hash::FxHashMap;
use spirv::Op as Spirv;
use spirv_mir::*;

const WORD_BYTES: u32 = 4;

/// The buffer that `printf` writes, and the table that its records refer to.
pub(crate) struct Printf {
    /// A storage buffer of words.
    pub buffer: GlobalId,
    pub formats: Vec<PrintfFormat>,
}

/// The strings that a function's pointers may point to.
pub(super) struct Strings {
    /// The pointer that each cast or constant offset was made from, with that offset.
    sources: FxHashMap<Value, (Value, i64)>,
    /// The constant strings that the function names, by their addresses, in the order of their first mention.
    texts: Vec<(Value, Vec<u8>)>,
}

impl Strings {
    pub fn survey(module: &Module, body: &Body) -> Self {
        let cx = &module.cx;
        let mut strings = Self { sources: FxHashMap::default(), texts: Vec::new() };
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
                strings.texts.push((value, text));
            }
        });
        strings
    }

    fn root(&self, pointer: Value) -> (Value, i64) {
        self.sources.get(&pointer).copied().unwrap_or((pointer, 0))
    }

    /// The place in `table` of the string at `pointer`, or -1. Where the optimizer has merged calls, that is decided at
    /// run time among all the function's strings.
    fn look_up<'a>(&self, pointer: Num<'a>, arguments: &[PrintfArgument], table: &mut Vec<PrintfFormat>) -> Num<'a> {
        let code = pointer.code;
        let mut entry = |text: &[u8]| {
            let format = PrintfFormat { format: String::from_utf8_lossy(text).into(), arguments: arguments.to_vec() };
            let known = table.iter().position(|known| *known == format);
            let index = known.unwrap_or(table.len());
            table.extend(known.is_none().then_some(format));
            code.u32(index as u32)
        };
        let (root, offset) = self.root(pointer.value);
        let known = self.texts.iter().find(|(address, _)| *address == root);
        if let Some(text) = known.and_then(|(_, text)| text.get(offset as usize..)) {
            return entry(text);
        }
        let pointer = pointer.untyped();
        self.texts.iter().fold(code.u32(u32::MAX), |index, (address, text)| {
            index.except(pointer.equals(code.num(*address).cast(Op::AddrSpaceCast, pointer.ty())), entry(text))
        })
    }
}

/// The variable behind [`Printf::buffer`].
pub(super) fn buffer_variable(cx: &Context) -> Global {
    Global::new("printf.output", cx.array_type(Type::I32, 0), AddrSpace::STORAGE_BUFFER)
}

/// Appends a record. Gives 0, or -1 if the buffer is full.
pub(super) fn lower<'a>(
    args: &[Num<'a>],
    buffer: Num<'a>,
    strings: &Strings,
    table: &mut Vec<PrintfFormat>,
) -> Result<Num<'a>> {
    let code = buffer.code;
    let (&format, args) = args.split_first().ok_or_else(|| Error::invalid("`printf` has no format"))?;
    if strings.texts.is_empty() {
        return Err(Error::unsupported("on Vulkan, the format of `printf` must be a string literal"));
    }
    let (mut words, mut arguments) = (Vec::new(), Vec::new());
    for &arg in args {
        let value = match code.cx.space(arg.ty()) {
            Some(AddrSpace::CONSTANT) => strings.look_up(arg, &[], table),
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

    let size = code.u32(words.len() as u32);
    let reserve = Op::AtomicRmw(RmwOp::Add, Atomicity { ordering: Ordering::Relaxed, scope: SyncScope::Device });
    let align = code.cx.align(Type::I32);
    let start = code.build(|builder| builder.emit_aligned(reserve, Type::I32, &[buffer.value, size.value], align)) + 1;
    let capacity = code.op(Spirv::ArrayLength, Type::I32, &[buffer, code.num(Value::literal(WORD_BYTES as i32))]);
    let fits = start.below(capacity) & !(capacity - start).below(size);
    // A record that is cut short keeps its head, by which the host can tell.
    let write = |index: usize| buffer.element(Type::I32, start + index as i64).store(words[index]);
    code.when(start.below(capacity), || write(0));
    code.when(fits, || (1..words.len()).for_each(write));
    Ok(code.u32(0).except(!fits, -1))
}

//! Gives global variables their storage types, and rewrites their initializers to fit.
//!
//! An address in an initializer becomes a chain of `OpSpecConstantOp`, in the one form that drivers all run: the
//! variable is first cast to a byte pointer, and only that is moved or cast to other spaces.

use super::pointers::pointer_to;
use super::space_cast;
use super::storage::{ROW_LENGTH, Storage};
use crate::Target;
use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;
use spirv_mir::*;

/// The typed address of each global.
pub(super) type Variables = PrimaryMap<GlobalId, Const>;

pub(super) fn lower_globals(module: &mut Module, target: &Target) -> Result<Variables> {
    let Module { cx, globals, functions, .. } = &mut *module;
    let (mut blank, mut listed) = (Storage::new(cx, target), Storage::for_constants(cx, target));
    let is_listed = |initializer: &Const| !cx.is_zero(*initializer) && !cx.is_undef(*initializer);
    for global in globals.values_mut() {
        let storage = if global.initializer.as_ref().is_some_and(is_listed) { &mut listed } else { &mut blank };
        let alignment = storage.extra_alignment(global.ty, global.align.unwrap_or(cx.align(global.ty)));
        if global.decorations.iter().all(|decoration| decoration.kind != spirv::Decoration::Alignment) {
            global.decorations.extend(alignment.map(|bytes| Decoration::new(spirv::Decoration::Alignment, [bytes])));
        }
        global.ty = storage.of(global.ty);
    }
    let variables: Variables = globals.iter_mut().map(|(id, global)| place(cx, id, global)).collect();
    let mut lowering =
        Initializers { cx, target, functions, variables: &variables, storage: listed, done: FxHashMap::default() };
    Error::collect(globals.values_mut().map(|global| {
        global.initializer = match global.initializer {
            Some(undef) if cx.is_undef(undef) && global.space == AddrSpace::WORKGROUP => Some(cx.undef(global.ty)),
            // Drivers take any other variable that has no initializer for a declaration.
            Some(blank) if !is_listed(&blank) => Some(cx.zero(global.ty)),
            Some(contents) => {
                let stored = lowering.stored(contents);
                Some(stored.map_err(|error| error.note(format!("in the initializer of `{}`", global.name)))?)
            }
            None => None,
        };
        Ok(())
    }))?;
    Ok(variables)
}

/// Gives a variable's typed address. One that is only known to be generic lives in global memory.
fn place(cx: &Context, id: GlobalId, global: &mut Global) -> Const {
    let stated = pointer_to(cx, global.space, global.ty);
    if global.space != AddrSpace::GENERIC {
        return cx.intern_const(stated, ConstData::Global(id));
    }
    global.space = AddrSpace::GLOBAL;
    spec_op(cx, spirv::Op::PtrCastToGeneric, stated, &[place(cx, id, global)])
}

/// The address of a function as a value: a pointer to its signature, in the space that the input gives it.
pub(super) fn function_pointer(cx: &Context, function: Const, signature: Type) -> Const {
    let space = cx.space(cx.const_type(function)).unwrap_or(AddrSpace::CODE);
    cx.const_inst(spirv::Op::ConstantFunctionPointerINTEL, cx.pointer_to(space, signature), &[function.into()])
}

fn spec_op(cx: &Context, opcode: spirv::Op, ty: Type, operands: &[Const]) -> Const {
    let args: Args =
        [Value::literal(opcode as i32)].into_iter().chain(operands.iter().map(|&each| each.into())).collect();
    cx.const_inst(spirv::Op::SpecConstantOp, ty, &args)
}

struct Initializers<'a> {
    cx: &'a Context,
    target: &'a Target,
    functions: &'a PrimaryMap<FuncId, Function>,
    variables: &'a Variables,
    storage: Storage<'a>,
    /// Constants share their parts, so each is rewritten once.
    done: FxHashMap<Const, Const>,
}

impl Initializers<'_> {
    /// The constant of the storage type that has the same bytes.
    fn stored(&mut self, constant: Const) -> Result<Const> {
        let cx = self.cx;
        let ty = cx.const_type(constant);
        let stored_ty = self.storage.of(ty);
        match cx.const_data(constant) {
            ConstData::Bits(_) if ty == stored_ty => return Ok(constant),
            ConstData::Null => return Ok(cx.zero(stored_ty)),
            ConstData::Undef => return Ok(cx.undef(stored_ty)),
            _ if cx.size(ty) == 0 => return Ok(cx.zero(stored_ty)),
            _ => {}
        }
        if let Some(&done) = self.done.get(&constant) {
            return Ok(done);
        }
        let stored = match (cx.const_data(constant), cx.type_data(ty)) {
            (ConstData::Aggregate(fields), TypeData::Struct(_)) => {
                let slots = self.storage.slots(ty).into_iter();
                let members =
                    slots.map(|slot| slot.field.map_or(Ok(cx.zero(slot.ty)), |at| self.stored(fields[at as usize])));
                cx.aggregate(stored_ty, members.collect::<Result<Vec<_>>>()?)
            }
            (ConstData::Aggregate(members), _) if cx.is_aggregate(ty) || self.holds_lanes(ty, stored_ty) => {
                let members = members.iter().map(|&member| self.stored(member)).collect::<Result<_>>()?;
                self.sequence(stored_ty, members)
            }
            _ if ty == stored_ty => self.expression(constant)?,
            _ => {
                let bytes = self.bytes(constant)?.into_iter().map(|byte| cx.int(Type::I8, byte.into()));
                self.sequence(stored_ty, bytes.collect())
            }
        };
        self.done.insert(constant, stored);
        Ok(stored)
    }

    /// Whether a vector is stored lane by lane, and not as packed bits.
    fn holds_lanes(&self, vector: Type, stored: Type) -> bool {
        let mut inner = stored;
        while let Some(member) = self.cx.member(inner, 0) {
            inner = member;
        }
        inner == self.cx.scalar(vector)
    }

    /// The vector or array of type `ty` that starts with `members`. A single byte is its own sequence.
    fn sequence(&self, ty: Type, mut members: Vec<Const>) -> Const {
        let cx = self.cx;
        let element = cx.const_type(members[0]);
        if ty == element {
            return members[0];
        }
        let length = cx.lanes(ty).map_or(cx.size(ty) / cx.size(element), u64::from);
        members.resize(length as usize, cx.zero(element));
        if !self.storage.is_cut_into_rows(length) {
            return cx.aggregate(ty, members);
        }
        let array =
            |members: &[Const]| cx.aggregate(cx.array_type(cx.const_type(members[0]), members.len() as u64), members);
        let rows = members.chunks_exact(ROW_LENGTH as usize);
        let rest = Some(rows.remainder()).filter(|rest| !rest.is_empty()).map(array);
        let rows = array(&rows.map(array).collect::<Vec<_>>());
        cx.aggregate(ty, [rows].into_iter().chain(rest).collect::<Vec<_>>())
    }

    /// The bytes of a scalar or vector whose type the target lacks.
    fn bytes(&self, constant: Const) -> Result<Vec<u8>> {
        let cx = self.cx;
        let ty = cx.const_type(constant);
        let lanes = match cx.const_data(constant) {
            ConstData::Aggregate(lanes) => lanes,
            _ => std::slice::from_ref(&constant),
        };
        let width = cx.bits(ty) as usize;
        let mut bytes = vec![0; cx.size(ty) as usize];
        for (lane, &value) in lanes.iter().enumerate() {
            let words = match cx.const_data(value) {
                ConstData::Bits(word) => std::slice::from_ref(word),
                ConstData::WideBits(words) => words,
                ConstData::Undef | ConstData::Null => continue,
                _ => {
                    return Err(Error::unsupported(format!(
                        "an address cannot be part of a constant `{}`",
                        cx.show(ty)
                    )));
                }
            };
            write_lane(&mut bytes, lane, width, words);
        }
        Ok(bytes)
    }

    /// A scalar that is only known when the module is loaded.
    fn expression(&mut self, constant: Const) -> Result<Const> {
        let cx = self.cx;
        let ty = cx.const_type(constant);
        let (op, args) = match cx.const_data(constant) {
            &ConstData::Global(id) => return Ok(spec_op(cx, spirv::Op::Bitcast, ty, &[self.variables[id]])),
            &ConstData::Function(id) => {
                let address = function_pointer(cx, constant, self.functions[id].ty(cx));
                return Ok(spec_op(cx, spirv::Op::Bitcast, ty, &[address]));
            }
            ConstData::Inst { op: Op::Spirv(_), .. } => return Ok(constant),
            ConstData::Inst { op, args } => (*op, args),
            _ => return Ok(constant),
        };
        if let Op::PtrAdd(_) = op {
            return self.moved_pointer(PtrAdd::new(args));
        }
        let operands = args.iter().map(|&arg| self.operand(arg)).collect::<Result<Vec<_>>>()?;
        if let (Op::AddrSpaceCast | Op::Bitcast, Some(space)) = (op, cx.space(ty)) {
            let steps = space_cast::steps(cx, self.target, cx.const_type(operands[0]), space);
            return Ok(steps
                .into_iter()
                .fold(operands[0], |pointer, (opcode, ty)| spec_op(cx, opcode, ty, &[pointer])));
        }
        let types: Vec<_> = operands.iter().map(|&operand| cx.const_type(operand)).collect();
        let opcode = crate::select::spec_constant_opcode(cx, self.target, op, &types);
        let refusal = || Error::unsupported(format!("SPIR-V has no constant expression for `{op}`"));
        Ok(spec_op(cx, opcode.ok_or_else(refusal)?, ty, &operands))
    }

    fn operand(&mut self, arg: Value) -> Result<Const> {
        let is_native =
            |constant: &Const| self.storage.of(self.cx.const_type(*constant)) == self.cx.const_type(*constant);
        let native = arg.as_const().filter(is_native);
        self.stored(
            native.ok_or_else(|| Error::unsupported("a constant expression computes in a type that SPIR-V lacks"))?,
        )
    }

    fn moved_pointer(&mut self, moved: PtrAdd<'_>) -> Result<Const> {
        let cx = self.cx;
        let mut pointer = self.operand(moved.base)?;
        let ty = cx.const_type(pointer);
        let mut advance = |bytes| pointer = spec_op(cx, spirv::Op::PtrAccessChain, ty, &[pointer, bytes]);
        let address_ty = cx.int_type(cx.bits(ty));
        for (index, element) in moved.terms() {
            let mut index = self.operand(index)?;
            if cx.const_type(index) != address_ty {
                index = spec_op(cx, spirv::Op::SConvert, address_ty, &[index]);
            }
            advance(spec_op(cx, spirv::Op::IMul, address_ty, &[index, cx.int(address_ty, cx.size(element) as i64)]));
        }
        if moved.offset != 0 {
            advance(cx.int(address_ty, moved.offset));
        }
        Ok(pointer)
    }
}

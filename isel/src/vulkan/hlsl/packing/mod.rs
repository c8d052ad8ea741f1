//! Direct3D's layout for buffers.
//!
//! Clang computes other offsets: it gives a `float3` sixteen bytes and not twelve, and aligns members differently.
//! So each pointer into a buffer that this affects is followed from its root, with the place in its type that it has
//! reached. [`layout`] says where that place really lies, and the pointer is moved there instead. An access that spans
//! padding is split into its runs of bytes.

mod layout;

pub(super) use layout::{Packings, is_padding};

use super::intrinsics::Buffer;
use layout::{Packed, Run};
use rustc_hash::FxHashMap;
use spirv_mir::*;
use std::rc::Rc;

/// The most bytes of such a buffer that one instruction may access.
const MAX_ACCESS_BYTES: u64 = 1 << 16;
/// The most places that one pointer may choose between.
const MAX_PLACES: usize = 64;

/// A place in the type of a buffer, as the IR counts it. Computed indices count as zero.
#[derive(Clone)]
struct Place {
    root: Rc<Packed>,
    in_rows: bool,
    offset: i64,
    /// The alignment that every member of the buffer has.
    align: Align,
}

impl Place {
    /// The offset that a step of `bytes` is meant to reach.
    fn after(&self, bytes: i64) -> i64 {
        let reached = self.offset.wrapping_add(bytes);
        reached.wrapping_add(self.root.gap_at(reached))
    }
}

/// The places that a pointer may have. `None` stands for memory that lies as the IR says.
type Places = Vec<Option<Place>>;

/// Moves the accesses in `body` to where HLSL has their bytes.
pub(super) fn tighten(module: &Module, packings: &mut Packings, body: &mut Body) -> Result<()> {
    let cx = &module.cx;
    let mut packer = Packer { module, packings, places: FxHashMap::default() };
    if !packer.find_roots(body) {
        return Ok(());
    }
    let mut errors = Vec::new();
    let mut rewriter = Rewriter::new(cx, body);
    while rewriter.next_block().is_some() {
        while let Some(mut inst) = rewriter.next_inst() {
            let outcome = packer.instruction(&mut rewriter, &mut inst);
            let outcome = outcome.map_err(|error| errors.push(error.at_inst(cx, rewriter.body, &inst)));
            rewriter.settle(inst, outcome.unwrap_or(Outcome::Keep));
        }
        errors.extend(rewriter.edit_terminator(|builder, end| packer.follow_edges(builder.body, end).err()).flatten());
    }
    Error::all(errors)?;
    passes::promote(cx, body);
    Ok(())
}

struct Packer<'a> {
    module: &'a Module,
    packings: &'a mut Packings,
    places: FxHashMap<Value, Places>,
}

impl Packer<'_> {
    /// Notes the pointers to the starts of buffers whose bytes are moved, and gives whether there are any.
    fn find_roots(&mut self, body: &Body) -> bool {
        let (module, cx) = (self.module, &self.module.cx);
        let globals = super::globals_in(module, body).into_iter().filter_map(|id| {
            let Global { ty, space, .. } = module.globals[id];
            matches!(space, AddrSpace::UNIFORM | AddrSpace::PUSH_CONSTANT)
                .then(|| (module.global_address(id).into(), ty, space))
        });
        let handles = body.insts().filter(|inst| inst.op == Op::Spirv(spirv::Op::CopyObject)).filter_map(|inst| {
            let buffer = Buffer::new(cx, body.type_of(cx, *body.args(inst).first()?)).ok()?;
            Some((inst.result.expand()?.into(), buffer.contents, buffer.space))
        });
        for (pointer, ty, space) in globals.chain(handles) {
            let (in_rows, is_narrow) =
                (space == AddrSpace::UNIFORM, cx.contents(ty).intersects(Contents::I16 | Contents::HALF));
            let (root, align) =
                (self.packings.of(cx, ty, in_rows), cx.align(if is_narrow { Type::I16 } else { Type::I32 }));
            if root.is_moved {
                self.places.insert(pointer, vec![Some(Place { root, in_rows, offset: 0, align })]);
            }
        }
        !self.places.is_empty()
    }

    fn places_of(&self, pointer: Value) -> Places {
        self.places.get(&pointer).cloned().unwrap_or_else(|| vec![None])
    }

    /// Lets `merged` have the places of `source` too.
    fn merge(&mut self, merged: Value, source: Value) -> Result<()> {
        let added = self.places_of(source);
        let places = self.places.entry(merged).or_default();
        let key = |place: &Option<Place>| place.as_ref().map(|place| (Rc::as_ptr(&place.root), place.offset));
        for place in added {
            if places.iter().all(|known| key(known) != key(&place)) {
                places.push(place);
            }
        }
        match places.len() {
            ..=MAX_PLACES => Ok(()),
            _ => Err(Error::limit(format!("a pointer may choose between at most {MAX_PLACES} members of buffers"))),
        }
    }

    fn follow_edges(&mut self, body: &Body, terminator: &Terminator) -> Result<()> {
        let cx = &self.module.cx;
        for edge in &terminator.edges {
            for (&arg, &param) in body.edge_args(edge).iter().zip(&body.blocks[edge.target].params) {
                if cx.space(body.vregs[param]).is_some() && !cx.is_undef(arg) {
                    self.merge(param.into(), arg)?;
                }
            }
        }
        Ok(())
    }

    fn is_packed(&self, pointer: Value) -> bool {
        self.places.get(&pointer).is_some_and(|places| places.iter().any(Option::is_some))
    }

    /// The one answer that `ask` gives for all the places of a pointer.
    fn agreed<T: PartialEq>(
        &mut self,
        pointer: Value,
        mut ask: impl FnMut(&mut Packings, Option<&Place>) -> T,
    ) -> Result<T> {
        let mut answers: Vec<T> =
            self.places_of(pointer).iter().map(|place| ask(self.packings, place.as_ref())).collect();
        answers.dedup();
        let disagree =
            || Error::unsupported("a pointer chooses between buffers that lay out their members differently");
        answers.pop().filter(|_| answers.is_empty()).ok_or_else(disagree)
    }

    fn instruction(&mut self, builder: &mut Builder<'_>, inst: &mut Inst) -> Result<Outcome> {
        let args = builder.args(inst);
        if !args.iter().any(|&arg| self.is_packed(arg)) {
            return Ok(Outcome::Keep);
        }
        match (inst.op, &args[..], inst.result.expand().map(Value::from)) {
            (Op::PtrAdd(_), _, Some(result)) => self.advance(builder, inst, PtrAdd::new(&args), result)?,
            (Op::AddrSpaceCast | Op::Bitcast | Op::Freeze, sources, Some(result))
            | (Op::Select, [_, sources @ ..], Some(result)) => {
                sources.iter().try_for_each(|&source| self.merge(result, source))?;
            }
            (Op::Load | Op::Store, &[pointer, ..], _) => return self.access(builder, inst, pointer),
            (Op::MemCopy | Op::MemMove | Op::MemSet, &[to, from, bytes], _) => {
                return self.transfer(builder, inst, to, from, bytes);
            }
            (Op::Spirv(spirv::Op::ArrayLength), &[start, stride], _) => {
                let loose = stride.as_literal().map_or(0, i64::from);
                let stride = self.agreed(start, |_, place| place.map_or(loose, |place| place.root.offset(loose)))?;
                inst.args = builder.body.list(&[start, builder.cx.literal(stride as u32)]);
            }
            _ => {}
        }
        Ok(Outcome::Keep)
    }

    fn advance(&mut self, builder: &mut Builder<'_>, inst: &mut Inst, step: PtrAdd<'_>, result: Value) -> Result<()> {
        let cx = builder.cx;
        if step.terms().any(|(_, stride)| stride == Type::I8) {
            return Err(Error::unsupported("a computed byte offset does not say which member of a buffer it means"));
        }
        let (offset, terms) = self.agreed(step.base, |packings, place| {
            let Some(place @ Place { root, in_rows, offset, .. }) = place else {
                return (step.offset, step.terms().collect());
            };
            let tight = |(index, ty)| match packings.of(cx, ty, *in_rows) {
                element if element.stride == element.loose_size => (index, ty),
                element => (index, cx.array_type(Type::I8, element.stride)),
            };
            let moved = root.offset(place.after(step.offset)).wrapping_sub(root.offset(*offset));
            (moved, step.terms().map(tight).collect::<Vec<_>>())
        })?;
        let mut places = self.places_of(step.base);
        places.iter_mut().flatten().for_each(|place| place.offset = place.after(step.offset));
        self.places.insert(result, places);
        (inst.op, inst.args) =
            (Op::PtrAdd(Type::I8), builder.body.list(&PtrAdd::operands(cx, step.base, offset, &terms)));
        Ok(())
    }

    /// The runs of an access of `bytes` through a pointer, and the alignment that they all have.
    fn runs(&mut self, pointer: Value, bytes: u64, stated: Align) -> Result<(Vec<Run>, Align)> {
        if bytes > MAX_ACCESS_BYTES {
            return Err(Error::limit(format!("one access to a buffer with padding may span {MAX_ACCESS_BYTES} bytes")));
        }
        let whole = Run { loose_offset: 0, offset: 0, length: bytes as i64 };
        let runs =
            self.agreed(pointer, |_, place| place.map_or(vec![whole], |it| it.root.runs(it.offset, whole.length)))?;
        let aligns = self.places_of(pointer).into_iter().map(|place| place.map_or(stated, |place| place.align));
        Ok((runs, aligns.min().unwrap_or(stated)))
    }

    fn access(&mut self, builder: &mut Builder<'_>, inst: &mut Inst, pointer: Value) -> Result<Outcome> {
        let (cx, stored) = (builder.cx, builder.body.args(inst).get(1).copied());
        let ty = stored.map_or(builder.body.result_type(inst), |value| builder.ty(value));
        let bytes = cx.layout(ty).store_size;
        let (runs, align) = self.runs(pointer, bytes, inst.align)?;
        // Clang reaches some members of a constant buffer at offsets that its own type calls padding.
        if runs.is_empty() || runs == [Run { loose_offset: 0, offset: 0, length: bytes as i64 }] {
            inst.align = align;
            return Ok(Outcome::Keep);
        }
        let copy = builder.alloca(ty, cx.align(ty));
        let Some(value) = stored else {
            unpack(builder, copy, pointer, &runs, align);
            return Ok(builder.load(ty, copy, cx.align(ty)).into());
        };
        builder.store(copy, value, cx.align(ty));
        pack(builder, Op::MemCopy, pointer, copy, &runs, align);
        Ok(Outcome::Remove)
    }

    /// A copy, which goes by way of the stack, or a fill with the byte `from`.
    fn transfer(
        &mut self,
        builder: &mut Builder<'_>,
        inst: &Inst,
        to: Value,
        from: Value,
        bytes: Value,
    ) -> Result<Outcome> {
        let cx = builder.cx;
        let bytes = cx
            .as_u64(bytes)
            .ok_or_else(|| Error::unsupported("a copy of a buffer's padded members must have a fixed size"))?;
        let (written, write_align) = self.runs(to, bytes, inst.align)?;
        if inst.op == Op::MemSet {
            pack(builder, Op::MemSet, to, from, &written, write_align);
            return Ok(Outcome::Remove);
        }
        let (read, read_align) = self.runs(from, bytes, inst.align)?;
        let copy = builder.alloca(cx.array_type(Type::I8, bytes), read_align.max(write_align));
        unpack(builder, copy, from, &read, read_align);
        pack(builder, Op::MemCopy, to, copy, &written, write_align);
        Ok(Outcome::Remove)
    }
}

fn unpack(builder: &mut Builder<'_>, loose: Value, buffer: Value, runs: &[Run], align: Align) {
    for run in runs {
        let operands = [builder.ptr_add(loose, run.loose_offset, &[]), builder.ptr_add(buffer, run.offset, &[])];
        emit_run(builder, Op::MemCopy, operands, run, align);
    }
}

/// `source` is the loose copy, or the byte of a fill.
fn pack(builder: &mut Builder<'_>, op: Op, buffer: Value, source: Value, runs: &[Run], align: Align) {
    for run in runs {
        let source = if op == Op::MemSet { source } else { builder.ptr_add(source, run.loose_offset, &[]) };
        let operands = [builder.ptr_add(buffer, run.offset, &[]), source];
        emit_run(builder, op, operands, run, align);
    }
}

fn emit_run(builder: &mut Builder<'_>, op: Op, [to, from]: [Value; 2], run: &Run, align: Align) {
    let (bytes, align) = (builder.u32(run.length as u32), align.at_offset((run.offset | run.loose_offset) as u64));
    builder.emit_aligned(op, Type::VOID, &[to, from, bytes], align);
}

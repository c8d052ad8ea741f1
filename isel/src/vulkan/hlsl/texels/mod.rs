//! Typed buffers, which clang reads and writes through pointers, and Vulkan as images.
//!
//! A pointer to a texel is no address, so it is carried along as its parts: the image, the texel's index and a byte
//! offset. The optimizer also merges such pointers with each other and with those into plain buffers. So each pointer
//! has a set of *sources*, which are plain memory and the types of image, and one more part says which of them it has.

mod access;

pub(super) use access::TexelBuffer;

use cranelift_entity::SecondaryMap;
use smallvec::smallvec;
use spirv_mir::*;

/// `(handle, index)`: the pointer that [`lower`] replaces.
pub(super) const POINTER: Op = Op::Spirv(spirv::Op::ImageTexelPointer);

/// A set of sources: a bit for plain memory, then one for each type of image.
type Sources = u64;
const PLAIN: Sources = 1;

/// The parts of a pointer, which are followed by a handle for each image among its sources.
const SOURCE: usize = 0;
const INDEX: usize = 1;
const OFFSET: usize = 2;
const HANDLES: usize = 3;

/// Replaces the accesses through texel pointers by those to images.
pub(super) fn lower(cx: &Context, body: &mut Body) -> Result<()> {
    let mut images = Vec::new();
    for inst in body.insts().filter(|inst| inst.op == POINTER) {
        let ty = body.type_of(cx, body.args(inst)[0]);
        if !images.contains(&ty) {
            images.push(ty);
        }
        if images.len() >= Sources::BITS as usize {
            return Err(Error::limit(format!("a shader may use at most {} types of typed buffer", Sources::BITS - 1)));
        }
    }
    if images.is_empty() {
        return Ok(());
    }
    let mut texels = Texels { cx, images, sources: SecondaryMap::new(), parts: SecondaryMap::new() };
    while texels.spread_sources(body) {}
    texels.add_block_parameters(body);
    rewrite(cx, body, |builder, inst| texels.instruction(builder, inst))?;
    texels.add_edge_arguments(body);
    Ok(())
}

struct Texels<'a> {
    cx: &'a Context,
    /// The types of handle, each of which is the source after its index.
    images: Vec<Type>,
    sources: SecondaryMap<VReg, Sources>,
    /// Empty for a value that cannot point to a texel.
    parts: SecondaryMap<VReg, Args>,
}

impl Texels<'_> {
    fn sources_of(&self, value: Value) -> Sources {
        match value.as_vreg() {
            Some(vreg) => self.sources[vreg],
            None if self.cx.is_undef(value) => 0,
            None => PLAIN,
        }
    }

    fn may_be_texel(&self, value: Value) -> bool {
        self.sources_of(value) & !PLAIN != 0
    }

    /// Each image in a set, as its number among the sources and its type.
    fn images_in(&self, sources: Sources) -> impl Iterator<Item = (u32, Type)> {
        (1..).zip(self.images.iter().copied()).filter(move |(number, _)| sources >> number & 1 == 1)
    }

    /// One walk, which gives whether a loop needs another.
    fn spread_sources(&mut self, body: &Body) -> bool {
        body.params().iter().for_each(|&param| self.sources[param] = PLAIN);
        let mut has_grown = false;
        for block in body.order.iter().map(|&block| &body.blocks[block]) {
            for (inst, result) in block.insts.iter().filter_map(|inst| Some((inst, inst.result.expand()?))) {
                self.sources[result] = match (inst.op, body.args(inst)) {
                    (POINTER, &[handle, _]) => {
                        let is_its_type = |&(_, ty): &(u32, Type)| ty == body.type_of(self.cx, handle);
                        self.images_in(Sources::MAX).find(is_its_type).map_or(0, |(number, _)| 1 << number)
                    }
                    (Op::PtrAdd(_) | Op::AddrSpaceCast | Op::Freeze, args) => self.sources_of(args[0]),
                    (Op::Select, &[_, first, second]) => self.sources_of(first) | self.sources_of(second),
                    _ => PLAIN,
                };
            }
            for edge in &block.terminator.edges {
                for (&arg, &param) in body.edge_args(edge).iter().zip(&body.blocks[edge.target].params) {
                    let added = self.sources_of(arg) & !self.sources[param];
                    self.sources[param] |= added;
                    has_grown |= added != 0 && self.cx.space(body.vregs[param]).is_some();
                }
            }
        }
        has_grown
    }

    /// The parts of `value` for a pointer with these sources, which include its own.
    fn parts_for(&self, value: Value, sources: Sources) -> Args {
        let zero = self.cx.u32(0).into();
        let own = value.as_vreg().map_or(&[][..], |vreg| &self.parts[vreg]);
        let mut parts = Args::from_slice(own.get(..HANDLES).unwrap_or(&[zero; HANDLES]));
        let mut handles = own.iter().skip(HANDLES).copied();
        for (number, ty) in self.images_in(sources) {
            let handle = if self.sources_of(value) >> number & 1 == 1 { handles.next() } else { None };
            parts.push(handle.unwrap_or_else(|| self.cx.undef(ty).into()));
        }
        parts
    }

    fn add_block_parameters(&mut self, body: &mut Body) {
        for block in body.order.clone() {
            for param in body.blocks[block].params.clone() {
                if self.may_be_texel(param.into()) {
                    let types =
                        [Type::I32; HANDLES].into_iter().chain(self.images_in(self.sources[param]).map(|(_, ty)| ty));
                    self.parts[param] = types.map(|ty| body.add_param(block, ty).into()).collect();
                }
            }
        }
    }

    fn add_edge_arguments(&self, body: &mut Body) {
        for block in body.order.clone() {
            for index in 0..body.blocks[block].terminator.edges.len() {
                let edge = body.blocks[block].terminator.edges[index];
                let passed = body.edge_args(&edge).iter().zip(&body.blocks[edge.target].params);
                let texels = passed.filter(|&(_, &param)| self.may_be_texel(param.into()));
                let parts: Args = texels.flat_map(|(&arg, &param)| self.parts_for(arg, self.sources[param])).collect();
                body.blocks[block].terminator.edges[index].args.extend(parts, &mut body.lists);
            }
        }
    }

    /// The instructions that make a pointer stay, since they give its value where the source is plain memory.
    fn instruction(&mut self, builder: &mut Builder<'_>, inst: &mut Inst) -> Result<Outcome> {
        let args = builder.args(inst);
        if let Some(result) = inst.result.expand().filter(|&result| self.may_be_texel(result.into())) {
            self.parts[result] = self.derive(builder, inst.op, &args, self.sources[result]);
            if inst.op == POINTER {
                (inst.op, inst.args) = (Op::Freeze, builder.body.list(&[builder.undef(builder.body.vregs[result])]));
            }
            return Ok(Outcome::Keep);
        }
        match (inst.op, &args[..]) {
            (Op::Load, &[pointer]) | (Op::Store, &[pointer, _]) if self.may_be_texel(pointer) => {
                let parts = self.parts_for(pointer, self.sources_of(pointer));
                self.access(builder, inst, &parts, self.sources_of(pointer), &parts[HANDLES..]).map(Outcome::Replace)
            }
            (Op::DebugValue | Op::DebugDeclare, _) if self.may_be_texel(args[0]) => Ok(Outcome::Remove),
            _ if args.iter().any(|&arg| self.may_be_texel(arg)) => {
                Err(Error::unsupported("an element of a typed buffer can only be read and written"))
            }
            _ => Ok(Outcome::Keep),
        }
    }

    fn derive(&self, builder: &mut Builder<'_>, op: Op, args: &[Value], sources: Sources) -> Args {
        match (op, args) {
            (POINTER, &[handle, index]) => {
                smallvec![builder.u32(sources.trailing_zeros()), index, builder.u32(0), handle]
            }
            (Op::Select, &[condition, first, second]) => {
                let pairs = self.parts_for(first, sources).into_iter().zip(self.parts_for(second, sources));
                pairs.map(|(first, second)| builder.select(condition, first, second)).collect()
            }
            (Op::PtrAdd(_), _) => {
                let (step, mut parts) = (PtrAdd::new(args), self.parts_for(args[0], sources));
                parts[OFFSET] = builder.add(parts[OFFSET], builder.u32(step.offset as u32));
                for (index, stride) in step.terms() {
                    let index = builder.resize_signed(index, Type::I32);
                    let bytes = builder.mul(index, builder.u32(self.cx.size(stride) as u32));
                    parts[OFFSET] = builder.add(parts[OFFSET], bytes);
                }
                parts
            }
            _ => self.parts_for(args[0], sources),
        }
    }

    /// A load or store through whichever of `sources` the pointer has. A store gives a placeholder.
    fn access(
        &self,
        builder: &mut Builder<'_>,
        inst: &Inst,
        parts: &[Value],
        sources: Sources,
        handles: &[Value],
    ) -> Result<Value> {
        let (args, ty) = (builder.args(inst), builder.body.result_type(inst));
        let Some((number, image)) = self.images_in(sources).next() else {
            return Ok(builder.emit_aligned(inst.op, ty, &args, inst.align));
        };
        let buffer = TexelBuffer::new(self.cx, image)?.ok_or_else(|| Error::internal("a texel is in no image"))?;
        let place = access::Place { handle: handles[0], index: parts[INDEX], offset: parts[OFFSET] };
        let this = |builder: &mut Builder<'_>| match args.get(1) {
            Some(&value) => buffer.store(builder, place, value).map(|()| Type::VOID.into()),
            None => buffer.load(builder, place, ty),
        };
        let others = sources & !(1 << number);
        if others == 0 {
            return this(builder);
        }
        let is_this = builder.icmp(IntPredicate::Eq, parts[SOURCE], builder.u32(number));
        let [first, second, join] =
            [None, None, Some(ty).filter(|&ty| ty != Type::VOID)].map(|ty| builder.body.add_block(ty));
        builder.branch(is_this, (first, &[]), (second, &[]));
        for block in [first, second] {
            builder.start_block(block);
            let value =
                if block == first { this(builder) } else { self.access(builder, inst, parts, others, &handles[1..]) }?;
            builder.jump(join, Some(value).filter(|_| ty != Type::VOID).as_slice());
        }
        Ok(builder.start_block(join).first().copied().unwrap_or(Type::VOID.into()))
    }
}

//! Replaces OpenCL's instructions by what Vulkan has.
//!
//! [`lower`] leaves no [`Op::OpenCl`], no [`Op::Convert`], and no instruction, image or built-in variable that needs
//! the `Kernel` capability. It writes generic MIR, so legalization and pointer lowering come after it. [`memory_model`]
//! and [`follow_ieee`] run after those, since they also concern the code that those write.

mod built_ins;
mod convert;
mod extended;
mod formula;
mod geometry;
mod groups;
mod ieee;
mod images;
mod integer;
mod kernel_only;
mod lanes;
mod maths;
mod memory_model;
mod naga;
mod printf;
mod vectors;

pub(super) use ieee::follow_ieee;
pub(super) use memory_model::memory_model;
pub(super) use printf::Printf;

use crate::Pipeline;
use cranelift_entity::PrimaryMap;
use extended::Accuracy;
use formula::{Code, Library, Num};
use images::Images;
use printf::{Strings, Table};
use rustc_hash::FxHashMap;
use spirv::{Op as Spirv, OpenclStd100Op as OpenCl};
use spirv_mir::*;

/// Lowers every function. It must run while kernels still have the `Kernel` model.
pub(super) fn lower(pipeline: &mut Pipeline<'_>) -> Result<Option<Printf>> {
    pipeline.module_pass("vulkan-instructions", |module, target, _| {
        let shader = module.has_shaders();
        let library = Library::new(module, target);
        let mut shared = Shared::default();
        let pending =
            module.definitions().filter(|(_, body)| body.insts().any(|inst| concerns(&module.cx, body, inst)));
        let mut faults = Vec::new();
        for id in pending.map(|(id, _)| id).collect::<Vec<_>>() {
            faults.extend(lower_function(module, id, &library, &mut shared, shader).err().map(|fault| (id, fault)));
        }
        library.link(module);
        Error::all_with_call_chains(module, faults)?;
        if shared.has_events {
            groups::erase_events(module);
        }
        Ok(shared.printf.map(|table| table.printf))
    })
}

/// Refuses what Vulkan cannot express. Before inlining, the message can still name the whole call chain.
pub(super) fn check(module: &Module) -> Result<()> {
    let refusal = |body: &Body, inst: &Inst| match inst.op {
        Op::Spirv(op) => kernel_only::check(op).err().map(|fault| fault.at_site(body, inst.site)),
        _ => None,
    };
    let faults =
        module.definitions().filter_map(|(id, body)| Some((id, body.insts().find_map(|inst| refusal(body, inst))?)));
    Error::all_with_call_chains(module, faults)
}

fn concerns(cx: &Context, body: &Body, inst: &Inst) -> bool {
    match inst.op {
        Op::OpenCl(_) | Op::Spirv(_) | Op::Convert(_) | Op::FRem => true,
        Op::Load | Op::Bitcast | Op::PtrAdd(_) | Op::AddrSpaceCast => built_ins::at(cx, body.args(inst)[0]).is_some(),
        _ => false,
    }
}

/// What the functions of a module have in common.
#[derive(Default)]
struct Shared {
    printf: Option<Table>,
    scratch: FxHashMap<Type, GlobalId>,
    has_events: bool,
}

/// The lowering of one function.
struct Lowering<'a> {
    globals: &'a mut PrimaryMap<GlobalId, Global>,
    shared: &'a mut Shared,
    /// Whether the source is a shading language, whose functions are defined as GLSL's are.
    shader: bool,
    images: Images,
    strings: Option<Strings>,
}

fn lower_function(module: &mut Module, id: FuncId, library: &Library, shared: &mut Shared, shader: bool) -> Result<()> {
    let Some(mut body) = module.bodies[id].take() else { return Ok(()) };
    let prints = body.insts().any(|inst| inst.op == Op::OpenCl(OpenCl::printf));
    let (cx, strings) = (&module.cx, prints.then(|| Strings::survey(module, &body)));
    let mut lowering =
        Lowering { globals: &mut module.globals, shared, shader, images: Images::survey(cx, &body), strings };
    let lowered = rewrite(cx, &mut body, |builder, inst| lowering.instruction(library, builder, inst));
    passes::remove_dead_code(cx, &mut body);
    module.bodies[id] = Some(body);
    lowered
}

impl Lowering<'_> {
    fn instruction(&mut self, library: &Library, builder: &mut Builder<'_>, inst: &mut Inst) -> Result<Outcome> {
        if !concerns(builder.cx, builder.body, inst) {
            return Ok(Outcome::Keep);
        }
        let (ty, args) = (builder.body.result_type(inst), builder.args(inst));
        if let Some((built_in, declared)) = args.first().and_then(|&address| built_ins::at(builder.cx, address)) {
            if !built_ins::is_foreign(builder.cx, built_in, declared, self.shader) {
                return Ok(Outcome::Keep);
            }
            return Ok(library.expand(builder, |code| built_ins::access(code, built_in, declared, inst, ty)).into());
        }
        builder.with_flags(inst.flags & Flags::FAST, |builder| {
            library.expand(builder, |code| self.operation(code, inst, ty, &code.nums(&args)))
        })
    }

    fn operation<'a>(&mut self, code: &'a Code<'a>, inst: &Inst, ty: Type, args: &[Num<'a>]) -> Result<Outcome> {
        let accuracy = match inst.flags.contains(Flags::AFN) {
            _ if self.shader && inst.op != Op::FRem => Accuracy::Shader,
            true => Accuracy::Approximate,
            false => Accuracy::Full,
        };
        let result = match inst.op {
            Op::OpenCl(OpenCl::printf) => self.print(code, args)?,
            Op::OpenCl(op) => return extended::lower(op, ty, args, accuracy),
            Op::FRem if accuracy == Accuracy::Full => return extended::lower(OpenCl::fmod, ty, args, accuracy),
            Op::Convert(how) => Some(convert::convert(args[0], code.cx.scalar(ty), how)),
            Op::Spirv(op) => self.core(code, op, ty, args),
            _ => None,
        };
        Ok(result.map(|result| result.value).into())
    }

    fn core<'a>(&mut self, code: &'a Code<'a>, op: Spirv, ty: Type, args: &[Num<'a>]) -> Option<Num<'a>> {
        self.shared.has_events |= matches!(op, Spirv::GroupAsyncCopy | Spirv::GroupWaitEvents);
        match op {
            Spirv::GroupAsyncCopy => groups::async_copy(args),
            Spirv::GroupWaitEvents => args.first().map(|&scope| groups::wait_for_copies(scope)),
            _ if images::handles(op) => self.images.lower(op, ty, args),
            _ if op == Spirv::GroupBroadcast || groups::reduction(op).is_some() => {
                groups::collective(op, args, |scalar| {
                    let variable = || self.globals.push(groups::scratch_variable(code.cx, scalar));
                    code.cx
                        .address_of(*self.shared.scratch.entry(scalar).or_insert_with(variable), AddrSpace::WORKGROUP)
                })
            }
            _ => kernel_only::lower(op, ty, args, self.shader),
        }
    }

    fn print<'a>(&mut self, code: &'a Code<'a>, args: &[Num<'a>]) -> Result<Option<Num<'a>>> {
        let table = self.shared.printf.get_or_insert_with(|| Table::new(code.cx, self.globals));
        let buffer = code.num(code.cx.address_of(table.printf.buffer, AddrSpace::STORAGE_BUFFER));
        self.strings.as_ref().map(|strings| printf::lower(args, buffer, strings, table)).transpose()
    }
}

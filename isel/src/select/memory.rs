//! Variables, their lifetimes, and the operands that describe a memory access.

use crate::Target;
use cranelift_entity::EntitySet;
use spirv::MemoryAccess;
use spirv_mir::*;

/// A function's variables, which SPIR-V wants before all else in it.
#[derive(Default)]
pub(super) struct Variables {
    declarations: Vec<Inst>,
    registers: EntitySet<VReg>,
}

impl Variables {
    /// Takes an `alloca` out of the code. Its register keeps its uses.
    pub fn declare(&mut self, b: &mut Builder<'_>, alloca: &Inst) -> Outcome {
        let args = b.body.list(&[Value::literal(spirv::StorageClass::Function as i32)]);
        self.declarations.push(Inst { op: spirv::Op::Variable.into(), args, ..*alloca });
        self.registers.extend(alloca.result.expand());
        Outcome::Remove
    }

    /// Keeps a lifetime marker where it covers a whole variable and the environment has such markers.
    pub fn mark_lifetime(&self, target: &Target, b: &mut Builder<'_>, marker: &mut Inst) -> Outcome {
        let is_variable = b.body.args(marker)[0].as_vreg().is_some_and(|vreg| self.registers.contains(vreg));
        if target.is_vulkan() || !is_variable {
            return Outcome::Remove;
        }
        let opcode = if marker.op == Op::LifetimeStart { spirv::Op::LifetimeStart } else { spirv::Op::LifetimeStop };
        marker.op = opcode.into();
        // A size of zero means all that the pointer's type covers.
        marker.args.push(Value::literal(0), &mut b.body.lists);
        Outcome::Keep
    }

    pub fn place(self, body: &mut Body) {
        let entry = body.entry();
        body.blocks[entry].insts.splice(0..0, self.declarations);
    }
}

/// Refuses a store or copy into memory that can only be read.
#[inline]
pub(super) fn check_writable(b: &Builder<'_>, inst: &Inst) -> Result<()> {
    match b.cx.space(b.ty(b.body.args(inst)[0])) {
        Some(space @ (AddrSpace::CONSTANT | AddrSpace::INPUT)) => {
            Err(Error::unsupported(format!("address space {} cannot be written to", space.0)))
        }
        _ => Ok(()),
    }
}

/// Appends the memory operands to a load, store or copy.
#[inline]
pub(super) fn append_access(module: &Module, target: &Target, b: &mut Builder<'_>, inst: &mut Inst) {
    let mut access = MemoryAccess::empty();
    access.set(MemoryAccess::VOLATILE, inst.flags.contains(Flags::VOLATILE));
    access.set(MemoryAccess::NONTEMPORAL, inst.flags.contains(Flags::NONTEMPORAL) && !target.wgpu);
    if target.is_vulkan() {
        inst.args.extend((!access.is_empty()).then(|| b.cx.literal(access.bits())), &mut b.body.lists);
        return;
    }
    let mask_position = inst.args.len(&b.body.lists);
    access |= MemoryAccess::ALIGNED;
    inst.args.extend([b.cx.literal(access.bits()), b.cx.literal(inst.align.bytes())], &mut b.body.lists);

    let attachments = &b.body.sites[inst.site].attachments;
    // The validator takes the scopes of a copy for the mask of its source.
    if attachments.0.is_empty()
        || inst.op == spirv::Op::CopyMemorySized.into()
        || !target.has_extension("SPV_INTEL_memory_access_aliasing")
    {
        return;
    }
    for (kind, bit) in
        [("alias.scope", MemoryAccess::ALIAS_SCOPE_INTEL_MASK), ("noalias", MemoryAccess::NO_ALIAS_INTEL_MASK)]
    {
        if let Some(list) = attachments.get(kind).and_then(|scopes| alias_scopes(module, scopes)) {
            access |= bit;
            inst.args.push(list, &mut b.body.lists);
        }
    }
    inst.args.as_mut_slice(&mut b.body.lists)[mask_position] = b.cx.literal(access.bits());
}

/// Declares a list of LLVM's alias scopes, unless it is empty or malformed.
fn alias_scopes(module: &Module, list: Md) -> Option<Value> {
    let Module { cx, metadata, .. } = module;
    let declare = |opcode, operands: &[Value]| Value::from(cx.const_inst(opcode, Type::VOID, operands));
    // Scopes and domains are distinct nodes, and only their names keep them apart once they are interned.
    let name = |node: Md| Value::from(cx.string(&node.to_string()));
    let scope = |&scope: &Option<Md>| {
        let domain = declare(spirv::Op::AliasDomainDeclINTEL, &[name(metadata.operand(scope?, 1)?)]);
        Some(declare(spirv::Op::AliasScopeDeclINTEL, &[domain, name(scope?)]))
    };
    let scopes: Args = metadata.tuple(list).iter().map(scope).collect::<Option<_>>()?;
    (!scopes.is_empty()).then(|| declare(spirv::Op::AliasScopeListDeclINTEL, &scopes))
}

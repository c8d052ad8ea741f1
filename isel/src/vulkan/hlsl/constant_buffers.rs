//! `cbuffer` blocks.
//!
//! Clang gives each member a global of its own, and stores the block's handle in one more. The metadata `!hlsl.cbs`
//! lists these together, with the members in the order of the block's fields.

use super::super::replace_on_entry;
use super::globals_in;
use super::packing::{Packings, is_padding};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use spirv_mir::{Body, ConstData, Error, GlobalId, Md, Module, Op, Result};

/// The variable of the block and the byte offset in it, for each global that stands for a member.
pub(super) type Members = SecondaryMap<GlobalId, Option<(GlobalId, u64)>>;

/// One block.
#[derive(Clone, Copy)]
struct Block {
    /// Its entry in `!hlsl.cbs`.
    node: Md,
    /// The variable of the resource whose handle was stored.
    variable: Option<GlobalId>,
}

/// The blocks of a module, by the globals that hold their handles.
pub(super) struct ConstantBuffers(SecondaryMap<GlobalId, Option<Block>>);

fn listed_global(module: &Module, node: Md, index: usize) -> Option<GlobalId> {
    match *module.cx.const_data(module.metadata.value(module.metadata.operand(node, index)?)?) {
        ConstData::Global(id) => Some(id),
        _ => None,
    }
}

impl ConstantBuffers {
    pub fn declared_in(module: &Module) -> Self {
        let mut blocks = SecondaryMap::new();
        for node in module.metadata.named.all("hlsl.cbs") {
            if let Some(holder) = listed_global(module, node, 0) {
                blocks[holder] = Some(Block { node, variable: None });
            }
        }
        Self(blocks)
    }

    /// Whether a global is where the handle of a block is stored.
    pub fn has_handle_in(&self, holder: GlobalId) -> bool {
        self.0[holder].is_some()
    }

    /// Notes that the handle of `variable` is stored in `holder`.
    pub fn tie(&mut self, holder: GlobalId, variable: GlobalId) {
        self.0[holder] = self.0[holder].map(|block| Block { variable: Some(variable), ..block });
    }

    /// Where the members of all the blocks lie.
    pub fn members(&self, module: &Module, packings: &mut Packings) -> Result<Members> {
        let (cx, mut members) = (&module.cx, Members::new());
        for (holder, block) in self.0.iter() {
            let Some(Block { node, variable: Some(variable) }) = *block else { continue };
            let layout = module.globals[variable].ty;
            if cx.as_opaque(layout).is_some() {
                let message =
                    format!("the layout of `{}` does not say where its elements lie", module.globals[holder].name);
                return Err(Error::unsupported(message).help("compile the shader with clang 22 or later"));
            }
            let packed = packings.of(cx, layout, true);
            let fields = cx.type_data(layout).members().iter().enumerate().filter(|&(_, &ty)| !is_padding(cx, ty));
            for ((field, _), index) in fields.zip(1..module.metadata.tuple(node).len()) {
                if let Some(member) = listed_global(module, node, index) {
                    members[member] = packed.field_offset(field).map(|offset| (variable, offset));
                }
            }
        }
        Ok(members)
    }
}

/// Replaces the address of each member by one into its block.
pub(super) fn address_members(module: &Module, members: &Members, body: &mut Body) {
    let used = globals_in(module, body).into_iter().filter_map(|member| Some((member, members[member]?)));
    let used: Vec<_> = used.collect();
    if used.is_empty() {
        return;
    }
    replace_on_entry(&module.cx, body, |builder| {
        let mut addresses = FxHashMap::default();
        for (member, (block, offset)) in used {
            let member = module.global_address(member).into();
            addresses.entry(member).or_insert_with(|| {
                let address = builder.ptr_add(module.global_address(block).into(), offset as i64, &[]);
                builder.cast(Op::AddrSpaceCast, address, builder.ty(member))
            });
        }
        addresses
    });
}

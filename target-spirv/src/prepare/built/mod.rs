//! Checks what a module can say only if it was made as MIR, by the builder or in text.
//!
//! MIR has room for all that lowering makes, and the verifier must accept that. So a module that did not come from
//! LLVM is held to the rules of the input here, and bitcode pays nothing for it.

mod built_ins;
mod constants;
mod decorations;
mod entry_points;
mod grammar;
mod symbols;

use spirv_isel::Target;
use spirv_mir::cfg::Reach;
use spirv_mir::{Error, Module, Op, Outcome, Result, rewrite};

/// Who made a module.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Llvm,
    Mir,
}

impl Origin {
    /// That of the module which these inputs are linked into.
    pub fn of(inputs: &[&[u8]]) -> Self {
        let is_mir = |input: &&[u8]| {
            !spirv_bitcode::is_bitcode(input)
                && str::from_utf8(input).is_ok_and(|text| spirv_mir::text::is_mir(text.trim_start_matches('\u{feff}')))
        };
        if inputs.iter().any(is_mir) { Self::Mir } else { Self::Llvm }
    }
}

/// Refuses what would give invalid SPIR-V, and leaves generic code in which SPIR-V's instructions are calls.
pub(super) fn admit(module: &mut Module, target: &Target, reach: &Reach) -> Result<()> {
    symbols::check(module, target, reach)?;
    decorations::admit_on_symbols(module, target)?;
    let mut values = constants::Checker::new(target);
    values.check_module(module, reach)?;
    for &id in &reach.functions {
        let Some(mut body) = module.bodies[id].take() else { continue };
        // Control flow is structured afresh, where the target needs it.
        body.blocks.values_mut().for_each(|block| block.merge = None);
        let mut checked = values.check_body(module, &body);
        let is_decoration = |op| op == Op::Spirv(spirv::Op::Decorate);
        if checked.is_ok() && body.insts().any(|inst| is_decoration(inst.op)) {
            checked = rewrite(&module.cx, &mut body, |b, inst| match is_decoration(inst.op) {
                true => decorations::admit_instruction(b, target, inst),
                false => Ok(Outcome::Keep),
            });
        }
        module.bodies[id] = Some(body);
        checked.map_err(|error| error.in_function(module, id))?;
    }
    entry_points::check(module, target)?;
    spirv_isel::selected_to_calls(module)
}

/// Fails with `message` unless `condition` holds.
fn require(condition: bool, message: impl std::fmt::Display) -> Result<()> {
    if condition { Ok(()) } else { Err(Error::invalid(message.to_string())) }
}

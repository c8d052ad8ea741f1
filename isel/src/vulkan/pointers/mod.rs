//! Logical addressing for any pointer program.
//!
//! Vulkan has no addresses: memory is reached by naming a variable and a path of members. So every pointer is traced
//! to its *roots*, the allocas and globals that it may point into, whatever address space its type names.
//!
//! 1. [`survey`] walks the program once. It lists the accesses, and [`graph`] finds the roots of each.
//! 2. [`arenas`] merges roots that one pointer may choose between, where their storage classes allow it. An arena
//!    becomes one variable, and a pointer becomes the *tag* of an arena and a 32-bit byte offset ([`address`]).
//! 3. [`forms`] and [`layout`] infer the type of each variable from its accesses: an array of the records that they all
//!    agree on, or else an array of words. [`variables`] declares it.
//! 4. [`lower`] rewrites the code. An offset stays a sum of scaled indices for as long as it can, so that `p[i]` comes
//!    out as an access chain with the index `i`. Only where several arenas are possible does [`dispatch`] read the tag.
//!
//! Images, samplers and buffer handles count as pointers to their variables, so they too may be chosen at run time.
//! Pointers that have a pointee from the start, such as those to built-in variables, are left as they are.
//!
//! # What other passes may write
//!
//! | Instruction | Meaning |
//! |---|---|
//! | `OpCopyObject (pointer)` | The same pointer as a handle, or the reverse, or a handle as one of another type |
//! | `OpAccessChain (pointer, index)` | An element of a descriptor array, which is a global of a `TargetArray` type |
//! | `OpArrayLength (pointer, literal stride)` | How many elements of that many bytes a storage buffer holds |

mod access;
mod address;
mod arenas;
mod atomics;
mod cells;
mod constants;
mod dispatch;
mod forms;
mod graph;
mod layout;
mod lower;
mod narrow;
mod roots;
mod survey;
mod units;
mod variables;

pub(super) use roots::{HandleKind, holds_address, is_handle, is_per_entry};
pub(super) use variables::{Bound, Source};

use super::entries::Owners;
use crate::Target;
use spirv_mir::{Module, Result, Workers};

/// What is decided for the whole program before any code changes.
struct Plan {
    survey: survey::Survey,
    arenas: arenas::Arenas,
    variables: variables::Variables,
    dispatchers: dispatch::Dispatchers,
}

/// Leaves only access chains into variables. Gives the variables that the host must bind.
pub(super) fn lower(module: &mut Module, target: &Target, workers: &Workers, owners: &Owners) -> Result<Vec<Bound>> {
    let survey = survey::Survey::of(module, target, owners)?;
    let mut arenas = arenas::Arenas::new(module, &survey)?;
    forms::choose(module, target, &survey, &mut arenas)?;
    let variables = variables::Variables::declare(module, target, &survey, &arenas)?;
    let mut plan = Plan { survey, arenas, variables, dispatchers: dispatch::Dispatchers::default() };
    plan.dispatchers = dispatch::Dispatchers::declare(module, &plan);
    lower::signatures(module, &plan);
    module.for_each_body(workers, |module, id, body| {
        lower::function(module, &plan, id, body)?;
        narrow::indices(&module.cx, body);
        Ok(())
    })?;
    plan.dispatchers.define(module, &plan)?;
    Ok(plan.variables.bound)
}

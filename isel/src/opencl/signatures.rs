//! Chooses the pointee of each pointer parameter, before any caller is rewritten.

use super::demand::{self, Demand, Demands};
use super::pointers::pointer_to;
use super::storage::Storage;
use crate::Target;
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use spirv_mir::*;

/// A parameter, by its function and position.
type Slot = (FuncId, usize);

/// Types the parameters of every function. Gives what was learnt about each body on the way.
pub(super) fn assign_pointees(
    module: &mut Module,
    target: &Target,
    workers: &Workers,
) -> Result<SecondaryMap<FuncId, Demands>> {
    let mut demands = SecondaryMap::new();
    for (id, found) in module.for_each_body(workers, |module, _, body| Ok(demand::find(&module.cx, body)))? {
        demands[id] = found;
    }
    let mut chosen = FxHashMap::default();
    let mut pointers = Vec::new();
    for (id, function) in &module.functions {
        for (index, param) in function.params.iter().enumerate() {
            if let (Some(space), None) = (module.cx.space(param.ty), module.cx.pointee(param.ty)) {
                pointers.extend(choose(module, &demands, &mut chosen, (id, index)).map(|ty| (id, index, space, ty)));
            }
        }
    }
    let mut storage = Storage::new(&module.cx, target);
    for (id, index, space, pointee) in pointers {
        let ty = pointer_to(&module.cx, space, storage.of(pointee));
        module.functions[id].params[index].ty = ty;
    }
    Ok(demands)
}

/// Follows a pointer from callee to callee until one says what it points to.
fn choose(
    module: &Module,
    demands: &SecondaryMap<FuncId, Demands>,
    chosen: &mut FxHashMap<Slot, Option<Type>>,
    mut slot: Slot,
) -> Option<Type> {
    let mut path = Vec::new();
    let pointee = loop {
        if let Some(&known) = chosen.get(&slot) {
            break known;
        }
        // Marked at once, so that recursion ends the search.
        chosen.insert(slot, None);
        path.push(slot);
        let (id, index) = slot;
        if let Some(stated) = module.functions[id].params[index].pointee.or_else(|| kernel_pointee(module, id, index)) {
            break Some(stated);
        }
        match module.bodies[id].as_ref().map_or(Demand::None, |body| demands[id][body.params()[index]]) {
            Demand::Passed(callee, index) => slot = (callee, index.into()),
            demand => break demand.ty(),
        }
    };
    chosen.extend(path.into_iter().map(|slot| (slot, pointee)));
    pointee
}

/// The pointee that clang's metadata gives a kernel's parameter, if it is a number or a vector.
fn kernel_pointee(module: &Module, id: FuncId, index: usize) -> Option<Type> {
    let types = module.functions[id].attachments.get("kernel_arg_base_type")?;
    let name = module.metadata.string(module.metadata.operand(types, index)?)?.strip_suffix('*')?;
    let name = name.strip_suffix(")))").unwrap_or(name);
    let scalar = name.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let lanes = name[scalar.len()..].parse().ok();
    let scalar = scalar.strip_suffix(" __attribute__((ext_vector_type(").unwrap_or(scalar);
    let scalar = match scalar.strip_prefix('u').unwrap_or(scalar) {
        "char" => Type::I8,
        "short" => Type::I16,
        "int" => Type::I32,
        "long" => Type::I64,
        "half" => Type::F16,
        "float" => Type::F32,
        "double" => Type::F64,
        _ => return None,
    };
    Some(lanes.filter(|lanes| (2..=16).contains(lanes)).map_or(scalar, |lanes| module.cx.vector_type(scalar, lanes)))
}

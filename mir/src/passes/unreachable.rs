//! Drops the functions and variables that nothing reaches.

use crate::Module;
use crate::cfg::Reach;

/// Takes the bodies and initializers from all that is outside [`Reach::of_module`], and gives that reach.
pub fn remove_unreachable(module: &mut Module) -> Reach {
    let reach = Reach::of_module(module);
    for (id, body) in module.bodies.iter_mut() {
        if !reach.has_function(id) {
            *body = None;
        }
    }
    for (id, global) in module.globals.iter_mut() {
        if !reach.has_global(id) {
            global.initializer = None;
        }
    }
    reach
}

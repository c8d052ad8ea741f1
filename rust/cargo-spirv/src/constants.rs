//! Rust source that names each kernel's files and bindings.

use crate::kernels::Kernel;
use std::fmt::{Result, Write};
use target_spirv::reflection::{ArgumentKind, EntryPoint, Role};

/// Appends the module for a kernel. Its files lie beside the source.
pub fn write_module(text: &mut String, kernel: &Kernel, entry: Option<&EntryPoint>) -> Result {
    let name = &kernel.name;
    writeln!(text, "/// The kernel `{name}`.\n#[allow(dead_code)]\npub mod r#{name} {{")?;
    let mut constant =
        |about: &str, declaration: String| writeln!(text, "    /// {about}\n    pub const {declaration};");
    constant("The module.", format!("SPIRV: &[u8] = include_bytes!(\"{name}.spv\")"))?;
    constant("Its reflection, as JSON.", format!("REFLECTION: &str = include_str!(\"{name}.json\")"))?;
    constant("Its one entry point.", format!("ENTRY_POINT: &str = \"{name}\""))?;
    constant("The invocations of a workgroup.", format!("WORKGROUP_SIZE: [u32; 3] = {:?}", kernel.workgroup_size))?;
    for (parameter, argument) in kernel.parameters.iter().zip(entry.iter().flat_map(|entry| &entry.arguments)) {
        let upper = parameter.to_uppercase();
        match argument.kind {
            ArgumentKind::Resource { binding } => {
                constant(&format!("The buffer for `{parameter}`."), format!("{upper}_BINDING: u32 = {binding}"))?;
            }
            ArgumentKind::Value { offset, .. } => {
                constant(
                    &format!("Where `{parameter}` is among the values."),
                    format!("{upper}_OFFSET: usize = {offset}"),
                )?;
            }
            ArgumentKind::Local { .. } => {}
        }
    }
    let mut values_size = entry.map_or(0, |entry| entry.push_constant_bytes);
    for binding in entry.iter().flat_map(|entry| &entry.bindings) {
        let (about, name) = match binding.role {
            Role::Values { size } => {
                values_size = size;
                ("The buffer for the values.", "VALUES")
            }
            Role::Globals { .. } => ("The buffer for the mutable statics.", "GLOBALS"),
            Role::Traps => ("The buffer that tells of a panic.", "TRAP_REPORT"),
            _ => continue,
        };
        constant(about, format!("BINDING_OF_{name}: u32 = {}", binding.binding))?;
    }
    constant("The bytes that the values take.", format!("VALUES_SIZE: usize = {values_size}"))?;
    writeln!(text, "}}")
}

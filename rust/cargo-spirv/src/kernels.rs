//! Finds the kernels in a package's bitcode. `#[kernel]` describes each in a static that holds JSON.

use anyhow::{Context, Result};
use serde::Deserialize;
use target_spirv::mir::{Global, Module, Workers};

const DESCRIPTION_PREFIX: &str = "spirv.kernel.";

#[derive(Deserialize)]
pub struct Kernel {
    #[serde(skip)]
    pub name: String,
    pub workgroup_size: [u32; 3],
    /// The names of the entry point's parameters.
    pub parameters: Vec<String>,
}

/// The kernels, by name.
pub fn find(bitcode: &[u8], workers: &Workers) -> Result<Vec<Kernel>> {
    let module = spirv_bitcode::read(bitcode, &Default::default(), workers)?;
    let mut kernels =
        module.globals.values().filter_map(|global| described(&module, global)).collect::<Result<Vec<_>>>()?;
    kernels.sort_by(|first, second| first.name.cmp(&second.name));
    Ok(kernels)
}

fn described(module: &Module, global: &Global) -> Option<Result<Kernel>> {
    let name = global.name.strip_prefix(DESCRIPTION_PREFIX)?;
    let description = module.cx.as_c_string(global.initializer?)?;
    let kernel =
        serde_json::from_slice(&description).with_context(|| format!("cannot read the description of `{name}`"));
    Some(kernel.map(|kernel| Kernel { name: name.into(), ..kernel }))
}

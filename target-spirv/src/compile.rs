//! The pipeline.

use crate::inspect::Inspector;
use crate::prepare::Origin;
use crate::{Options, Output, debug_info, emit, input, prepare, root_signature};
use cranelift_entity::SecondaryMap;
use spirv_isel::{Observer, Pipeline};
use spirv_mir::{Module, Result, Workers};
use spirv_regalloc::Registers;

/// Below about this many instructions, starting threads costs more than they save.
const PARALLEL_INSTRUCTIONS: usize = 5_000;
/// About what an instruction takes in bitcode, with its share of everything else.
const BYTES_PER_INSTRUCTION: usize = 10;

/// Compiles LLVM bitcode, MIR in text form or, with the feature `llvm`, LLVM's text.
pub fn compile(input: &[u8], options: &Options) -> Result<Output> {
    compile_linked(&[input], options)
}

/// Links inputs of the kinds that [`compile`] takes into one module, and compiles that.
///
/// A declaration in one input names the definition in another. Two definitions of one symbol are an error, unless
/// their linkage lets one stand for the other. The first input gives the triple.
pub fn compile_linked(inputs: &[&[u8]], options: &Options) -> Result<Output> {
    let workers = workers_for(inputs.iter().map(|input| input.len()).sum::<usize>() / BYTES_PER_INSTRUCTION, options);
    workers.enter(|| {
        let mut inspector = Inspector::new(&options.inspection, &workers);
        let module = input::read_all(inputs, options, &workers)?;
        run_passes(module, Origin::of(inputs), options, &workers, &mut inspector)
    })
}

/// Compiles a module of generic MIR. It is verified first, so a fault in it gives an error and never bad SPIR-V.
pub fn compile_mir(module: Module, options: &Options) -> Result<Output> {
    let workers = workers_for(module.definitions().map(|(_, body)| body.inst_count()).sum(), options);
    workers.enter(|| {
        run_passes(module, Origin::Mir, options, &workers, &mut Inspector::new(&options.inspection, &workers))
    })
}

/// Compiles a module that LLVM holds in memory, and leaves it as it is.
#[cfg(feature = "llvm")]
pub fn compile_llvm(module: &inkwell::module::Module<'_>, options: &Options) -> Result<Output> {
    compile(&input::llvm::to_bitcode(module)?, options)
}

fn workers_for(instructions: usize, options: &Options) -> Workers {
    Workers::new(if options.threads == 0 && instructions < PARALLEL_INSTRUCTIONS { 1 } else { options.threads })
}

fn run_passes(
    mut module: Module,
    origin: Origin,
    options: &Options,
    workers: &Workers,
    inspector: &mut Inspector<'_>,
) -> Result<Output> {
    inspector.after_pass("read", &module)?;
    spirv_mir::verify(&module, workers)?;
    inspector.after_step("verify");

    let target = prepare::resolve_target(&module, options)?;
    let mut pipeline = Pipeline { module: &mut module, target: &target, workers, observer: inspector };
    pipeline
        .module_pass("prepare", |module, target, workers| prepare::prepare(module, origin, target, options, workers))?;
    let mut reflection = spirv_isel::lower(&mut pipeline)?;
    if options.debug_info {
        pipeline.module_pass("debug-info", |module, target, _| debug_info::lower(module, target))?;
    }

    let mut registers = SecondaryMap::new();
    for (id, assigned) in module.for_each_body(workers, |module, _, body| Registers::assign(&module.cx, body))? {
        registers[id] = Some(assigned);
    }
    inspector.after_step("number");
    inspector.allocate(&module, &registers)?;

    let words = emit::emit(&mut module, registers, &target, options, workers, &mut reflection)?;
    inspector.after_step("emit");
    let root_signature = options.root_signature.then(|| root_signature::build(&module, &reflection)).transpose()?;
    Ok(Output { words, reflection, root_signature })
}

//! Loads the Khronos grammar from the `rspirv` and `spirv` crates.

use std::fmt::Debug;

use heck::ToUpperCamelCase;
use rspirv::grammar::{self, BaseInstruction, LogicalOperand, OperandKind};
use rspirv::{dr, spirv};

use super::model::{
    ALL_CLASSES, Availability, CORE, Category, Enumerant, Instruction, InstructionSet, Kind, Machine, Operand,
    SPIRV_1_0,
};

/// The tags that end the names which extensions add.
const VENDOR_TAGS: [&str; 10] = ["KHR", "EXT", "ALTERA", "AMD", "AMDX", "ARM", "GOOGLE", "INTEL", "NV", "QCOM"];

/// The `spirv` crate cannot list an enum's values, so these are tried: Khronos's registry, and the block of Vulkan
/// numbers that `ComponentType` borrows.
fn possible_values() -> impl Iterator<Item = u32> {
    (0..1 << 14).chain(1_000_491_000..1_000_492_000)
}

macro_rules! value_kinds {
    ($($kind:ident)*) => { [$(value_kind(stringify!($kind), spirv::$kind::from_u32, dr::Operand::$kind)),*] };
}

macro_rules! mask_kinds {
    ($($kind:ident)*) => { [$(mask_kind(stringify!($kind), dr::Operand::$kind)),*] };
}

pub fn load() -> Machine {
    let sets = vec![
        instruction_set(CORE, grammar::INSTRUCTION_TABLE.iter()),
        instruction_set("OpenCl", grammar::OPENCL_STD_100_INSTRUCTION_TABLE.iter()),
        instruction_set("Glsl", grammar::GLSL_STD_450_INSTRUCTION_TABLE.iter()),
        instruction_set("DebugInfo", grammar::NONSEMANTIC_SHADER_DEBUGINFO_100_INSTRUCTION_TABLE.iter()),
        instruction_set("DebugPrintf", grammar::NONSEMANTIC_DEBUGPRINTF_INSTRUCTION_TABLE.iter()),
    ];
    let values = value_kinds!(
        SourceLanguage ExecutionModel AddressingModel MemoryModel ExecutionMode StorageClass Dim SamplerAddressingMode
        SamplerFilterMode ImageFormat ImageChannelOrder ImageChannelDataType FPRoundingMode FPDenormMode
        QuantizationModes FPOperationMode OverflowModes LinkageType AccessQualifier HostAccessQualifier
        FunctionParameterAttribute Decoration BuiltIn Scope GroupOperation KernelEnqueueFlags Capability
        RayQueryIntersection RayQueryCommittedIntersectionType RayQueryCandidateIntersectionType PackedVectorFormat
        CooperativeMatrixLayout CooperativeMatrixUse TensorClampMode InitializationModeQualifier LoadCacheControl
        StoreCacheControl NamedMaximumNumberOfRegisters FPEncoding CooperativeVectorMatrixLayout ComponentType
    );
    let masks = mask_kinds!(
        ImageOperands FPFastMathMode SelectionControl LoopControl FunctionControl MemorySemantics MemoryAccess
        KernelProfilingInfo RayFlags FragmentShadingRate RawAccessChainOperands CooperativeMatrixOperands
        CooperativeMatrixReduce TensorAddressingOperands MatrixMultiplyAccumulateOperands TensorOperands
    );
    Machine { sets, kinds: plain_kinds().chain(values).chain(masks).collect() }
}

fn plain_kinds() -> impl Iterator<Item = Kind> {
    use OperandKind::*;
    let groups: [(Category, &[OperandKind]); 4] = [
        (Category::Id, &[IdRef, IdScope, IdMemorySemantics]),
        (Category::Literal, &[LiteralInteger, LiteralString, LiteralFloat, LiteralContextDependentNumber]),
        (Category::Literal, &[LiteralExtInstInteger, LiteralSpecConstantOpInteger]),
        (Category::Pair, &[PairLiteralIntegerIdRef, PairIdRefLiteralInteger, PairIdRefIdRef]),
    ];
    groups.into_iter().flat_map(|(category, kinds)| {
        kinds.iter().map(move |kind| Kind { name: format!("{kind:?}"), category, enumerants: Vec::new(), module: None })
    })
}

fn instruction_set<Op: Copy + Into<u32> + 'static>(
    name: &'static str,
    table: impl Iterator<Item = &'static BaseInstruction<'static, Op>>,
) -> InstructionSet {
    InstructionSet { name, instructions: table.map(|entry| instruction(entry, name != CORE)).collect() }
}

/// An extended instruction has the result and result type of its `OpExtInst`.
fn instruction<Op: Copy + Into<u32>>(entry: &BaseInstruction<'static, Op>, is_extended: bool) -> Instruction {
    let has = |kind| is_extended || entry.operands.iter().any(|operand| operand.kind == kind);
    Instruction {
        name: entry.opname,
        opcode: entry.opcode.into(),
        has_result: has(OperandKind::IdResult),
        has_result_type: has(OperandKind::IdResultType),
        result_classes: ALL_CLASSES,
        operands: operands(entry.operands),
        availability: availability(entry.opname, entry.capabilities.to_vec(), entry.extensions.to_vec()),
        is_pure: false,
        is_convergent: false,
        is_lanewise: false,
    }
}

fn operands(operands: &[LogicalOperand]) -> Vec<Operand> {
    let inputs = operands.iter().filter(|it| !matches!(it.kind, OperandKind::IdResult | OperandKind::IdResultType));
    let convert = |operand: &LogicalOperand| Operand {
        kind: format!("{:?}", operand.kind),
        quantifier: operand.quantifier,
        classes: ALL_CLASSES,
        constant_kind: None,
    };
    inputs.map(convert).collect()
}

/// Until a record says otherwise, a name with a vendor's tag is in no version, and any other is in all.
fn availability(name: &str, capabilities: Vec<spirv::Capability>, extensions: Vec<&'static str>) -> Availability {
    let has_tag = VENDOR_TAGS.iter().any(|tag| name.trim_end_matches("Mask").ends_with(tag));
    Availability { capabilities, extensions, since: (!has_tag).then_some(SPIRV_1_0), until: None }
}

fn enumerant(name: String, value: u32, operand: &dr::Operand) -> Enumerant {
    let availability = availability(&name, operand.required_capabilities(), operand.required_extensions());
    Enumerant { name, value, parameters: operands(&operand.additional_operands()), availability }
}

fn value_kind<T: Debug>(kind: &str, from_value: fn(u32) -> Option<T>, wrap: fn(T) -> dr::Operand) -> Kind {
    let enumerants = possible_values().filter_map(|value| {
        let variant = from_value(value)?;
        let name = format!("{variant:?}");
        // `1D` is no Rust name, so the crate puts `Dim` before each dimensionality.
        let name = if kind == "Dim" { name.replacen(kind, "", 1) } else { name };
        Some(enumerant(name, value, &wrap(variant)))
    });
    Kind { name: kind.to_owned(), category: Category::Value, enumerants: enumerants.collect(), module: None }
}

fn mask_kind<T: bitflags::Flags<Bits = u32> + Copy>(kind: &str, wrap: fn(T) -> dr::Operand) -> Kind {
    let convert =
        |flag: &bitflags::Flag<T>| enumerant(spelling(flag.name()), flag.value().bits(), &wrap(*flag.value()));
    let mut enumerants: Vec<_> = T::FLAGS.iter().map(convert).collect();
    enumerants.sort_by_key(|enumerant| enumerant.value);
    enumerants.dedup_by_key(|enumerant| enumerant.value);
    Kind { name: kind.to_owned(), category: Category::Mask, enumerants, module: None }
}

/// Undoes the crate's renaming of mask bits: `OPT_NONE_EXT` is `OptNoneEXT` in assembly.
fn spelling(constant: &str) -> String {
    let respell = |word: &str| if VENDOR_TAGS.contains(&word) { word.to_owned() } else { word.to_upper_camel_case() };
    constant.split('_').map(respell).collect()
}

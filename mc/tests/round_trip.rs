//! `spirv-as` turns what the printer writes back into the same words.

use std::path::Path;
use std::process::Command;

use spirv_mc::spirv::{FPEncoding, Op};
use spirv_mc::*;

const BOUND: u32 = 1 << 20;

/// A module under construction. It need not be valid, since the assembler only reads the grammar.
struct Module {
    words: Words,
    last_id: u32,
}

impl Module {
    fn new() -> Self {
        Self { words: Words::with_header(Version::V1_6, 0, BOUND), last_id: 0 }
    }

    fn id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    fn define(&mut self, op: Op, ty: Option<u32>, operands: &[u32]) -> u32 {
        let id = self.id();
        self.words.emit(op, &[ty.as_slice(), &[id], operands].concat()).unwrap();
        id
    }

    fn define_text(&mut self, op: Op, text: &str) -> u32 {
        let id = self.id();
        self.words.begin(op);
        self.words.push(id);
        self.words.push_str(text);
        self.words.end().unwrap();
        id
    }

    fn constants(&mut self, op: Op, ty: &[u32], values: impl IntoIterator<Item = u64>) {
        let length = ty[0].div_ceil(32) as usize;
        let ty = self.define(op, None, ty);
        for value in values {
            self.define(Op::Constant, Some(ty), &[value as u32, (value >> 32) as u32][..length]);
        }
    }
}

fn run(command: &mut Command, output: &Path) -> Vec<u32> {
    let result = command.arg("-o").arg(output).output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(result.status.success(), "{command:?}: {result:?}");
    std::fs::read(output).unwrap().as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect()
}

/// Returns the text.
fn assert_round_trip(words: &[u32]) -> String {
    let dir = tempfile::tempdir().unwrap();
    let (text, source) = (print(words).unwrap(), dir.path().join("module.spvasm"));
    std::fs::write(&source, &text).unwrap();
    let again = run(Command::new("spirv-as").arg("--preserve-numeric-ids").arg(source), &dir.path().join("module.spv"));
    assert_eq!(again[1], words[1], "the version");
    for (ours, theirs) in instructions(&words[HEADER_WORDS..]).zip(instructions(&again[HEADER_WORDS..])) {
        assert_eq!(ours, theirs);
    }
    assert_eq!(words.len(), again.len());
    text
}

/// Both signs of the smallest, the largest and some middling fractions, under every exponent.
fn floats(width: u32, fraction_bits: u32) -> impl Iterator<Item = u64> {
    let mask = (1 << fraction_bits) - 1;
    let fractions = [0, 1, mask, mask / 2 + 1, mask / 3, 0x9e37_79b9_7f4a_7c15 & mask];
    (0..1 << (width - fraction_bits)).flat_map(move |high| fractions.map(|fraction| high << fraction_bits | fraction))
}

#[test]
fn floats_of_every_format() {
    let mut module = Module::new();
    module.constants(Op::TypeFloat, &[64], floats(64, 52));
    module.constants(Op::TypeFloat, &[32], floats(32, 23).chain([0.1f32.to_bits().into()]));
    module.constants(Op::TypeFloat, &[16], 0..1 << 16);
    module.constants(Op::TypeFloat, &[16, FPEncoding::BFloat16KHR as u32], floats(16, 7));
    module.constants(Op::TypeFloat, &[8, FPEncoding::Float8E4M3EXT as u32], 0..1 << 8);
    module.constants(Op::TypeFloat, &[8, FPEncoding::Float8E5M2EXT as u32], 0..1 << 8);
    let text = assert_round_trip(&module.words);
    assert!(
        [" 0.1\n", " 1\n", " -0\n", " 0x1p+128\n", " -0x1.8p+128\n", " 0x1p-149\n"].iter().all(|it| text.contains(it))
    );
}

#[test]
fn integers_and_switches_of_every_width() {
    let mut module = Module::new();
    for width in [4, 8, 16, 24, 32, 48, 64] {
        let largest = u64::MAX >> (64 - width);
        module.constants(Op::TypeInt, &[width, 1], [0, largest / 2, !(largest / 2), u64::MAX, largest]);
        module.constants(Op::TypeInt, &[width, 0], [0, largest, u64::MAX]);
        let (selector, label) = (module.last_id, module.id());
        let case = &[largest as u32, (largest >> 32) as u32][..width.div_ceil(32) as usize];
        module.words.emit(Op::Switch, &[&[selector, label], case, &[label], case, &[label]].concat()).unwrap();
    }
    let wide = module.define(Op::TypeInt, None, &[128, 0]);
    module.define(Op::Constant, Some(wide), &[1, 2, 3, 4]);
    let text = assert_round_trip(&module.words);
    assert!(text.contains(" -128\n") && text.contains(" 18446744073709551615 %"));
}

#[test]
fn strings_stay_text() {
    let mut module = Module::new();
    for text in ["", "abc", "abcd", "\"quoted\" \\ back\\", "two\nlines\r\n\t; no comment", "größe 名前 %1"] {
        module.define_text(Op::String, text);
    }
    module.define_text(Op::String, "cut\0here");
    assert!(assert_round_trip(&module.words).ends_with("OpString \"cut\"\n"));
}

/// Appends one example of each operand. `choose` picks the value of each enumerated one.
fn fill(words: &mut Vec<u32>, operands: &[OperandDesc], id: u32, choose: &dyn Fn(OperandKind) -> u32) {
    for &OperandDesc { kind, .. } in operands {
        match kind.category() {
            Category::Id => words.push(id),
            Category::Pair => words.extend([id, id]),
            Category::Literal if kind == OperandKind::LiteralSpecConstantOpInteger => {
                words.extend([Op::Not as u32, id])
            }
            Category::Literal => words.push(u32::from(b'x')),
            Category::Value => {
                words.push(choose(kind));
                fill(words, kind.enumerant(choose(kind)).unwrap().parameters, id, choose);
            }
            Category::Mask => {
                words.push(choose(kind));
                kind.bits(choose(kind)).for_each(|bit| fill(words, bit.parameters, id, choose));
            }
        }
    }
}

/// The values to try for an operand: each enumerant, and all the bits of a mask together.
fn choices(kind: OperandKind) -> Vec<u32> {
    let mut values: Vec<_> = kind.enumerants().iter().map(|enumerant| enumerant.value).collect();
    if kind.category() == Category::Mask {
        values.push(values.iter().fold(0, |all, bit| all | bit));
    }
    values
}

#[test]
fn every_instruction_with_every_enumerant() {
    let mut module = Module::new();
    let ty = module.define(Op::TypeInt, None, &[32, 0]);
    let value = module.define(Op::Constant, Some(ty), &[3]);
    let tested_elsewhere = [Op::TypeFloat, Op::ExtInstImport, Op::ExtInst, Op::ExtInstWithForwardRefsKHR];
    // The assembler takes only one bit in a memory access that is not optional, as it is in these two.
    let beyond_the_assembler = [Op::CooperativeMatrixLoadTensorNV, Op::CooperativeMatrixStoreTensorNV];
    // Revisions of the grammar disagree about whether these have a result.
    let disputed = [Op::ReadPipeBlockingALTERA, Op::WritePipeBlockingALTERA, Op::CompositeConstructContinuedINTEL];
    let left_out = [&tested_elsewhere[..], &beyond_the_assembler, &disputed].concat();
    for op in (0..=u16::MAX.into()).filter_map(Op::from_u32).filter(|op| !left_out.contains(op)) {
        let desc = describe(op);
        let most_choices = desc.operands.iter().map(|operand| choices(operand.kind).len()).max().unwrap_or(0);
        for turn in 0..most_choices.max(1) {
            let mut operands = Vec::from_iter(desc.has_result_type.then_some(ty));
            operands.extend(desc.has_result.then(|| module.id()));
            fill(&mut operands, desc.operands, value, &|kind| choices(kind)[turn % choices(kind).len()]);
            module.words.emit(op, &operands).unwrap();
        }
    }
    assert_round_trip(&module.words);
}

#[test]
fn every_extended_instruction_by_name() {
    let mut module = Module::new();
    let ty = module.define(Op::TypeInt, None, &[32, 0]);
    let value = module.define(Op::Constant, Some(ty), &[3]);
    for set in ExtSet::ALL {
        let import = module.define_text(Op::ExtInstImport, set.import_name());
        for desc in set.instructions() {
            let mut operands = vec![import, desc.opcode];
            fill(&mut operands, desc.operands, value, &|_| 1);
            module.define(Op::ExtInst, Some(ty), &operands);
        }
    }
    let unknown = module.define_text(Op::ExtInstImport, "NonSemantic.Unknown");
    module.define(Op::ExtInst, Some(ty), &[unknown, 7, value]);
    let text = assert_round_trip(&module.words);
    assert!(
        [ExtSet::OpenCl, ExtSet::Glsl, ExtSet::DebugInfo]
            .iter()
            .flat_map(|set| set.instructions())
            .all(|desc| text.contains(&format!(" {}", desc.name)))
    );
    assert!(text.contains("DebugTypeBasic %2 %2 %2 %2 ; Float, FlagIsPublic\n"));
}

#[test]
fn a_kernel_from_llc() {
    let dir = tempfile::tempdir().unwrap();
    let source = dir.path().join("kernel.ll");
    let kernel = "define spir_kernel void @k(ptr addrspace(1) %out, i64 %n) {
          switch i64 %n, label %done [i64 5000000000, label %work]
        work:
          %x = load volatile double, ptr addrspace(1) %out
          %y = call double @llvm.pow.f64(double %x, double 0.1)
          store double %y, ptr addrspace(1) %out
          br label %done
        done:
          ret void
        }";
    std::fs::write(&source, kernel).unwrap();
    let words = run(
        Command::new("llc-22").args(["-mtriple=spirv64", "-O0", "-filetype=obj"]).arg(source),
        &dir.path().join("k.spv"),
    );
    let text = assert_round_trip(&words);
    assert!(text.contains(" 5000000000 %") && text.contains(" pow %") && text.contains("Volatile|Aligned 8"));
}

#[test]
fn a_shader_with_debug_info_from_glslang() {
    let dir = tempfile::tempdir().unwrap();
    let source = dir.path().join("shader.comp");
    let shader = "#version 450
        layout(local_size_x = 8) in;
        layout(constant_id = 3) const int count = -2;
        layout(binding = 0) buffer Data { float values[]; };
        void main() { values[count + 4] = sin(values[0]) * 1e-40; } // \"größe\"";
    std::fs::write(&source, shader).unwrap();
    let text =
        assert_round_trip(&run(Command::new("glslang").args(["-V", "-gVS"]).arg(source), &dir.path().join("s.spv")));
    assert!(["OpSpecConstantOp", " IAdd %", " Sin %", "größe", " -2\n"].iter().all(|part| text.contains(part)));
}

#[test]
fn malformed_words_are_refused() {
    let fault = |body: &[u32]| print(&[&Words::with_header(Version::V1_0, 0, 2), body].concat()).unwrap_err().fault;
    let first = |length: u32, op: Op| length << 16 | op as u32;
    assert_eq!(print(&[1, 2, 3, 4, 5]).unwrap_err().fault, Fault::Header);
    assert_eq!(print(&Words::with_header(Version::V1_0, 0, u32::MAX)).unwrap_err().fault, Fault::Bound);
    assert_eq!(fault(&[0]), Fault::Length);
    assert_eq!(fault(&[first(9, Op::Nop)]), Fault::Length);
    assert_eq!(fault(&[0x1_ffff]), Fault::Opcode(0xffff));
    assert_eq!(fault(&[first(2, Op::TypeVoid), 2]), Fault::Id(2));
    assert_eq!(fault(&[first(2, Op::TypeInt), 1]), Fault::MissingOperand);
    assert_eq!(fault(&[first(2, Op::Return), 1]), Fault::ExtraWords);
    assert_eq!(fault(&[first(2, Op::Extension), 0xff]), Fault::String);
    assert_eq!(fault(&[first(2, Op::Capability), 999]), Fault::Enumerant(OperandKind::Capability, 999));
}

#[test]
fn an_instruction_that_is_too_long_is_not_written() {
    let mut words = Words::new();
    words.emit(Op::TypeStruct, &vec![1; MAX_INSTRUCTION_WORDS - 1]).unwrap();
    let error = words.emit(Op::TypeStruct, &vec![1; MAX_INSTRUCTION_WORDS]).unwrap_err();
    assert_eq!(error.to_string(), "an OpTypeStruct needs 65536 words, but SPIR-V allows an instruction 65535");
    assert_eq!(words.len(), MAX_INSTRUCTION_WORDS);
}

//! Damaged files and very long chains.

use spirv_bitcode::{ReadOptions, read};
use spirv_mir::{ErrorKind, MAX_CONST_DEPTH, MAX_TYPE_DEPTH, Module, Result, Workers, text};
use std::io::Write;
use std::process::{Command, Stdio};

const SAMPLE: &str = r#"
%pair = type { i8, [2 x i32] }
@table = addrspace(1) global %pair { i8 1, [2 x i32] [i32 2, i32 3] }
@inner = addrspace(1) global ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @table, i64 4)

define spir_kernel void @sum(ptr addrspace(1) noalias %out, <2 x i32> %lanes) !dbg !3 {
entry:
  %slot = alloca %pair
  br label %loop
loop:
  %index = phi i32 [ 0, %entry ], [ %next, %loop ]
    #dbg_value(i32 %index, !4, !DIExpression(), !5)
  %swapped = shufflevector <2 x i32> %lanes, <2 x i32> poison, <2 x i32> <i32 1, i32 0>
  %lane = extractelement <2 x i32> %swapped, i32 1
  %field = getelementptr %pair, ptr addrspace(1) %out, i32 0, i32 1, i32 %index
  %old = atomicrmw add ptr addrspace(1) %field, i32 %lane seq_cst
  %next = call i32 @llvm.umax.i32(i32 %old, i32 %index), !dbg !5
  switch i32 %next, label %loop [ i32 9, label %done ], !llvm.loop !6
done:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "sum.cl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "sum", file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "index", scope: !3)
!5 = !DILocation(line: 2, column: 3, scope: !3)
!6 = distinct !{!6}
"#;

fn assemble(source: &str) -> Vec<u8> {
    let command = Command::new("llvm-as-22").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut assembler = command.expect("llvm-as-22 should be installed; run scripts/setup");
    assembler.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    let output = assembler.wait_with_output().unwrap();
    assert!(output.status.success());
    output.stdout
}

fn read_all(bytes: &[u8], threads: usize) -> Result<Module> {
    read(bytes, &ReadOptions { debug_info: true, value_names: true, ..ReadOptions::default() }, &Workers::new(threads))
}

#[test]
fn a_cut_file_is_an_error() {
    let bytes = assemble(SAMPLE);
    assert_eq!(read_all(&bytes, 1).unwrap().definitions().count(), 1);
    for length in (0..bytes.len() - 4).step_by(7) {
        assert!(read_all(&bytes[..length], 1).is_err(), "{length} bytes were accepted");
    }
}

#[test]
fn a_changed_bit_never_panics() {
    let mut bytes = assemble(SAMPLE);
    let mut refused = 0;
    for index in 0..bytes.len() {
        bytes[index] ^= 1 << (index % 8);
        let verified = read_all(&bytes, 1).and_then(|module| spirv_mir::verify(&module, &Workers::default()));
        refused += usize::from(verified.is_err());
        bytes[index] ^= 1 << (index % 8);
    }
    assert!(refused > bytes.len() / 8);
}

#[test]
fn a_long_call_chain_is_read() {
    const LENGTH: usize = 10_000;
    let link = |index| format!("define internal void @f{index}() {{\n call void @f{}()\n ret void }}\n", index + 1);
    let chain: String = (0..LENGTH).map(link).collect();
    let bytes = assemble(&format!("@root = global ptr @f1\ndeclare void @f{LENGTH}()\n{chain}"));
    let module = read_all(&bytes, 2).unwrap();
    assert_eq!(module.definitions().count(), LENGTH - 1);
}

#[test]
fn threads_change_nothing() {
    let function = |index| {
        format!(
            "define i32 @f{index}(ptr %p) {{\n %v = load i32, ptr %p, !spirv.note !{{i32 {index}}}\n ret i32 %v }}\n"
        )
    };
    let bytes = assemble(&(0..50).map(function).collect::<String>());
    let [one, several] = [1, 4].map(|threads| text::print(&read_all(&bytes, threads).unwrap()));
    assert!(one.contains("spirv.note"));
    assert_eq!(one, several);
}

#[test]
fn debug_information_survives_the_text_form() {
    let printed = text::print(&read_all(&assemble(SAMPLE), 1).unwrap());
    assert!(printed.contains("debug subprogram(line = 1, subprogram_flags = 8, name: !"), "{printed}");
    assert_eq!(text::print(&text::parse(&printed).unwrap()), printed);
}

#[test]
fn deep_nesting_is_refused() {
    let nest = |depth: u32, open: &str, core: &str, close: &str| {
        [open.repeat(depth as usize + 1), core.into(), close.repeat(depth as usize + 1)].concat()
    };
    let ty = nest(MAX_TYPE_DEPTH, "[1 x ", "i8", "]");
    let constant = nest(MAX_CONST_DEPTH, "xor (i64 ", "ptrtoint (ptr @g to i64)", ", i64 ptrtoint (ptr @g to i64))");
    for source in [format!("@g = global {ty} zeroinitializer"), format!("@g = global i64 {constant}")] {
        let error = read_all(&assemble(&source), 1).err().unwrap();
        assert_eq!(error.diagnostics()[0].kind, ErrorKind::Limit, "{error}");
    }
}

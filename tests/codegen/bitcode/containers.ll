; A triple for Darwin puts bitcode in a wrapper. Several modules and module-level assembly are refused.
;
; RUN: llvm-as %s -o %t.bc
; RUN: od -An -tx1 -N4 %t.bc | FileCheck %s --check-prefix=MAGIC
; RUN: spirv-llc -mtriple=spirv64 --entry=fill %t.bc -o - | FileCheck %s
; RUN: not spirv-llc -mtriple=spirv64 %t.bc 2>&1 | FileCheck %s --check-prefix=ASM
; RUN: llvm-cat -b %t.bc %t.bc -o %t.both.bc
; RUN: not spirv-llc -mtriple=spirv64 %t.both.bc 2>&1 | FileCheck %s --check-prefix=SEVERAL

; MAGIC: de c0 17 0b
; CHECK: OpEntryPoint Kernel {{.*}} "fill"
; ASM: module-level inline assembly
; SEVERAL: the file holds several modules
target triple = "arm64-apple-macosx"
module asm "nop"

define void @fill(ptr %out) {
  store i32 1, ptr %out
  ret void
}

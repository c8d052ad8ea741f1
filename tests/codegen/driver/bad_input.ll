; Bad input gives status 1 and a message that names the cause, and leaves an existing output as it was.
; RUN: split-file %s %t && echo earlier > %t/out

; RUN: not spirv-llc %t/absent.bc -o %t/out 2>&1 | FileCheck %s --check-prefix=MISSING
; MISSING: absent.bc

; RUN: llvm-as %t/good.ll -o %t/good.bc && head -c 700 %t/good.bc > %t/cut.bc
; RUN: not spirv-llc %t/cut.bc -o %t/out 2>&1 | FileCheck %s --check-prefix=CUT
; CUT: cut.bc

; RUN: not spirv-llc %t/syntax.ll -o %t/out 2>&1 | FileCheck %s --check-prefix=SYNTAX
; SYNTAX: syntax.ll:2:

; RUN: not spirv-llc %t/unverifiable.ll -o %t/out 2>&1 | FileCheck %s --check-prefix=UNVERIFIABLE
; RUN: llvm-as --disable-verify %t/unverifiable.ll -o %t/unverifiable.bc
; RUN: not spirv-llc %t/unverifiable.bc -o %t/out 2>&1 | FileCheck %s --check-prefix=UNVERIFIABLE
; UNVERIFIABLE: dominate

; RUN: not spirv-llc %t/assembly.ll -o %t/out 2>&1 | FileCheck %s --check-prefix=ASSEMBLY
; ASSEMBLY-DAG: inline assembly
; ASSEMBLY-DAG: uses_assembly

; RUN: not spirv-llc -mtriple=x86_64-unknown-linux-gnu %t/good.bc -o %t/out 2>&1 | FileCheck %s --check-prefix=CPU
; CPU: x86_64

; RUN: not spirv-llc --spirv-ext=+SPV_KHR_nothing %t/good.bc -o %t/out 2>&1 | FileCheck %s --check-prefix=EXTENSION
; EXTENSION: SPV_KHR_nothing

; RUN: not spirv-llc --no-such-flag %t/good.bc -o %t/out 2>&1 | FileCheck %s --check-prefix=FLAG
; FLAG: no-such-flag

; RUN: not spirv-llc --entry=nobody %t/good.bc -o %t/out 2>&1 | FileCheck %s --check-prefix=ENTRY
; ENTRY: nobody

; RUN: grep -qx earlier %t/out

; RUN: not spirv-llc %t/assembly.ll -o %t/new && test ! -e %t/new
; RUN: not spirv-llc %t/good.bc -o %t/absent/out 2>&1 | FileCheck %s --check-prefix=FOLDER
; FOLDER: absent/out

;--- good.ll
target triple = "spirv64-unknown-unknown"
define spir_kernel void @good(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}

;--- syntax.ll
define spir_kernel void @syntax() {
  frobnicate
}

;--- unverifiable.ll
target triple = "spirv64-unknown-unknown"
define spir_kernel void @unverifiable(ptr addrspace(1) %out, i32 %x) {
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %define, label %use
define:
  %sum = add i32 %x, 1
  br label %use
use:
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

;--- assembly.ll
target triple = "spirv64-unknown-unknown"
define spir_kernel void @uses_assembly() {
  call void asm sideeffect "cpuid", ""()
  ret void
}

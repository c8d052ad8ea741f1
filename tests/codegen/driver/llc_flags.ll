; The command lines that llc's users send.

; RUN: for level in -O0 -O1 -O2 -O3 -O=2; do spirv-llc $level -verify-machineinstrs %s -o - | FileCheck %s || exit; done
; RUN: spirv-llc -filetype=asm -mtriple spirv64-unknown-unknown --avoid-spirv-capabilities=Shader \
; RUN:   --translator-compatibility-mode --spirv-ext=+SPV_KHR_linkonce_odr,+SPV_INTEL_arbitrary_precision_integers \
; RUN:   --spv-allow-unknown-intrinsics=llvm.genx. %s -o - | FileCheck %s
; RUN: for list in all khr KHR +all -all -all,+SPV_KHR_bfloat16 all,-SPV_KHR_float_controls; do \
; RUN:   spirv-llc -spirv-ext=$list %s -o - | FileCheck %s || exit; done

; An extension that is enabled but not needed is not declared.
; CHECK-NOT: OpExtension
; CHECK: OpEntryPoint Kernel

; RUN: not spirv-llc --spirv-ext=SPV_KHR_bfloat16 %s -o - 2>&1 | grep SPV_KHR_bfloat16
; RUN: not spirv-llc --spirv-ext=+SPV_KHR_bfloat16,-SPV_KHR_bfloat16 %s -o - 2>&1 | grep SPV_KHR_bfloat16
; RUN: not spirv-llc -filetype=pdf %s -o - 2>&1 | grep pdf

; RUN: spirv-llc --spirv-emit-op-names %s -o - | FileCheck %s --check-prefix=NAMES
; NAMES: OpName %{{.*}} "fill"

; A switch may have a value, and the last one counts.
; RUN: spirv-llc -g=0 -time-passes -time-passes=false %s -o %t 2>&1 | count 0
; RUN: spirv-llc -time-passes=false --time-passes %s -o %t 2>&1 | grep total
; RUN: spirv-llc -time-passes=1 %s -o %t 2>&1 | grep total

; RUN: spirv-llc --help | FileCheck %s --check-prefix=HELP
; HELP-DAG: -mtriple
; HELP-DAG: -filetype
; HELP-DAG: -spirv-ext

target triple = "spirv64-unknown-unknown"

define spir_kernel void @fill(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}

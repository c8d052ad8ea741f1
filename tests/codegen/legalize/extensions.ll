; An extension's types and instructions are used when it is enabled, and only then.
; RUN: spirv-llc -mtriple=spirv64 %s -o - | FileCheck %s --check-prefix=PLAIN --implicit-check-not=OpExtension
; RUN: spirv-llc -mtriple=spirv64 %s -o - \
; RUN:   --spirv-ext=+SPV_ALTERA_arbitrary_precision_integers,+SPV_EXT_shader_atomic_float_add | FileCheck %s
; PLAIN: OpAtomicCompareExchange
; CHECK: OpTypeInt 13 0
; CHECK: OpAtomicFAddEXT

define i13 @square(i13 %x) {
  %product = mul i13 %x, %x
  ret i13 %product
}

define void @accumulate(ptr addrspace(1) %sum, float %term) {
  atomicrmw fadd ptr addrspace(1) %sum, float %term monotonic
  ret void
}

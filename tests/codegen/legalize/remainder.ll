; Vulkan's `OpSRem` is undefined for negative operands. The CPU drivers happen to get them right, so no run shows it.
; RUN: spirv-llc %vulkan %s -o - | FileCheck %s --implicit-check-not=OpSRem
; RUN: spirv-llc -mtriple=spirv64 %s -o - | FileCheck %s --check-prefix=OPENCL
; CHECK: [[QUOTIENT:%[0-9]+]] = OpSDiv {{%[0-9]+}} [[DIVIDEND:%[0-9]+]] [[DIVISOR:%[0-9]+]]
; CHECK: [[MULTIPLE:%[0-9]+]] = OpIMul {{%[0-9]+}} [[QUOTIENT]] [[DIVISOR]]
; CHECK: OpISub {{%[0-9]+}} [[DIVIDEND]] [[MULTIPLE]]
; OPENCL-COUNT-2: OpSRem

define spir_kernel void @remainders(ptr addrspace(1) %word, ptr addrspace(1) %odd, i32 %dividend, i32 %divisor) {
  %remainder = srem i32 %dividend, %divisor
  store i32 %remainder, ptr addrspace(1) %word
  %narrow = trunc i32 %dividend to i24
  %last_digit = srem i24 %narrow, 10
  store i24 %last_digit, ptr addrspace(1) %odd
  ret void
}

; clang passes and returns a wide `_BitInt` through memory. The instruction takes the number itself.
; RUN: spirv-llc -mtriple=spirv64 --spirv-ext=all %s -o - | FileCheck %s
; VALIDATOR: none

; CHECK: %[[#WIDE:]] = OpTypeInt 72 0
; CHECK: OpFixedSqrt{{[A-Z]+}} %[[#WIDE]] %[[#]] 0 4 4 0 0
define void @root(ptr %in, ptr %out) {
  call void @__spirv_FixedSqrtINTEL(ptr sret(i72) %out, ptr byval(i72) %in, i1 false, i32 4, i32 4, i32 0, i32 0)
  ret void
}

declare void @__spirv_FixedSqrtINTEL(ptr sret(i72), ptr byval(i72), i1, i32, i32, i32, i32)

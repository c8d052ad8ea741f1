; A table with more members than one instruction can list needs no extension.
; RUN: { cat %s; echo "@table = internal addrspace(2) constant [70000 x i32] [$(seq -f 'i32 %%g' -s , 70000)]"; } > %t.ll
; RUN: spirv-llc %t.ll -o - | FileCheck %s --implicit-check-not=INTEL
; CHECK: OpConstant %{{[0-9]+}} 70000
target triple = "spirv64"

define spir_kernel void @look_up(ptr addrspace(1) %data) {
  %index = load i32, ptr addrspace(1) %data
  %entry = getelementptr [70000 x i32], ptr addrspace(2) @table, i32 0, i32 %index
  %value = load i32, ptr addrspace(2) %entry
  store i32 %value, ptr addrspace(1) %data
  ret void
}

; RUN: split-file %s %t
; RUN: spirv-llc -mtriple=spirv64 %t/promises.ll -o - | FileCheck %s --check-prefix=PROMISES
; PROMISES-NOT: OpDecorate
; PROMISES: OpDecorate [[SUM:%[0-9]+]] NoSignedWrap
; PROMISES-NOT: OpDecorate
; PROMISES: [[SUM]] = OpIAdd
; RUN: not spirv-llc -mtriple=spirv64 %t/rounding.ll -o - 2>&1 | FileCheck %s --check-prefix=ROUNDING
; ROUNDING: the decoration `FPRoundingMode` cannot stand on this OpFAdd
; RUN: not spirv-llc -mtriple=spirv64 %t/variable.ll -o - 2>&1 | FileCheck %s --check-prefix=VARIABLE
; VARIABLE: the decoration `SpecId` cannot stand on this OpVariable
; VARIABLE: on the variable `counter`

;--- promises.ll
define spir_kernel void @promises(ptr addrspace(1) %out, i32 %x) !spirv.ParameterDecorations !{!{!{i32 22}, !{i32 24}}, !{!{i32 44, i32 16}}} {
  %third = udiv i32 %x, 3, !spirv.Decorations !{!{i32 4469}}
  %sum = add i32 %third, %x, !spirv.Decorations !{!{i32 4469}}
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

;--- rounding.ll
define float @rounding(float %x) {
  %sum = fadd float %x, 3.0, !spirv.Decorations !{!{i32 39, i32 1}}
  ret float %sum
}

;--- variable.ll
@counter = addrspace(1) global i32 0, !spirv.Decorations !{!{i32 1, i32 5}}

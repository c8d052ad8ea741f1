; RUN: split-file %s %t
; RUN: not spirv-llc -mtriple=spirv64 %t/cycle.ll -o - 2>&1 | FileCheck %s --check-prefix=CYCLE
; CYCLE: the initializer of `first` leads back to `first` itself
; RUN: not spirv-llc -mtriple=spirv64 %t/list.ll -o - 2>&1 | FileCheck %s --check-prefix=LIST
; LIST: an `alloca` in a loop needs new memory each time round
; RUN: not spirv-llc -mtriple=spirv64 %t/sized.ll -o - 2>&1 | FileCheck %s --check-prefix=SIZED
; SIZED: needs the extension SPV_INTEL_variable_length_array
; RUN: spirv-llc -mtriple=spirv64 --spirv-ext=all %t/sized.ll -o - | grep OpVariableLengthArrayINTEL

;--- cycle.ll
@first = addrspace(1) global ptr addrspace(1) @second
@second = addrspace(1) global ptr addrspace(1) @first

;--- list.ll
define spir_func ptr @chain(i1 %again) {
entry:
  br label %loop
loop:
  %previous = phi ptr [ null, %entry ], [ %node, %loop ]
  %node = alloca ptr
  store ptr %previous, ptr %node
  br i1 %again, label %loop, label %exit
exit:
  %link = load ptr, ptr %previous
  ret ptr %link
}

;--- sized.ll
define spir_func void @sized(i32 %count) {
  %array = alloca i32, i32 %count
  store volatile i32 1, ptr %array
  ret void
}

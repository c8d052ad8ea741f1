; RUN: split-file %s %t
; RUN: not spirv-llc -mtriple=spirv64 %t/cycle.ll -o - 2>&1 | FileCheck %s --check-prefix=CYCLE
; CYCLE: the initializer of `first` leads back to `first` itself
; RUN: not spirv-llc -mtriple=spirv64 %t/list.ll -o - 2>&1 | FileCheck %s --check-prefix=LIST
; LIST: an `alloca` in a loop needs new memory each time round
; RUN: not spirv-llc -mtriple=spirv64 %t/sized.ll -o - 2>&1 | FileCheck %s --check-prefix=SIZED
; SIZED: needs the extension SPV_INTEL_variable_length_array
; RUN: spirv-llc -mtriple=spirv64 --spirv-ext=all %t/sized.ll -o - | grep OpVariableLengthArrayINTEL
; RUN: not spirv-llc -mtriple=spirv64 %t/write.ll -o - 2>&1 | FileCheck %s --check-prefix=WRITE
; WRITE: address space 2 cannot be written to
; RUN: not spirv-llc -mtriple=spirv64 %t/input.ll -o - 2>&1 | FileCheck %s --check-prefix=INPUT
; INPUT: the input variable `given` cannot have an initializer
; RUN: not spirv-llc -mtriple=spirv64 %t/image.ll -o - 2>&1 | FileCheck %s --check-prefix=IMAGE
; IMAGE: SPIR-V has no type for `target("spirv.Image", void, 1, 7,
; RUN: not spirv-llc -mtriple=spirv64 %t/scope.ll -o - 2>&1 | FileCheck %s --check-prefix=SCOPE
; SCOPE: 77 is no Scope that OpMemoryBarrier could take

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

;--- write.ll
define spir_func void @write(ptr addrspace(2) %table) {
  store i32 1, ptr addrspace(2) %table
  ret void
}

;--- input.ll
@given = addrspace(7) global i32 3

;--- image.ll
define spir_func void @deep(target("spirv.Image", void, 1, 7, 0, 0, 0, 0, 0) %image) {
  ret void
}

;--- scope.ll
declare void @__spirv_MemoryBarrier(i32, i32)

define spir_func void @barrier() {
  call void @__spirv_MemoryBarrier(i32 77, i32 0)
  ret void
}

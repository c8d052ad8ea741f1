; RUN: split-file %s %t
; RUN: not spirv-llc %vulkan %t/cycle.ll 2>&1 | FileCheck %s --check-prefix=CYCLE
; RUN: not spirv-llc -mtriple=spirv64 %t/barrier.ll 2>&1 | FileCheck %s --check-prefix=BARRIER
; RUN: not spirv-llc -mtriple=spirv64 --max-recursion-depth=4000000000 %t/cycle.ll 2>&1 | FileCheck %s --check-prefix=DEPTH
; RUN: spirv-llc -mtriple=spirv64 %t/library.ll -o /dev/null
; RUN: not spirv-llc -mtriple=spirv64 %t/assembly.ll 2>&1 | FileCheck %s --check-prefix=ASSEMBLY

; CYCLE: cannot run recursion: even -> odd -> even
; CYCLE: main -> even
; CYCLE: --max-recursion-depth
; BARRIER: cannot run recursion: wait -> wait
; DEPTH: levels of recursion would take more than
; ASSEMBLY: inline assembly cannot run on a SPIR-V device: "nop"
; ASSEMBLY: main -> helper

;--- cycle.ll
define spir_kernel void @main() {
  call void @even()
  ret void
}
define void @even() {
  call void @odd()
  ret void
}
define void @odd() {
  call void @even()
  ret void
}

;--- barrier.ll
define spir_kernel void @main() {
  call void @wait()
  ret void
}
define void @wait() {
  call void @_Z7barrierj(i32 1)
  call void @wait()
  ret void
}
declare void @_Z7barrierj(i32)

;--- library.ll
define void @again() {
  call void @again()
  ret void
}

;--- assembly.ll
define spir_kernel void @main() {
  call void @helper()
  ret void
}
define void @helper() {
  call void asm "nop", ""()
  ret void
}

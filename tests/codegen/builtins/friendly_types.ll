; A `__spirv_*` call with types that its instruction does not allow is refused, and a truth may be any integer.
; RUN: split-file %s %t
; RUN: not spirv-llc -mtriple=spirv64 %t/wrong.ll 2>&1 | FileCheck %s --check-prefix=WRONG
; RUN: spirv-llc -mtriple=spirv64 %t/right.ll -o - | FileCheck %s --check-prefix=RIGHT

; WRONG-DAG: fits `__spirv_GroupIAdd(i32, i32, i64) -> i32`
; WRONG-DAG: fits `__spirv_AtomicIAdd(ptr addrspace(1), i32, i32, i8) -> i32`
; WRONG-DAG: fits `__spirv_FMod(float, double) -> float`
; RIGHT: OpGroupIAdd
; RIGHT: OpINotEqual
; RIGHT-NEXT: OpGroupAny

;--- wrong.ll
declare i32 @__spirv_GroupIAdd(i32, i32, i64)
declare i32 @__spirv_AtomicIAdd(ptr addrspace(1), i32, i32, i8)
declare float @__spirv_FMod(float, double)

define void @f(ptr addrspace(1) %p) {
  call i32 @__spirv_GroupIAdd(i32 3, i32 0, i64 1)
  call i32 @__spirv_AtomicIAdd(ptr addrspace(1) %p, i32 1, i32 0, i8 1)
  call float @__spirv_FMod(float 1.0, double 2.0)
  ret void
}

;--- right.ll
declare i8 @__spirv_GroupIAdd(i32, i32, i8)
declare i8 @__spirv_GroupAny(i32, i8)

define i8 @f(i8 %x) {
  %sum = call i8 @__spirv_GroupIAdd(i32 3, i32 0, i8 %x)
  %any = call i8 @__spirv_GroupAny(i32 3, i8 %sum)
  ret i8 %any
}

; RUN: split-file %s %t
;
; The disabled lanes of a masked access may lie before its object, so its base is not promised to be in bounds.
; RUN: spirv-llc -mtriple=spirv64 %t/masked.ll -o - | FileCheck %s --check-prefix=MASKED --implicit-check-not=InBounds
; MASKED: OpLoad
; MASKED: OpLoad
;
; An atomic vector of pointers is one word.
; RUN: spirv-llc -mtriple=spirv32 %t/atomic.ll -o - | FileCheck %s --check-prefix=ATOMIC
; RUN: spirv-llc -mtriple=spirv32-unknown-vulkan1.3-compute %t/atomic.ll -o - | FileCheck %s --check-prefix=ATOMIC
; ATOMIC: [[LONG:%[0-9]+]] = OpTypeInt 64
; ATOMIC: OpAtomicLoad [[LONG]]
; ATOMIC: OpAtomicStore

;--- masked.ll
define <2 x i32> @neighbours(ptr addrspace(1) %row, i64 %column, <2 x i1> %exists) {
  %left = getelementptr i32, ptr addrspace(1) %row, i64 %column
  %pair = call <2 x i32> @llvm.masked.load(ptr addrspace(1) align 4 %left, <2 x i1> %exists, <2 x i32> zeroinitializer)
  ret <2 x i32> %pair
}

;--- atomic.ll
define spir_kernel void @copy(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %pair = load atomic <2 x ptr addrspace(1)>, ptr addrspace(1) %from acquire, align 8
  store atomic <2 x ptr addrspace(1)> %pair, ptr addrspace(1) %to release, align 8
  ret void
}

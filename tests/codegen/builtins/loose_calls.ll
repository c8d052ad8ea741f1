; `__spirv_*` calls whose arguments are not quite their instruction's operands.
; RUN: split-file %s %t
; RUN: spirv-llc -mtriple=spirv64 %t/fitted.ll -o - | FileCheck %s --check-prefix=FITTED
; FITTED: vload_half
; FITTED: [[BOUND:%[0-9]+]] = OpCompositeConstruct
; FITTED: fmax {{%[0-9]+}} [[BOUND]]
; RUN: not spirv-llc -mtriple=spirv64 --spirv-ext=all %t/refused.ll -o - 2>&1 | FileCheck %s --check-prefix=REFUSED
; REFUSED: fits `__spirv_ocl_s_max(i32, i64) -> i32`
; REFUSED: OpAtomicLoad cannot work on `bfloat`
; RUN: spirv-llc -mtriple=spirv64 --spirv-ext=all %t/matrix.ll -o - | FileCheck %s --check-prefix=MATRIX
; MATRIX: LinkageAttributes "__spirv_CooperativeMatrixMulAddKHR" Import
; MATRIX: OpFunctionCall
; MATRIX-NEXT: OpCooperativeMatrixMulAddKHR
; RUN: not spirv-llc -mtriple=spirv64 --spirv-ext=+SPV_KHR_cooperative_matrix %t/matrix.ll -o - 2>&1 \
; RUN:   | FileCheck %s --check-prefix=MASK
; MASK: 64 is no CooperativeMatrixOperands

;--- fitted.ll
declare float @__spirv_ocl_vload_half(i64, ptr addrspace(1))
declare <2 x float> @__spirv_ocl_fmax(<2 x float>, float)

define <2 x float> @at_least(<2 x float> %pair, ptr addrspace(1) %halves) {
  %bound = call float @__spirv_ocl_vload_half(i64 0, ptr addrspace(1) %halves)
  %raised = call <2 x float> @__spirv_ocl_fmax(<2 x float> %pair, float %bound)
  ret <2 x float> %raised
}

;--- refused.ll
declare i32 @__spirv_ocl_s_max(i32, i64)
declare bfloat @__spirv_AtomicLoad(ptr addrspace(1), i32, i32)

define void @misfits(ptr addrspace(1) %cell) {
  call i32 @__spirv_ocl_s_max(i32 1, i64 2)
  call bfloat @__spirv_AtomicLoad(ptr addrspace(1) %cell, i32 1, i32 0)
  ret void
}

;--- matrix.ll
%a = type target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 0)
%b = type target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 1)
%sum = type target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2)
declare %sum @__spirv_CooperativeMatrixMulAddKHR(%a, %b, %sum, i32)

define %sum @twice(%a %left, %b %right, %sum %start) {
  %vendor = call %sum @__spirv_CooperativeMatrixMulAddKHR(%a %left, %b %right, %sum %start, i32 64)
  %plain = call %sum @__spirv_CooperativeMatrixMulAddKHR(%a %left, %b %right, %sum %vendor, i32 0)
  ret %sum %plain
}

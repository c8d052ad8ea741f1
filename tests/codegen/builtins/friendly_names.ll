; `__spirv_*` functions and variables.
;
; RUN: spirv-llc -mtriple=spirv64 --spirv-ext=+SPV_KHR_integer_dot_product %s -o - | FileCheck %s
; CHECK-DAG: SpecId 7
; CHECK-DAG: OpDecorate [[ID:%[0-9a-z_]+]] BuiltIn GlobalInvocationId
; CHECK-DAG: SaturatedConversion
; CHECK-DAG: FPRoundingMode RTP
; CHECK: OpSpecConstant {{.*}} 42
; CHECK: [[IDS:%[0-9]+]] = OpLoad {{%[0-9]+}} [[ID]]
; CHECK: OpCompositeExtract {{%[0-9]+}} [[IDS]] 1
; CHECK: OpVectorExtractDynamic
; CHECK: OpGroupIAdd {{.*}} InclusiveScan
; CHECK: OpSDot {{.*}} PackedVectorFormat4x8Bit
; CHECK: OpExtInst {{.*}} u_hadd
; CHECK: OpConvertFToU
; CHECK: OpIAddCarry
; CHECK: OpAtomicIAdd

@__spirv_BuiltInGlobalInvocationId = external addrspace(1) constant <3 x i64>

define spir_kernel void @f(ptr addrspace(1) %out, float %x) {
  %pair = alloca { i32, i32 }
  %n = call i32 @_Z20__spirv_SpecConstantii(i32 7, i32 42)
  %y = load i64, ptr addrspace(4) getelementptr (i8, ptr addrspace(4) addrspacecast (ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId to ptr addrspace(4)), i64 8)
  %lane = getelementptr i64, ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId, i64 %y
  %id = load i64, ptr addrspace(1) %lane
  %p = getelementptr i32, ptr addrspace(1) %out, i64 %id
  %scan = call i32 @__spirv_GroupIAdd(i32 2, i32 1, i32 %n)
  %dot = call i32 @_Z20__spirv_SDotKHR_Rintiii(i32 %scan, i32 %n, i32 0)
  %half = call i32 @__spirv_ocl_u_hadd(i32 %dot, i32 %n)
  %up = call i32 @_Z33__spirv_ConvertFToU_Ruint_sat_rtpf(float %x)
  call void @_Z17__spirv_IAddCarryjj(ptr sret({ i32, i32 }) %pair, i32 %half, i32 %up)
  %sum = load i32, ptr %pair
  call i32 @__spirv_AtomicIAdd(ptr addrspace(1) %p, i32 1, i32 0, i32 %sum)
  ret void
}

declare i32 @_Z20__spirv_SpecConstantii(i32, i32)
declare i32 @__spirv_GroupIAdd(i32, i32, i32)
declare i32 @_Z20__spirv_SDotKHR_Rintiii(i32, i32, i32)
declare i32 @__spirv_ocl_u_hadd(i32, i32)
declare i32 @_Z33__spirv_ConvertFToU_Ruint_sat_rtpf(float)
declare void @_Z17__spirv_IAddCarryjj(ptr sret({ i32, i32 }), i32, i32)
declare i32 @__spirv_AtomicIAdd(ptr addrspace(1), i32, i32, i32)

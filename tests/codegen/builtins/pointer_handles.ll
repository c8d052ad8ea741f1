; Before version 17, clang passed images, samplers and events as pointers. They get their own types back, through
; calls, stack slots and phis, and from a kernel's metadata where no builtin shows what they are.
;
; RUN: spirv-llc -mtriple=spirv64 %s -o - | FileCheck %s --implicit-check-not=OpBitcast
; CHECK-DAG: [[READ:%[0-9]+]] = OpTypeImage {{%[0-9]+}} 2D 0 0 0 0 Unknown ReadOnly
; CHECK-DAG: [[WRITE:%[0-9]+]] = OpTypeImage {{%[0-9]+}} 3D 0 0 0 0 Unknown WriteOnly
; CHECK-DAG: [[SAMPLER:%[0-9]+]] = OpTypeSampler
; CHECK-DAG: OpTypeFunction {{%[0-9]+}} [[READ]] [[WRITE]] [[SAMPLER]]
; CHECK-DAG: OpTypeFunction {{%[0-9]+}} [[READ]] [[SAMPLER]]{{$}}
; CHECK-DAG: OpPhi [[SAMPLER]]
; CHECK-DAG: OpImageSampleExplicitLod

define <4 x float> @sample(ptr addrspace(1) %image, ptr addrspace(2) %sampler) {
  %slot = alloca ptr addrspace(1)
  store ptr addrspace(1) %image, ptr %slot
  %loaded = load ptr addrspace(1), ptr %slot
  %texel = call <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(ptr addrspace(1) %loaded, ptr addrspace(2) %sampler, <2 x float> zeroinitializer)
  ret <4 x float> %texel
}

define spir_kernel void @f(ptr addrspace(1) %image, ptr addrspace(1) %unused, ptr addrspace(2) %given, i32 %n) !kernel_arg_type !0 !kernel_arg_access_qual !1 {
entry:
  %is_zero = icmp eq i32 %n, 0
  br i1 %is_zero, label %literal, label %join
literal:
  %made = call ptr addrspace(2) @__translate_sampler_initializer(i32 16)
  br label %join
join:
  %sampler = phi ptr addrspace(2) [ %given, %entry ], [ %made, %literal ]
  call <4 x float> @sample(ptr addrspace(1) %image, ptr addrspace(2) %sampler)
  ret void
}

declare ptr addrspace(2) @__translate_sampler_initializer(i32)
declare <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(ptr addrspace(1), ptr addrspace(2), <2 x float>)

!0 = !{!"image2d_t", !"image3d_t", !"sampler_t", !"int"}
!1 = !{!"read_only", !"write_only", !"none", !"none"}

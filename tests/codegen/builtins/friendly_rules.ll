; What signatures cannot say of a `__spirv_*` call is checked too: indices, sizes, constants, and an image's shape.
; RUN: not spirv-llc -mtriple=spirv64v1.6 --spirv-ext=all %s 2>&1 | FileCheck %s

%plane = type target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2)
%floats = type target("spirv.Image", float, 1, 0, 0, 0, 0, 0, 0)
%sampled = type target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0)
%a = type target("spirv.CooperativeMatrixKHR", float, 3, 8, 4, 0)
%b = type target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 1)
%sum = type target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2)

define void @composites({i32, float} %pair, <2 x i32> %lanes, ptr addrspace(1) %p) {
; CHECK: `OpCompositeExtract` needs a member 2 in `{ i32, float }`
  call i32 @__spirv_CompositeExtract({i32, float} %pair, i32 2)
; CHECK: `OpCompositeExtract` needs the member's type, `float`, and not `i32`
  call i32 @__spirv_CompositeExtract({i32, float} %pair, i32 1)
; CHECK: the arguments are not the members of `<4 x i32>`
  call <4 x i32> @__spirv_CompositeConstruct(<2 x i32> %lanes, i32 1)
; CHECK: `OpVectorShuffle` needs a lane 4 in its vectors
  call <2 x i32> @__spirv_VectorShuffle(<2 x i32> %lanes, <2 x i32> %lanes, i32 0, i32 4)
; CHECK: `OpBitcast` needs types of one size and kind, unlike `<2 x i32>` and `float`
  call float @__spirv_Bitcast(<2 x i32> %lanes)
; CHECK: needs to know what its pointers point to
  call ptr addrspace(1) @__spirv_AccessChain(ptr addrspace(1) %p, i32 1)
  ret void
}

define void @images(%plane %plane, %floats %floats, %sampled %sampled, <2 x i32> %at) {
; CHECK: `OpImageRead` needs 2 coordinates for this image
  call <4 x float> @__spirv_ImageRead.1(%plane %plane, i32 0)
; CHECK: `OpImageRead` needs texels of its image's type, `float`
  call <4 x i32> @__spirv_ImageRead.2(%floats %floats, <2 x i32> %at)
; CHECK: `OpImageRead` needs the image operand Sample just if its image is multisampled
  call <4 x float> @__spirv_ImageRead.3(%plane %plane, <2 x i32> %at, i32 64, i32 0)
; CHECK: `OpImageSampleExplicitLod` needs a `float` for the image operand Lod
  call <4 x float> @__spirv_ImageSampleExplicitLod.1(%sampled %sampled, <2 x i32> %at, i32 2, i32 0)
; CHECK: `OpImageSampleExplicitLod` needs a sampled image
  call <4 x float> @__spirv_ImageSampleExplicitLod.2(%plane %plane, <2 x i32> %at, i32 2, float 0.0)
; CHECK: `OpImageQuerySizeLod` needs a result of 2 lanes
  call i32 @__spirv_ImageQuerySizeLod(%plane %plane, i32 0)
  ret void
}

define void @memory(ptr addrspace(1) %p, ptr addrspace(2) %fixed, i32 %n) {
; CHECK: `OpAtomicLoad` needs an ordering in which only reads acquire
  call i32 @__spirv_AtomicLoad(ptr addrspace(1) %p, i32 1, i32 4)
; CHECK: fits `__spirv_AtomicIIncrement(ptr addrspace(2), i32, i32) -> i32`
  call i32 @__spirv_AtomicIIncrement(ptr addrspace(2) %fixed, i32 1, i32 0)
; CHECK: `OpMemoryBarrier` needs semantics with at most one ordering
  call void @__spirv_MemoryBarrier(i32 1, i32 6)
; CHECK: `OpLoad` needs an alignment that is a power of two
  call i32 @__spirv_Load(ptr addrspace(1) %p, i32 2, i32 3)
; CHECK: `OpGroupNonUniformElect` needs the scope Workgroup or Subgroup
  call i1 @__spirv_GroupNonUniformElect(i32 1)
; CHECK: `OpGroupNonUniformIAdd` needs a cluster size that is a power of two
  call i32 @__spirv_GroupNonUniformIAdd(i32 3, i32 3, i32 %n, i32 3)
  ret void
}

define void @others(%a %left, %b %right, %sum %sum, target("spirv.Pipe", 1) %pipe, ptr addrspace(4) %packet) {
; CHECK: `OpCooperativeMatrixMulAddKHR` needs matrices of M by K, K by N and M by N
  call %sum @__spirv_CooperativeMatrixMulAddKHR(%a %left, %b %right, %sum %sum)
; CHECK: no overload of the builtin `__spirv_FAdd`
  call %sum @__spirv_FAdd(%b %right, %sum %sum)
; CHECK: no overload of the builtin `__spirv_ReadPipe`
  call i32 @__spirv_ReadPipe(target("spirv.Pipe", 1) %pipe, ptr addrspace(4) %packet, i32 4, i32 4)
; CHECK: `OpSDot` needs a result at least as wide
  call i8 @__spirv_SDotKHR(<2 x i16> zeroinitializer, <2 x i16> zeroinitializer)
; CHECK: `opencl.select` needs lanes as wide as its result's
  call float @__spirv_ocl_select(float 1.0, float 2.0, i64 1)
; CHECK: the instruction `OpAsmCallINTEL` is not supported on this target
  call i32 @__spirv_AsmCallINTEL(i32 1)
  ret void
}

declare i32 @__spirv_CompositeExtract({i32, float}, i32)
declare <4 x i32> @__spirv_CompositeConstruct(<2 x i32>, i32)
declare <2 x i32> @__spirv_VectorShuffle(<2 x i32>, <2 x i32>, i32, i32)
declare float @__spirv_Bitcast(<2 x i32>)
declare ptr addrspace(1) @__spirv_AccessChain(ptr addrspace(1), i32)
declare <4 x float> @__spirv_ImageRead.1(%plane, i32)
declare <4 x i32> @__spirv_ImageRead.2(%floats, <2 x i32>)
declare <4 x float> @__spirv_ImageRead.3(%plane, <2 x i32>, i32, i32)
declare <4 x float> @__spirv_ImageSampleExplicitLod.1(%sampled, <2 x i32>, i32, i32)
declare <4 x float> @__spirv_ImageSampleExplicitLod.2(%plane, <2 x i32>, i32, float)
declare i32 @__spirv_ImageQuerySizeLod(%plane, i32)
declare i32 @__spirv_AtomicLoad(ptr addrspace(1), i32, i32)
declare i32 @__spirv_AtomicIIncrement(ptr addrspace(2), i32, i32)
declare void @__spirv_MemoryBarrier(i32, i32)
declare i32 @__spirv_Load(ptr addrspace(1), i32, i32)
declare i1 @__spirv_GroupNonUniformElect(i32)
declare i32 @__spirv_GroupNonUniformIAdd(i32, i32, i32, i32)
declare %sum @__spirv_CooperativeMatrixMulAddKHR(%a, %b, %sum)
declare %sum @__spirv_FAdd(%b, %sum)
declare i32 @__spirv_ReadPipe(target("spirv.Pipe", 1), ptr addrspace(4), i32, i32)
declare i8 @__spirv_SDotKHR(<2 x i16>, <2 x i16>)
declare float @__spirv_ocl_select(float, float, i64)
declare i32 @__spirv_AsmCallINTEL(i32)

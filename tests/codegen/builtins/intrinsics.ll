; Hints leave nothing behind, and the rarer intrinsics compile for both environments.
;
; RUN: spirv-llc -mtriple=spirv64 %s -o - | FileCheck %s --implicit-check-not=OpFunctionCall
; RUN: spirv-llc %vulkan %s -o - | FileCheck %s --check-prefix=VULKAN
; CHECK: FPRoundingMode RTN
; CHECK: OpFunction
; CHECK-NEXT: OpFunctionParameter
; CHECK-NEXT: OpLabel
; CHECK-NEXT: OpReturn
; VULKAN: OpEntryPoint GLCompute {{.*}} "rare"

define spir_kernel void @hints(ptr addrspace(1) %p) {
  call void @llvm.assume(i1 true)
  call void @llvm.donothing()
  call void @llvm.sideeffect()
  call void @llvm.debugtrap()
  call void @llvm.prefetch(ptr addrspace(1) %p, i32 0, i32 3, i32 1)
  %start = call ptr @llvm.invariant.start(i64 4, ptr addrspace(1) %p)
  call void @llvm.invariant.end(ptr %start, i64 4, ptr addrspace(1) %p)
  call void (...) @llvm.fake.use(ptr addrspace(1) %p)
  ret void
}

define spir_kernel void @rare(ptr addrspace(1) %p, float %x, i32 %n, <8 x float> %v) {
  %likely = call i32 @llvm.expect.with.probability(i32 %n, i32 1, double 0.5)
  %size = call i32 @llvm.objectsize.i32.p1(ptr addrspace(1) %p, i1 false, i1 false, i1 false)
  %mode = call i32 @llvm.get.rounding()
  %counts = call i32 @llvm.umin(i32 %likely, i32 %size)
  call void @llvm.experimental.memset.pattern(ptr addrspace(1) align 4 %p, i32 %mode, i32 %counts, i1 false)

  %five = shufflevector <8 x float> %v, <8 x float> poison, <5 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4>
  %pair = call { <5 x float>, <5 x float> } @llvm.sincos(<5 x float> %five)
  store volatile { <5 x float>, <5 x float> } %pair, ptr addrspace(1) %p
  %split = call { <5 x float>, <5 x i16> } @llvm.frexp.v5f32.v5i16(<5 x float> %five)
  store volatile { <5 x float>, <5 x i16> } %split, ptr addrspace(1) %p
  %powers = call <5 x float> @llvm.powi(<5 x float> %five, i32 %n)
  store volatile <5 x float> %powers, ptr addrspace(1) %p

  %down = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.downward")
  %canonical = call half @llvm.canonicalize(half %down)
  store volatile half %canonical, ptr addrspace(1) %p

  %halves = call { <4 x float>, <4 x float> } @llvm.vector.deinterleave2(<8 x float> %v)
  %even = extractvalue { <4 x float>, <4 x float> } %halves, 0
  %with_even = call <8 x float> @llvm.vector.insert.v8f32.v4f32(<8 x float> %v, <4 x float> %even, i64 4)
  %sums = call <4 x float> @llvm.vector.partial.reduce.fadd(<4 x float> %even, <8 x float> %with_even)
  %mask = fcmp ogt <4 x float> %sums, zeroinitializer
  call void @llvm.masked.store(<4 x float> %sums, ptr addrspace(1) align 4 %p, <4 x i1> %mask)
  %last = call float @llvm.experimental.vector.extract.last.active(<4 x float> %sums, <4 x i1> %mask, float %x)
  store volatile float %last, ptr addrspace(1) %p
  %leading = call i32 @llvm.experimental.cttz.elts.i32.v4i1(<4 x i1> %mask, i1 false)
  store volatile i32 %leading, ptr addrspace(1) %p
  ret void
}

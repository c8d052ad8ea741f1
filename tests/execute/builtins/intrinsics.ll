; Intrinsics that no single instruction stands for.

target triple = "spirv64"

; LAUNCH: two_results
; BUFFER: f32 -12.5 -inf
; BUFFER: f32 0*12
; EXPECT: f32 -0.78125 0.5 i32 4 2 f32 -0.5 -0 -12 -inf -inf 0.0064 i32 -13 -12 ulp=16
define spir_kernel void @two_results(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %both = load <2 x float>, ptr addrspace(1) %in
  %x = extractelement <2 x float> %both, i32 0
  %finite = insertelement <2 x float> %both, float 2.0, i32 1
  %split = call { <2 x float>, <2 x i32> } @llvm.frexp(<2 x float> %finite)
  store { <2 x float>, <2 x i32> } %split, ptr addrspace(1) %out
  %parts = call { <2 x float>, <2 x float> } @llvm.modf(<2 x float> %both)
  %parts.at = getelementptr float, ptr addrspace(1) %out, i32 4
  store { <2 x float>, <2 x float> } %parts, ptr addrspace(1) %parts.at
  %huge = call float @llvm.ldexp(float %x, i64 4294967296)
  %huge.at = getelementptr float, ptr addrspace(1) %out, i32 8
  store float %huge, ptr addrspace(1) %huge.at
  %power = call float @llvm.powi(float %x, i16 -2)
  %power.at = getelementptr float, ptr addrspace(1) %out, i32 9
  store float %power, ptr addrspace(1) %power.at
  %away = call i32 @llvm.lround(float %x)
  %away.at = getelementptr float, ptr addrspace(1) %out, i32 10
  store i32 %away, ptr addrspace(1) %away.at
  %even = call i32 @llvm.lrint(float %x)
  %even.at = getelementptr float, ptr addrspace(1) %out, i32 11
  store i32 %even, ptr addrspace(1) %even.at
  ret void
}

; With eight bits of fraction, the arguments are -1.5 and 2.5.
; LAUNCH: fixed_point
; VALUE: i16 -384
; VALUE: i16 640
; BUFFER: i16 0*4
; EXPECT: -960 -154 -32768 1792
define spir_kernel void @fixed_point(i16 %x, i16 %y, ptr addrspace(1) %out) {
  %product = call i16 @llvm.smul.fix(i16 %x, i16 %y, i32 8)
  %quotient = call i16 @llvm.sdiv.fix(i16 %x, i16 %y, i32 8)
  %limited = call i16 @llvm.smul.fix.sat(i16 %x, i16 %y, i32 1)
  %carryless = call i16 @llvm.clmul(i16 %x, i16 6)
  %a = insertelement <4 x i16> poison, i16 %product, i32 0
  %b = insertelement <4 x i16> %a, i16 %quotient, i32 1
  %c = insertelement <4 x i16> %b, i16 %limited, i32 2
  %d = insertelement <4 x i16> %c, i16 %carryless, i32 3
  store <4 x i16> %d, ptr addrspace(1) %out
  ret void
}

; LAUNCH: lanes
; BUFFER: i32 1 2 3 4
; BUFFER: i32 0*20
; EXPECT: 4 3 2 1   4 4 3 2   1 4 2 3   2 4 0 0   1 1 0 0
define spir_kernel void @lanes(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <4 x i32>, ptr addrspace(1) %in
  %reversed = call <4 x i32> @llvm.vector.reverse(<4 x i32> %x)
  store <4 x i32> %reversed, ptr addrspace(1) %out
  %spliced = call <4 x i32> @llvm.vector.splice.right(<4 x i32> %x, <4 x i32> %reversed, i32 1)
  %spliced.at = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 1
  store <4 x i32> %spliced, ptr addrspace(1) %spliced.at
  %low = call <2 x i32> @llvm.vector.extract.v2i32.v4i32(<4 x i32> %x, i64 0)
  %high = call <2 x i32> @llvm.vector.extract.v2i32.v4i32(<4 x i32> %reversed, i64 0)
  %mixed = call <4 x i32> @llvm.vector.interleave2.v4i32(<2 x i32> %low, <2 x i32> %high)
  %mixed.at = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 2
  store <4 x i32> %mixed, ptr addrspace(1) %mixed.at
  %is_even = icmp sgt <4 x i32> %x, <i32 9, i32 0, i32 9, i32 0>
  %packed = call <4 x i32> @llvm.experimental.vector.compress(<4 x i32> %x, <4 x i1> %is_even, <4 x i32> zeroinitializer)
  %packed.at = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 3
  store <4 x i32> %packed, ptr addrspace(1) %packed.at
  %first = extractelement <4 x i32> %x, i32 0
  %active = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %first, i32 3)
  %ones = zext <4 x i1> %active to <4 x i32>
  %ones.at = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 4
  store <4 x i32> %ones, ptr addrspace(1) %ones.at
  ret void
}

; A matrix of two rows and three columns, times its transpose.
; LAUNCH: matrices
; BUFFER: f32 1 2 0  3 4 0  5 6 0
; BUFFER: f32 0*4
; EXPECT: 35 44 44 56
define spir_kernel void @matrices(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %copy = alloca [9 x float]
  call void @llvm.memcpy(ptr align 4 %copy, ptr addrspace(1) align 4 %in, i64 36, i1 false)
  %m = call <6 x float> @llvm.matrix.column.major.load.v6f32.i64(ptr align 4 %copy, i64 3, i1 false, i32 2, i32 3)
  %t = call <6 x float> @llvm.matrix.transpose(<6 x float> %m, i32 2, i32 3)
  %p = call <4 x float> @llvm.matrix.multiply.v4f32.v6f32.v6f32(<6 x float> %m, <6 x float> %t, i32 2, i32 3, i32 2)
  store <4 x float> %p, ptr addrspace(1) %out
  ret void
}

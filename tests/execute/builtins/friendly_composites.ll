; The `__spirv_*` functions on composites and pointers, which become generic operations.
; LAUNCH: rearrange
; BUFFER: i32 10 11 12 13
; BUFFER: i32 0*12
; EXPECT: 13 10 21 11  20 21 11 7  12 11 13 0x41300000

define spir_kernel void @rearrange(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %four = load <4 x i32>, ptr addrspace(1) %in
  %shuffled = call <4 x i32> @__spirv_VectorShuffle(<4 x i32> %four, <2 x i32> <i32 20, i32 21>,
                                                    i32 3, i32 0, i32 5, i32 1)
  store <4 x i32> %shuffled, ptr addrspace(1) %out

  %second = call i32 @__spirv_CompositeExtract(<4 x i32> %four, i32 1)
  %joined = call <4 x i32> @__spirv_CompositeConstruct(<2 x i32> <i32 20, i32 21>, i32 %second, i32 0)
  %changed = call <4 x i32> @__spirv_CompositeInsert(i32 7, <4 x i32> %joined, i32 3)
  %middle = call ptr addrspace(1) @_Z22__spirv_PtrAccessChainPU3AS1Dv4_ii(ptr addrspace(1) %out, i32 1)
  store <4 x i32> %changed, ptr addrspace(1) %middle

  %slot = alloca { i32, [4 x i32] }
  %array = getelementptr i8, ptr %slot, i64 4
  store <4 x i32> %four, ptr %array, align 4
  %index = sub i32 %second, 9
  %element = call ptr @__spirv_AccessChain(ptr %slot, i32 1, i32 %index)
  %third = load i32, ptr %element
  %last_index = add i32 %index, 1
  %last = call i32 @__spirv_VectorExtractDynamic(<4 x i32> %four, i32 %last_index)
  %real = uitofp i32 %second to float
  %bits = call i32 @__spirv_Bitcast(float %real)
  %start = insertelement <2 x i32> <i32 0, i32 11>, i32 %third, i32 0
  %rest = call <4 x i32> @__spirv_CompositeConstruct(<2 x i32> %start, i32 %last, i32 %bits)
  %end = call ptr addrspace(1) @_Z22__spirv_PtrAccessChainPU3AS1Dv4_ii(ptr addrspace(1) %out, i32 2)
  store <4 x i32> %rest, ptr addrspace(1) %end
  ret void
}

declare <4 x i32> @__spirv_VectorShuffle(<4 x i32>, <2 x i32>, i32, i32, i32, i32)
declare i32 @__spirv_CompositeExtract(<4 x i32>, i32)
declare <4 x i32> @__spirv_CompositeConstruct(<2 x i32>, i32, i32)
declare <4 x i32> @__spirv_CompositeInsert(i32, <4 x i32>, i32)
declare ptr addrspace(1) @_Z22__spirv_PtrAccessChainPU3AS1Dv4_ii(ptr addrspace(1), i32)
declare ptr @__spirv_AccessChain(ptr, i32, i32)
declare i32 @__spirv_VectorExtractDynamic(<4 x i32>, i32)
declare i32 @__spirv_Bitcast(float)

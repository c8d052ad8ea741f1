; Masked accesses touch only their enabled lanes.
; LAUNCH: test
; BUFFER: u32 3 0xf4240 2 1
; BUFFER: u32 0*12
; EXPECT: 3 9 9 1 1 0 0 3 1 7 7 0xf4240

target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %values = load <4 x i32>, ptr addrspace(1) %in
  %mask = trunc <4 x i32> %values to <4 x i1>
  %loaded = call <4 x i32> @llvm.masked.load(ptr addrspace(1) align 4 %in, <4 x i1> %mask, <4 x i32> splat (i32 9))
  store <4 x i32> %loaded, ptr addrspace(1) %out
  %reversed = getelementptr i32, ptr addrspace(1) %out, <4 x i32> <i32 7, i32 6, i32 5, i32 4>
  call void @llvm.masked.scatter(<4 x i32> %values, <4 x ptr addrspace(1)> align 4 %reversed, <4 x i1> %mask)
  %pointers = getelementptr i32, ptr addrspace(1) %in, <4 x i32> %values
  %gathered = call <4 x i32> @llvm.masked.gather(<4 x ptr addrspace(1)> align 4 %pointers, <4 x i1> %mask, <4 x i32> splat (i32 7))
  %third = getelementptr <4 x i32>, ptr addrspace(1) %out, i64 2
  store <4 x i32> %gathered, ptr addrspace(1) %third
  ret void
}

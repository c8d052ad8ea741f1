; A built-in variable that is read as other types than its own, and copied.
; LAUNCH: sizes global=2,3,4 local=1,1,1
; BUFFER: u32 0*8
; EXPECT: 2 0 3 0 4 0 3 0

@__spirv_BuiltInGlobalSize = external addrspace(1) constant <3 x i64>

define spir_kernel void @sizes(ptr addrspace(1) %out) {
  call void @llvm.memcpy(ptr addrspace(1) align 4 %out, ptr addrspace(1) align 4 @__spirv_BuiltInGlobalSize, i64 24, i1 false)
  %low = load i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__spirv_BuiltInGlobalSize, i64 8)
  %seventh = getelementptr i32, ptr addrspace(1) %out, i32 6
  store i32 %low, ptr addrspace(1) %seventh
  ret void
}

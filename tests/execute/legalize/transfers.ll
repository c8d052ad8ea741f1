; Copies, overlapping moves in both directions and fills, whose lengths are known only when the kernel runs.
; LAUNCH: test
; BUFFER: u32 11 0x4030201 0x8070605 0xc0b0a09
; BUFFER: u32 0*60
; EXPECT: 0x4030202 0x5040302 0x8080706 0xb0a09 0xb0b0b0b 0xb0b0b0b 0xb0b0b 0 0xaaaaaaaa*50 0xaaaaaa 0

target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %length = load i32, ptr addrspace(1) %in
  %source = getelementptr i32, ptr addrspace(1) %in, i64 1
  call void @llvm.memcpy(ptr addrspace(1) align 4 %out, ptr addrspace(1) align 4 %source, i32 %length, i1 false)
  %word1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  call void @llvm.memmove(ptr addrspace(1) align 4 %word1, ptr addrspace(1) align 4 %out, i32 %length, i1 false)
  %byte1 = getelementptr i8, ptr addrspace(1) %out, i64 1
  call void @llvm.memmove(ptr addrspace(1) %out, ptr addrspace(1) %byte1, i32 %length, i1 false)
  call void @llvm.memmove(ptr addrspace(1) %byte1, ptr addrspace(1) %out, i32 3, i1 false)
  %nothing = sub i32 %length, 11
  call void @llvm.memcpy(ptr addrspace(1) %out, ptr addrspace(1) %source, i32 %nothing, i1 false)
  call void @llvm.memcpy(ptr addrspace(1) %out, ptr addrspace(1) %source, i32 0, i1 false)
  %byte = trunc i32 %length to i8
  %word4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  call void @llvm.memset(ptr addrspace(1) align 4 %word4, i8 %byte, i32 %length, i1 false)
  %word8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  call void @llvm.memset(ptr addrspace(1) align 8 %word8, i8 -86, i32 203, i1 false)
  ret void
}

; A `memmove` within one buffer that is bound twice, with pointers of 32 bits.
; ENV: vulkan wgpu
; LAUNCH: overlap
; VALUE: u32 1
; VALUE: u32 0
; VALUE: u32 20
; BUFFER: u32 0..6
; EXPECT: 0 0 1 2 3 4
; BUFFER: same=3
; LAUNCH: overlap_reversed
; VALUE: u32 0
; VALUE: u32 1
; VALUE: u32 20
; BUFFER: u32 0..6
; EXPECT: 1 2 3 4 5 5
; BUFFER: same=3

target datalayout = "e-p:32:32-i64:64"
target triple = "spir-unknown-unknown"

define spir_kernel void @overlap(i32 %to, i32 %from, i32 %bytes, ptr addrspace(1) %first, ptr addrspace(1) %second) {
  %destination = getelementptr i32, ptr addrspace(1) %first, i32 %to
  %source = getelementptr i32, ptr addrspace(1) %second, i32 %from
  call void @llvm.memmove(ptr addrspace(1) align 4 %destination, ptr addrspace(1) align 4 %source, i32 %bytes, i1 false)
  ret void
}

define spir_kernel void @overlap_reversed(i32 %to, i32 %from, i32 %bytes, ptr addrspace(1) %first, ptr addrspace(1) %second) {
  %destination = getelementptr i32, ptr addrspace(1) %second, i32 %to
  %source = getelementptr i32, ptr addrspace(1) %first, i32 %from
  call void @llvm.memmove(ptr addrspace(1) align 4 %destination, ptr addrspace(1) align 4 %source, i32 %bytes, i1 false)
  ret void
}

; A `memmove` between two arguments that are one buffer, toward its end and toward its start.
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
;
; Lengths that only legalization finds to be zero, and one that is a bool.
; LAUNCH: odd_lengths
; BUFFER: u8 7 7 7 7
; BUFFER: u8 0*4
; EXPECT: 7 0 0 0

target triple = "spirv64-unknown-unknown"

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

define spir_kernel void @odd_lengths(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %widened = zext i24 0 to i64
  call void @llvm.memcpy(ptr addrspace(1) %out, ptr addrspace(1) %in, i64 %widened, i1 false)
  %lane = extractelement <5 x i64> zeroinitializer, i32 1
  call void @llvm.memcpy(ptr addrspace(1) %out, ptr addrspace(1) %in, i64 %lane, i1 false)
  %byte = load i8, ptr addrspace(1) %in
  %one = icmp ne i8 %byte, 0
  call void @llvm.memcpy(ptr addrspace(1) %out, ptr addrspace(1) %in, i1 %one, i1 false)
  ret void
}

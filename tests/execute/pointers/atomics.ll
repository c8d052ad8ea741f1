; Atomics on memory that Vulkan has none for.
; ENV: vulkan

target triple = "spirv64-unknown-unknown"

declare i64 @__spirv_BuiltInGlobalInvocationId(i32)

; The buffer is words, since it is also written as an integer.
; LAUNCH: float_in_words global=16 local=8
; BUFFER: f32 0 u32 0
; EXPECT: f32 24 u32 7
define spir_kernel void @float_in_words(ptr addrspace(1) %data) {
  %id = call i64 @__spirv_BuiltInGlobalInvocationId(i32 0)
  %zero = lshr i64 %id, 8
  %sum = getelementptr inbounds float, ptr addrspace(1) %data, i64 %zero
  %old = atomicrmw fadd ptr addrspace(1) %sum, float 1.5 monotonic
  %other = getelementptr inbounds i32, ptr addrspace(1) %sum, i64 1
  store i32 7, ptr addrspace(1) %other, align 4
  ret void
}

; LAUNCH: two_widths global=16 local=8
; BUFFER: u64 0 0
; EXPECT: u64 0x1000000010 u32 0 16
define spir_kernel void @two_widths(ptr addrspace(1) %data) {
  %id = call i64 @__spirv_BuiltInGlobalInvocationId(i32 0)
  %zero = lshr i64 %id, 8
  %wide = getelementptr inbounds i64, ptr addrspace(1) %data, i64 %zero
  %first = atomicrmw add ptr addrspace(1) %wide, i64 4294967297 monotonic
  %narrow = getelementptr inbounds i32, ptr addrspace(1) %wide, i64 3
  %second = atomicrmw add ptr addrspace(1) %narrow, i32 1 monotonic
  ret void
}

; LAUNCH: stack_or_buffer global=4 local=4
; BUFFER: u32 100
; EXPECT: 106
; BUFFER: u32 0*4
; EXPECT: 10 13 10 13
define spir_kernel void @stack_or_buffer(ptr addrspace(1) %counter, ptr addrspace(1) %out) {
  %own = alloca i32, align 4
  store i32 10, ptr %own, align 4
  %id = call i64 @__spirv_BuiltInGlobalInvocationId(i32 0)
  %odd = trunc i64 %id to i1
  %stack = addrspacecast ptr %own to ptr addrspace(4)
  %buffer = addrspacecast ptr addrspace(1) %counter to ptr addrspace(4)
  %chosen = select i1 %odd, ptr addrspace(4) %stack, ptr addrspace(4) %buffer
  %old = atomicrmw add ptr addrspace(4) %chosen, i32 3 seq_cst
  %value = load i32, ptr %own, align 4
  %slot = getelementptr inbounds i32, ptr addrspace(1) %out, i64 %id
  store i32 %value, ptr addrspace(1) %slot, align 4
  ret void
}

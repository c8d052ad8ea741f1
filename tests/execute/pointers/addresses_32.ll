; Where pointers have 32 bits, the tag shares them with the offset.
; ENV: vulkan wgpu

target datalayout = "e-p:32:32-i64:64"
target triple = "spir-unknown-unknown"

@text = internal addrspace(2) constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@middle = internal addrspace(2) constant [2 x ptr addrspace(2)] [ptr addrspace(2) null, ptr addrspace(2) getelementptr (i32, ptr addrspace(2) @text, i32 2)]

; LAUNCH: through_memory
; VALUE: u32 1
; BUFFER: u32 0 0
; EXPECT: 0 0
; BUFFER: u32 0 0
; EXPECT: 0 3
define spir_kernel void @through_memory(i32 %which, ptr addrspace(1) %first, ptr addrspace(1) %second) {
  %table = alloca [2 x ptr addrspace(1)], align 4
  store ptr addrspace(1) %first, ptr %table, align 4
  %slot = getelementptr inbounds ptr addrspace(1), ptr %table, i32 1
  store ptr addrspace(1) %second, ptr %slot, align 4
  %chosen = getelementptr inbounds i32, ptr %table, i32 %which
  %number = load i32, ptr %chosen, align 4
  %next = add i32 %number, 4
  %target = inttoptr i32 %next to ptr addrspace(1)
  %entry = getelementptr inbounds ptr addrspace(2), ptr addrspace(2) @middle, i32 %which
  %source = load ptr addrspace(2), ptr addrspace(2) %entry, align 4
  %value = load i32, ptr addrspace(2) %source, align 4
  store i32 %value, ptr addrspace(1) %target, align 4
  ret void
}

; Pointers that calls, loops and selects carry, as counts of the steps that their values have in common.
; ENV: vulkan wgpu

target triple = "spirv64-unknown-unknown"

; Walks back over the second fields of records of 12 bytes, to a place before the buffer.
; LAUNCH: fields
; VALUE: u32 3
; BUFFER: u32 0..9
; EXPECT: 0 2 2 3 8 5 6 14 8
define spir_kernel void @fields(i32 %count, ptr addrspace(1) %records) {
entry:
  %stop = getelementptr i8, ptr addrspace(1) %records, i64 -8
  %last = getelementptr inbounds [3 x i32], ptr addrspace(1) %stop, i32 %count
  br label %loop

loop:
  %at = phi ptr addrspace(1) [ %last, %entry ], [ %next, %loop ]
  %value = load i32, ptr addrspace(1) %at, align 4
  %twice = shl i32 %value, 1
  store i32 %twice, ptr addrspace(1) %at, align 4
  %next = getelementptr i8, ptr addrspace(1) %at, i64 -12
  %more = icmp ugt ptr addrspace(1) %next, %stop
  br i1 %more, label %loop, label %done

done:
  ret void
}

; The two offsets are 6 apart, and only one is a multiple of four.
; LAUNCH: apart
; VALUE: u32 1
; BUFFER: u16 0*6
; EXPECT: 0 0 0 0 7 0
; LAUNCH: apart
; VALUE: u32 0
; BUFFER: u16 0*6
; EXPECT: 0 7 0 0 0 0
define spir_kernel void @apart(i32 %which, ptr addrspace(1) %out) {
  %near = getelementptr inbounds i8, ptr addrspace(1) %out, i64 2
  %far = getelementptr inbounds i8, ptr addrspace(1) %out, i64 8
  %is_far = trunc i32 %which to i1
  %chosen = select i1 %is_far, ptr addrspace(1) %far, ptr addrspace(1) %near
  store i16 7, ptr addrspace(1) %chosen, align 2
  ret void
}

; Addresses as integers: alignment, order, round trips, and pointers that are only numbers.
; ENV: vulkan wgpu

target triple = "spirv64-unknown-unknown"

; Rounds an address up to 16 bytes, and writes there.
; LAUNCH: round_up
; VALUE: u64 3
; BUFFER: u32 0*6
; EXPECT: 0 0 0 0 13 0
define spir_kernel void @round_up(i64 %skip, ptr addrspace(1) %out) {
  %start = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %skip
  %number = ptrtoint ptr addrspace(1) %start to i64
  %above = add i64 %number, 15
  %rounded = and i64 %above, -16
  %aligned = inttoptr i64 %rounded to ptr addrspace(1)
  %distance = sub i64 %rounded, %number
  %word = trunc i64 %distance to i32
  store i32 %word, ptr addrspace(1) %aligned, align 4
  ret void
}

; Any number survives being a pointer, also in memory, and moves with a carry.
; LAUNCH: number
; VALUE: u64 0x123456787fffffff
; VALUE: u64 0x100000001
; BUFFER: u64 0 0
; EXPECT: 0x1234567980000000 0x123456787fffffff
define spir_kernel void @number(i64 %value, i64 %step, ptr addrspace(1) %out) {
  %pointer = inttoptr i64 %value to ptr
  %moved = getelementptr i8, ptr %pointer, i64 %step
  %sum = ptrtoint ptr %moved to i64
  store i64 %sum, ptr addrspace(1) %out, align 8
  %second = getelementptr inbounds i64, ptr addrspace(1) %out, i64 1
  store ptr %pointer, ptr addrspace(1) %second, align 8
  ret void
}

; The loop ends when the pointer has gone before its buffer.
; LAUNCH: backwards
; BUFFER: u32 0*3
; EXPECT: 2 1 0
define spir_kernel void @backwards(ptr addrspace(1) %out) {
entry:
  %last = getelementptr inbounds i32, ptr addrspace(1) %out, i64 2
  br label %loop

loop:
  %at = phi ptr addrspace(1) [ %last, %entry ], [ %next, %loop ]
  %count = phi i32 [ 0, %entry ], [ %more, %loop ]
  store i32 %count, ptr addrspace(1) %at, align 4
  %more = add i32 %count, 1
  %next = getelementptr i32, ptr addrspace(1) %at, i64 -1
  %inside = icmp uge ptr addrspace(1) %next, %out
  br i1 %inside, label %loop, label %done

done:
  ret void
}

; A flag in the top bit, as Rust's `map_addr` sets it.
; LAUNCH: flagged
; VALUE: u64 0x8000000000000000
; BUFFER: u32 0
; EXPECT: 1
define spir_kernel void @flagged(i64 %flag, ptr addrspace(1) %out) {
  %marked = getelementptr i8, ptr addrspace(1) %out, i64 %flag
  %number = ptrtoint ptr addrspace(1) %marked to i64
  %top = lshr i64 %number, 63
  %bit = trunc i64 %top to i32
  %clean = getelementptr i8, ptr addrspace(1) %marked, i64 %flag
  store i32 %bit, ptr addrspace(1) %clean, align 4
  ret void
}

; A pointer that is copied as bytes still points where it did.
; LAUNCH: copied
; VALUE: u64 8
; BUFFER: u32 0
; EXPECT: 7
define spir_kernel void @copied(i64 %bytes, ptr addrspace(1) %out) {
  %from = alloca ptr addrspace(1), align 8
  %to = alloca ptr addrspace(1), align 8
  store ptr addrspace(1) %out, ptr %from, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %bytes, i1 false)
  %copy = load ptr addrspace(1), ptr %to, align 8
  store i32 7, ptr addrspace(1) %copy, align 4
  ret void
}

; LAUNCH: lanes
; BUFFER: u32 0 0
; EXPECT: 0 5
; BUFFER: u32 0 0 0
; EXPECT: 0 0 6
define spir_kernel void @lanes(ptr addrspace(1) %first, ptr addrspace(1) %second) {
  %one = insertelement <2 x ptr addrspace(1)> poison, ptr addrspace(1) %first, i32 0
  %both = insertelement <2 x ptr addrspace(1)> %one, ptr addrspace(1) %second, i32 1
  %moved = getelementptr i32, <2 x ptr addrspace(1)> %both, <2 x i64> <i64 1, i64 2>
  call void @llvm.masked.scatter.v2i32.v2p1(<2 x i32> <i32 5, i32 6>, <2 x ptr addrspace(1)> %moved, i32 4, <2 x i1> splat (i1 true))
  ret void
}

; Variables keep the bytes that the data layout gives them, whatever types SPIR-V has.
; LAUNCH: read
; BUFFER: u32 0*6
; EXPECT: 0x030201 7 0x15 9 4 3
target datalayout = "e-i64:32"
target triple = "spirv64"

; With this layout the `i64` lies at offset 4, where no driver would put it.
@mixed = internal addrspace(2) constant { i24, i64, [0 x i32], <5 x i1>, <5 x i16> }
    { i24 197121, i64 7, [0 x i32] zeroinitializer, <5 x i1> <i1 1, i1 0, i1 1, i1 0, i1 1>, <5 x i16> <i16 5, i16 6, i16 7, i16 8, i16 9> }
@table = internal addrspace(2) constant [3 x i32] [i32 2, i32 3, i32 4]
@links = internal addrspace(2) constant [2 x ptr addrspace(2)]
    [ptr addrspace(2) getelementptr (i32, ptr addrspace(2) @table, i64 2), ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @table, i64 4)]

define spir_kernel void @read(ptr addrspace(1) %out) {
  %zero = load i32, ptr addrspace(1) %out
  %mixed = getelementptr i8, ptr addrspace(2) @mixed, i32 %zero
  %odd = load i24, ptr addrspace(2) %mixed
  %at4 = getelementptr i8, ptr addrspace(2) %mixed, i64 4
  %at12 = getelementptr i8, ptr addrspace(2) %mixed, i64 12
  %at24 = getelementptr i8, ptr addrspace(2) %mixed, i64 24
  %long = load i32, ptr addrspace(2) %at4
  %bits = load i8, ptr addrspace(2) %at12
  %lane = load i16, ptr addrspace(2) %at24
  %slot = getelementptr ptr addrspace(2), ptr addrspace(2) @links, i32 %zero
  %links = load [2 x ptr addrspace(2)], ptr addrspace(2) %slot
  %first = extractvalue [2 x ptr addrspace(2)] %links, 0
  %second = extractvalue [2 x ptr addrspace(2)] %links, 1
  %r0 = zext i24 %odd to i32
  %r2 = zext i8 %bits to i32
  %r3 = zext i16 %lane to i32
  %r4 = load i32, ptr addrspace(2) %first
  %r5 = load i32, ptr addrspace(2) %second
  %a0 = insertvalue [6 x i32] poison, i32 %r0, 0
  %a1 = insertvalue [6 x i32] %a0, i32 %long, 1
  %a2 = insertvalue [6 x i32] %a1, i32 %r2, 2
  %a3 = insertvalue [6 x i32] %a2, i32 %r3, 3
  %a4 = insertvalue [6 x i32] %a3, i32 %r4, 4
  %a5 = insertvalue [6 x i32] %a4, i32 %r5, 5
  store [6 x i32] %a5, ptr addrspace(1) %out
  ret void
}

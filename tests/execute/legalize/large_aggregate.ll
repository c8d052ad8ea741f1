; An aggregate of a great many odd members is copied as bytes.
; LAUNCH: test
; BUFFER: u32 900
; BUFFER: u32 0*2
; EXPECT: 77 77

target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %table = alloca [1000 x i24]
  %copy = alloca [1000 x i24]
  store [1000 x i24] zeroinitializer, ptr %table
  %index = load i32, ptr addrspace(1) %in
  %slot = getelementptr i24, ptr %table, i32 %index
  store i24 77, ptr %slot
  %whole = load [1000 x i24], ptr %table
  store i24 88, ptr %slot
  store [1000 x i24] %whole, ptr %copy
  %extracted = extractvalue [1000 x i24] %whole, 900
  store i24 %extracted, ptr addrspace(1) %out
  %copied.at = getelementptr i24, ptr %copy, i32 %index
  %copied = load i24, ptr %copied.at
  %second = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i24 %copied, ptr addrspace(1) %second
  ret void
}

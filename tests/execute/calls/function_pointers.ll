; Addresses in a table, in a selection and in a comparison. A null pointer traps.
; LAUNCH: main global=4 local=4
; BUFFER: u32 10 11 12 13
; EXPECT: 41 122 25 13
target triple = "spirv64"

@table = internal addrspace(2) constant [4 x ptr] [ptr @twice, ptr @square, ptr @through, ptr null]

declare i64 @_Z13get_global_idj(i32)

define internal i32 @twice(i32 %x) {
  %y = shl i32 %x, 1
  ret i32 %y
}

define internal i32 @square(i32 %x) {
  %y = mul i32 %x, %x
  ret i32 %y
}

define internal i32 @same(i32 %x) {
  ret i32 %x
}

; Its type fits its own call, but that is no recursion: the pointer is never to it.
define internal i32 @through(i32 %x) {
  %large = icmp ugt i32 %x, 5
  %callee = select i1 %large, ptr @same, ptr @twice
  %y = call i32 %callee(i32 %x)
  ret i32 %y
}

define internal i64 @successor(i64 %x) {
  %y = add i64 %x, 1
  ret i64 %y
}

define spir_kernel void @main(ptr addrspace(1) %data) {
  %id = call i64 @_Z13get_global_idj(i32 0)
  %element = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %x = load i32, ptr addrspace(1) %element
  %slot = getelementptr ptr, ptr addrspace(2) @table, i64 %id
  %first = load ptr, ptr addrspace(2) %slot
  %y = call i32 %first(i32 %x)
  %squared = icmp eq ptr %first, @square
  %second = select i1 %squared, ptr @same, ptr @twice
  %z = call i32 %second(i32 %y)
  %mismatched = call i32 @successor(i32 %z, i32 0)
  store i32 %mismatched, ptr addrspace(1) %element
  ret void
}

; LAUNCH: main
; BUFFER: u32 0
; EXPECT: 131
target triple = "spirv64"

define internal i32 @sum(i32 %first, ...) {
  %list = alloca ptr
  %copy = alloca ptr
  call void @llvm.va_start(ptr %list)
  %int = va_arg ptr %list, i32
  call void @llvm.va_copy(ptr %copy, ptr %list)
  %vector = va_arg ptr %list, <4 x i32>
  %last = va_arg ptr %list, i32
  %again = va_arg ptr %copy, <4 x i32>
  call void @llvm.va_end(ptr %list)
  %lanes = add <4 x i32> %vector, %again
  %lane = extractelement <4 x i32> %lanes, i32 3
  %a = add i32 %first, %int
  %b = add i32 %a, %lane
  %c = add i32 %b, %last
  ret i32 %c
}

define spir_kernel void @main(ptr addrspace(1) %out) {
  %sum = call i32 (i32, ...) @sum(i32 1, i32 2, <4 x i32> <i32 0, i32 0, i32 0, i32 14>, i32 100)
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

; Each work-item has its own copy of a thread-local variable, which starts as its initializer says.
; FLAGS: --entry=test --workgroup-size=4
; LAUNCH: test global=8 local=4
; BUFFER: u32 0*8
; EXPECT: 107 109 111 113 115 117 119 121

target triple = "x86_64-unknown-linux-gnu"

@bytes = thread_local global [3 x i8] c"\05\06\07"
@sum = internal thread_local(localexec) global i32 100

declare i64 @__spirv_BuiltInGlobalInvocationId(i32)
declare void @__spirv_ControlBarrier(i32, i32, i32)

define internal void @add(i32 %term) noinline {
  %place = call ptr @llvm.threadlocal.address(ptr @sum)
  %old = load i32, ptr %place
  %new = add i32 %old, %term
  store i32 %new, ptr %place
  ret void
}

define internal void @add_twice(i32 %term) noinline {
  call void @add(i32 %term)
  call void @add(i32 %term)
  ret void
}

define void @test(ptr %out) {
  %id = call i64 @__spirv_BuiltInGlobalInvocationId(i32 0)
  %term = trunc i64 %id to i32
  call void @add_twice(i32 %term)
  %byte = load i8, ptr getelementptr (i8, ptr @bytes, i64 2)
  %wide = zext i8 %byte to i32
  call void @add(i32 %wide)
  call void @__spirv_ControlBarrier(i32 2, i32 2, i32 784)
  %sum = load i32, ptr @sum
  %slot = getelementptr i32, ptr %out, i64 %id
  store i32 %sum, ptr %slot
  ret void
}

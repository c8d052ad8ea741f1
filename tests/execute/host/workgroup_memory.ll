; A variable in a `.workgroup` section is shared within each workgroup, and starts as its zero initializer says.
; FLAGS: --entry=test --workgroup-size=4
; LAUNCH: test global=8 local=4
; BUFFER: u32 0*8
; EXPECT: 6*4 22*4

target triple = "x86_64-unknown-linux-gnu"

@total = internal global i32 0, section ".workgroup.total"

declare i64 @__spirv_BuiltInGlobalInvocationId(i32)
declare void @__spirv_ControlBarrier(i32, i32, i32)

define void @test(ptr %out) {
  %id = call i64 @__spirv_BuiltInGlobalInvocationId(i32 0)
  %term = trunc i64 %id to i32
  atomicrmw add ptr @total, i32 %term monotonic
  call void @__spirv_ControlBarrier(i32 2, i32 2, i32 264)
  %sum = load i32, ptr @total
  %slot = getelementptr i32, ptr %out, i64 %id
  store i32 %sum, ptr %slot
  ret void
}

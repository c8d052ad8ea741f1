; A pointer that reaches one kind of memory keeps that space through calls and null checks, and a table that is only
; read is constant memory. So this kernel runs on a device with no generic pointers.
; RUN: spirv-llc -mtriple=spirv64 --entry=test %s -o - | FileCheck %s --implicit-check-not=Generic
; CHECK: OpVariable {{.*}} UniformConstant

target triple = "aarch64-unknown-linux-gnu"

@table = private constant [2 x i32] [i32 7, i32 8]

define internal ptr @element(ptr %base, i32 %index) noinline {
  %element = getelementptr i32, ptr %base, i32 %index
  %is_inside = icmp ult i32 %index, 2
  %result = select i1 %is_inside, ptr %element, ptr null
  ret ptr %result
}

define void @test(ptr %out, i32 %index) {
  %element = call ptr @element(ptr @table, i32 %index)
  %is_null = icmp eq ptr %element, null
  br i1 %is_null, label %done, label %copy
copy:
  %value = load i32, ptr %element
  store i32 %value, ptr %out
  br label %done
done:
  ret void
}

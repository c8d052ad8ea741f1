; RUN: split-file %s %t
;
; A large table leaves room in constant memory for a format, which can lie nowhere else.
; RUN: spirv-llc -mtriple=spirv64 --entry=show %t/format.ll -o - | FileCheck %s --check-prefix=FORMAT
; FORMAT-DAG: OpVariable {{%[0-9]+}} CrossWorkgroup
; FORMAT-DAG: OpVariable {{%[0-9]+}} UniformConstant
;
; A number in a pointer is never cast to workgroup memory, whose pointers may be shorter.
; RUN: spirv-llc -mtriple=spirv64 --entry=choose %t/number.ll -o - | FileCheck %s --check-prefix=NUMBER --implicit-check-not=OpGenericCastToPtr
; NUMBER: OpPtrCastToGeneric
; NUMBER: OpSelect
;
; A function that only has the name of a routine is not replaced.
; RUN: spirv-llc -mtriple=spirv64 --entry=copy %t/namesake.ll -o - | FileCheck %s --check-prefix=NAMESAKE
; NAMESAKE: LinkageAttributes "memcpy" Import
;
; On Intel's driver, a store through such an address is lost. Vulkan's addresses are made up, and so it has them.
; RUN: not spirv-llc -mtriple=spirv64 --entry=set %t/shared.ll -o - 2>&1 | FileCheck %s --check-prefix=SHARED
; RUN: spirv-llc %vulkan --entry=set %t/shared.ll -o %t.spt
; SHARED: `shared` is workgroup memory, and on OpenCL no initializer can hold its address
;
; A call through a pointer passes generic pointers, so the callee copies what it takes by value.
; RUN: spirv-llc -mtriple=spirv64 --entry=call --spirv-ext=+SPV_INTEL_function_pointers %t/by_value.ll -o - | FileCheck %s --check-prefix=BYVAL --implicit-check-not=ByVal
; BYVAL: OpTypePointer Generic
; BYVAL: OpVariable {{%[0-9]+}} Function
; BYVAL: OpCopyMemorySized
; BYVAL: OpFunctionPointerCallINTEL

;--- format.ll
target triple = "x86_64-unknown-linux-gnu"

@table = private constant [65536 x i8] zeroinitializer
@format = private constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)

define void @show(i64 %index) {
  %entry = getelementptr i8, ptr @table, i64 %index
  %byte = load i8, ptr %entry
  %number = zext i8 %byte to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %number)
  ret void
}

;--- number.ll
target triple = "x86_64-unknown-linux-gnu"

@shared = internal global i32 undef, section ".workgroup"

define void @choose(ptr %out, i64 %number) {
  %is_number = icmp ne i64 %number, 0
  %disguised = getelementptr i8, ptr null, i64 %number
  %either = select i1 %is_number, ptr %disguised, ptr @shared
  %bits = ptrtoint ptr %either to i64
  store i64 %bits, ptr %out
  ret void
}

;--- namesake.ll
target triple = "x86_64-unknown-linux-gnu"

declare ptr addrspace(3) @memcpy(ptr, ptr, i64)

define void @copy(ptr %to, ptr %from) {
  %shared = call ptr addrspace(3) @memcpy(ptr %to, ptr %from, i64 4)
  store i32 1, ptr addrspace(3) %shared
  ret void
}

;--- shared.ll
target triple = "x86_64-unknown-linux-gnu"

@shared = internal global i32 undef, section ".workgroup"
@addresses = internal constant [2 x ptr] [ptr @shared, ptr null]

define void @set(i64 %index) {
  %entry = getelementptr ptr, ptr @addresses, i64 %index
  %address = load ptr, ptr %entry
  store i32 7, ptr %address
  ret void
}

;--- by_value.ll
target triple = "x86_64-unknown-linux-gnu"

@callee = internal global ptr @overwrite

define internal void @overwrite(ptr byval([4 x i32]) %copy) {
  store volatile i32 9, ptr %copy
  ret void
}

define void @call(ptr %buffer) {
  %callee = load volatile ptr, ptr @callee
  call void %callee(ptr byval([4 x i32]) %buffer)
  ret void
}

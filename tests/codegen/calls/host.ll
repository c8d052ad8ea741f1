; A panic is cut before its handler, and reports the location that it was passed. libm's assembly has a meaning.
; RUN: spirv-llc -mtriple=spirv64 --entry=main %s -o - | FileCheck %s --implicit-check-not=format
; RUN: spirv-llc %vulkan --entry=main --report-traps --reflect=%t.json %s -o /dev/null
; RUN: FileCheck %s --check-prefix=SITES < %t.json

; CHECK: %[[ROOT:[0-9]+]] = OpExtInst {{.*}} sqrt %[[X:[0-9]+]]
; CHECK: OpExtInst {{.*}} fma %[[X]] %[[ROOT]] %

; SITES: "trap_sites"
; SITES-DAG: "file": "src/lib.rs"
; SITES-DAG: "line": 7,
; SITES-DAG: "line": 9,
; SITES-DAG: "column": 5
target triple = "x86_64-unknown-linux-gnu"

@file = private constant [11 x i8] c"src/lib.rs\00"
@first = private constant <{ ptr, [16 x i8] }> <{ ptr @file, [16 x i8] c"\0A\00\00\00\00\00\00\00\07\00\00\00\05\00\00\00" }>
@second = private constant <{ ptr, [16 x i8] }> <{ ptr @file, [16 x i8] c"\0A\00\00\00\00\00\00\00\09\00\00\00\05\00\00\00" }>

declare void @format(ptr)

define internal void @_ZN4core9panicking9panic_fmt17h0123456789abcdefE(ptr %location) noreturn {
  call void @format(ptr %location)
  br label %forever
forever:
  br label %forever
}

define internal void @check(float %x, ptr %caller) {
  %bad = fcmp olt float %x, 0.0
  br i1 %bad, label %panic, label %fine
panic:
  call void @_ZN4core9panicking9panic_fmt17h0123456789abcdefE(ptr %caller)
  unreachable
fine:
  ret void
}

define void @main(ptr %data) {
  %x = load float, ptr %data
  call void @check(float %x, ptr @first)
  call void asm sideeffect "", "r,~{memory}"(ptr %data)
  %root = call float asm inteldialect "sqrtss ${0:x}, ${0:x}", "=&x,0,~{flags}"(float %x)
  %sum = call float asm inteldialect "vfmadd213ss ${0:x}, ${1:x}, ${2:x}", "=&x,x,x,0"(float %x, float 1.0, float %root)
  call void @check(float %sum, ptr @second)
  store float %sum, ptr %data
  ret void
}

; On host input, the names of the C maths library are builtins too.
;
; RUN: spirv-llc -mtriple=spirv64 --entry=f %s -o - | FileCheck %s --implicit-check-not=OpFunctionCall
; CHECK: OpExtInst {{.*}} sin
; CHECK: OpExtInst {{.*}} fmod
; CHECK: OpExtInst {{.*}} frexp
; CHECK: OpExtInst {{.*}} round

target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %data) {
  %id = call i64 @__spirv_BuiltInGlobalInvocationId(i32 0)
  %at = getelementptr float, ptr %data, i64 %id
  %x = load float, ptr %at
  %sine = call float @sinf(float %x)
  %wide = fpext float %sine to double
  %rest = call double @fmod(double %wide, double 0.25)
  %fraction = call double @frexp(double %rest, ptr %at)
  %whole = call i64 @lround(double %fraction)
  store i64 %whole, ptr %data
  ret void
}

declare i64 @__spirv_BuiltInGlobalInvocationId(i32)
declare float @sinf(float)
declare double @fmod(double, double)
declare double @frexp(double, ptr)
declare i64 @lround(double)

; A call that fits no overload is refused with the candidates, and with what is wrong for each.
;
; RUN: not spirv-llc -mtriple=spirv64 %s 2>&1 | FileCheck %s
; CHECK: no overload of the builtin `ldexp` fits `ldexp(float, double) -> float`
; CHECK: candidate `ldexp(gen<F>, gen<i32>) -> gen<F>` for F in Floats: argument 2, `double`, does not fit `gen<i32>`
; CHECK: candidate `ldexp(gen<F>, i32) -> gen<F>` for F in Floats: argument 2, `double`, does not fit `i32`
; CHECK: no overload of the builtin `fract`
; CHECK: argument 2, `ptr addrspace(2) to float`, does not fit `ptr<mutable, gen<F>>`
; CHECK: no overload of the builtin `write_imagef`
; CHECK: does not fit `image<lines, writable>`
; CHECK: no overload of the builtin `sqrt`
; CHECK: the number of arguments differs
; CHECK: the intrinsic `llvm.stackaddress.p0` has no counterpart
; CHECK: no overload of the builtin `__spirv_Dot`
; CHECK: the GroupOperation of OpGroupIAdd must be a constant
; CHECK: arithmetic rounds to nearest, and not `upward`

define void @f(i32 %n, ptr addrspace(2) %p, target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %image) {
  call float @_Z5ldexpfd(float 1.0, double 2.0)
  call float @_Z5fractfPU3AS2f(float 1.0, ptr addrspace(2) %p)
  call void @_Z12write_imagef14ocl_image1d_roiDv4_f(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %image, i32 0, <4 x float> poison)
  call float @_Z4sqrtff(float 1.0, float 2.0)
  call ptr @llvm.stackaddress.p0()
  call i32 @__spirv_Dot(i32 1)
  call i32 @__spirv_GroupIAdd(i32 2, i32 %n, i32 1)
  call float @llvm.experimental.constrained.fadd(float 1.0, float 2.0, metadata !"round.upward", metadata !"fpexcept.ignore")
  ret void
}

declare float @_Z5ldexpfd(float, double)
declare float @_Z5fractfPU3AS2f(float, ptr addrspace(2))
declare void @_Z12write_imagef14ocl_image1d_roiDv4_f(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0), i32, <4 x float>)
declare float @_Z4sqrtff(float, float)
declare i32 @__spirv_Dot(i32)
declare i32 @__spirv_GroupIAdd(i32, i32, i32)

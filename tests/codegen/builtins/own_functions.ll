; A function with a body, an unmangled name of OpenCL C and an unknown name are the user's own.
; A declaration that fits no overload does no harm while nothing calls it.
;
; RUN: spirv-llc -mtriple=spirv64 %s -o - | FileCheck %s --implicit-check-not='OpExtInst '
; CHECK-DAG: LinkageAttributes "sinf" Import
; CHECK-DAG: LinkageAttributes "dot" Import
; CHECK-DAG: LinkageAttributes "_Z7sin_rtef" Import
; CHECK-DAG: LinkageAttributes "__spirv_Label" Import
; CHECK-COUNT-5: OpFunctionCall

define float @_Z3cosf(float %x) {
  ret float %x
}

define float @f(float %x) {
  %a = call float @_Z3cosf(float %x)
  %b = call float @sinf(float %a)
  %c = call float @dot(float %b, float %b)
  %d = call float @_Z7sin_rtef(float %c)
  %e = call float @__spirv_Label(float %d)
  ret float %e
}

declare float @sinf(float)
declare float @dot(float, float)
declare float @_Z7sin_rtef(float)
declare float @__spirv_Label(float)
declare void @_Z3tanv()

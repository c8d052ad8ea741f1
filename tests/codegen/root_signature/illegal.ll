; Signatures that clang's own checks would not let through.
; RUN: not spirv-llc %vulkan %s -filetype=null --root-signature=%t 2>&1 | FileCheck %s --check-prefix=SEVERAL
; RUN: not spirv-llc %vulkan %s -filetype=null --root-signature=%t --entry=illegal 2>&1 | FileCheck %s
; RUN: not spirv-llc %vulkan %s -filetype=null --root-signature=%t --entry=old 2>&1 | FileCheck %s --check-prefix=OLD
; RUN: sed 's/"RootCBV", i32 0,/"RootCBV",/' %s | not spirv-llc %vulkan -filetype=null --root-signature=%t 2>&1 | FileCheck %s --check-prefix=SHORT

; SEVERAL: the entry points state different root signatures
; CHECK-DAG: illegal at `parameters[1].visibility`: 9 is not a known ShaderVisibility
; CHECK-DAG: illegal at `parameters`: take 66 words, but only 64 fit
; CHECK-DAG: illegal at `parameters[2].binding.register`: b0, space0 overlaps b0, space0 of parameters[0].binding
; OLD: illegal at `parameters[0].binding.flags`: does not exist in this version
; SHORT: `!dx.rootsignatures` has a malformed `RootCBV`

define void @illegal() #0 {
  ret void
}

define void @old() #0 {
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }

!dx.rootsignatures = !{!0, !1}
!0 = !{ptr @illegal, !{!2, !3, !4}, i32 2}
!1 = !{ptr @old, !{!4}, i32 1}
!2 = !{!"RootConstants", i32 0, i32 0, i32 0, i32 62}
!3 = !{!"RootSRV", i32 9, i32 0, i32 0, i32 0}
!4 = !{!"RootCBV", i32 0, i32 0, i32 0, i32 8}

; What LLVM's instructions and constants are read as. The assembly at the end is refused by a later stage.
;
; RUN: not spirv-llc --print-after=read %s -o %t 2>&1 | FileCheck %s
target triple = "spirv64"

; CHECK: @inner: {{.*}} = ptr addrspace(1) (ptr_add($0) ptr addrspace(1) @table, 12)
; CHECK: @wide: {{.*}} = i128 wide(18446744073709551614, 18446744073709551614)
%pair = type { i8, [4 x i32] }
@table = addrspace(1) global %pair zeroinitializer
@inner = addrspace(1) global ptr addrspace(1) getelementptr inbounds (%pair, ptr addrspace(1) @table, i64 0, i32 1, i64 2)
@other = internal alias %pair, ptr addrspace(1) @table
@wide = addrspace(1) global i128 -18446744073709551618

declare void @callee(ptr addrspace(1))
declare float @llvm.fpbuiltin.sin.f32(float)
declare i32 @personality(...)

; CHECK: ptr_add($0) in_bounds %0, 24, %1, type i32
; CHECK-NEXT: load volatile nontemporal align(2)
define i32 @address(ptr %base, i64 %index) {
  %field = getelementptr inbounds %pair, ptr %base, i64 1, i32 1, i64 %index
  %value = load volatile i32, ptr %field, align 2, !nontemporal !0
  ret i32 %value
}

; CHECK: %2: float = extract %0, 3
; CHECK-NEXT: fadd nnan nsz %2, float undef
; CHECK-NEXT: insert_lane %0, %3, %1
; CHECK-NEXT: shuffle %4, <4 x float> undef, 2, -1
define <2 x float> @lanes(<4 x float> %vector, i32 %index) {
  %known = extractelement <4 x float> %vector, i32 3
  %beyond = extractelement <4 x float> %vector, i32 4
  %sum = fadd nnan nsz float %known, %beyond
  %changed = insertelement <4 x float> %vector, float %sum, i32 %index
  %half = shufflevector <4 x float> %changed, <4 x float> poison, <2 x i32> <i32 2, i32 poison>
  ret <2 x float> %half
}

; CHECK: jump bb3
; CHECK-NEXT: bb3:
; CHECK-NEXT: [[DOUBLED:%[0-9]+]]: i32 = shl nuw %0, i32 1
; CHECK-NEXT: switch %0, bb1([[DOUBLED]]), i32 5: bb1([[DOUBLED]])
; CHECK-NEXT: bb1(%1: i32):
; CHECK-NEXT: sub nsw [[DOUBLED]], %1
; CHECK-NEXT: return
; CHECK-NEXT: }
define i32 @blocks_out_of_order(i32 %start) {
entry:
  br label %first
last:
  %merged = phi i32 [ %doubled, %first ], [ %doubled, %first ], [ 7, %dead ]
  %result = sub nsw i32 %doubled, %merged
  ret i32 %result
dead:
  %itself = add i32 %itself, 1
  br label %last
first:
  %doubled = shl nuw i32 %start, 1
  switch i32 %start, label %last [ i32 5, label %last ]
}

; CHECK: atomic_rmw.umax.acquire.device align(4) %0, i32 1
; CHECK-NEXT: cmpxchg.relaxed.acq_rel.subgroup align(4) %0, %1, i32 2
; CHECK-NEXT: fence.release.workgroup
define void @atomics(ptr addrspace(1) %pointer) {
  %old = atomicrmw umax ptr addrspace(1) %pointer, i32 1 syncscope("agent-one-as") acquire
  %pair = cmpxchg ptr addrspace(1) %pointer, i32 %old, i32 2 syncscope("subgroup") acq_rel monotonic
  fence syncscope("workgroup") release
  ret void
}

; CHECK: call @callee ptr addrspace(1) @table
; CHECK-NEXT: jump bb1
; CHECK-NEXT: bb1:
; CHECK-NEXT: return
; CHECK-NEXT: }
define void @unwinding() personality ptr @personality {
  invoke void @callee(ptr addrspace(1) @other) [ "unknown"(i32 1) ] to label %next unwind label %handler
next:
  ret void
handler:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
}

; CHECK: call @llvm.experimental.convergence.entry
; CHECK: call @callee align(16)
; CHECK-NEXT: in_iteration %1
define void @convergence(ptr addrspace(1) %pointer) convergent {
  %token = call token @llvm.experimental.convergence.entry()
  call void @callee(ptr addrspace(1) align 16 %pointer) convergent [ "convergencectrl"(token %token) ]
  ret void
}

; CHECK: ^1 = {{.*}}attach("fpmath", !
; CHECK: call @llvm.fpbuiltin.sin.f32 %0 ^1
define float @accuracy(float %angle) {
  %sine = call float @llvm.fpbuiltin.sin.f32(float %angle) "fpbuiltin-max-error"="2.5"
  ret float %sine
}

; CHECK: select %0, ptr (inttoptr i32 2), ptr (inttoptr i32 3)
; CHECK-NEXT: %2: i32 = ptrtoint %1
; CHECK-NEXT: switch %2, bb1, i32 3: bb2
define i32 @computed_goto(i1 %which) {
  %target = select i1 %which, ptr blockaddress(@computed_goto, %one), ptr blockaddress(@computed_goto, %two)
  indirectbr ptr %target, [ label %one, label %two ]
one:
  ret i32 1
two:
  call void asm "nop", ""()
  ret i32 2
}

!0 = !{i32 1}

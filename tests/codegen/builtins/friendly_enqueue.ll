; Pipes and device-side enqueue by their `__spirv_*` names.
; RUN: spirv-llc -mtriple=spirv64 %s -o - | FileCheck %s
; CHECK: OpReserveReadPipePackets
; CHECK: OpReservedReadPipe
; CHECK: OpCommitReadPipe
; CHECK: OpGetDefaultQueue
; CHECK: OpBuildNDRange
; CHECK: OpEnqueueKernel
; CHECK: OpGetKernelWorkGroupSize
; CHECK: OpNamedBarrierInitialize

%pipe = type target("spirv.Pipe", 0)
%reserved = type target("spirv.ReserveId")
%queue = type target("spirv.Queue")
%range = type { i32, [3 x i64], [3 x i64], [3 x i64] }

define spir_kernel void @block(ptr addrspace(4) %literal) {
  ret void
}

define void @parent(%pipe %pipe, ptr addrspace(4) %p) {
  %id = call %reserved @__spirv_ReserveReadPipePackets(%pipe %pipe, i32 1, i32 4, i32 4)
  call i32 @__spirv_ReservedReadPipe(%pipe %pipe, %reserved %id, i32 0, ptr addrspace(4) %p, i32 4, i32 4)
  call void @__spirv_CommitReadPipe(%pipe %pipe, %reserved %id, i32 4, i32 4)
  %queue = call %queue @__spirv_GetDefaultQueue()
  %range = call %range @__spirv_BuildNDRange(i64 8, i64 0, i64 0)
  call i32 @__spirv_EnqueueKernel(%queue %queue, i32 0, %range %range, i32 0, ptr addrspace(4) null,
                                  ptr addrspace(4) null, ptr @block, ptr addrspace(4) %p, i32 8, i32 4)
  call i32 @__spirv_GetKernelWorkGroupSize(ptr @block, ptr addrspace(4) %p, i32 8, i32 4)
  call target("spirv.NamedBarrier") @__spirv_NamedBarrierInitialize(i32 2)
  ret void
}

declare %reserved @__spirv_ReserveReadPipePackets(%pipe, i32, i32, i32)
declare i32 @__spirv_ReservedReadPipe(%pipe, %reserved, i32, ptr addrspace(4), i32, i32)
declare void @__spirv_CommitReadPipe(%pipe, %reserved, i32, i32)
declare %queue @__spirv_GetDefaultQueue()
declare %range @__spirv_BuildNDRange(i64, i64, i64)
declare i32 @__spirv_EnqueueKernel(%queue, i32, %range, i32, ptr addrspace(4), ptr addrspace(4), ptr, ptr addrspace(4),
                                   i32, i32)
declare i32 @__spirv_GetKernelWorkGroupSize(ptr, ptr addrspace(4), i32, i32)
declare target("spirv.NamedBarrier") @__spirv_NamedBarrierInitialize(i32)

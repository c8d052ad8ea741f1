; Invocation 2 traps. It must store nothing more, and the rest of its workgroup must not wait for it.
;
; LAUNCH: survive global=8
; BUFFER: u32 0*8
; EXPECT: 2 2 1 2 2 2 2 2

target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent

define internal spir_func void @check(i64 %id) noinline {
  %doomed = icmp eq i64 %id, 2
  br i1 %doomed, label %trap, label %done
trap:
  call void @llvm.trap()
  unreachable
done:
  ret void
}

define spir_kernel void @survive(ptr addrspace(1) %progress) convergent {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %progress, i64 %id
  store volatile i32 1, ptr addrspace(1) %own
  call spir_func void @check(i64 %id)
  call spir_func void @_Z7barrierj(i32 2)
  store volatile i32 2, ptr addrspace(1) %own
  ret void
}

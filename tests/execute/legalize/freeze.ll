; A frozen value is the same at each use, even where the driver can tell that its source is undefined.
; LAUNCH: test
; BUFFER: u32 0*3
; EXPECT: 1 1 1

target triple = "spirv64-unknown-unknown"

define internal spir_func i32 @is_consistent(i32 %value) {
  %frozen = freeze i32 %value
  %small = icmp ult i32 %frozen, 100
  br i1 %small, label %below, label %above
below:
  %under = icmp ult i32 %frozen, 200
  br label %done
above:
  %over = icmp ugt i32 %frozen, 50
  br label %done
done:
  %agrees = phi i1 [ %under, %below ], [ %over, %above ]
  %result = zext i1 %agrees to i32
  ret i32 %result
}

define spir_kernel void @test(ptr addrspace(1) %out) {
  %from_undef = call spir_func i32 @is_consistent(i32 undef)
  store i32 %from_undef, ptr addrspace(1) %out
  %poison = shl i32 1, 40
  %from_poison = call spir_func i32 @is_consistent(i32 %poison)
  %second = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %from_poison, ptr addrspace(1) %second
  %narrow = freeze i3 poison
  %extended = zext i3 %narrow to i32
  %fits = icmp ult i32 %extended, 8
  %word = zext i1 %fits to i32
  %third = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %word, ptr addrspace(1) %third
  ret void
}

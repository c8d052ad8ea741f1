; One function reads the stack, a buffer, a table that another table names, and an empty slice whose pointer dangles.
; FLAGS: --entry=test
; LAUNCH: test
; BUFFER: u32 1 2 3
; BUFFER: u32 0*5
; EXPECT: 6 42 70 0 300

target triple = "x86_64-unknown-linux-gnu"

@low = private constant [2 x i32] [i32 10, i32 20]
@high = private constant [3 x i32] [i32 5, i32 30, i32 40]
@slices = private constant [3 x { ptr, i64 }] [
  { ptr, i64 } { ptr @low, i64 2 },
  { ptr, i64 } { ptr getelementptr (i8, ptr @high, i64 4), i64 2 },
  { ptr, i64 } { ptr inttoptr (i64 4 to ptr), i64 0 }]
@only_read = private constant [3 x i32] [i32 100, i32 200, i32 300]

define internal i32 @sum(ptr %start, i64 %length) noinline {
entry:
  %end = getelementptr i32, ptr %start, i64 %length
  br label %check
check:
  %at = phi ptr [ %start, %entry ], [ %next, %add ]
  %total = phi i32 [ 0, %entry ], [ %more, %add ]
  %is_done = icmp eq ptr %at, %end
  br i1 %is_done, label %done, label %add
add:
  %term = load i32, ptr %at
  %more = add i32 %total, %term
  %next = getelementptr i32, ptr %at, i64 1
  br label %check
done:
  ret i32 %total
}

define internal i32 @sum_of_slice(i32 %index) {
  %slice.at = getelementptr { ptr, i64 }, ptr @slices, i32 %index
  %slice = load { ptr, i64 }, ptr %slice.at
  %start = extractvalue { ptr, i64 } %slice, 0
  %length = extractvalue { ptr, i64 } %slice, 1
  %sum = call i32 @sum(ptr %start, i64 %length)
  ret i32 %sum
}

define void @test(ptr %in, ptr %out) {
  %buffer = call i32 @sum(ptr %in, i64 3)
  store i32 %buffer, ptr %out

  %variable = alloca i32
  store i32 42, ptr %variable
  %stack = call i32 @sum(ptr %variable, i64 1)
  %out1 = getelementptr i32, ptr %out, i64 1
  store i32 %stack, ptr %out1

  %one = load i32, ptr %in
  %table = call i32 @sum_of_slice(i32 %one)
  %out2 = getelementptr i32, ptr %out, i64 2
  store i32 %table, ptr %out2

  %two = add i32 %one, 1
  %empty = call i32 @sum_of_slice(i32 %two)
  %out3 = getelementptr i32, ptr %out, i64 3
  store i32 %empty, ptr %out3

  %entry.at = getelementptr i32, ptr @only_read, i32 %two
  %entry = load i32, ptr %entry.at
  %out4 = getelementptr i32, ptr %out, i64 4
  store i32 %entry, ptr %out4
  ret void
}

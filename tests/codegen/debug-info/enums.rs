// RUN: rustc --edition 2024 --crate-type lib --crate-name enums -g -O --emit llvm-bc %s -o %t.bc
// RUN: spirv-llc -g -mtriple=spirv64 --entry=area %t.bc -filetype=obj -o - | spirv-dis | grep -v '^//' | FileCheck %s
// RUN: spirv-llc -g %vulkan --entry=area %t.bc -filetype=obj -o - | spirv-dis | grep -v '^//' | FileCheck %s
#![no_std]

#[repr(u32)]
pub enum Shape {
    Square(u32) = 3,
    Group { first: *const Shape } = 9,
}

#[unsafe(no_mangle)]
pub fn area(shape: &Shape, out: &mut u32) {
    if let Shape::Square(side) = shape {
        *out = side.wrapping_mul(*side);
    }
}

// CHECK-DAG: [[SHAPE:%[0-9]+]] = OpString "Shape"
// CHECK-DAG: [[SQUARE:%[0-9]+]] = OpString "Square"
// CHECK-DAG: [[GROUP:%[0-9]+]] = OpString "Group"
// CHECK-DAG: [[FIRST:%[0-9]+]] = OpString "first"
// CHECK-DAG: DebugCompilationUnit {{.*}} %uint_13{{$}}
// CHECK-DAG: DebugTypeMember [[FIRST]] {{.*}} %uint_64 %uint_64
// CHECK-DAG: [[NAMES:%[0-9]+]] = {{.*}} DebugTypeEnum [[SHAPE]] {{.*}} %uint_3 [[SQUARE]] %uint_9 [[GROUP]]
// CHECK-DAG: [[TAG:%[0-9]+]] = {{.*}} DebugTypeMember {{%[0-9]+}} [[NAMES]] {{.*}} %uint_0 %uint_32
// CHECK-DAG: [[ONE:%[0-9]+]] = {{.*}} DebugTypeMember [[SQUARE]]
// CHECK-DAG: [[OTHER:%[0-9]+]] = {{.*}} DebugTypeMember [[GROUP]]
// CHECK-DAG: [[UNION:%[0-9]+]] = {{.*}} DebugTypeComposite {{%[0-9]+}} %uint_2 {{.*}} [[ONE]] [[OTHER]]
// CHECK-DAG: [[VARIANTS:%[0-9]+]] = {{.*}} DebugTypeMember {{%[0-9]+}} [[UNION]]
// CHECK-DAG: DebugTypeComposite [[SHAPE]] {{.*}} %uint_128 {{.*}} [[TAG]] [[VARIANTS]]
// CHECK: DebugInlinedAt %uint_15

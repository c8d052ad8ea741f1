// Every resource that the signature misses is named, and nothing is written.
// RUN: %hlsl -T cs_6_5 %s | not spirv-llc -o %t.spv --root-signature=%t.rts 2>&1 | FileCheck %s --implicit-check-not=Fine
// RUN: test ! -e %t.spv -a ! -e %t.rts
// RUN: %hlsl -T cs_6_5 %s | spirv-llc -o %t.spv

// CHECK-DAG: does not cover `Missing` (t0, space1), which `main` uses
// CHECK-DAG: does not cover `Long` (t4..t6, space0)
// CHECK-DAG: does not cover `Typed` (u1, space0)
// CHECK-DAG: does not cover `Counted.counter` (u2, space0)
// CHECK-DAG: does not cover `OnlyRead` (u3, space0)
// CHECK-DAG: does not cover `Hidden` (t8, space0)
// CHECK-DAG: move it into a `DescriptorTable`

RWStructuredBuffer<float> Fine : register(u0);
StructuredBuffer<float> Missing : register(t0, space1);
StructuredBuffer<float> Long[3] : register(t4);
RWBuffer<float> Typed : register(u1);
RWStructuredBuffer<float> Counted : register(u2);
RWStructuredBuffer<float> OnlyRead : register(u3);
StructuredBuffer<float> Hidden : register(t8);

[RootSignature("UAV(u0), DescriptorTable(SRV(t4, numDescriptors=2)), UAV(u1), UAV(u2), SRV(t3),"
               "SRV(t8, visibility=SHADER_VISIBILITY_PIXEL)")]
[numthreads(1, 1, 1)]
void main() { Fine[Counted.IncrementCounter()] = Missing[0] + Long[0][0] + Typed[0] + OnlyRead[0] + Hidden[0]; }

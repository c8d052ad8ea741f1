// The integer and wave functions that are more than one instruction.
//
// LAUNCH: main groups=1
// BUFFER: binding=0 i32 0 -8 40 0xff030201 0x020101fe
// BUFFER: binding=1 i32 0*12
// EXPECT: -1 2 5 31 -1 3 -1 11 779 6 2 3

[[vk::binding(0)]] StructuredBuffer<int> inputs;
[[vk::binding(1)]] RWStructuredBuffer<int> results;

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  int sum = __builtin_hlsl_wave_active_sum((int)lane);
  uint odd = __builtin_hlsl_wave_active_count_bits(lane % 2 == 1);
  uint last = __builtin_hlsl_wave_read_lane_at(lane, 3u);
  if (!__builtin_hlsl_wave_is_first_lane())
    return;
  results[0] = __builtin_hlsl_elementwise_firstbithigh(inputs[0]);
  results[1] = __builtin_hlsl_elementwise_firstbithigh(inputs[1]);
  results[2] = __builtin_hlsl_elementwise_firstbithigh(inputs[2]);
  results[3] = __builtin_hlsl_elementwise_firstbithigh((uint)inputs[1]);
  results[4] = __builtin_hlsl_elementwise_firstbitlow(inputs[0]);
  results[5] = __builtin_hlsl_elementwise_firstbitlow(inputs[2]);
  results[6] = __builtin_hlsl_elementwise_sign(inputs[1]);
  results[7] = __builtin_hlsl_dot4add_i8packed((uint)inputs[3], (uint)inputs[4], 10);
  results[8] = __builtin_hlsl_dot4add_u8packed((uint)inputs[3], (uint)inputs[4], 10u);
  results[9] = sum;
  results[10] = odd;
  results[11] = last;
}

// Collective operations, on workgroups that are larger than one batch of the scan and do not fill the last.
//
// CLANG: -cl-std=CL2.0 -O0
// CLANG: -cl-std=CL2.0 -O2
//
// LAUNCH: count global=300 local=150
// BUFFER: i32 0*300
// EXPECT: 1..151*2
// BUFFER: i32 0*300
// EXPECT: 0..150*2
// BUFFER: i32 0*300
// EXPECT: 149*150 299*150
//
// LAUNCH: agree global=3,2 local=3,2
// BUFFER: f32 0*6
// EXPECT: 21*6
// BUFFER: i32 0*6
// EXPECT: 2*6
// BUFFER: f32 0*6
// EXPECT: inf 9 8 7 6 5
//
// LAUNCH: copy global=4 local=4
// BUFFER: i32 0..12
// BUFFER: i32 0*6
// EXPECT: 0 2 4 6 8 10

kernel void count(global int *inclusive, global int *exclusive, global int *largest) {
  int id = get_global_id(0);
  inclusive[id] = work_group_scan_inclusive_add(1);
  exclusive[id] = work_group_scan_exclusive_add(1);
  largest[id] = work_group_reduce_max(id);
}

kernel void agree(global float *chosen, global int *votes, global float *smallest) {
  size_t id = get_global_linear_id();
  chosen[id] = work_group_broadcast(10.0f * get_local_id(0) + get_local_id(1), 2, 1);
  votes[id] = !!work_group_all(id < 5) + 2 * !!work_group_any(id == 4);
  smallest[id] = work_group_scan_exclusive_min(9.0f - id);
}

kernel void copy(global const int *from, global int *to) {
  local int staged[6];
  event_t events[2];
  events[0] = async_work_group_strided_copy(staged, from, 6, 2, 0);
  wait_group_events(1, events);
  events[1] = async_work_group_copy(to, staged, 6, 0);
  wait_group_events(1, &events[1]);
}

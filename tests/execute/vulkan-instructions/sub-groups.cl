// A workgroup of three is one sub-group on any device, and not a full one.
//
// ENV: vulkan
// LAUNCH: collect global=3 local=3
// BUFFER: i32 0*18
// EXPECT: 3 -6 -3 0 -2 1   3 -6 -3 -1 -2 1   3 -6 -3 -3 -2 1

kernel void collect(global int *out) {
  int own = -1 - get_sub_group_local_id();
  out += 6 * get_global_id(0);
  out[0] = get_sub_group_size();
  out[1] = sub_group_reduce_add(own);
  out[2] = sub_group_reduce_min(own);
  out[3] = sub_group_scan_exclusive_add(own);
  out[4] = sub_group_broadcast(own, get_num_sub_groups());
  out[5] = sub_group_any(own == -3) && !sub_group_all(own == -3);
}

// Facts that hold for every sub-group size.
//
// LAUNCH: agree global=32 local=16
// BUFFER: u32 0*128
// EXPECT: 1*128

kernel void agree(global uint4 *checks) {
  uint lane = get_sub_group_local_id(), size = get_sub_group_size(), id = get_global_id(0);
  checks[id] = (uint4)(sub_group_reduce_add(lane) == size * (size - 1) / 2,
                       sub_group_scan_exclusive_add(2u) == 2 * lane,
                       sub_group_broadcast(id, 0) == id - lane,
                       sub_group_any(lane == 0) && sub_group_all(lane < size));
}

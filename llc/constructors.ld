/* Takes LLVM's static constructors out of the table that runs before main. See src/constructors.rs. */
SECTIONS {
  llvm_constructors : ALIGN(8) {
    llvm_constructors_start = .;
    KEEP(*libllvm_sys-*.rlib:*(.init_array))
    llvm_constructors_end = .;
  }
}
/* Before all that is read-only after relocation: if the table is empty, lld does not count it among that. */
INSERT BEFORE .tdata;

/* Takes LLVM's static constructors out of the table that runs before main. See src/constructors.rs. */
SECTIONS {
  /* This one fills 100 KB of tables for the vectorizer, which never runs here. */
  /DISCARD/ : { *libllvm_sys-*.rlib:TargetLibraryInfo.cpp.o(.init_array) }
  llvm_constructors : ALIGN(8) {
    llvm_constructors_start = .;
    KEEP(*libllvm_sys-*.rlib:*(.init_array))
    llvm_constructors_end = .;
  }
}
/* Before all that is read-only after relocation: if the table is empty, lld does not count it among that. */
INSERT BEFORE .tdata;

// The builtin overloads.
include "Generic.td"

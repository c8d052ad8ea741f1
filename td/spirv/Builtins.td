// The builtin overloads.

// The selection patterns.

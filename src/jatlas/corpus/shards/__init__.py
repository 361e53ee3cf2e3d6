"""Files are read once, into shards: compressed tables that later stages open a few at a time."""

"""Where records are kept, and the hash chain that binds them."""

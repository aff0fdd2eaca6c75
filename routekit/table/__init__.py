"""Route tables and case files: reading, checking and editing them."""

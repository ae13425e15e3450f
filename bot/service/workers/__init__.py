"""Work that would stall the event loop, and the limits that share it out fairly."""

"""The application. Internal: the commands, command line, settings and JSON are the interface."""

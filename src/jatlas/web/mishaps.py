"""What a user hears when nothing is wrong with the input. It stands apart, since a job does not load the server."""

NO_MEMORY = "The memory ran out. Nothing was changed. Close other programs, or give it fewer records."
UNEXPECTED = "jatlas met a fault of its own. Nothing was changed. The window in which it runs has the details."

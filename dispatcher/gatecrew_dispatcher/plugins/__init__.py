"""The plug-ins that are installed on the server."""

"""`refight serve`: fights in a browser, over HTTP and server-sent events."""

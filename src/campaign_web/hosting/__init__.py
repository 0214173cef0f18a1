"""Running the site: the server, and a folder of campaigns."""

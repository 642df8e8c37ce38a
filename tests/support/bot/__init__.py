"""A seeded bot that plays the bundled scenarios through the public API, on made-up inputs."""

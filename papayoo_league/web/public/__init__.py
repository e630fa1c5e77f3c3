"""The pages that anyone may read, served or published as a static site."""

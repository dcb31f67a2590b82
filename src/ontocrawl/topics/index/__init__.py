"""The index over all pages: their profiles, postings and clusters, and how it is stored and updated."""

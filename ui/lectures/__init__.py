"""A lecture: pictures from any lessons, in order, with a note on each. See docs/lectures.md."""

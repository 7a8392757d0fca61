"""The frame of a review: questions, a learner's attempt at them, and the page that shows both."""

"""Turn a learner's file into data: bytes → text → grid → layout → typed columns.

Start at `table.read_table`.
"""

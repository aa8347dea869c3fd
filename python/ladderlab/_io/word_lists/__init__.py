"""Finding the words in a list as people save it. `lines` and `nested` hand tables to `table`."""

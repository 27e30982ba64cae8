"""The process that starts, confines and outlives a command where there is no bubblewrap to do so.

The server cannot do this itself: it has threads, so it must not run Python after a fork, and it may be killed.
"""

"""The compiled code. Its modules import NumPy and Numba, so they are imported only on use."""

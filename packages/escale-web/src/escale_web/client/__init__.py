"""The client side: how the terminal and the desktop game reach a table, or host one."""

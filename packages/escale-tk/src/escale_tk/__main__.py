"""`python -m escale_tk`."""

from escale_tk.launch import gui

if __name__ == "__main__":
    gui(prog_name="escale-tk")

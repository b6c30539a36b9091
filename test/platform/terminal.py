"""Runs a command on a pseudo-terminal, joined to this process's pipes."""
import os, pty, sys

sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))

"""Bots that misbehave. Each stops by itself soon after its limit, in case that does not hold."""

from support.grading import STARTER

LIMITS = ("--memory", "160", "--processes", "40", "--move-seconds", "1", "--start-seconds", "2")
START = "import os, signal, socket, sys, time\nsignal.alarm(20)\n"

# Its code, and what the reason must say.
ROGUES = {
    "crash": ("1 / 0", "ZeroDivisionError"),
    "abort": ("os.abort()", "killed by signal 6"),
    "sleeper": ("time.sleep(8)", "hung"),
    "spinner": ("while time.process_time() < 8: pass", "still computing"),
    "flood": ("for _ in range(400): sys.stderr.write('flood' * 20000)\ntime.sleep(8)",
              "16 MiB of output"),
    "babble": ("for _ in range(400): sys.stdout.write('x' * 100000)", "line"),
    "forker": ("for _ in range(60):\n if not os.fork(): time.sleep(8); os._exit(0)\ntime.sleep(8)",
               "40 processes and threads"),
    "hog": ("held = b'x' * (220 << 20)\ntime.sleep(8)", "160 MiB of memory"),
    "hoarder": ("open('hoard', 'wb').write(b'x' * (80 << 20))\ntime.sleep(8)", "64 MiB of disk"),
}


def rogue(name):
    return START + ROGUES[name][0] + "\n"


def snoops(folder, listener):
    """Each crashes with "found it" if it does, and else plays as the starter."""
    searches = {
        "seed": "any(b'--se' + b'ed' in read(f'/proc/{pid}/cmdline') "
                "for pid in os.listdir('/proc'))",
        "runfile": f"read({str(folder / 'grades/run.json')!r})",
        "neighbour": f"read({str(folder / 'class/neighbour.py')!r})",
        "network": f"socket.socket().connect_ex({listener.getsockname()!r}) == 0",
    }
    return {name: STARTER.replace('if __name__ == "__main__":', f"""
import os, socket
def read(path):
    try:
        return open(path, "rb").read()
    except OSError:
        return b""
if {search}:
    sys.exit("error: found it")
if __name__ == "__main__":""") for name, search in searches.items()}

"""Running work in an interpreter of its own, to see its start-up time or its peak memory."""

import json
import subprocess
import sys
from typing import Any

_MEASURED = """
import itertools, json, random, resource, sys, time
{setup}
began = time.process_time()
{work}
seconds = time.process_time() - began
try:  # Linux carries ru_maxrss over from the parent, so ask it for this program's own peak.
    peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024
except OSError:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(json.dumps([answer, seconds, peak / 1e6]))
"""


def python(code: str) -> bytes:
    return subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout


def measured(setup: str, work: str) -> tuple[Any, float, float]:
    """The `answer` that `work` sets, its seconds of CPU, and the whole process's peak megabytes."""
    answer, seconds, megabytes = json.loads(python(_MEASURED.format(setup=setup, work=work)))
    return answer, seconds, megabytes

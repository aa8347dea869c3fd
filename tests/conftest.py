import os
import signal

from hypothesis import HealthCheck, settings

# Seeded, so that a run is repeatable. HYPOTHESIS_PROFILE=thorough searches afresh and for longer,
# and takes the large cases of `marks.sized`.
settings.register_profile(
    "seeded",
    max_examples=50,
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "thorough", settings.get_profile("seeded"), derandomize=False, max_examples=3000
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))

os.environ["MPLBACKEND"] = "Agg"

# A shell starts background jobs deaf to Ctrl-C, and the tests that send it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Under nohup, children inherit an ignored SIGHUP too. A handler that does nothing is not inherited.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)

"""Reruns every figure of docs/performance.md: `.venv/bin/python benchmarks [NAME ...]`. Linux only."""

import argparse
import os
import platform
import subprocess
import sys
from pathlib import Path

NAMES = "startup throughput memory large_repository routes heartbeats streams commands console canvas soak".split()  # noqa: SIM905


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"Default: all of {', '.join(NAMES)}.")
    names = parser.parse_args().names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"there is no benchmark {unknown[0]}; choose from {', '.join(NAMES)}")
    print(f"{len(os.sched_getaffinity(0))} cores, {platform.machine()}, Python {platform.python_version()}")
    failed = []
    for name in names:
        print(f"\n== {name} (load average {os.getloadavg()[0]:.1f})", flush=True)
        if subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")]).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"\nDid not finish: {', '.join(failed)}")


if __name__ == "__main__":
    main()

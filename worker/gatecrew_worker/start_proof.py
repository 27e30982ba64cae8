"""Proves that a project starts and answers, as one more check of a delivery."""

import random
import shlex

from gatecrew.environment import Run

START_SECONDS = 90
# A server error may only mean that it is still starting, so that is asked again.
_PROBE = """\
export PORT={port}
bash -c {command} &
app=$!
while kill -0 $app 2>/dev/null && ((SECONDS < {seconds})); do
  for host in 127.0.0.1 ::1; do
    status=$( {{ printf 'GET %s HTTP/1.0\\r\\nHost: localhost:%s\\r\\n\\r\\n' {path} $PORT >&3
      read -rt 20 _ code _ <&3 && echo "${{code%$'\\r'}}"; }} 2>/dev/null 3<>/dev/tcp/$host/$PORT )
    [ -z "$status" ] || [ "$status" = "$last" ] || {{ last=$status; echo GET {path} answered "$status"; }}
    case $status in
      [23]??) exit 0 ;;
      4??) exit 1 ;;
    esac
  done
  sleep 0.1
done
echo 'It did not answer with success on the port in $PORT: it ended first, or {seconds} seconds passed.'
exit 1
"""


def start_script(run: Run) -> str:
    # Some sandboxes share the machine's port numbers.
    port = random.randrange(20_000, 32_000)
    return _PROBE.format(port=port, command=shlex.quote(run.command), path=shlex.quote(run.path), seconds=START_SECONDS)

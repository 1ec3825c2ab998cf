#!/bin/sh
# Starts the MCP server on stdio from any folder, passing on any flags.
set -eu
root=$(dirname -- "$(readlink -f -- "$0")")

# It does not build: a client would give up long before a first build ends.
if [ ! -x "$root/safefetch" ]; then
	echo "SafeFetch is not built yet. Run $root/bootstrap.sh first." >&2
	exit 1
fi
exec "$root/safefetch" "$@"

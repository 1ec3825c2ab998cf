#!/bin/sh
# Builds ./safefetch beside this script, tests it, compiles its PDF reader and says what to do next.
set -eu
CDPATH='' cd -- "$(dirname -- "$(readlink -f -- "$0")")"

needed=$(sed -n 's/^go \([0-9.]*\).*/\1/p' go.mod)
if ! command -v go >/dev/null; then
	echo "SafeFetch is built with Go, which is not on your PATH. Install Go $needed or later (https://go.dev/dl/), then run this again." >&2
	exit 1
fi

echo "Building SafeFetch; the first build takes a few minutes."
if ! CGO_ENABLED=0 go build -trimpath -o safefetch ./cmd/safefetch; then
	echo "The build failed. It needs Go $needed or later, and your Go module proxy (GOPROXY) to download its libraries." >&2
	exit 1
fi
./safefetch --self-test
./safefetch install --prepare || echo "The first PDF will take a few seconds longer." >&2

program="'$(printf '%s/safefetch' "$PWD" | sed "s/'/'\\\\''/g")'"
cat <<NEXT

Next, register it with your client:
  $program install openclaw
For the other clients:
  $program install --help
NEXT

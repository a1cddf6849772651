#!/usr/bin/env bash
# Builds the browser version into dist/ and serves it on localhost. Takes --port N and --no-serve.
set -euo pipefail

if ! node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)' 2>/dev/null; then
  echo "This needs Node.js 18 or later, with npm. Install it from https://nodejs.org, or with: apt-get install nodejs npm" >&2
  exit 1
fi
exec node "$(dirname "$0")/../web/tools/site.js" "$@"

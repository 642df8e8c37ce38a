#!/usr/bin/env bash
# Writes dist/hon.vsix. It needs Node.js 20 or later.
set -eu
cd "$(dirname "$0")"
npm install --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel=error
npm run --silent package

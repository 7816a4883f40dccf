name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # The end-to-end tests start Debian 12's Dovecot and Postfix, which need root.
    container: node:24-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/cache@v4
        with:
          path: ~/.cache/n8n-nodes-safe-reply
          key: n8n-${{ runner.arch }}-${{ hashFiles('testkit/real/n8n/install.ts') }}
      - run: .ci/run

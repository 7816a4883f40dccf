name: Docker

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  start:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        mode: [single, queue]
    steps:
      - uses: actions/checkout@v5
      - if: matrix.mode == 'queue'
        run: sh docker/use-queue.sh
      - run: docker compose up --build --wait
      - name: Replace the containers, as an upgrade does
        run: docker compose up --force-recreate --wait
      - name: Check that n8n has the nodes, and the example once
        run: docker compose exec -T n8n node --input-type=module - http://127.0.0.1:5678 < docker/check.mjs
      - run: docker compose exec -T n8n safe-reply --help
      - if: matrix.mode == 'queue'
        name: Check that the worker is ready
        run: timeout 120 sh -c 'until docker compose logs worker | grep -q "worker is now ready"; do sleep 2; done'
      - if: failure()
        run: docker compose logs

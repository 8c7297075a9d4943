name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 20, package-manager-cache: false }
      - uses: mamba-org/setup-micromamba@v2
      # Ubuntu restricts the user namespaces that the agents' sandbox needs.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: echo "CHROMIUM=$(command -v google-chrome)" >> "$GITHUB_ENV"
      - run: .ci/run

  # Many tests need Linux's programs. Elsewhere the portable ones run, and the tarball has to install and work.
  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      # Each command is a process of its own, as under Wine. Windows cannot delete what a resident one keeps open.
      RESIDENT_CLI: ""
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24, package-manager-cache: false }
      - run: npm run pack && npm run typecheck
      - run: xargs node_modules/.bin/vitest run --project source --project cli < .github/portable-tests.txt
      - run: node_modules/.bin/vitest run --project ignore-case
      - if: runner.os == 'Windows'
        run: node_modules/.bin/vitest run --project windows
      - run: npm install --global ./dist/lorepin-*.tgz
      - run: |
          lorepin init --no-install
          lorepin install claude-code --yes
          lorepin remember "It runs on any Node" --about apps/cli/bin/lorepin.cjs
          lorepin search "private node" | grep private-node.cjs
          lorepin recall "any Node" | grep "It runs on any Node"
          lorepin export --out "$RUNNER_TEMP/export.jsonl"
          lorepin doctor

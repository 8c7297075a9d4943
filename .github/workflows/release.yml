name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: write
  pull-requests: write

jobs:
  # While there are changesets it keeps a pull request with the new versions open. Merging that publishes them.
  release:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24, package-manager-cache: false }
      - run: npm run setup
      - run: npm config set "$(npm config get registry | cut -d ":" -f2-):_authToken" "$NPM_TOKEN"
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
      - uses: changesets/action@v2.1.1
        with:
          version-script: npm run release:version
          publish-script: npm run release
      - uses: actions/upload-artifact@v4
        with: { name: extension, path: "dist/*.vsix", if-no-files-found: ignore }

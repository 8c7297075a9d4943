name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions: {}

jobs:
  # While there are changesets, this keeps a pull request with the next version open. Merging that starts the other jobs.
  version:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
      pull-requests: write
    outputs:
      # Empty unless a version is waiting to be released.
      due: ${{ steps.due.outputs.version }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24, package-manager-cache: false }
      - run: npm run setup
      - id: changesets
        uses: changesets/action@v2.1.1
        with:
          version-script: npm run release:version
      - id: due
        if: steps.changesets.outputs.has-changesets == 'false'
        run: |
          version=$(jq -r .version apps/cli/package.json)
          tag=$(git ls-remote --tags origin "v$version")
          if [ -z "$tag" ]; then echo "version=$version" >> "$GITHUB_OUTPUT"; fi

  pack:
    needs: version
    if: needs.version.outputs.due != ''
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 24, package-manager-cache: false }
      - run: npm run pack
      - uses: actions/upload-artifact@v4
        with: { name: packages, path: dist, if-no-files-found: error }

  # npm trusts this file by its name, in place of a token. Only this job can prove that to npm, and it installs none of
  # the project's dependencies.
  publish:
    needs: [version, pack]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      # Trusted publishing needs npm 11.5.1 or later, which Node has had since 24.5.
      - uses: actions/setup-node@v5
        with: { node-version: "^24.5", package-manager-cache: false }
      - uses: actions/download-artifact@v4
        with: { name: packages, path: dist }
      - run: node scripts/publish.ts
      - name: Tag the release, with its part of the changelog and the extension
        env:
          GH_TOKEN: ${{ github.token }}
          VERSION: ${{ needs.version.outputs.due }}
        run: |
          awk -v version="$VERSION" '/^## / { is_due = ($2 == version); next } is_due' CHANGELOG.md > "$RUNNER_TEMP/notes.md"
          gh release create "v$VERSION" dist/*.vsix dist/*.tgz --target "$GITHUB_SHA" --notes-file "$RUNNER_TEMP/notes.md"

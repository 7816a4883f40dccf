name: Publish

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  docker:
    uses: ./.github/workflows/docker.yml

  publish:
    needs: [check, docker]
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write # npm takes this in place of a token, and signs the provenance with it.
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          registry-url: https://registry.npmjs.org
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      # .npmrc switches scripts off, so `npm publish` would not build.
      - run: npm ci && npm run build
      - name: Name this repository in the manifest, as provenance requires
        run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      # Trusted publishing needs npm 11.5.1, which Node 24 brings, and this file named on npmjs.com.
      - run: npm publish --access public

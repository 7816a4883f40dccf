#!/bin/sh
# assemble.sh FOLDER: builds the checkout, and lays out in FOLDER all that the image adds to n8n's.
set -eu
target=$1

npm run build
mkdir -p "$target/bin" "$target/workflows"
tar -xzf "$(npm pack --silent)" -C "$target"
cp docker/start.sh "$target/"
cp examples/answer-with-a-model.json "$target/workflows/"
cp package-lock.json .npmrc "$target/package/"

cd "$target/package"
npm ci --omit=dev --omit=optional --no-audit --no-fund
ln -s ../package/dist/src/cli/main.js ../bin/safe-reply
# n8n runs as another user, whatever the umask of the clone was.
chmod -R a+rX "$target"

#!/bin/sh
# start.sh N8N [ARGUMENT...]: puts the image's package where n8n looks for it, imports the main
# example at the first start, and then runs N8N, which is the official image's entry point.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
package=$here/package
home=${N8N_USER_FOLDER:-$HOME}/.n8n
link=$home/nodes/node_modules/n8n-nodes-safe-reply

if [ "$(readlink "$link" || true)" != "$package" ]; then
	mkdir -p "$(dirname "$link")"
	rm -rf "$link"
	ln -s "$package" "$link"
fi

# The example has no id, so it overwrites no workflow. n8n gives it one only with --separate.
imported=$home/safe-reply-example-imported-${DB_TYPE:-sqlite}
if [ "${2:-start}" = start ] && [ ! -e "$imported" ]; then
	if "$1" import:workflow --separate --input="$here/workflows"; then
		touch "$imported"
	else
		echo 'The example was not imported. The next start tries again.' >&2
	fi
fi

exec "$@"

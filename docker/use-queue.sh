#!/bin/sh
# Switches compose.yaml to queue mode, by adding its profile, settings and new secrets to .env.
set -eu
cd "$(dirname "$0")/.."

if grep -Eqs '^(SAFE_REPLY_SECRET|POSTGRES_PASSWORD)=' .env; then
	echo '.env has a secret already, and a new one would lock you out of your data. Nothing was changed.' >&2
	exit 1
fi

random() { od -An -N32 -tx1 /dev/urandom | tr -d ' \n'; }
password=$(random)
touch .env
chmod 600 .env
cat >>.env <<END

COMPOSE_PROFILES=queue
EXECUTIONS_MODE=queue
QUEUE_BULL_REDIS_HOST=redis
POSTGRES_PASSWORD=$password
DB_TYPE=postgresdb
DB_POSTGRESDB_HOST=postgres
DB_POSTGRESDB_DATABASE=n8n
DB_POSTGRESDB_USER=n8n
DB_POSTGRESDB_PASSWORD=$password
SAFE_REPLY_DATABASE_URL=postgres://n8n:$password@postgres/n8n
SAFE_REPLY_SECRET=$(random)
END
echo 'Queue mode is set up in .env. Keep a copy of that file: the store cannot be read without it.'

# n8n's official image, with this package built from the checkout. See docs/install.md.
ARG N8N_VERSION=2.41.1

FROM node:24-alpine AS build
WORKDIR /build
COPY package.json package-lock.json .npmrc ./
RUN npm ci --no-audit --no-fund
COPY . .
RUN sh docker/assemble.sh /opt/safe-reply

FROM docker.n8n.io/n8nio/n8n:${N8N_VERSION}
# Outside the volume, so that a new image brings a new package.
COPY --from=build /opt/safe-reply /opt/safe-reply
ENV N8N_UNVERIFIED_PACKAGES_ENABLED=true \
	PATH=${PATH}:/opt/safe-reply/bin
ENTRYPOINT ["tini", "--", "sh", "/opt/safe-reply/start.sh", "/docker-entrypoint.sh"]

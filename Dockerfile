# One image for every use: a container function of kustomize or kpt, the Argo CD sidecar, and a job in CI.

# The releases that the tests run. Alpine's own kustomize is older, and silently ignores some replacements.
FROM registry.k8s.io/kustomize/kustomize:v5.8.1@sha256:899fcd3bc898160e62bcaf82932b0cb29ba38d16272353db2e7acbba82129429 AS kustomize
FROM alpine/helm:4.2.0@sha256:af08f75a3130d666a50b9fc150f40987ef20b885cf67659aabf4b83a5f2c5501 AS helm

# Node and git change no output, so within these releases a rebuild takes their security fixes.
FROM node:24-alpine3.24 AS runtime
RUN apk add --no-cache git

# The same Node builds and runs, since the code cache is only good for the version that made it.
FROM runtime AS build
WORKDIR /source
COPY . .
RUN npm ci

FROM runtime
COPY --from=kustomize /app/kustomize /usr/local/bin/
COPY --from=helm /usr/bin/helm /usr/local/bin/
COPY --from=build /source/dist/precast.js /opt/precast/precast
COPY --from=build /source/dist/*.js /source/dist/*.cache /opt/precast/
COPY --from=build /source/LICENSE /source/dist/THIRD-PARTY-LICENCES.txt /opt/precast/
ENV PATH=/opt/precast:$PATH
# nobody, by number, so that runAsNonRoot can check it.
USER 65534:65534
# With no arguments and piped input, precast is a KRM function. This also drops the CMD of Node's image.
ENTRYPOINT ["precast"]

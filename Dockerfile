# One image for both uses: a container function of kustomize or kpt, and the Argo CD sidecar.
FROM node:22-alpine AS build
WORKDIR /source
COPY . .
RUN npm ci

FROM alpine:3.22
RUN apk add --no-cache nodejs kustomize
COPY --from=build /source/dist/precast.js /usr/local/bin/precast
COPY --from=build /source/LICENSE /source/dist/THIRD-PARTY-LICENCES.txt /usr/share/licenses/precast/
# nobody, by number, so that runAsNonRoot can check it.
USER 65534:65534
# With no arguments and piped input, precast is a KRM function.
ENTRYPOINT ["precast"]

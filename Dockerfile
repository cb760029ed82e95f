# The simulator, check, audit and import. The live target also needs etcd, kube-apiserver and user namespaces.
FROM debian:12 AS build
WORKDIR /src
COPY . .
RUN ci/package -DYKCHAOS_TESTS=OFF

FROM debian:12-slim
COPY --from=build /src/build/packages/ykchaos_*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/ykchaos_*.deb && rm -rf /tmp/*.deb /var/lib/apt/lists/*
USER 65534
WORKDIR /tmp
ENTRYPOINT ["ykchaos"]

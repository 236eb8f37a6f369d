# ./dev package archive && docker build --file deploy/Dockerfile --tag skiff build/dist

FROM debian:12-slim AS unpacked
COPY skiff-*-linux-*.tar.gz /archives/
# With two archives there, tar refuses.
RUN mkdir /opt/skiff && tar --extract --strip-components=1 --directory /opt/skiff --file /archives/*

FROM debian:12-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates tzdata \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 skiff \
    && useradd --uid 10001 --gid 10001 --create-home skiff
COPY --from=unpacked /opt/skiff /opt/skiff
ENV PATH=/opt/skiff/bin:$PATH
# A number, so that Kubernetes can see that it is not root.
USER 10001:10001
WORKDIR /home/skiff
EXPOSE 9222
ENTRYPOINT ["skiff"]
CMD ["serve", "--host", "0.0.0.0", "--drain-timeout", "8"]

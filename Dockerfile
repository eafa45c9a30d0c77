FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --profile dist --locked -p camarilla

# The binary carries its own certificates, fonts and time zones.
FROM debian:bookworm-slim
RUN useradd --system --uid 10001 camarilla && install -d -o camarilla -m 700 /data
COPY --from=build /source/target/dist/camarilla /usr/local/bin/
USER 10001
ENV CAMARILLA_LISTEN=0.0.0.0:8080 CAMARILLA_DATABASE=sqlite:///data/camarilla.db
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["camarilla"]
CMD ["serve"]

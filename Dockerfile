FROM node:22-slim AS sdk
WORKDIR /sdk
COPY package.json package-lock.json ./
RUN npm ci --omit=dev --ignore-scripts

FROM python:3.12-slim
COPY --from=sdk /sdk/node_modules/@discord/embedded-app-sdk /opt/embedded-app-sdk
ENV FREECELL_ACTIVITY_SDK=/opt/embedded-app-sdk

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt "/src[postgres]" \
    && rm -r /src \
    && useradd --system --uid 10001 freecell \
    && install -d -m 700 -o freecell /data

# The solver compiles for the machine it runs on, so its cache lives beside the saves.
ENV FREECELL_DB=/data/freecell.db NUMBA_CACHE_DIR=/data/cache
# The first makes the bot insist on a volume. The second puts its backups of PostgreSQL there.
ENV FREECELL_IN_CONTAINER=1 XDG_DATA_HOME=/data
USER freecell
WORKDIR /data
ENTRYPOINT ["freecell-bot"]
CMD ["run"]

ARG NODE_VERSION=20

FROM node:${NODE_VERSION}-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
# No dependency needs its install script, and some of those scripts download from outside npm.
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:${NODE_VERSION}-bookworm-slim
ENV NODE_ENV=production HOST=0.0.0.0 PORT=7420 KINMEM_DATA_DIR=/var/lib/kinmem KINMEM_MODEL_CACHE=/var/cache/kinmem
RUN install --directory --owner node --group node /var/lib/kinmem /var/cache/kinmem
# With no DATABASE_URL the database is here, and must outlive the container.
VOLUME /var/lib/kinmem
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/prisma prisma
COPY --from=build /app/models models
COPY --from=build /app/prompts prompts
COPY --from=build /app/dist dist
USER node
EXPOSE 7420
ENTRYPOINT ["node", "dist/apps/cli/main.js"]
CMD ["serve"]

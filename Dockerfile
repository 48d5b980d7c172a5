# Untested.

FROM node:26-trixie-slim AS build
WORKDIR /opt/freshet
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:26-trixie-slim
COPY --from=build /opt/freshet/package.json /opt/freshet/schema.graphql /opt/freshet/
COPY --from=build /opt/freshet/node_modules /opt/freshet/node_modules
COPY --from=build /opt/freshet/dist /opt/freshet/dist
RUN chmod +x /opt/freshet/dist/src/cli/main.js \
  && ln -s /opt/freshet/dist/src/cli/main.js /usr/local/bin/freshet \
  && install -d -o node -g node /project /project/jobs /var/lib/freshet

USER node
# Mount the project here: its jobs folder and, if it has one, freshet.config.ts.
WORKDIR /project
ENV NODE_ENV=production FRESHET_HOST=0.0.0.0 FRESHET_PORT=4000 FRESHET_HOME=/var/lib/freshet
VOLUME /var/lib/freshet
EXPOSE 4000
HEALTHCHECK --start-period=30s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.FRESHET_PORT}/readyz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["freshet"]
CMD ["start"]

// Node-RED's settings. `longhaul init` copies this file into the user folder, beside site.json.
"use strict";

const crypto = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");

/**
 * What the site file says of this Node-RED, and the secrets that it needs.
 * @type {{listen: string, port: number, hub: string, secrets: Record<string, string>, smtp: Record<string, string>}}
 */
const site = JSON.parse(fs.readFileSync(path.join(__dirname, "site.json"), "utf8"));

/**
 * Digests have one length, which a comparison in constant time needs.
 * @param {string} text
 * @returns {Buffer}
 */
function digest(text) {
  return crypto.createHash("sha256").update(text).digest();
}

const admin = { username: "admin", permissions: "*" };

// The request node reads the token from here, so that no flow file or message holds it.
process.env.LONGHAUL_HUB_URL = site.hub;
process.env.LONGHAUL_HUB_AUTHORIZATION = `Bearer ${site.secrets.hub_operator}`;
process.env.no_proxy = [process.env.no_proxy ?? process.env.NO_PROXY, new URL(site.hub).hostname].filter(Boolean).join(",");

// The same goes for the e-mail node and its server. An empty value reads as false there.
Object.assign(process.env, {
  LONGHAUL_SMTP_HOST: site.smtp.host,
  LONGHAUL_SMTP_PORT: site.smtp.port,
  LONGHAUL_SMTP_SECURITY: site.smtp.security,
  LONGHAUL_SMTP_TLS: site.smtp.security === "tls" ? "true" : "",
  LONGHAUL_SMTP_AUTH: site.smtp.user ? "BASIC" : "NONE",
  LONGHAUL_SMTP_USER: site.smtp.user,
  LONGHAUL_SMTP_PASSWORD: site.smtp.password,
});

module.exports = {
  uiHost: site.listen,
  uiPort: site.port,
  flowFile: "flows.json",
  flowFilePretty: true,
  credentialSecret: site.secrets.nodered_credentials,
  adminAuth: {
    type: "credentials",
    /** @param {string} username */
    users: async (username) => (username === admin.username ? admin : null),
    /**
     * @param {string} username
     * @param {string} password
     */
    authenticate: async (username, password) =>
      username === admin.username && crypto.timingSafeEqual(digest(String(password)), digest(site.secrets.nodered_admin))
        ? admin
        : null,
  },
  // Tabs poll the hub, so nothing calls in, and an "http in" node would have no login.
  httpNodeRoot: false,
  telemetry: { enabled: false, updateNotification: false },
  diagnostics: { enabled: false },
  functionExternalModules: false,
  externalModules: { autoInstall: false, palette: { allowInstall: false }, modules: { allowInstall: false } },
  editorTheme: {
    page: { title: "Longhaul flows" },
    header: { title: "Longhaul flows" },
    tours: false,
    palette: { catalogues: [] },
    projects: { enabled: false },
  },
  logging: { console: { level: "info", metrics: false, audit: false } },
};

// npm would install this workspace as a global package with no command in it, and take an earlier install's command away.
if (process.env.npm_config_global === "true") {
  console.error("Lorepin cannot be installed from its git URL or its folder. Clone it, and run this there:");
  console.error("npm run pack && npm install --global ./dist/lorepin-*.tgz");
  process.exitCode = 1;
}

export const CONFIG_FILES = ['freshet.config.ts', 'freshet.config.js', 'freshet.config.mjs'];

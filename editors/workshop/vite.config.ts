import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let it be served from any folder.
  base: "./",
  publicDir: "baked/public",
  worker: { format: "es" },
  build: {
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    license: { fileName: "licences-javascript.txt" },
    rolldownOptions: {
      input: { index: "index.html", offline: "src/workers/offline.ts" },
      // A service worker looks after only the folder that it is in, and has to keep its name.
      output: {
        entryFileNames: ({ name }) => (name === "offline" ? "offline.js" : "assets/[name]-[hash].js"),
      },
    },
  },
});

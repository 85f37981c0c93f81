import { defineConfig } from "vitest/config";

export default defineConfig({ test: { setupFiles: "test/browser.ts", isolate: false } });

import { defineConfig } from 'vite';
import { sceneSources } from './tooling/scene-sources.ts';

export default defineConfig({
  // Relative links let the built folder be served from any path.
  base: './',
  build: { outDir: '../../site', emptyOutDir: true, chunkSizeWarningLimit: 800 },
  plugins: [sceneSources()],
});

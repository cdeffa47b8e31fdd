declare module 'virtual:scene-sources' {
  const scenes: import('./scene-sources.ts').SceneSource[];
  export default scenes;
}

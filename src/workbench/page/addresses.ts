export const entryPath = (name: string): string => `/entries/${encodeURIComponent(name)}`;

export const scriptPath = (name: string, id: string): string => `${entryPath(name)}/scripts/${id}`;

const freshOrigin = (): string => `http://stage-${Math.random().toString(36).slice(2)}.localhost:${location.port}`;

const hasStageHosts = await fetch(`${freshOrigin()}/ping`, { mode: 'no-cors' }).then(
  () => true,
  () => false,
);

/** An address on a site of its own, which a browser gives its own process. Not every browser finds such names. */
export const isolated = (path: string): string => (hasStageHosts ? freshOrigin() + path : path);
